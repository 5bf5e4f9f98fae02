/* Finding, describing and opening CUDA devices. */
#include "backends/cuda/compile.h"
#include "backends/cuda/cuda_device.h"

#include <stdlib.h>

size_t cuda_count(const char **advice) {
    *advice = load_driver();
    if (!*advice)
        *advice = load_nvrtc();
    if (*advice)
        return 0;
    int count = 0;
    *advice = "the NVIDIA driver shows no GPU; see nvidia-smi and CUDA_VISIBLE_DEVICES";
    return driver.cuDeviceGetCount(&count) == CUDA_SUCCESS ? (size_t)count : 0;
}

static sortlab_status ask(CUdevice id, CUdevice_attribute what, uint32_t *answer,
                          sortlab_error *error) {
    return CUDA_CALL(error, cuDeviceGetAttribute, (int *)answer, what, id);
}

static sortlab_status ask_names(CUdevice id, sortlab_device_info *info, sortlab_error *error) {
    int version = 0;
    int major = 0;
    int minor = 0;
    TRY(CUDA_CALL(error, cuDeviceGetName, info->name, sizeof info->name - 1, id));
    TRY(CUDA_CALL(error, cuDriverGetVersion, &version));
    (void)nvrtc.nvrtcVersion(&major, &minor);
    (void)snprintf(info->id, sizeof info->id, "cuda:%d", id); /* a CUdevice is its ordinal */
    (void)snprintf(info->driver, sizeof info->driver, "CUDA %d.%d, NVRTC %d.%d", version / 1000,
                   version % 1000 / 10, major, minor);
    return SORTLAB_OK;
}

static sortlab_status describe(CUdevice id, sortlab_device_info *info, sortlab_error *error) {
    *info = (sortlab_device_info){.size = sizeof *info, .backend = SORTLAB_CUDA, .is_gpu = 1};
    uint32_t local_bytes;
    uint32_t cache_bytes;
    size_t memory_bytes;
    TRY(ask_names(id, info, error));
    TRY(ask(id, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, &info->compute_units, error));
    TRY(ask(id, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, &info->max_threads, error));
    TRY(ask(id, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, &local_bytes, error));
    TRY(ask(id, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, &cache_bytes, error));
    TRY(CUDA_CALL(error, cuDeviceTotalMem, &memory_bytes, id));
    info->local_bytes = local_bytes;
    info->cache_bytes = cache_bytes;
    info->memory_bytes = info->largest_buffer_bytes = memory_bytes;
    return SORTLAB_OK;
}

sortlab_status cuda_describe(size_t index, sortlab_device_info *info, sortlab_error *error) {
    CUdevice id;
    TRY(CUDA_CALL(error, cuDeviceGet, &id, (int)index));
    return describe(id, info, error);
}

static sortlab_status ask_architecture(CUdevice id, int *architecture, sortlab_error *error) {
    uint32_t major;
    uint32_t minor;
    TRY(ask(id, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, &major, error));
    TRY(ask(id, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, &minor, error));
    *architecture = (int)(major * 10 + minor);
    return SORTLAB_OK;
}

bool cuda_can_build_for(size_t index) {
    int architecture;
    return ask_architecture((CUdevice)index, &architecture, NULL) == SORTLAB_OK &&
           cuda_target(architecture) != 0;
}

static sortlab_status learn_capabilities(cuda_device *self, sortlab_error *error) {
    const sortlab_device_info *info = &self->base.info;
    TRY(describe(self->id, &self->base.info, error));
    TRY(ask_architecture(self->id, &self->architecture, error));
    self->base.capabilities = (capabilities){.is_gpu = true,
                                             .compute_units = info->compute_units,
                                             .max_threads = info->max_threads,
                                             .subgroup_width = 32,
                                             .subgroup_widths = 32,
                                             .groups_may_wait = true,
                                             .local_bytes = (uint32_t)info->local_bytes};
    unit_limits *unit = &self->base.capabilities.unit;
    unit->is_measured = self->architecture == 90;
    TRY(ask(self->id, CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR, &unit->registers,
            error));
    TRY(ask(self->id, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR, &unit->local_bytes,
            error));
    TRY(ask(self->id, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, &unit->threads, error));
    TRY(ask(self->id, CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR, &unit->groups, error));
    TRY(ask(self->id, CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK, &unit->reserved_bytes,
            error));
    return ask(self->id, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, &self->base.capabilities.max_groups,
               error);
}

