/* Contexts, and the timer that each one has. */
#include "library/context.h"

#include "library/devices.h"
#include "library/sized.h"

#include <stdlib.h>
#include <time.h>

static sortlab_status wrap(device *opened, sortlab_context **context, sortlab_error *error) {
    sortlab_context *made = calloc(1, sizeof *made);
    if (!made || pthread_mutex_init(&made->lock, NULL) != 0) {
        free(made);
        opened->backend->close(opened);
        return out_of_host_memory(error);
    }
    made->device = opened;
    *context = made;
    return SORTLAB_OK;
}

sortlab_status sortlab_context_open(const char *name, sortlab_context **context,
                                    sortlab_error *error) {
    TRY(require(context, "context", error));
    *context = NULL;
    device *opened;
    TRY(open_device(name, &opened, error));
    return wrap(opened, context, error);
}

sortlab_status sortlab_context_borrow(sortlab_backend kind, void *queue, sortlab_context **context,
                                      sortlab_error *error) {
    TRY(require(context, "context", error));
    *context = NULL;
    device *opened;
    TRY(borrow_device(kind, queue, &opened, error));
    return wrap(opened, context, error);
}

void sortlab_context_close(sortlab_context *context) {
    if (!context || driver_is_inherited())
        return;
    device *opened = context->device;
    (void)opened->backend->finish(opened, NULL); /* enqueued work still needs its kernels */
    while (context->kernels) {
        built_kernel *built = context->kernels;
        context->kernels = built->next;
        opened->backend->release(opened, &built->kernel);
        free(built);
    }
    for (role each = 0; each < ROLE_RIGHT_COLUMNS; each++)
        sortlab_free(context, context->buffers[each].memory);
    while (context->texts) {
        kept_text *kept = context->texts;
        context->texts = kept->next;
        free(kept);
    }
    if (context->start_mark)
        opened->backend->release_mark(opened, context->start_mark);
    if (context->stop_mark)
        opened->backend->release_mark(opened, context->stop_mark);
    opened->backend->close(opened);
    (void)pthread_mutex_destroy(&context->lock);
    free(context);
}

sortlab_status sortlab_context_device(const sortlab_context *context, sortlab_device_info *info,
                                      sortlab_error *error) {
    TRY(require(context, "context", error));
    return sized_write(&sized_device_info, info, &context->device->info, error);
}

void *sortlab_context_queue(const sortlab_context *context) {
    return context ? context->device->queue : NULL;
}

sortlab_status sortlab_finish(sortlab_context *context, sortlab_error *error) {
    TRY(require_driver(context, error));
    return context->device->backend->finish(context->device, error);
}

/* The raw clock, since a time service may slow the usual one by several per cent. */
static double host_ms(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC_RAW, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

sortlab_status sortlab_timer_start(sortlab_context *context, sortlab_error *error) {
    TRY(require_driver(context, error));
    device *owner = context->device;
    if (!context->stop_mark) /* made now, so that making it is never timed */
        TRY(owner->backend->mark(owner, &context->stop_mark, error));
    owner->has_timed_work = false;
    context->timer_start_ms = host_ms();
    sortlab_status status = owner->backend->mark(owner, &context->start_mark, error);
    context->timer_started = status == SORTLAB_OK;
    return status;
}

/* NULL if a device's time is believable. The host's time encloses both marks, so it is the longer,
 * but for the drift and the ticks of two clocks. */
static const char *contradiction(double on_device, double on_host, bool has_work) {
    const double drift = 1.01, tick_ms = 0.005;
    if (on_device < 0)
        return "so the end came before the start";
    if (on_device == 0 && has_work)
        return "so work took no time";
    return on_device <= on_host * drift + tick_ms
               ? NULL
               : "so work took longer than the host waited for it";
}

sortlab_status sortlab_timer_stop(sortlab_context *context, double *milliseconds,
                                  sortlab_error *error) {
    TRY(require_driver(context, error));
    TRY(require(milliseconds, "milliseconds", error));
    if (!context->timer_started)
        return fail_with(error, SORTLAB_INVALID, "the timer was not started");
    context->timer_started = false;
    device *owner = context->device;
    double on_device;
    TRY(owner->backend->mark(owner, &context->stop_mark, error));
    TRY(owner->backend->elapsed(owner, context->start_mark, context->stop_mark, &on_device, error));
    const double on_host = host_ms() - context->timer_start_ms;
    const char *cause = contradiction(on_device, on_host, owner->has_timed_work);
    if (cause)
        return fail_with(error, SORTLAB_DEVICE_FAILED,
                         "the clock of %s can't be trusted: its driver gave %g ms where the host "
                         "saw %g ms, %s",
                         owner->info.name, on_device, on_host, cause);
    *milliseconds = on_device;
    return SORTLAB_OK;
}
