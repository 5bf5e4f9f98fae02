#include "harness/measure/batch.h"

#include "harness/measure/phases.h"
#include "harness/results/quantile.h"
#include "support/system.h"
#include <inttypes.h>
#include <math.h>

enum { IDLE_RUNS = 3 }; /* extra runs on a GPU, for the host's clock */
enum { WORTH_PROBING = 1 << 24, PROBE_KEYS = 1 << 18, PROBE_RUNS = 2 };
/* Beside a run this long, the rest of a cache flush is lost in the noise. */
#define LONG_RUN_MS 50.0
/* A first run this long has warmed up within its first moments. */
#define VERY_LONG_RUN_MS 1000.0
/* A sort is flagged if its median is under this share of the copy's least time. */
#define BEATS_COPY 0.9

void watchdog_start(watchdog *guard, size_t cell, double seconds) {
    guard->cell = cell;
    guard->deadline = seconds_now() + seconds;
}

void watchdog_stop(watchdog *guard) {
    guard->deadline = 0;
    guard->cell = NO_CELL;
}

uint64_t device_room(const device *dev, uint64_t input_bytes) {
    uint64_t room = dev->info.memory_bytes / 10 * 9;
    if (dev->info.is_gpu)
        return room;
    uint64_t host = host_memory_bytes() / 10 * 8;
    uint64_t left = host > input_bytes ? host - input_bytes : 0;
    return left < room ? left : room;
}

typedef void measurement_step(batch *work, measurement *one);

/* Runs a step against what is left of the cell's time. */
static void watched(batch *work, measurement *one, measurement_step *step) {
    double started = seconds_now();
    watchdog_start(work->watch, (size_t)(one - work->items),
                   work->limits.timeout - one->seconds_in_all);
    step(work, one);
    watchdog_stop(work->watch);
    one->seconds_in_all += seconds_now() - started;
}

static bool is_sound(const measurement *one) {
    return one->cell.status == CELL_OK;
}

/* The host's sorters model nothing. So before a large array, one is timed on the head of it. */
static double probe_ms(const batch *work, const measurement *one) {
    const dataset *whole = work->source.input->data;
    if (work->source.dev->context || one->cell.modelled_bytes || one->cell.top || whole->table ||
        whole->layout.kind != LAYOUT_FLAT || whole->stored < WORTH_PROBING || !is_sound(one))
        return 0;
    dataset head = *whole;
    head.stored = head.count = head.extents[0] = PROBE_KEYS;
    host_input input = *work->source.input;
    input.data = &head;
    device_input source = {
        .dev = work->source.dev, .input = &input, .guard_bytes = work->source.guard_bytes};
    measurement probe = {.cell = one->cell, .sorter = one->sorter};
    double ms = INFINITY;
    device_input_upload(&source);
    measurement_prepare(&probe, &source);
    if (is_sound(&probe))
        measurement_allocate(&probe, &source);
    for (size_t i = 0; i < PROBE_RUNS && is_sound(&probe); i++)
        ms = fmin(ms, measurement_run(&probe, &source, START_PLAIN).device_ms);
    measurement_release(&probe, &source);
    device_input_clear(&source);
    return is_sound(&probe) ? ms * (double)whole->stored / PROBE_KEYS : 0;
}

static void prepare(batch *work, measurement *one) {
    bool is_setup = one->sorter->kind == KIND_ALGORITHM;
    if (is_setup)
        watchdog_start(work->watch, work->watch->cell,
                       fmax(work->limits.timeout, LEAST_SETUP_SECONDS));
    measurement_prepare(one, &work->source);
    if (is_setup)
        one->seconds_in_all -= one->cell.build_ms / 1e3;
    double seconds = fmax(forecast_ms(work->forecast, &one->cell), probe_ms(work, one)) / 1e3;
    if (seconds > work->limits.skip_slower)
        measurement_end(one, CELL_SKIPPED,
                        "one run is predicted to take %.3g s or more, over --skip-slower %.3g",
                        seconds, work->limits.skip_slower);
}

static void allocate_buffers(batch *work, measurement *one) {
    measurement_allocate(one, &work->source);
}

static void run_once(batch *work, measurement *one) {
    one->last_ms = measurement_run(one, &work->source, START_PLAIN).device_ms;
}

static void take_sample(batch *work, measurement *one) {
    const device *dev = work->source.dev;
    double started = seconds_now();
    run_times times =
        measurement_run(one, &work->source, dev->info.is_gpu ? START_QUEUED : START_IDLE);
    /* A sorter that gives no launch count may compile in its first run. */
    bool may_compile = dev->context && !one->cell.launches;
    if (one->runs == 1 && (may_compile || times.device_ms < VERY_LONG_RUN_MS))
        return;
    samples_add(&one->device_times, times.device_ms);
    if (!dev->info.is_gpu || times.device_ms >= LONG_RUN_MS)
        samples_add(&one->wall_times, times.wall_ms);
    else if (one->wall_times.count < IDLE_RUNS && is_sound(one) && !one->suspicion.broken)
        samples_add(&one->wall_times, measurement_run(one, &work->source, START_IDLE).wall_ms);
    one->seconds_sampling += seconds_now() - started;
}

static void verify(batch *work, measurement *one) {
    if (work->explains && !one->suspicion.broken && one->sorter->kind != KIND_FLOOR)
        one->explanation = measure_phases(one, &work->source);
    measurement_verify(one, &work->source);
    if (is_sound(one)) {
        measurement_run_other(one, &work->source);
        measurement_condemn(one);
    }
}

