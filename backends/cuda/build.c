/* Loading compiled kernels onto a CUDA device. */
#include "backends/cuda/compile.h"
#include "backends/cuda/cuda_device.h"

#include <stdlib.h>

extern const char embedded_cuda_prelude_cl[], embedded_warps_cl[];

static sortlab_status learn_limits(const device *base, kernel *built, sortlab_error *error) {
    int threads;
    int static_bytes;
    int registers;
    TRY(CUDA_CALL(error, cuFuncGetAttribute, &registers, CU_FUNC_ATTRIBUTE_NUM_REGS,
                  built->function));
    TRY(CUDA_CALL(error, cuFuncGetAttribute, &threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
                  built->function));
    TRY(CUDA_CALL(error, cuFuncGetAttribute, &static_bytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
                  built->function));
    built->registers = (uint32_t)registers;
    built->max_threads = (uint32_t)threads;
    built->max_local_bytes = base->capabilities.local_bytes - (uint32_t)static_bytes;
    built->max_groups = base->capabilities.max_groups;
    return SORTLAB_OK;
}

/* More than 48 KiB needs an opt-in. The driver then leaves the rest to the L1 cache. */
static sortlab_status reserve_local_memory(const kernel *built, sortlab_error *error) {
    if (built->local_bytes == 0 || built->local_bytes > built->max_local_bytes)
        return SORTLAB_OK;
    return CUDA_CALL(error, cuFuncSetAttribute, built->function,
                     CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, (int)built->local_bytes);
}

static sortlab_status load(const device *base, const char *name, blob image, kernel *built,
                           sortlab_error *error) {
    CUmodule module;
    CUfunction function;
    TRY(CUDA_CALL(error, cuModuleLoadData, &module, image.data));
    built->module = module;
    TRY(CUDA_CALL(error, cuModuleGetFunction, &function, module, name));
    built->function = function;
    TRY(learn_limits(base, built, error));
    return reserve_local_memory(built, error);
}

sortlab_status cuda_build(device *base, const kernel_request *request, kernel *built,
                          sortlab_error *error) {
    *built = (kernel){.threads = request->threads, .local_bytes = request->local_bytes};
    built->source = whole_source(request, embedded_cuda_prelude_cl, embedded_warps_cl);
    if (!built->source)
        return out_of_host_memory(error);
    blob image = {0};
    CUcontext previous;
    sortlab_status status =
        cuda_compile(request->name, built->source, ((cuda_device *)base)->architecture, &base->info,
                     &image, error);
    if (status == SORTLAB_OK)
        status = cuda_enter(base, &previous, error);
    if (status == SORTLAB_OK)
        status = cuda_leave(base, previous, load(base, request->name, image, built, error));
    if (status != SORTLAB_OK)
        cuda_release(base, built);
    free(image.data);
    return status;
}

void cuda_release(device *base, kernel *built) {
    CUcontext previous;
    if (built->module && cuda_enter(base, &previous, NULL) == SORTLAB_OK)
        (void)cuda_leave(base, previous, CUDA_CALL(NULL, cuModuleUnload, built->module));
    free(built->source);
}
