/* The OpenCL backend: memory and launches. */
#include "backends/opencl/opencl.h"

sortlab_status opencl_check(cl_int code, const char *call, sortlab_error *error) {
    switch (code) {
    case CL_SUCCESS:
        return SORTLAB_OK;
    case CL_OUT_OF_HOST_MEMORY:
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
        return fail_with(error, SORTLAB_OUT_OF_MEMORY, "%s ran out of memory (OpenCL error %d)",
                         call, code);
    case CL_INVALID_MEM_OBJECT:
        return fail_with(error, SORTLAB_INVALID, "%s was given a buffer that is no cl_mem", call);
    default:
        return fail_with(error, SORTLAB_DEVICE_FAILED, "%s failed with OpenCL error %d", call,
                         code);
    }
}

static sortlab_status allocate(device *base, uint64_t bytes, void **memory, sortlab_error *error) {
    cl_int code;
    *memory = opencl.clCreateBuffer(((opencl_device *)base)->context, CL_MEM_READ_WRITE,
                                    (size_t)bytes, NULL, &code);
    return opencl_check(code, "clCreateBuffer", error);
}

static sortlab_status wrap(device *base, void *host, uint64_t bytes, bool is_written, void **memory,
                           sortlab_error *error) {
    const cl_mem_flags flags =
        CL_MEM_USE_HOST_PTR | (is_written ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY);
    cl_int code;
    *memory =
        opencl.clCreateBuffer(((opencl_device *)base)->context, flags, (size_t)bytes, host, &code);
    return opencl_check(code, "clCreateBuffer", error);
}

static void release_memory(device *base, void *memory) {
    (void)base;
    (void)opencl.clReleaseMemObject(memory);
}

static sortlab_status ask(cl_mem memory, cl_mem_info what, void *answer, size_t bytes,
                          sortlab_error *error) {
    return opencl_check(opencl.clGetMemObjectInfo(memory, what, bytes, answer, NULL),
                        "clGetMemObjectInfo", error);
}

static sortlab_status locate(device *base, void *memory, region *found, sortlab_error *error) {
    cl_context context;
    TRY(ask(memory, CL_MEM_CONTEXT, &context, sizeof(cl_context), error));
    if (context != ((opencl_device *)base)->context)
        return fail_with(error, SORTLAB_INVALID, "a buffer belongs to another OpenCL context");

    cl_mem parent;
    cl_mem_flags flags;
    size_t bytes;
    size_t origin = 0;
    TRY(ask(memory, CL_MEM_SIZE, &bytes, sizeof bytes, error));
    TRY(ask(memory, CL_MEM_FLAGS, &flags, sizeof flags, error));
    TRY(ask(memory, CL_MEM_ASSOCIATED_MEMOBJECT, &parent, sizeof(cl_mem), error));
    if (parent)
        TRY(ask(memory, CL_MEM_OFFSET, &origin, sizeof origin, error));
    cl_mem root = parent ? parent : memory;
    *found = (region){root, origin, bytes, .read_only = (flags & CL_MEM_READ_ONLY) != 0};

    /* Two buffers that wrap the same host memory overlap. */
    if (flags & CL_MEM_USE_HOST_PTR) {
        void *host;
        TRY(ask(root, CL_MEM_HOST_PTR, &host, sizeof host, error));
        found->space = NULL;
        found->start += (uintptr_t)host;
    }
    return SORTLAB_OK;
}

static sortlab_status finish(device *base, sortlab_error *error) {
    return opencl_check(opencl.clFinish(base->queue), "clFinish", error);
}

static sortlab_status upload(device *base, void *memory, uint64_t offset, const void *host,
                             uint64_t bytes, sortlab_error *error) {
    cl_int code = opencl.clEnqueueWriteBuffer(base->queue, memory, CL_TRUE, (size_t)offset,
                                              (size_t)bytes, host, 0, NULL, NULL);
    TRY(opencl_check(code, "clEnqueueWriteBuffer", error));
    return finish(base, error); /* a blocking write may return before the data has arrived */
}

static sortlab_status download(device *base, void *host, void *memory, uint64_t offset,
                               uint64_t bytes, sortlab_error *error) {
    cl_int code = opencl.clEnqueueReadBuffer(base->queue, memory, CL_TRUE, (size_t)offset,
                                             (size_t)bytes, host, 0, NULL, NULL);
    return opencl_check(code, "clEnqueueReadBuffer", error);
}

static sortlab_status copy(device *base, void *to, uint64_t to_offset, void *from,
                           uint64_t from_offset, uint64_t bytes, sortlab_error *error) {
    cl_int code = opencl.clEnqueueCopyBuffer(base->queue, from, to, (size_t)from_offset,
                                             (size_t)to_offset, (size_t)bytes, 0, NULL, NULL);
    return opencl_check(code, "clEnqueueCopyBuffer", error);
}

static sortlab_status launch(device *base, const kernel *built, uint32_t groups,
                             kernel_arguments *arguments, sortlab_error *error) {
    cl_int code = CL_SUCCESS;
    for (cl_uint i = 0; i < KERNEL_BUFFERS && code == CL_SUCCESS; i++)
        code = opencl.clSetKernelArg(built->function, i, sizeof(cl_mem), &arguments->buffers[i]);
    if (code == CL_SUCCESS)
        code = opencl.clSetKernelArg(built->function, KERNEL_BUFFERS, arguments->block_bytes,
                                     arguments->block);
    TRY(opencl_check(code, "clSetKernelArg", error));

    size_t threads = built->threads;
    size_t grid = threads * groups;
    code = opencl.clEnqueueNDRangeKernel(arguments->queue ? arguments->queue : base->queue,
                                         built->function, 1, NULL, &grid, &threads, 0, NULL, NULL);
    return opencl_check(code, "clEnqueueNDRangeKernel", error);
}

const backend opencl_backend = {.kind = SORTLAB_OPENCL,
                                .name = "opencl",
                                .count = opencl_count,
                                .describe = opencl_describe,
                                .open = opencl_open,
                                .borrow = opencl_borrow,
                                .close = opencl_close,
                                .alloc = allocate,
                                .wrap = wrap,
                                .free = release_memory,
                                .locate = locate,
                                .upload = upload,
                                .download = download,
                                .copy = copy,
                                .build = opencl_build,
                                .release = opencl_release,
                                .launch = launch,
                                .finish = finish,
                                .mark = opencl_mark,
                                .release_mark = opencl_release_mark,
                                .elapsed = opencl_elapsed};
