#include "harness/measure/trial.h"

#include "harness/system.h"
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void trial_end(trial *run, cell_status status, const char *format, ...) {
    if (run->cell.status != CELL_OK)
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(run->reason, sizeof run->reason, format, arguments);
    va_end(arguments);
    run->cell.status = status;
    run->cell.reason = run->reason;
}

static void heed(trial *run, sortlab_status status, const sortlab_error *error) {
    if (!status)
        return;
    cell_status outcome = CELL_ERROR;
    if (status == SORTLAB_UNSUPPORTED)
        outcome = CELL_UNSUPPORTED;
    if (status == SORTLAB_OUT_OF_MEMORY && !run->runs)
        outcome = CELL_SKIPPED;
    run->device_failed = run->device_failed || status == SORTLAB_DEVICE_FAILED;
    trial_end(run, outcome, "%.*s", (int)sizeof error->message,
              *error->message ? error->message : "the sorter gave no reason");
}

void trial_heed_device(trial *run, device *dev) {
    heed(run, dev->error.status, &dev->error);
    dev->error.status = SORTLAB_OK;
}

static sortlab_layout layout_of(const dataset *data) {
    if (data->offsets)
        return SORTLAB_SEGMENTS;
    if (data->rank <= 1)
        return SORTLAB_FLAT;
    if (data->axis == data->rank - 1)
        return SORTLAB_ROWS;
    return data->axis == 0 ? SORTLAB_COLUMNS : SORTLAB_OTHER_AXIS;
}

static void describe_task(builtin_task *whole, const record *cell, const stage *site) {
    const dataset *data = site->input->data;
    *whole = (builtin_task){
        .task = {.size = sizeof whole->task,
                 .platform = site->dev->platform,
                 .queue = site->dev->context ? sortlab_context_queue(site->dev->context) : NULL,
                 .options = &whole->options,
                 .layout = layout_of(data),
                 .count = data->stored,
                 .length = data->extents[data->axis],
                 .shape = &whole->shape},
        .context = site->dev->context,
        .options = {.size = sizeof whole->options,
                    .key = data->key,
                    .value = site->input->value,
                    .order = order_named(cell->order),
                    .ties = cell->stable ? SORTLAB_STABLE : SORTLAB_UNSTABLE,
                    .algorithm = cell->algorithm,
                    .params = *cell->params ? cell->params : NULL},
        .shape = dataset_shape(data),
    };
    if (data->offsets)
        whole->shape.offset_bytes = site->unsorted[OFFSETS].bytes / (data->segments + 1);
    whole->shape.longest_segment = 0; /* a caller whose offsets are on the device would not know */
}

/* Zeros in any order of their own are a sound answer, unless the sort must be stable. */
static void refuse_departures(trial *run, const subject *input) {
    uint32_t departures = run->sorter->calls.departures;
    if ((departures & SORTLAB_OTHER_NAN_ORDER) && input->has_nan)
        trial_end(run, CELL_UNSUPPORTED, "the input holds NaNs, which it orders by another rule");
    if ((departures & SORTLAB_OTHER_ZERO_ORDER) && input->has_both_zeros && run->cell.stable)
        trial_end(run, CELL_UNSUPPORTED, "the input holds -0.0 and +0.0, which it does not tie");
}

static uint64_t bytes_for(const trial *run, const stage *site, array_role role) {
    if (role == SCRATCH)
        return run->prepared.scratch_bytes;
    if (role == SPARE_KEYS || role == SPARE_VALUES)
        return run->prepared.needs_spare ? site->unsorted[role - SPARE_KEYS].bytes : 0;
    return site->unsorted[role].bytes;
}

static bool uses(const trial *run, const stage *site, array_role role) {
    if (role == SCRATCH)
        return run->prepared.scratch_bytes > 0;
    if (role == SPARE_KEYS || role == SPARE_VALUES)
        return run->prepared.needs_spare && site->unsorted[role - SPARE_KEYS].whole;
    return site->unsorted[role].whole != NULL;
}

void trial_prepare(trial *run, const stage *site) {
    refuse_departures(run, site->input);
    if (run->cell.status != CELL_OK)
        return;
    describe_task(&run->task, &run->cell, site);
    run->prepared = (sortlab_prepared){.size = sizeof run->prepared};
    sortlab_error error = {0};
    double started = seconds_now();
    sortlab_status status = run->sorter->calls.prepare(&run->task.task, &run->prepared, &error);
    device_finish(site->dev);
    run->cell.build_ms = 1e3 * (seconds_now() - started);
    run->is_prepared = status == SORTLAB_OK;
    heed(run, status, &error);
    trial_heed_device(run, site->dev);
    if (!run->is_prepared)
        return;
    run->cell.picked = run->prepared.picked;
    if (run->prepared.tuning)
        run->cell.tuning = run->prepared.tuning;
    run->cell.launches = run->prepared.launches;
    run->cell.modelled_bytes = run->prepared.modelled_bytes;
    if (run->sorter->kind == KIND_FLOOR) /* its spare buffers are its output */
        return;
    for (array_role role = SCRATCH; role < ROLE_COUNT; role++)
        run->cell.scratch_bytes += bytes_for(run, site, role);
}

