/* The OpenCL timer: the time between the ends of two commands that do nothing.
 *
 * A marker is the cheapest such command, but Intel's GPU driver stamps one before earlier work has
 * ended, Apple's can stamp it 0, and ROCm's can stamp it out of order. So only drivers that are
 * known to be right get markers, and the rest get an empty kernel. */
#include "backends/opencl/opencl.h"
#include "backends/process.h"

static sortlab_status launch_stamp(opencl_device *self, cl_event *event, sortlab_error *error) {
    const size_t one = 1;
    cl_int code = opencl.clEnqueueNDRangeKernel(self->base.queue, self->stamp.function, 1, NULL,
                                                &one, &one, 0, NULL, event);
    return opencl_check(code, "clEnqueueNDRangeKernel", error);
}

/* Some drivers finish compiling only at a kernel's first launch. */
static sortlab_status build_stamp(opencl_device *self, sortlab_error *error) {
    const kernel_request request = {"stamp", "__kernel void stamp(void) {}\n", .threads = 1};
    kernel built;
    TRY(opencl_build(&self->base, &request, &built, error));
    self->stamp = built;
    TRY(launch_stamp(self, NULL, error));
    return opencl_check(opencl.clFinish(self->base.queue), "clFinish", error);
}

static sortlab_status enqueue_mark(opencl_device *self, cl_event *event, sortlab_error *error) {
    if (self->platform == PLATFORM_NVIDIA || self->platform == PLATFORM_POCL)
        return opencl_check(opencl.clEnqueueMarkerWithWaitList(self->base.queue, 0, NULL, event),
                            "clEnqueueMarkerWithWaitList", error);
    if (!self->stamp.function) {
        save_signal_handlers();
        sortlab_status status = build_stamp(self, error);
        restore_signal_handlers();
        TRY(status);
    }
    note_work(&self->base); /* the second stamp is itself timed */
    return launch_stamp(self, event, error);
}

sortlab_status opencl_mark(device *base, void **mark, sortlab_error *error) {
    opencl_device *self = (opencl_device *)base;
    if (!self->has_clock)
        return fail_with(error, SORTLAB_UNSUPPORTED,
                         "the timer needs a queue made with CL_QUEUE_PROFILING_ENABLE");
    if (*mark)
        opencl_release_mark(base, *mark);
    cl_event event = NULL;
    sortlab_status status = enqueue_mark(self, &event, error);
    *mark = event;
    return status;
}

void opencl_release_mark(device *base, void *mark) {
    (void)base;
    (void)opencl.clReleaseEvent(mark);
}

sortlab_status opencl_elapsed(device *base, void *from, void *to, double *milliseconds,
                              sortlab_error *error) {
    (void)base;
    const cl_event marks[2] = {from, to};
    cl_ulong nanoseconds[2];
    TRY(opencl_check(opencl.clWaitForEvents(2, marks), "clWaitForEvents", error));
    for (int i = 0; i < 2; i++) {
        cl_int code = opencl.clGetEventProfilingInfo(marks[i], CL_PROFILING_COMMAND_END,
                                                     sizeof(cl_ulong), &nanoseconds[i], NULL);
        TRY(opencl_check(code, "clGetEventProfilingInfo", error));
    }
    *milliseconds = (double)(int64_t)(nanoseconds[1] - nanoseconds[0]) / 1e6;
    return SORTLAB_OK;
}
