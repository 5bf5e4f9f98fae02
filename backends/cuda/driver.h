/* The CUDA driver and NVRTC, loaded on first use, so that sortlab starts where they are missing. */
#ifndef SORTLAB_CUDA_DRIVER_H
#define SORTLAB_CUDA_DRIVER_H

#include "backends/symbols.h"

#include <cuda.h>
#include <nvrtc.h>

// clang-format off
#define DRIVER_FUNCTIONS(X)                                                                        \
    X(cuInit) X(cuDriverGetVersion) X(cuGetErrorString)                                            \
    X(cuDeviceGetCount) X(cuDeviceGet) X(cuDeviceGetName) X(cuDeviceGetAttribute)                  \
    X(cuDeviceTotalMem) X(cuDevicePrimaryCtxRetain) X(cuDevicePrimaryCtxRelease)                   \
    X(cuCtxGetCurrent) X(cuCtxSetCurrent) X(cuCtxGetDevice)                                        \
    X(cuStreamCreate) X(cuStreamDestroy) X(cuStreamGetCtx) X(cuStreamSynchronize)                  \
    X(cuMemAlloc) X(cuMemFree) X(cuMemcpyHtoDAsync) X(cuMemcpyDtoHAsync) X(cuMemcpyDtoDAsync)      \
    X(cuModuleLoadData) X(cuModuleUnload) X(cuModuleGetFunction)                                   \
    X(cuFuncGetAttribute) X(cuFuncSetAttribute) X(cuLaunchKernelEx)                                   \
    X(cuEventCreate) X(cuEventDestroy) X(cuEventRecord) X(cuEventSynchronize) X(cuEventElapsedTime)

#define NVRTC_FUNCTIONS(X)                                                                         \
    X(nvrtcVersion) X(nvrtcGetErrorString) X(nvrtcCreateProgram) X(nvrtcDestroyProgram)            \
    X(nvrtcCompileProgram) X(nvrtcGetProgramLogSize) X(nvrtcGetProgramLog)                         \
    X(nvrtcGetCUBINSize) X(nvrtcGetCUBIN) X(nvrtcGetPTXSize) X(nvrtcGetPTX)                        \
    X(nvrtcGetNumSupportedArchs) X(nvrtcGetSupportedArchs)
// clang-format on

extern struct driver_functions { DRIVER_FUNCTIONS(FUNCTION_POINTER) } driver;
extern struct nvrtc_functions { NVRTC_FUNCTIONS(FUNCTION_POINTER) } nvrtc;

/* Each fills its table once, and gives NULL, or else advice on what is missing. */
const char *load_driver(void);
const char *load_nvrtc(void);

#endif
