/* Building OpenCL kernels, from source or from the cache. */
#include "backends/binary_cache.h"
#include "backends/opencl/opencl.h"

#include <stdlib.h>
#include <string.h>

extern const char embedded_opencl_prelude_cl[], embedded_opencl_subgroups_cl[], embedded_warps_cl[];

/* Some compilers print their warnings, and the library never prints. The subgroup extensions need a
 * later language than the rest. */
static const char *options_for(const opencl_device *self, const kernel_request *request) {
    if (self->platform == PLATFORM_NVIDIA)
        return "-cl-std=CL1.2 -w -cl-nv-verbose";
    if (request->subgroup_width <= 1)
        return "-cl-std=CL1.2 -w";
    return self->version == 2 ? "-cl-std=CL2.0 -w" : "-cl-std=CL3.0 -w";
}

/* PoCL compiles a kernel a second time for a grid of more work-items than this. */
enum { POCL_SMALL_GRID = 65534 };

static cl_program load_program(const opencl_device *self, const binary_origin *origin) {
    blob binary = binary_cache_load(origin);
    if (!binary.data)
        return NULL;
    const unsigned char *bytes = (const unsigned char *)binary.data;
    cl_program program = opencl.clCreateProgramWithBinary(self->context, 1, &self->id,
                                                          &binary.bytes, &bytes, NULL, NULL);
    free(binary.data);
    if (program &&
        opencl.clBuildProgram(program, 1, &self->id, origin->options, NULL, NULL) != CL_SUCCESS) {
        (void)opencl.clReleaseProgram(program);
        return NULL;
    }
    return program;
}

/* A program has a binary for each device of its context, and all but ours are empty. */
static void store_program(cl_program program, const binary_origin *origin) {
    enum { MAX_DEVICES = 64 };
    size_t sizes[MAX_DEVICES] = {0};
    char *binaries[MAX_DEVICES] = {0};
    if (opencl.clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes, NULL) !=
        CL_SUCCESS)
        return;
    size_t ours = 0;
    while (ours < MAX_DEVICES && sizes[ours] == 0)
        ours++;
    if (ours == MAX_DEVICES)
        return;
    binaries[ours] = malloc(sizes[ours]);
    if (binaries[ours] && opencl.clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binaries,
                                                  binaries, NULL) == CL_SUCCESS)
        binary_cache_store(origin, (blob){binaries[ours], sizes[ours]});
    free(binaries[ours]);
}

/* The caller frees it. NULL without memory. */
static char *build_log(const opencl_device *self, cl_program program) {
    size_t bytes = 0;
    (void)opencl.clGetProgramBuildInfo(program, self->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes);
    char *log = calloc(bytes + 1, 1);
    if (log)
        (void)opencl.clGetProgramBuildInfo(program, self->id, CL_PROGRAM_BUILD_LOG, bytes, log,
                                           NULL);
    return log;
}

/* OpenCL has no query for them, but NVIDIA's verbose log says "Used 32 registers". */
static uint32_t logged_registers(const opencl_device *self, cl_program program) {
    char *log = self->platform == PLATFORM_NVIDIA ? build_log(self, program) : NULL;
    const char *line = log ? strstr(log, "Used ") : NULL;
    uint32_t registers = line ? (uint32_t)strtoul(line + strlen("Used "), NULL, 10) : 0;
    free(log);
    return registers;
}

static sortlab_status report_log(const opencl_device *self, cl_program program, const char *name,
                                 sortlab_error *error) {
    char advice[sizeof error->message];
    if (self->platform == PLATFORM_POCL && pocl_lacks_cache(advice, sizeof advice))
        return fail_with(error, SORTLAB_BUILD_FAILED, "kernel %s was not built: %s", name, advice);
    char *log = build_log(self, program);
    sortlab_status status =
        fail_with(error, SORTLAB_BUILD_FAILED, "kernel %s did not compile for %s:\n%s", name,
                  self->base.info.name, log ? log : "");
    free(log);
    return status;
}