uint64_t trial_device_bytes(const trial *run, const stage *site) {
    uint64_t bytes = 0;
    for (array_role role = 0; role < ROLE_COUNT; role++)
        bytes += bytes_for(run, site, role);
    return bytes;
}

void trial_allocate(trial *run, const stage *site) {
    for (array_role role = 0; role < ROLE_COUNT; role++)
        if (uses(run, site, role))
            run->buffers[role] =
                buffer_create(site->dev, bytes_for(run, site, role), site->guard_bytes);
    buffer_spoil(site->dev, &run->buffers[SCRATCH]);
    device_finish(site->dev);
    trial_heed_device(run, site->dev);
}

void trial_deallocate(trial *run, const stage *site) {
    for (array_role role = 0; role < ROLE_COUNT; role++)
        buffer_destroy(site->dev, &run->buffers[role]);
}

/* The spares are spoilt so that no run can pass off an earlier one's output as its own. */
static void restore_input(trial *run, const stage *site) {
    buffer_spoil(site->dev, &run->buffers[SPARE_KEYS]);
    buffer_spoil(site->dev, &run->buffers[SPARE_VALUES]);
    for (array_role role = KEYS; role <= OFFSETS; role++)
        buffer_copy(site->dev, &run->buffers[role], &site->unsorted[role]);
}

run_times trial_run(trial *run, const stage *site, run_start start) {
    device *dev = site->dev;
    const buffer *buffers = run->buffers;
    sortlab_arrays arrays = {.size = sizeof arrays,
                             .keys = buffers[KEYS].view,
                             .values = buffers[VALUES].view,
                             .offsets = buffers[OFFSETS].view,
                             .scratch = buffers[SCRATCH].view,
                             .spare_keys = buffers[SPARE_KEYS].view,
                             .spare_values = buffers[SPARE_VALUES].view};
    sortlab_error error = {0};
    sortlab_status status = SORTLAB_OK;
    run->runs++;
    restore_input(run, site);
    if (start != START_PLAIN)
        device_flush_cache(dev);
    if (start == START_IDLE)
        device_finish(dev);

    run_times times;
    double started = seconds_now();
    device_timer_start(dev);
    if (!dev->error.status)
        status = run->sorter->calls.run(run->prepared.state, &arrays, &error);
    times.device_ms = device_timer_stop(dev);
    times.wall_ms = 1e3 * (seconds_now() - started);

    heed(run, status, &error);
    trial_heed_device(run, dev);
    run->result_in_spare = arrays.result_in_spare;
    if (run->result_in_spare && !run->prepared.needs_spare)
        trial_end(run, CELL_ERROR, "it set result_in_spare without needs_spare");
    return times;
}

static void check_guards(trial *run, const stage *site) {
    static const char *const names[ROLE_COUNT] = {"keys",    "values",     "offsets",
                                                  "scratch", "spare keys", "spare values"};
    for (array_role role = 0; role < ROLE_COUNT && !run->verdict.broken; role++) {
        int64_t offset = 0;
        if (!buffer_overrun(site->dev, &run->buffers[role], &offset))
            continue;
        run->verdict = (finding){.broken = BROKE_BOUNDS};
        (void)snprintf(run->verdict.message, sizeof run->verdict.message,
                       "bounds: a write outside the %s changed a guard, at byte %" PRId64
                       " of a buffer of %" PRIu64 " bytes",
                       names[role], offset, run->buffers[role].bytes);
    }
}

void trial_verify(trial *run, const stage *site) {
    const subject *input = site->input;
    const buffer *result = &run->buffers[run->result_in_spare ? SPARE_KEYS : KEYS];
    double started = seconds_now();
    buffer_download(site->dev, input->output.keys, &result[KEYS]);
    buffer_download(site->dev, input->output.values, &result[VALUES]);
    if (site->dev->context)
        run->cell.transfer_ms = site->upload_ms + 1e3 * (seconds_now() - started);
    check_guards(run, site);
    trial_heed_device(run, site->dev);
    if (run->cell.status == CELL_OK && !run->verdict.broken) {
        bool is_copy = run->sorter->kind == KIND_FLOOR;
        run->verdict =
            judge_output(&(output_pair){.data = input->data,
                                        .value_bytes = input->value_bytes,
                                        .stable = is_copy || run->cell.stable,
                                        .expected = is_copy ? input->input : input->expected,
                                        .actual = input->output});
    }
    if (run->verdict.broken)
        trial_end(run, CELL_WRONG, "%s", run->verdict.message);
}

void trial_release(trial *run, const stage *site) {
    if (run->is_prepared && run->sorter->calls.release)
        run->sorter->calls.release(run->prepared.state);
    run->is_prepared = false;
    trial_deallocate(run, site);
}
