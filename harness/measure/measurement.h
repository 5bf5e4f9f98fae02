/* One sorter at work on one input: prepared, given buffers, run some number of times, verified. */
#ifndef HARNESS_MEASURE_MEASUREMENT_H
#define HARNESS_MEASURE_MEASUREMENT_H

#include "harness/measure/builtin.h"
#include "harness/measure/catalog.h"
#include "harness/measure/device.h"
#include "harness/measure/host_input.h"
#include "harness/measure/samples.h"
#include "harness/results/record.h"
#include "harness/verify/first_k.h"

typedef enum array_role {
    KEYS,
    VALUES,
    OFFSETS,
    DATA,
    KEYS_OUT, /* of the first k */
    VALUES_OUT,
    SCRATCH,
    SPARE_KEYS,
    SPARE_VALUES,
    ROLE_COUNT
} array_role;

/* An input on a device. Every run starts from a copy of it. */
typedef struct device_input {
    device *dev;
    host_input *input;
    uint64_t guard_bytes;
    bool wide_offsets; /* 64 bits, even where 32 would do */
    buffer unsorted[DATA + 1];
    double upload_ms;
} device_input;

/* A failure is left in the device. */
void device_input_upload(device_input *source);
void device_input_clear(device_input *source);

/* Is told of a run, just before and just after its sorter is called. */
typedef struct run_observer {
    void (*before)(struct run_observer *self, sortlab_arrays *arrays);
    void (*after)(struct run_observer *self);
} run_observer;

typedef struct measurement {
    record cell; /* CELL_OK for as long as all goes well */
    const sorter *sorter;
    finding finding;
    char reason[sizeof(sortlab_error)];

    uint64_t ignored_bits; /* those outside the cell's range, once it is prepared */
    builtin_task task;
    sortlab_prepared prepared;
    buffer buffers[ROLE_COUNT];
    bool is_prepared;
    bool result_in_spare;
    bool device_failed; /* what else this process does can't be trusted */

    checksum input_sums;
    uint64_t last_places;
    uint64_t ordered_places; /* of the last records that the host found in order */
    first_k first;           /* its k is 0 unless the sorter keeps the first k */
    finding suspicion;       /* the first that a checksum raised */

    run_observer *observer; /* or NULL */
    json_t *explanation;    /* more fields for its record, or NULL */
    size_t runs;
    samples device_times, wall_times;
    double last_ms;
    double seconds_in_all, seconds_sampling;
} measurement;

/* Ends the measurement with a status other than CELL_OK, unless it has one. */
__attribute__((format(printf, 3, 4))) void measurement_end(measurement *self, cell_status status,
                                                           const char *format, ...);
/* Ends it unless the status is SORTLAB_OK. */
void measurement_heed(measurement *self, sortlab_status status, const sortlab_error *error);
/* Ends it if the device has failed, and clears that failure. */
void measurement_heed_device(measurement *self, device *dev);

/* Has the reference sort its input, unless it is `copy`. Ends it if that fails. */
void measurement_solve(measurement *self, const device_input *source);

/* The measurement must not move from here until it is released. */
void measurement_prepare(measurement *self, const device_input *source);
uint64_t measurement_device_bytes(const measurement *self, const device_input *source);
void measurement_allocate(measurement *self, const device_input *source);
void measurement_deallocate(measurement *self, const device_input *source);

typedef enum run_start {
    START_PLAIN,  /* untimed */
    START_QUEUED, /* behind the cache flush, so that the device's clock sees no idle start */
    START_IDLE    /* once the flush has ended, so that the host's clock sees the sort alone */
} run_start;

typedef struct run_times {
    double device_ms, wall_ms;
} run_times;

/* Restores the input, sorts it, and takes the checksum of the output, which may raise a suspicion.
 * The first k are judged at once, so their input must be solved. */
run_times measurement_run(measurement *self, const device_input *source, run_start start);
/* The same, untimed, on an input that has another answer. */
void measurement_run_other(measurement *self, const device_input *source);
/* Judges the output of the last run in full. The input must be solved, unless the sorter is `copy`.
 */
void measurement_verify(measurement *self, const device_input *source);
/* Ends it as wrong if it has a finding or a suspicion. */
void measurement_condemn(measurement *self);
void measurement_release(measurement *self, const device_input *source);

#endif
