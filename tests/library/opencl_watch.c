/* The library's calls to OpenCL, and for memory, go through these. */
#include "backends/opencl/opencl.h"
#include "tests/library/faults.h"

#include <stdlib.h>

driver_watch watch;

#define WRAP(type, name, parameters)                                                               \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters

/* `effect` happens if the call is let through. */
#define MAY_FAIL(name, parameters, arguments, effect)                                              \
    WRAP(cl_int, name, parameters) {                                                               \
        return fails_now(#name) ? CL_OUT_OF_RESOURCES : ((void)(effect), __real_##name arguments); \
    }

#define MAKES(type, name, parameters, arguments, effect)                                           \
    WRAP(type, name, parameters) {                                                                 \
        if (!fails_now(#name))                                                                     \
            return (void)(effect), watch.live_objects++, __real_##name arguments;                  \
        if (code)                                                                                  \
            *code = CL_OUT_OF_HOST_MEMORY;                                                         \
        return NULL;                                                                               \
    }

#define RELEASES(name, type)                                                                       \
    WRAP(cl_int, name, (type object)) {                                                            \
        return watch.live_objects--, __real_##name(object);                                        \
    }

#define QUESTION cl_uint what, size_t bytes, void *answer, size_t *needed
#define ASKS(name, type)                                                                           \
    MAY_FAIL(name, (type object, QUESTION), (object, what, bytes, answer, needed), 0)

#define EVENTS cl_uint n, const cl_event *after, cl_event *event

// clang-format off
ASKS(clGetCommandQueueInfo, cl_command_queue)
ASKS(clGetMemObjectInfo, cl_mem)
#define __wrap_clGetPlatformIDs clGetPlatformIDs /* NOLINT: these four are not watched */
#define __wrap_clGetDeviceIDs clGetDeviceIDs /* NOLINT */
#define __wrap_clGetProgramInfo clGetProgramInfo /* NOLINT */
#define __wrap_clGetProgramBuildInfo clGetProgramBuildInfo /* NOLINT */

MAKES(cl_context, clCreateContext,
      (const cl_context_properties *p, cl_uint n, const cl_device_id *ids,
       void (*notify)(const char *, const void *, size_t, void *), void *data, cl_int *code),
      (p, n, ids, notify, data, code), 0)
MAKES(cl_command_queue, clCreateCommandQueue,
      (cl_context c, cl_device_id id, cl_command_queue_properties p, cl_int *code),
      (c, id, p, code), 0)
MAKES(cl_mem, clCreateBuffer,
      (cl_context c, cl_mem_flags flags, size_t bytes, void *host, cl_int *code),
      (c, flags, bytes, host, code), (watch.allocations++, watch.buffers += !host))
MAKES(cl_program, clCreateProgramWithSource,
      (cl_context c, cl_uint n, const char **texts, const size_t *lengths, cl_int *code),
      (c, n, texts, lengths, code), watch.compilations++)
MAKES(cl_program, clCreateProgramWithBinary,
      (cl_context c, cl_uint n, const cl_device_id *ids, const size_t *lengths,
       const unsigned char **binaries, cl_int *each, cl_int *code),
      (c, n, ids, lengths, binaries, each, code), 0)
MAKES(cl_kernel, clCreateKernel, (cl_program p, const char *name, cl_int *code), (p, name, code), 0)

MAY_FAIL(clRetainContext, (cl_context c), (c), watch.live_objects++)
MAY_FAIL(clRetainCommandQueue, (cl_command_queue q), (q), watch.live_objects++)
MAY_FAIL(clBuildProgram,
         (cl_program p, cl_uint n, const cl_device_id *ids, const char *options,
          void (*notify)(cl_program, void *), void *data),
         (p, n, ids, options, notify, data), 0)
MAY_FAIL(clSetKernelArg, (cl_kernel k, cl_uint i, size_t bytes, const void *value),
         (k, i, bytes, value), 0)
MAY_FAIL(clEnqueueNDRangeKernel,
         (cl_command_queue q, cl_kernel k, cl_uint axes, const size_t *origin, const size_t *grid,
          const size_t *group, EVENTS),
         (q, k, axes, origin, grid, group, n, after, event),
         (watch.launches++, watch.live_objects += event != NULL,
          watch.most_threads = *group > watch.most_threads ? (uint32_t)*group : watch.most_threads))
MAY_FAIL(clEnqueueWriteBuffer,
         (cl_command_queue q, cl_mem m, cl_bool wait, size_t at, size_t bytes, const void *host,
          EVENTS),
         (q, m, wait, at, bytes, host, n, after, event), watch.waits++)
MAY_FAIL(clEnqueueReadBuffer,
         (cl_command_queue q, cl_mem m, cl_bool wait, size_t at, size_t bytes, void *host, EVENTS),
         (q, m, wait, at, bytes, host, n, after, event), watch.waits++)
MAY_FAIL(clEnqueueCopyBuffer,
         (cl_command_queue q, cl_mem from, cl_mem to, size_t a, size_t b, size_t bytes, EVENTS),
         (q, from, to, a, b, bytes, n, after, event), 0)
MAY_FAIL(clEnqueueMarkerWithWaitList, (cl_command_queue q, EVENTS), (q, n, after, event),
         watch.live_objects++)
MAY_FAIL(clWaitForEvents, (cl_uint n, const cl_event *events), (n, events), watch.waits++)
MAY_FAIL(clFinish, (cl_command_queue q), (q), watch.waits++)

RELEASES(clReleaseContext, cl_context)
RELEASES(clReleaseCommandQueue, cl_command_queue)
RELEASES(clReleaseMemObject, cl_mem)
RELEASES(clReleaseProgram, cl_program)
RELEASES(clReleaseKernel, cl_kernel)
RELEASES(clReleaseEvent, cl_event)
// clang-format on

/* The library does without the version, and without what only one vendor's driver can tell. */
WRAP(cl_int, clGetDeviceInfo, (cl_device_id id, QUESTION)) {
    enum { FIRST_VENDOR_QUESTION = 0x4000 };
    bool is_optional = what >= FIRST_VENDOR_QUESTION || what == CL_DEVICE_VERSION;
    if (fails_now(is_optional ? "an optional question" : "clGetDeviceInfo"))
        return CL_OUT_OF_RESOURCES;
    return __real_clGetDeviceInfo(id, what, bytes, answer, needed);
}

WRAP(cl_int, clGetPlatformInfo, (cl_platform_id platform, QUESTION)) {
    if (fails_now("clGetPlatformInfo"))
        return CL_OUT_OF_RESOURCES;
    cl_int code = __real_clGetPlatformInfo(platform, what, bytes, answer, needed);
    if (what == CL_PLATFORM_NAME && watch.is_stranger)
        (void)snprintf(answer, bytes, "Stranger");
    return code;
}

/* The library asks for the start's stamp, and then for the stop's. */
WRAP(cl_int, clGetEventProfilingInfo, (cl_event event, QUESTION)) {
    static bool is_stop;
    if (fails_now("clGetEventProfilingInfo"))
        return CL_OUT_OF_RESOURCES;
    cl_int code = __real_clGetEventProfilingInfo(event, what, bytes, answer, needed);
    cl_command_type command = 0;
    (void)clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof command, &command, NULL);
    if (watch.is_stranger && command == CL_COMMAND_MARKER)
        *(cl_ulong *)answer = 0;
    if (watch.fakes_time) {
        *(cl_long *)answer = INT32_MAX + (is_stop ? watch.fake_nanoseconds : 0);
        is_stop = !is_stop;
    }
    return code;
}

WRAP(cl_int, clGetKernelWorkGroupInfo, (cl_kernel k, cl_device_id id, QUESTION)) {
    if (fails_now("clGetKernelWorkGroupInfo"))
        return CL_OUT_OF_RESOURCES;
    cl_int code = __real_clGetKernelWorkGroupInfo(k, id, what, bytes, answer, needed);
    if (what == CL_KERNEL_WORK_GROUP_SIZE && watch.kernel_threads)
        *(size_t *)answer = watch.kernel_threads;
    return code;
}

WRAP(void *, malloc, (size_t bytes)) {
    return fails_now("malloc") ? NULL : (watch.allocations++, __real_malloc(bytes));
}

WRAP(void *, calloc, (size_t count, size_t bytes)) {
    return fails_now("calloc") ? NULL : (watch.allocations++, __real_calloc(count, bytes));
}

WRAP(void *, realloc, (void *old, size_t bytes)) {
    return fails_now("realloc") ? NULL : (watch.allocations++, __real_realloc(old, bytes));
}

/* The library looks its functions up by name, and `dlsym` is wrapped too. */
WRAP(void *, dlsym, (void *library, const char *name)) {
#define WATCHED(function) {#function, (void *)__wrap_##function},
    static const symbol watched[] = {OPENCL_FUNCTIONS(WATCHED){0}};
    for (const symbol *next = watched; next->name; next++)
        if (strcmp(name, next->name) == 0)
            return next->pointer;
    return __real_dlsym(library, name);
}
