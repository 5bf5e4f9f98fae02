#ifndef SORTLAB_CONTEXT_H
#define SORTLAB_CONTEXT_H

#include "algorithms/launch.h"
#include "backends/backend.h"
#include "backends/process.h"
#include "library/sized.h"

#include <pthread.h>
#include <sortlab/explain.h>

typedef struct built_kernel {
    kernel_spec spec;
    kernel kernel;
    struct built_kernel *next;
} built_kernel;

struct sortlab_context {
    device *device;
    bool timer_started;
    void *start_mark, *stop_mark;
    double timer_start_ms; /* on the host's clock */

    /* Plans share the kernels, and an OpenCL kernel holds its arguments, so the lock is held to
     * build or launch one. */
    pthread_mutex_t lock;
    built_kernel *kernels;
    sortlab_watcher *watcher; /* or NULL */
    void *watcher_state;
};

/* Every call that would reach a context's driver begins with this. */
static inline sortlab_status require_driver(const sortlab_context *context, sortlab_error *error) {
    TRY(require(context, "context", error));
    return refuse_inherited_driver(error);
}

/* Finds the kernel, or builds it and launches it once, empty. The caller holds the lock. */
sortlab_status context_kernel(sortlab_context *context, const kernel_spec *spec,
                              const built_kernel **found, sortlab_error *error);

static inline bool kernel_fits(const kernel *built) {
    return built->threads <= built->max_threads && built->local_bytes <= built->max_local_bytes;
}

#endif
