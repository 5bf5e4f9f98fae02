/* One sorter at work on one input: prepared, given buffers, run some number of times, verified. */
#ifndef HARNESS_MEASURE_TRIAL_H
#define HARNESS_MEASURE_TRIAL_H

#include "harness/measure/builtin.h"
#include "harness/measure/catalog.h"
#include "harness/measure/device.h"
#include "harness/measure/samples.h"
#include "harness/measure/subject.h"
#include "harness/record.h"
#include "harness/verify/verdict.h"

typedef enum array_role {
    KEYS,
    VALUES,
    OFFSETS,
    SCRATCH,
    SPARE_KEYS,
    SPARE_VALUES,
    ROLE_COUNT
} array_role;

/* An input on a device. Every run starts from a copy of it. */
typedef struct stage {
    device *dev;
    subject *input;
    uint64_t guard_bytes;
    bool wide_offsets; /* 64 bits, even where 32 would do */
    buffer unsorted[OFFSETS + 1];
    double upload_ms;
} stage;

/* A failure is left in the device. */
void stage_upload(stage *site);
void stage_clear(stage *site);

typedef struct trial {
    record cell; /* CELL_OK for as long as all goes well */
    const sorter *sorter;
    finding verdict;
    char reason[sizeof(sortlab_error)];

    builtin_task task;
    sortlab_prepared prepared;
    buffer buffers[ROLE_COUNT];
    bool is_prepared;
    bool result_in_spare;
    bool device_failed; /* what else this process does can't be trusted */

    size_t runs;
    samples device_times, wall_times;
    double seconds_in_all, seconds_sampling;
} trial;

/* Ends the trial with a status other than CELL_OK, unless it has one. */
__attribute__((format(printf, 3, 4))) void trial_end(trial *run, cell_status status,
                                                     const char *format, ...);
/* Ends it if the device has failed, and clears that failure. */
void trial_heed_device(trial *run, device *dev);

/* The trial must not move from here until it is released. */
void trial_prepare(trial *run, const stage *site);
uint64_t trial_device_bytes(const trial *run, const stage *site);
void trial_allocate(trial *run, const stage *site);
void trial_deallocate(trial *run, const stage *site);

typedef enum run_start {
    START_PLAIN,  /* untimed */
    START_QUEUED, /* behind the cache flush, so that the device's clock sees no idle start */
    START_IDLE    /* once the flush has ended, so that the host's clock sees the sort alone */
} run_start;

typedef struct run_times {
    double device_ms, wall_ms;
} run_times;

/* Restores the input, and sorts it. */
run_times trial_run(trial *run, const stage *site, run_start start);
/* Judges the output of the last run. The subject must be solved, unless the sorter is `copy`. */
void trial_verify(trial *run, const stage *site);
void trial_release(trial *run, const stage *site);

#endif
