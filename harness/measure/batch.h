/* Measures the cells that share an input and a device. Those that fit in memory together take their
 * samples in turns, so that drift hits them alike. */
#ifndef HARNESS_MEASURE_BATCH_H
#define HARNESS_MEASURE_BATCH_H

#include "harness/measure/forecast.h"
#include "harness/measure/measurement.h"
#include <stdatomic.h>

/* In memory that a worker shares with its supervisor, which enforces the deadline. */
typedef struct watchdog {
    _Atomic double deadline; /* by seconds_now, or 0 for none */
    _Atomic size_t cell;     /* which of the batch is at work, or NO_CELL */
} watchdog;

#define NO_CELL SIZE_MAX
/* Loading a driver or compiling the library's kernels gets this long, however short the timeout. */
#define LEAST_SETUP_SECONDS 60.0

void watchdog_start(watchdog *guard, size_t cell, double seconds);
void watchdog_stop(watchdog *guard);

/* All in seconds. */
typedef struct limits {
    double timeout;     /* for all of a cell's work */
    double budget;      /* for its samples */
    double skip_slower; /* for one run, as predicted */
} limits;

typedef struct batch {
    measurement *items; /* each with its `cell` and `sorter` set */
    size_t count;
    device_input source; /* with nothing uploaded yet */
    bool timed;          /* otherwise no samples are taken */
    bool explains;       /* each record gets the times of its phases */
    limits limits;
    watchdog *watch;
    forecast *forecast;
    /* Gets each measurement as it ends. `line` is its record, which the callee takes over. */
    void (*ended)(void *context, size_t index, const measurement *one, json_t *line);
    void *context;
} batch;

/* The device memory that measurements may take, beside `input_bytes` on the host. */
uint64_t device_room(const device *dev, uint64_t input_bytes);

void batch_run(batch *work);

#endif
