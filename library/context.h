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

typedef struct kept_text {
    struct kept_text *next;
    char text[];
} kept_text;

typedef struct kept_buffer {
    void *memory;
    uint64_t bytes;
} kept_buffer;

struct sortlab_context {
    device *device;
    bool timer_started;
    void *start_mark, *stop_mark;
    double timer_start_ms; /* on the host's clock */

    /* Plans share the kernels, and an OpenCL kernel holds its arguments, so the lock is held to
     * build or launch one. */
    pthread_mutex_t lock;
    built_kernel *kernels;
    kept_text *texts;
    kept_buffer buffers[ROLE_RIGHT_COLUMNS]; /* from the last sort of host arrays */
    sortlab_watcher *watcher;                /* or NULL */
    void *watcher_state;
};

/* Every call that would reach a context's driver begins with this. */
static inline sortlab_status require_driver(const sortlab_context *context, sortlab_error *error) {
    TRY(require(context, "context", error));
    return refuse_inherited_driver(error);
}

/* Builds a kernel and, if it fits, launches it once with a block of zeros, which gives it no work.
 */
sortlab_status build_kernel(device *owner, const kernel_request *request, size_t block_bytes,
                            kernel *built, sortlab_error *error);

/* Finds the kernel, or builds it. The caller holds the lock. */
sortlab_status context_kernel(sortlab_context *context, const kernel_spec *spec,
                              const built_kernel **found, sortlab_error *error);

/* Gives the context's one copy of a `less`, or NULL for NULL, so that kernels can be told apart by
 * its address. The caller holds the lock. */
sortlab_status context_text(sortlab_context *context, const char *text, const char **kept,
                            sortlab_error *error);

static inline bool kernel_fits(const kernel *built) {
    return built->threads <= built->max_threads && built->local_bytes <= built->max_local_bytes;
}

#endif