/* No sort of keys that are out of order can do less than read and write them. */
static bool beats_copy(const batch *work, const measurement *one) {
    for (const measurement *copy = work->items; copy < work->items + work->count; copy++) {
        const samples *times = &copy->device_times;
        if (copy == one || !is_sound(copy) || copy->sorter->kind != KIND_FLOOR ||
            times->count < FEWEST_SAMPLES)
            continue;
        double least = INFINITY;
        for (size_t i = 0; i < times->count; i++)
            least = fmin(least, times->ms[i]);
        return !one->input_sums.is_in_order && !one->cell.top &&
               one->cell.median_ms <
                   BEATS_COPY * host_input_share_of_copy(work->source.input) * least;
    }
    return false;
}

/* The record is made first, since some of its strings belong to the sorter's state. */
static void conclude(batch *work, measurement *one) {
    record *cell = &one->cell;
    cell->samples_ms = one->device_times.ms;
    cell->sample_count = one->device_times.count;
    cell->median_ms = samples_median(&one->device_times);
    cell->wall_ms = samples_median(&one->wall_times);
    cell->noisy = samples_noisy(&one->device_times);
    cell->beats_copy = is_sound(one) && beats_copy(work, one);
    if (is_sound(one) && work->timed)
        forecast_learn(work->forecast, cell);
    json_t *line = record_to_json(cell);
    if (one->explanation)
        json_object_update_new(line, one->explanation);
    measurement_release(one, &work->source);
    work->ended(work->context, (size_t)(one - work->items), one, line);
}

/* A suspect output is kept for the full verification, which can say what is wrong with it. */
static bool wants_run(const batch *work, const measurement *one) {
    if (one->suspicion.broken)
        return false;
    if (!work->timed) /* a repeat shows what the first run left behind, and is worth a short wait */
        return one->runs < (one->last_ms < LONG_RUN_MS ? 2 : 1);
    /* Sampling stops while the cell still has time for one more run and its verification. */
    if (one->device_times.count && one->seconds_in_all > work->limits.timeout / 3)
        return false;
    return !samples_suffice(&one->device_times, one->seconds_sampling, work->limits.budget);
}

/* Takes a step in each live one of [first, end) that has one left. Returns whether any had. */
static bool take_turns(batch *work, size_t first, size_t end) {
    bool moved = false;
    for (measurement *one = work->items + first; one < work->items + end; one++) {
        if (!is_sound(one) || !wants_run(work, one))
            continue;
        watched(work, one, work->timed ? take_sample : run_once);
        if (!is_sound(one))
            watched(work, one, conclude);
        moved = true;
    }
    return moved;
}

static void verify_all(batch *work, size_t first, size_t end) {
    for (measurement *one = work->items + first; one < work->items + end; one++) {
        if (!is_sound(one))
            continue;
        measurement_solve(one, &work->source);
        if (is_sound(one))
            watched(work, one, verify);
        watched(work, one, conclude);
    }
}

/* Others may be using the device too. Returns false if it should try again by itself. */
static bool find_memory(batch *work, measurement *one, bool is_alone) {
    watched(work, one, allocate_buffers);
    if (is_alone || one->cell.status != CELL_SKIPPED)
        return true;
    measurement_deallocate(one, &work->source);
    one->cell.status = CELL_OK;
    one->cell.reason = NULL;
    return false;
}

/* Readies measurements from `first` on while they fit in `room`, and returns where it stopped. */
static size_t admit(batch *work, size_t first, uint64_t room) {
    uint64_t taken = 0;
    for (size_t next = first; next < work->count; next++) {
        measurement *one = &work->items[next];
        if (!one->is_prepared && is_sound(one))
            watched(work, one, prepare);
        uint64_t bytes = is_sound(one) ? measurement_device_bytes(one, &work->source) : 0;
        if (bytes > room)
            measurement_end(one, CELL_SKIPPED,
                            "it needs %" PRIu64 " bytes, and the device has room for %" PRIu64,
                            bytes, room);
        else if (taken && (bytes > room - taken || !work->timed))
            return next;
        if (is_sound(one) && one->first.k)
            measurement_solve(one, &work->source);
        if (is_sound(one) && !find_memory(work, one, !taken))
            return next;
        if (is_sound(one))
            taken += bytes;
        else
            watched(work, one, conclude);
    }
    return work->count;
}

static void upload_input(batch *work) {
    device *dev = work->source.dev;
    watchdog_start(work->watch, NO_CELL, fmax(work->limits.timeout, LEAST_SETUP_SECONDS));
    device_select(dev);
    device_input_upload(&work->source);
    watchdog_stop(work->watch);
    sortlab_status status = dev->error.status;
    for (size_t i = 0; i < work->count; i++) {
        dev->error.status = status;
        measurement_heed_device(&work->items[i], dev);
    }
}

void batch_run(batch *work) {
    upload_input(work);
    uint64_t input_bytes = work->source.unsorted[KEYS].bytes + work->source.unsorted[VALUES].bytes;
    uint64_t room = device_room(work->source.dev, HOST_INPUT_COPIES * input_bytes);
    room = room > input_bytes ? room - input_bytes : 0;
    for (size_t first = 0, end = 0; first < work->count; first = end) {
        end = admit(work, first, room);
        while (take_turns(work, first, end))
            ;
        verify_all(work, first, end);
    }
    watchdog_start(work->watch, NO_CELL, LEAST_SETUP_SECONDS);
    device_input_clear(&work->source);
    watchdog_stop(work->watch);
}