sortlab_status cuda_enter(device *base, CUcontext *previous, sortlab_error *error) {
    cuda_device *self = (cuda_device *)base;
    TRY(CUDA_CALL(error, cuCtxGetCurrent, previous));
    if (*previous == self->context)
        return SORTLAB_OK;
    return CUDA_CALL(error, cuCtxSetCurrent, self->context);
}

sortlab_status cuda_leave(device *base, CUcontext previous, sortlab_status status) {
    if (previous && previous != ((cuda_device *)base)->context)
        (void)driver.cuCtxSetCurrent(previous);
    return status;
}

/* The primary context is the one that the CUDA runtime uses, so the two can share memory. */
static sortlab_status hold_primary(cuda_device *self, size_t index, sortlab_error *error) {
    CUcontext current;
    TRY(CUDA_CALL(error, cuCtxGetCurrent, &current));
    TRY(CUDA_CALL(error, cuDeviceGet, &self->id, (int)index));
    TRY(CUDA_CALL(error, cuDevicePrimaryCtxRetain, &self->context, self->id));
    self->holds_primary = true;
    self->left_current = current == NULL;
    return SORTLAB_OK;
}

static sortlab_status make_stream(cuda_device *self, size_t index, sortlab_error *error) {
    CUcontext previous;
    CUstream stream = NULL;
    TRY(hold_primary(self, index, error));
    TRY(cuda_enter(&self->base, &previous, error));
    sortlab_status status = CUDA_CALL(error, cuStreamCreate, &stream, CU_STREAM_NON_BLOCKING);
    self->base.queue = stream;
    self->owns_stream = status == SORTLAB_OK;
    return cuda_leave(&self->base, previous, status);
}

static sortlab_status adopt_stream(cuda_device *self, CUstream stream, sortlab_error *error) {
    CUcontext previous;
    self->base.queue = stream;
    TRY(CUDA_CALL(error, cuCtxGetCurrent, &previous));
    bool is_default = !stream || stream == CU_STREAM_LEGACY || stream == CU_STREAM_PER_THREAD;
    if (is_default && !previous) /* the runtime would take the first device */
        return hold_primary(self, 0, error);
    TRY(CUDA_CALL(error, cuStreamGetCtx, stream, &self->context));
    TRY(cuda_enter(&self->base, &previous, error));
    return cuda_leave(&self->base, previous, CUDA_CALL(error, cuCtxGetDevice, &self->id));
}

/* Opens device number `*index`, or else the device of `stream`. */
static sortlab_status open_either(const size_t *index, CUstream stream, device **opened,
                                  sortlab_error *error) {
    cuda_device *self = malloc(sizeof *self);
    if (!self)
        return out_of_host_memory(error);
    *self = (cuda_device){.base.backend = &cuda_backend};
    sortlab_status status =
        index ? make_stream(self, *index, error) : adopt_stream(self, stream, error);
    if (status == SORTLAB_OK)
        status = learn_capabilities(self, error);
    if (status == SORTLAB_OK)
        *opened = &self->base;
    else
        cuda_close(&self->base);
    return status;
}

sortlab_status cuda_open(size_t index, device **opened, sortlab_error *error) {
    return open_either(&index, NULL, opened, error);
}

sortlab_status cuda_borrow(void *stream, device **opened, sortlab_error *error) {
    const char *advice;
    if (cuda_count(&advice) == 0)
        return fail_with(error, SORTLAB_NO_DEVICE, "there is no CUDA device: %s", advice);
    return open_either(NULL, stream, opened, error);
}

void cuda_close(device *base) {
    cuda_device *self = (cuda_device *)base;
    CUcontext previous;
    if (self->context && cuda_enter(base, &previous, NULL) == SORTLAB_OK) {
        if (self->owns_stream)
            (void)driver.cuStreamDestroy(base->queue);
        /* The context may end with its release, so a thread that got it from us gives it up. */
        bool give_up = self->left_current && previous == self->context;
        (void)driver.cuCtxSetCurrent(give_up ? NULL : previous);
    }
    if (self->holds_primary)
        (void)driver.cuDevicePrimaryCtxRelease(self->id);
    free(self);
}
