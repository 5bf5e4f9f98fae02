/* What the files of the CUDA backend share. */
#ifndef SORTLAB_CUDA_DEVICE_H
#define SORTLAB_CUDA_DEVICE_H

#include "backends/backend.h"
#include "backends/cuda/driver.h"

typedef struct cuda_device {
    device base;
    CUdevice id;
    CUcontext context;
    int architecture; /* 90 for sm_90 */
    bool holds_primary, owns_stream;
    bool left_current; /* on a thread that had no context */
} cuda_device;

/* SORTLAB_OK for CUDA_SUCCESS; otherwise a failure that names `call` and the cause. */
sortlab_status cuda_check(CUresult code, const char *call, sortlab_error *error);

#define CUDA_CALL(error, function, ...) cuda_check(driver.function(__VA_ARGS__), #function, error)

/* Driver calls go between these two. A thread that had another context gets it back; one that had
 * none keeps the device's, as it would after a call to the CUDA runtime. */
sortlab_status cuda_enter(device *base, CUcontext *previous, sortlab_error *error);
sortlab_status cuda_leave(device *base, CUcontext previous, sortlab_status status);

size_t cuda_count(const char **advice);
sortlab_status cuda_describe(size_t index, sortlab_device_info *info, sortlab_error *error);
bool cuda_can_build_for(size_t index);
sortlab_status cuda_open(size_t index, device **opened, sortlab_error *error);
sortlab_status cuda_borrow(void *stream, device **opened, sortlab_error *error);
void cuda_close(device *base);

sortlab_status cuda_build(device *base, const kernel_request *request, kernel *built,
                          sortlab_error *error);
void cuda_release(device *base, kernel *built);

#endif
