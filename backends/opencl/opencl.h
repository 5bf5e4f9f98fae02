/* What the files of the OpenCL backend share. */
#ifndef SORTLAB_OPENCL_H
#define SORTLAB_OPENCL_H

#include "backends/backend.h"
#include "backends/symbols.h"

#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#define OPENCL_LOADER "/System/Library/Frameworks/OpenCL.framework/OpenCL"
#else
#include <CL/cl.h>
#define OPENCL_LOADER "libOpenCL.so.1"
#endif

// clang-format off
#define OPENCL_FUNCTIONS(X)                                                                        \
    X(clBuildProgram) X(clCreateBuffer) X(clCreateCommandQueue) X(clCreateContext)                 \
    X(clCreateKernel) X(clCreateProgramWithBinary) X(clCreateProgramWithSource)                    \
    X(clEnqueueCopyBuffer) X(clEnqueueMarkerWithWaitList) X(clEnqueueNDRangeKernel)                \
    X(clEnqueueReadBuffer) X(clEnqueueWriteBuffer) X(clFinish) X(clGetCommandQueueInfo)            \
    X(clGetDeviceIDs) X(clGetDeviceInfo) X(clGetEventProfilingInfo) X(clGetKernelWorkGroupInfo)    \
    X(clGetMemObjectInfo) X(clGetPlatformIDs) X(clGetPlatformInfo) X(clGetProgramBuildInfo)        \
    X(clGetProgramInfo) X(clReleaseCommandQueue) X(clReleaseContext) X(clReleaseEvent)             \
    X(clReleaseKernel) X(clReleaseMemObject) X(clReleaseProgram) X(clRetainCommandQueue)           \
    X(clRetainContext) X(clSetKernelArg) X(clWaitForEvents)
// clang-format on

/* Filled by opencl_count, so that sortlab starts where there is no OpenCL loader. */
extern struct opencl_functions { OPENCL_FUNCTIONS(FUNCTION_POINTER) } opencl;

/* The platforms whose habits matter. */
typedef enum opencl_platform { PLATFORM_OTHER, PLATFORM_POCL, PLATFORM_NVIDIA } opencl_platform;

/* The prelude pads and aligns a kernel's local storage, and compilers add a little of their own. */
enum { OPENCL_LOCAL_OVERHEAD = 128 };

typedef struct opencl_device {
    device base;
    cl_device_id id;
    cl_context context;
    opencl_platform platform;
    uint32_t version; /* of OpenCL: 1, 2 or 3 */
    bool has_clock;
    kernel stamp; /* the timer's empty kernel, once it is needed */
} opencl_device;

/* SORTLAB_OK for CL_SUCCESS; otherwise a failure that names `call` and the code. */
sortlab_status opencl_check(cl_int code, const char *call, sortlab_error *error);

/* Once `base.info` is filled in. */
void opencl_learn_capabilities(opencl_device *self);

size_t opencl_count(const char **advice);
sortlab_status opencl_describe(size_t index, sortlab_device_info *info, sortlab_error *error);
sortlab_status opencl_open(size_t index, device **opened, sortlab_error *error);
sortlab_status opencl_borrow(void *queue, device **opened, sortlab_error *error);
void opencl_close(device *base);

sortlab_status opencl_build(device *base, const kernel_request *request, kernel *built,
                            sortlab_error *error);
void opencl_release(device *base, kernel *built);

sortlab_status opencl_mark(device *base, void **mark, sortlab_error *error);
void opencl_release_mark(device *base, void *mark);
sortlab_status opencl_elapsed(device *base, void *from, void *to, double *milliseconds,
                              sortlab_error *error);

/* If PoCL's cache folder can't be written, says so in `advice`. */
bool pocl_lacks_cache(char *advice, size_t bytes);

#endif
