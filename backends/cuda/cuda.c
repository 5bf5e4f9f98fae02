/* The CUDA backend: memory, launches and the clock. */
#include "backends/cuda/cuda_device.h"

sortlab_status cuda_check(CUresult code, const char *call, sortlab_error *error) {
    if (code == CUDA_SUCCESS)
        return SORTLAB_OK;
    const char *cause = NULL;
    (void)driver.cuGetErrorString(code, &cause);
    sortlab_status status =
        code == CUDA_ERROR_OUT_OF_MEMORY ? SORTLAB_OUT_OF_MEMORY : SORTLAB_DEVICE_FAILED;
    return fail_with(error, status, "%s failed with CUDA error %d: %s", call, (int)code,
                     cause ? cause : "unknown error");
}

static CUdeviceptr address(void *memory, uint64_t offset) {
    return (uintptr_t)memory + offset;
}

static sortlab_status allocate(device *base, uint64_t bytes, void **memory, sortlab_error *error) {
    CUcontext previous;
    CUdeviceptr allocated = 0;
    TRY(cuda_enter(base, &previous, error));
    sortlab_status status = CUDA_CALL(error, cuMemAlloc, &allocated, bytes);
    *memory = (void *)(uintptr_t)allocated;
    return cuda_leave(base, previous, status);
}

static void release_memory(device *base, void *memory) {
    CUcontext previous;
    if (cuda_enter(base, &previous, NULL) != SORTLAB_OK)
        return;
    (void)driver.cuStreamSynchronize(
        base->queue); /* as in OpenCL, enqueued work keeps its memory */
    (void)cuda_leave(base, previous, CUDA_CALL(NULL, cuMemFree, address(memory, 0)));
}

/* A pointer may lie in a pool or in mapped pages, whose extent says nothing of the caller's. */
static sortlab_status locate(device *base, void *memory, region *found, sortlab_error *error) {
    (void)base, (void)error;
    *found = region_at(memory);
    return SORTLAB_OK;
}

static sortlab_status finish(device *base, sortlab_error *error) {
    CUcontext previous;
    TRY(cuda_enter(base, &previous, error));
    return cuda_leave(base, previous, CUDA_CALL(error, cuStreamSynchronize, base->queue));
}

static sortlab_status upload(device *base, void *memory, uint64_t offset, const void *host,
                             uint64_t bytes, sortlab_error *error) {
    CUcontext previous;
    TRY(cuda_enter(base, &previous, error));
    sortlab_status status =
        CUDA_CALL(error, cuMemcpyHtoDAsync, address(memory, offset), host, bytes, base->queue);
    TRY(cuda_leave(base, previous, status));
    return finish(base, error);
}

static sortlab_status download(device *base, void *host, void *memory, uint64_t offset,
                               uint64_t bytes, sortlab_error *error) {
    CUcontext previous;
    TRY(cuda_enter(base, &previous, error));
    sortlab_status status =
        CUDA_CALL(error, cuMemcpyDtoHAsync, host, address(memory, offset), bytes, base->queue);
    TRY(cuda_leave(base, previous, status));
    return finish(base, error);
}

static sortlab_status copy(device *base, void *to, uint64_t to_offset, void *from,
                           uint64_t from_offset, uint64_t bytes, sortlab_error *error) {
    CUcontext previous;
    TRY(cuda_enter(base, &previous, error));
    sortlab_status status = CUDA_CALL(error, cuMemcpyDtoDAsync, address(to, to_offset),
                                      address(from, from_offset), bytes, base->queue);
    return cuda_leave(base, previous, status);
}

static sortlab_status launch(device *base, const kernel *built, uint32_t groups,
                             kernel_arguments *arguments, sortlab_error *error) {
    void *pointers[KERNEL_BUFFERS + 1];
    for (int i = 0; i < KERNEL_BUFFERS; i++)
        pointers[i] = &arguments->buffers[i];
    pointers[KERNEL_BUFFERS] = arguments->block;

    /* From Hopper on, the prelude waits for the launch before, so this one may start early. */
    CUlaunchAttribute early = {.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION,
                               .value.programmaticStreamSerializationAllowed = 1};
    const CUlaunchConfig config = {groups,
                                   1,
                                   1,
                                   built->threads,
                                   1,
                                   1,
                                   built->local_bytes,
                                   arguments->queue ? arguments->queue : base->queue,
                                   &early,
                                   ((cuda_device *)base)->architecture >= 90};

    CUcontext previous;
    TRY(cuda_enter(base, &previous, error));
    sortlab_status status =
        CUDA_CALL(error, cuLaunchKernelEx, &config, built->function, pointers, NULL);
    return cuda_leave(base, previous, status);
}

static sortlab_status record(device *base, void **event, sortlab_error *error) {
    CUevent made = *event;
    if (!made)
        TRY(CUDA_CALL(error, cuEventCreate, &made, CU_EVENT_DEFAULT));
    *event = made;
    return CUDA_CALL(error, cuEventRecord, made, base->queue);
}

static sortlab_status mark(device *base, void **event, sortlab_error *error) {
    CUcontext previous;
    TRY(cuda_enter(base, &previous, error));
    return cuda_leave(base, previous, record(base, event, error));
}

static void release_mark(device *base, void *event) {
    CUcontext previous;
    if (cuda_enter(base, &previous, NULL) == SORTLAB_OK)
        (void)cuda_leave(base, previous, CUDA_CALL(NULL, cuEventDestroy, event));
}

static sortlab_status elapsed(device *base, void *from, void *to, double *milliseconds,
                              sortlab_error *error) {
    CUcontext previous;
    float time = 0;
    TRY(cuda_enter(base, &previous, error));
    sortlab_status status = CUDA_CALL(error, cuEventSynchronize, to);
    if (status == SORTLAB_OK)
        status = CUDA_CALL(error, cuEventElapsedTime, &time, from, to);
    *milliseconds = time;
    return cuda_leave(base, previous, status);
}

const backend cuda_backend = {.kind = SORTLAB_CUDA,
                              .name = "cuda",
                              .count = cuda_count,
                              .describe = cuda_describe,
                              .can_build_for = cuda_can_build_for,
                              .open = cuda_open,
                              .borrow = cuda_borrow,
                              .close = cuda_close,
                              .alloc = allocate,
                              .free = release_memory,
                              .locate = locate,
                              .upload = upload,
                              .download = download,
                              .copy = copy,
                              .build = cuda_build,
                              .release = cuda_release,
                              .launch = launch,
                              .finish = finish,
                              .mark = mark,
                              .release_mark = release_mark,
                              .elapsed = elapsed};
