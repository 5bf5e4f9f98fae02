/* Watching a sort launch by launch, as `sortlab explain` does. docs/explain.md is the manual. */
#ifndef SORTLAB_EXPLAIN_H
#define SORTLAB_EXPLAIN_H

#include <sortlab/sortlab.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A launch that has just been enqueued. The struct may grow, and its strings live as long as the
 * context. Which launches a sort makes, and their names, may change in any release. */
typedef struct sortlab_launch {
    size_t size;
    const char *kernel;
    const char *source; /* the whole text that the compiler was given */
    uint64_t groups;
    uint32_t threads;     /* in a group */
    uint32_t items;       /* keys that a thread, or a CPU's vector, holds at once */
    uint32_t registers;   /* of a thread; 0 if the driver does not say */
    uint32_t local_bytes; /* of a group */

    /* What it reads and writes in device memory if it works on every key, by a model. */
    uint64_t modelled_bytes;

    /* These offsets count bytes, and `memory` is NULL where a launch has no such place. */
    sortlab_buffer work;       /* a 32-bit word that is 0 if the device left it nothing to do */
    sortlab_buffer keys;       /* where the sort leaves its keys */
    sortlab_buffer spare_keys; /* the second buffer of a sort that can't work in place */
} sortlab_launch;

/* It may make marks and download memory, but not make or run a plan. */
typedef void sortlab_watcher(void *state, const sortlab_launch *launch);

/* Has every plan of the context call `watcher` after each launch that it enqueues. NULL ends it. */
SORTLAB_API void sortlab_watch(sortlab_context *context, sortlab_watcher *watcher, void *state);

/* The moment, on the device's clock, at which all that was enqueued before it has ended. */
typedef struct sortlab_mark sortlab_mark;

/* Only enqueues. Destroy the mark before its context is closed. */
SORTLAB_API sortlab_status sortlab_mark_create(sortlab_context *context, sortlab_mark **mark,
                                               sortlab_error *error);
SORTLAB_API void sortlab_mark_destroy(sortlab_mark *mark);
/* Waits for `to`, which was made after `from` on the same context. */
SORTLAB_API sortlab_status sortlab_mark_elapsed(const sortlab_mark *from, const sortlab_mark *to,
                                                double *milliseconds, sortlab_error *error);

#ifdef __cplusplus
}
#endif
#endif
