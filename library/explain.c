/* Showing launches to a caller, and marks to time them by. */
#include "library/explain.h"

#include <stdlib.h>

struct sortlab_mark {
    device *owner;
    void *event;
};

void sortlab_watch(sortlab_context *context, sortlab_watcher *watcher, void *state) {
    if (!context)
        return;
    (void)pthread_mutex_lock(&context->lock);
    context->watcher = watcher;
    context->watcher_state = state;
    (void)pthread_mutex_unlock(&context->lock);
}

static sortlab_buffer buffer_at(const binding *bound, place where) {
    return (sortlab_buffer){bound->memory[where.role],
                            bound->byte_offset[where.role] + where.byte_offset};
}

void show_launch(const sortlab_context *context, const launch *enqueued, const kernel *built,
                 const binding *bound) {
    enum { OUTPUT_KEYS = 2, SPARE_KEYS = 4 }; /* among a launch's buffers */
    if (!context->watcher)
        return;
    const sortlab_launch shown = {.size = sizeof shown,
                                  .kernel = enqueued->kernel.source->name,
                                  .source = built->source,
                                  .groups = enqueued->groups,
                                  .threads = built->threads,
                                  .items = enqueued->kernel.items,
                                  .registers = built->registers,
                                  .local_bytes = built->local_bytes,
                                  .modelled_bytes = enqueued->most_bytes,
                                  .work = buffer_at(bound, enqueued->work),
                                  .keys = buffer_at(bound, enqueued->buffers[OUTPUT_KEYS]),
                                  .spare_keys = buffer_at(bound, enqueued->buffers[SPARE_KEYS])};
    context->watcher(context->watcher_state, &shown);
}

sortlab_status sortlab_mark_create(sortlab_context *context, sortlab_mark **mark,
                                   sortlab_error *error) {
    TRY(require(mark, "mark", error));
    *mark = NULL;
    TRY(require_driver(context, error));
    sortlab_mark *made = calloc(1, sizeof *made);
    if (!made)
        return out_of_host_memory(error);
    made->owner = context->device;
    sortlab_status status = made->owner->backend->mark(made->owner, &made->event, error);
    if (status == SORTLAB_OK)
        *mark = made;
    else
        sortlab_mark_destroy(made);
    return status;
}

void sortlab_mark_destroy(sortlab_mark *mark) {
    if (mark && mark->event && !driver_is_inherited())
        mark->owner->backend->release_mark(mark->owner, mark->event);
    free(mark);
}

sortlab_status sortlab_mark_elapsed(const sortlab_mark *from, const sortlab_mark *to,
                                    double *milliseconds, sortlab_error *error) {
    TRY(require(from, "from", error));
    TRY(require(to, "to", error));
    TRY(require(milliseconds, "milliseconds", error));
    TRY(refuse_inherited_driver(error));
    if (from->owner != to->owner || from == to)
        return fail_with(error, SORTLAB_INVALID, "a time lies between two marks of one context");
    return to->owner->backend->elapsed(to->owner, from->event, to->event, milliseconds, error);
}
