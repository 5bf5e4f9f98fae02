#include "harness/measure/phases.h"

#include "support/system.h"
#include <sortlab/explain.h>
#include <stdlib.h>

enum { MOST_RUNS = 5 };
#define ENOUGH_SECONDS 2.0
#define UNNAMED "(unnamed)"

/* The host has no marks, and its sorters end a phase before they name it. */
typedef struct moment {
    sortlab_mark *mark;
    double seconds;
} moment;

typedef struct phase {
    json_t *facts;
    moment end;
    samples times;
} phase;

typedef struct phase_log {
    run_observer observer; /* first, so that its calls can find the log */
    device *dev;
    bool is_survey; /* the first run, which may wait for the device, and so is not timed */
    moment start;
    phase *phases;
    size_t count, ended;
    json_t *sources; /* the texts that were given already, by address */
} phase_log;

static moment moment_now(device *dev) {
    moment now = {.seconds = seconds_now()};
    if (dev->context && !dev->error.status)
        (void)sortlab_mark_create(dev->context, &now.mark, &dev->error);
    return now;
}

/* Destroys the mark of `from`. */
static double ms_between(device *dev, moment from, moment to) {
    double ms = 1e3 * (to.seconds - from.seconds);
    if (dev->context && !dev->error.status)
        (void)sortlab_mark_elapsed(from.mark, to.mark, &ms, &dev->error);
    sortlab_mark_destroy(from.mark);
    return ms;
}

static void end_phase(void *state, const char *name, uint64_t modelled_bytes) {
    phase_log *log = state;
    if (log->is_survey) {
        log->phases = grow(log->phases, log->count, sizeof *log->phases);
        log->phases[log->count++] =
            (phase){.facts = json_pack("{so sI}", "name", json_text(name ? name : UNNAMED), "bytes",
                                       (json_int_t)(modelled_bytes & INT64_MAX))};
    } else if (log->ended < log->count) {
        log->phases[log->ended++].end = moment_now(log->dev);
    }
}

static void end_launch(void *state, const sortlab_launch *launch) {
    phase_log *log = state;
    uint32_t work = 1;
    if (log->is_survey && launch->work.memory)
        (void)sortlab_download(log->dev->context, &work, launch->work.memory, launch->work.offset,
                               sizeof work, &log->dev->error);
    end_phase(log, launch->kernel, work ? launch->modelled_bytes : 0);
    if (!log->is_survey)
        return;
    json_t *facts = log->phases[log->count - 1].facts;
    json_object_update_new(facts, json_pack("{sb sI si si si si}", "idle", !work, "groups",
                                            (json_int_t)launch->groups, "threads", launch->threads,
                                            "items", launch->items, "registers", launch->registers,
                                            "local_bytes", launch->local_bytes));
    const size_t known = json_object_size(log->sources);
    if (json_number_name(log->sources, text_format("%p", (const void *)launch->source)) == known)
        json_object_set_new(facts, "source", json_text(launch->source));
}

static void before_run(run_observer *observer, sortlab_arrays *arrays) {
    phase_log *log = (phase_log *)observer;
    arrays->end_phase = end_phase;
    arrays->phases = log;
    sortlab_watch(log->dev->context, end_launch, log);
    log->ended = 0;
    if (!log->is_survey)
        log->start = moment_now(log->dev);
}

static void after_run(run_observer *observer) {
    phase_log *log = (phase_log *)observer;
    sortlab_watch(log->dev->context, NULL, NULL);
    if (log->is_survey ? !log->count : log->ended < log->count)
        end_phase(log, NULL, 0);
}

static void add_times(phase_log *log) {
    moment last = log->start;
    for (size_t i = 0; i < log->ended; last = log->phases[i++].end)
        samples_add(&log->phases[i].times, ms_between(log->dev, last, log->phases[i].end));
    sortlab_mark_destroy(last.mark);
}

/* What a launch that does nothing takes, between two marks as the others are. */
static double empty_launch_ms(device *dev) {
    enum { LAUNCHES = 15 };
    static const char nothing[] =
        "INLINE void run(ulong thread, GLOBAL void *const *buffers, const ulong *numbers) {}";
    sortlab_kernel *kernel = NULL;
    if (!dev->context || sortlab_kernel_create(dev->context, nothing, &kernel, &dev->error))
        return 0;
    device_delay(dev);
    moment moments[LAUNCHES + 1] = {moment_now(dev)};
    for (size_t i = 1; i <= LAUNCHES; i++) {
        (void)sortlab_kernel_run(kernel, 1, (void *[SORTLAB_KERNEL_BUFFERS]){0},
                                 (uint64_t[SORTLAB_KERNEL_NUMBERS]){0}, &dev->error);
        moments[i] = moment_now(dev);
    }
    samples times = {0};
    for (size_t i = 0; i < LAUNCHES; i++)
        samples_add(&times, ms_between(dev, moments[i], moments[i + 1]));
    sortlab_mark_destroy(moments[LAUNCHES].mark);
    sortlab_kernel_destroy(kernel);
    return samples_median(&times);
}

json_t *measure_phases(measurement *self, const device_input *source) {
    phase_log log = {{before_run, after_run}, source->dev, true, .sources = json_object()};
    self->observer = &log.observer;
    measurement_run(self, source, START_PLAIN);
    log.is_survey = false;
    const double started = seconds_now();
    for (size_t run = 0; run < MOST_RUNS && self->cell.status == CELL_OK &&
                         seconds_now() - started < ENOUGH_SECONDS;
         run++) {
        measurement_run(self, source, source->dev->info.is_gpu ? START_QUEUED : START_IDLE);
        add_times(&log);
    }
    self->observer = NULL;

    json_t *phases = json_array();
    for (phase *each = log.phases; each < log.phases + log.count; each++) {
        json_object_set_new(each->facts, "ms", json_real(samples_median(&each->times)));
        json_array_append_new(phases, each->facts);
    }
    free(log.phases);
    json_decref(log.sources);
    json_t *found =
        json_pack("{so sf}", "phases", phases, "launch_ms", empty_launch_ms(source->dev));
    measurement_heed_device(self, source->dev);
    return found;
}
