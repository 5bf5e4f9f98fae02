/* Compiling with NVRTC, once it is loaded. */
#ifndef SORTLAB_CUDA_COMPILE_H
#define SORTLAB_CUDA_COMPILE_H

#include "backends/backend.h"
#include "support/storage.h"

/* The newest architecture that NVRTC knows, up to `architecture` (90 for sm_90). 0 if all that it
 * knows are newer. */
int cuda_target(int architecture);

/* Makes an image for the driver to load, which the caller frees: a CUBIN, or PTX for an older
 * architecture if NVRTC does not know this one. It may come from the cache. */
sortlab_status cuda_compile(const char *name, const char *source, int architecture,
                            const sortlab_device_info *info, blob *image, sortlab_error *error);

#endif