static sortlab_status make_program(const opencl_device *self, const kernel_request *request,
                                   const char *source, kernel *built, sortlab_error *error) {
    /* PoCL has a cache of its own, and takes longer to hand over a binary than to compile. */
    bool use_cache = self->platform != PLATFORM_POCL;
    binary_origin origin = {&self->base.info, options_for(self, request), source};
    built->module = use_cache ? load_program(self, &origin) : NULL;
    if (built->module)
        return SORTLAB_OK;

    cl_int code;
    built->module = opencl.clCreateProgramWithSource(self->context, 1, &source, NULL, &code);
    TRY(opencl_check(code, "clCreateProgramWithSource", error));
    code = opencl.clBuildProgram(built->module, 1, &self->id, origin.options, NULL, NULL);
    if (code == CL_BUILD_PROGRAM_FAILURE)
        return report_log(self, built->module, request->name, error);
    TRY(opencl_check(code, "clBuildProgram", error));
    if (use_cache)
        store_program(built->module, &origin);
    return SORTLAB_OK;
}

static sortlab_status ask_kernel(const opencl_device *self, const kernel *built,
                                 cl_kernel_work_group_info what, void *answer, size_t bytes,
                                 sortlab_error *error) {
    cl_int code =
        opencl.clGetKernelWorkGroupInfo(built->function, self->id, what, bytes, answer, NULL);
    return opencl_check(code, "clGetKernelWorkGroupInfo", error);
}

static sortlab_status learn_limits(const opencl_device *self, kernel *built, sortlab_error *error) {
    const sortlab_device_info *info = &self->base.info;
    size_t threads;
    cl_ulong used;
    TRY(ask_kernel(self, built, CL_KERNEL_WORK_GROUP_SIZE, &threads, sizeof threads, error));
    TRY(ask_kernel(self, built, CL_KERNEL_LOCAL_MEM_SIZE, &used, sizeof used, error));

    /* NVIDIA answers 256 for any kernel, but fits each to the group size that it requires. */
    built->max_threads = self->platform == PLATFORM_NVIDIA ? info->max_threads : (uint32_t)threads;
    built->max_local_bytes = self->base.capabilities.local_bytes;
    if (used > info->local_bytes) {
        uint64_t excess = used - info->local_bytes;
        built->max_local_bytes =
            excess < built->local_bytes ? built->local_bytes - (uint32_t)excess : 0;
    }
    bool small_grids = self->platform == PLATFORM_POCL && !info->is_gpu;
    built->max_groups = (small_grids ? POCL_SMALL_GRID : UINT32_MAX) / built->threads;
    return SORTLAB_OK;
}

static sortlab_status make_kernel(const opencl_device *self, const kernel_request *request,
                                  kernel *built, sortlab_error *error) {
    cl_int code;
    TRY(make_program(self, request, built->source, built, error));
    built->registers = logged_registers(self, built->module);
    built->function = opencl.clCreateKernel(built->module, request->name, &code);
    TRY(opencl_check(code, "clCreateKernel", error));
    return learn_limits(self, built, error);
}

sortlab_status opencl_build(device *base, const kernel_request *request, kernel *built,
                            sortlab_error *error) {
    *built = (kernel){.threads = request->threads, .local_bytes = request->local_bytes};
    const bool has_warps = ((opencl_device *)base)->platform == PLATFORM_NVIDIA;
    built->source = whole_source(request, embedded_opencl_prelude_cl,
                                 has_warps ? embedded_warps_cl : embedded_opencl_subgroups_cl);
    if (!built->source)
        return out_of_host_memory(error);
    sortlab_status status = make_kernel((opencl_device *)base, request, built, error);
    if (status != SORTLAB_OK)
        opencl_release(base, built);
    return status;
}

void opencl_release(device *base, kernel *built) {
    (void)base;
    if (built->function)
        (void)opencl.clReleaseKernel(built->function);
    if (built->module)
        (void)opencl.clReleaseProgram(built->module);
    free(built->source);
}
