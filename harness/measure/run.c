/* One run of a sort, from restoring its input to checking its output; and the full verification. */
#include "harness/measure/measurement.h"

#include "harness/verify/reference.h"
#include "support/system.h"
#include <inttypes.h>

static bool is_copy(const measurement *self) {
    return self->sorter->kind == KIND_FLOOR;
}

/* `arrays` holds keys and then values. */
static checksum sum_up(const measurement *self, const device_input *source, const buffer *arrays,
                       bool is_input) {
    const host_input *input = source->input;
    const buffer *offsets = &source->unsorted[OFFSETS];
    return device_checksum(
        source->dev,
        &(checksum_request){.data = input->data,
                            .arrays = {arrays[KEYS].view, arrays[VALUES].view},
                            .offsets = offsets->view,
                            .value_bytes = input->value_bytes,
                            .offset_bytes = offsets->bytes / (input->data->segments + 1),
                            .order = order_named(self->cell.order),
                            .ignored_bits = self->ignored_bits,
                            .values_are_indices =
                                is_input && is_index(input->value) && !is_copy(self)});
}

static const buffer *output_of(const measurement *self) {
    return &self->buffers[self->result_in_spare ? SPARE_KEYS : KEYS];
}

static void download_pairs(device *dev, pairs to, const buffer *from) {
    buffer_download(dev, to.keys, &from[KEYS]);
    buffer_download(dev, to.values, &from[VALUES]);
}

/* Only the host can compare records. `sums` shows that they are the input's, and a second checksum
 * that they did not move while they were fetched. A sort that repeats its output is asked once. */
static bool are_records_in_order(measurement *self, const device_input *source,
                                 const buffer *arrays, checksum sums) {
    const host_input *input = source->input;
    if (sums.places == self->ordered_places)
        return true;
    buffer_download(source->dev, input->output.keys, &arrays[KEYS]);
    if (source->dev->error.status || sum_up(self, source, arrays, false).places != sums.places ||
        !records_are_in_order(input->data, input->output.keys, order_named(self->cell.order)))
        return false;
    self->ordered_places = sums.places;
    return true;
}

/* The spares and outputs get noise so that no run can pass off an earlier one's output as its own.
 */
static void restore_input(measurement *self, const device_input *source) {
    for (array_role role = KEYS_OUT; role < ROLE_COUNT; role++)
        if (role != SCRATCH)
            buffer_fill_noise(source->dev, &self->buffers[role]);
    if (self->first.k && source->input->data->offsets) /* short segments leave some of it */
        download_pairs(source->dev, self->first.cut, &self->buffers[KEYS_OUT]);
    for (array_role role = KEYS; role <= DATA; role++)
        buffer_copy(source->dev, &self->buffers[role], &source->unsorted[role]);
}

/* Sorts what the buffers hold, and sums up the output as soon as the timer has stopped. The scratch
 * gets its noise for the next run here, so that a run's own set-up starts on an idle queue. */
static run_times sort_and_sum(measurement *self, const device_input *source, checksum *output) {
    device *dev = source->dev;
    const buffer *buffers = self->buffers;
    sortlab_arrays arrays = {.size = sizeof arrays,
                             .keys = buffers[KEYS].view,
                             .values = buffers[VALUES].view,
                             .offsets = buffers[OFFSETS].view,
                             .scratch = buffers[SCRATCH].view,
                             .spare_keys = buffers[SPARE_KEYS].view,
                             .spare_values = buffers[SPARE_VALUES].view,
                             .keys_out = buffers[KEYS_OUT].view,
                             .values_out = buffers[VALUES_OUT].view,
                             .data = buffers[DATA].view};
    sortlab_error error = {0};
    sortlab_status status = SORTLAB_OK;
    self->runs++;

    run_times times;
    double started = seconds_now();
    device_timer_start(dev);
    if (self->observer)
        self->observer->before(self->observer, &arrays);
    if (!dev->error.status)
        status = self->sorter->calls.run(self->prepared.state, &arrays, &error);
    if (self->observer)
        self->observer->after(self->observer);
    times.device_ms = device_timer_stop(dev);
    times.wall_ms = 1e3 * (seconds_now() - started);

    measurement_heed(self, status, &error);
    self->result_in_spare = arrays.result_in_spare;
    if (self->result_in_spare && !self->prepared.needs_spare)
        measurement_end(self, CELL_ERROR, "it set result_in_spare without needs_spare");
    if (self->cell.status == CELL_OK) {
        if (self->first.k)
            download_pairs(dev, self->first.sides.actual, &buffers[KEYS_OUT]);
        *output = sum_up(self, source, output_of(self), self->first.k > 0);
        buffer_fill_noise(dev, &buffers[SCRATCH]);
        if (buffers[SCRATCH].whole)
            device_finish(dev);
    }
    measurement_heed_device(self, dev);
    return times;
}

static void suspect(measurement *self, broken_property broken, const char *what, const char *why) {
    if (self->suspicion.broken)
        return;
    self->suspicion.broken = broken;
    (void)snprintf(self->suspicion.message, sizeof self->suspicion.message, "%.200s in run %zu, %s",
                   what, self->runs, why);
}

/* The input must be as it was. */
static void check_first_k(measurement *self, checksum before, checksum after, bool is_altered) {
    const char *why = is_altered ? "on a second input: no run may rely on an earlier one"
                                 : "as its timer stopped";
    const finding found = judge_first_k(&self->first, is_altered);
    if (found.broken)
        suspect(self, found.broken, found.message, why);
    if (after.places != before.places)
        suspect(self, BROKE_BOUNDS, "bounds: the input changed", why);
}

static void compare_sums(measurement *self, const device_input *source, checksum input,
                         checksum output, const char *why) {
    if (source->input->data->record && !is_copy(self) && output.pairs == input.pairs)
        output.is_in_order = are_records_in_order(self, source, output_of(self), output);
    if (output.pairs != input.pairs)
        suspect(self, BROKE_PERMUTATION, "permutation: a key or a value was lost or altered", why);
    else if (is_copy(self) ? output.places != input.places : !output.is_in_order)
        suspect(self, BROKE_ORDER, "order: keys were out of order", why);
}

run_times measurement_run(measurement *self, const device_input *source, run_start start) {
    bool is_first = !self->runs;
    const dataset *data = source->input->data;
    if (is_first) {
        self->input_sums = sum_up(self, source, source->unsorted, true);
        if (data->record)
            self->input_sums.is_in_order =
                records_are_in_order(data, data->keys, order_named(self->cell.order));
    }
    restore_input(self, source);
    if (start != START_PLAIN)
        device_flush_cache(source->dev);
    if (start == START_IDLE)
        device_finish(source->dev);
    checksum output = {0};
    run_times times = sort_and_sum(self, source, &output);

    if (self->cell.status != CELL_OK)
        return times;
    if (self->first.k) {
        check_first_k(self, self->input_sums, output, false);
        return times;
    }

    /* These two are told only if the full verification finds nothing wrong with this output. */
    compare_sums(self, source, self->input_sums, output,
                 "as its timer stopped, and not later: all work must end on the task's queue");
    if (self->cell.stable && !is_first && output.places != self->last_places)
        suspect(self, BROKE_STABILITY, "stability: tied keys had another order",
                "than in the run before it");
    self->last_places = output.places;
    return times;
}

/* Each key moves down one place, and the last place takes the last key that differs from the first.
 * So the answer changes, and the input is otherwise as easy or as hard as it was. */
static void shift_keys(measurement *self, const device_input *source) {
    const host_input *input = source->input;
    uint64_t count = input->data->stored, bytes = input->key_bytes;
    if (count < 2)
        return;
    const buffer *to = &self->buffers[KEYS], *from = &source->unsorted[KEYS];
    buffer_copy_part(source->dev, to, 0, from, bytes, (count - 1) * bytes);
    buffer_copy_part(source->dev, to, (count - 1) * bytes, from, input->last_unlike_first * bytes,
                     bytes);
}

static void run_other_first_k(measurement *self, const device_input *source) {
    const uint64_t bytes = source->input->key_bytes;
    uint64_t to = 0, from = 0;
    if (!find_alteration(&self->first.sides, &to, &from))
        return;
    buffer_copy_part(source->dev, &self->buffers[KEYS], to * bytes, &source->unsorted[KEYS],
                     from * bytes, bytes);
    checksum before = sum_up(self, source, self->buffers, true), after = {0};
    sort_and_sum(self, source, &after);
    if (self->cell.status == CELL_OK)
        check_first_k(self, before, after, true);
}

void measurement_run_other(measurement *self, const device_input *source) {
    restore_input(self, source);
    if (self->first.k) {
        run_other_first_k(self, source);
        return;
    }
    shift_keys(self, source);
    checksum input = sum_up(self, source, self->buffers, true), output = {0};
    /* A sort on a queue of its own starts too early, and has its keys written over. */
    if (source->guard_bytes) {
        device_delay(source->dev);
        shift_keys(self, source);
    }
    sort_and_sum(self, source, &output);
    if (self->cell.status == CELL_OK)
        compare_sums(
            self, source, input, output,
            "on a second input: no run may rely on an earlier one, or leave the task's queue");
}

static void check_guards(measurement *self, const device_input *source) {
    static const char *const names[ROLE_COUNT] = {"keys",    "values",      "offsets",
                                                  "data",    "output keys", "output values",
                                                  "scratch", "spare keys",  "spare values"};
    for (array_role role = 0; role < ROLE_COUNT && !self->finding.broken; role++) {
        int64_t offset = 0;
        if (!buffer_overrun(source->dev, &self->buffers[role], &offset))
            continue;
        self->finding = (finding){.broken = BROKE_BOUNDS};
        (void)snprintf(self->finding.message, sizeof self->finding.message,
                       "bounds: a write outside the %s changed a guard, at byte %" PRId64
                       " of a buffer of %" PRIu64 " bytes",
                       names[role], offset, self->buffers[role].bytes);
    }
}

void measurement_verify(measurement *self, const device_input *source) {
    const host_input *input = source->input;
    double started = seconds_now();
    if (self->first.k)
        download_pairs(source->dev, self->first.sides.actual, &self->buffers[KEYS_OUT]);
    else
        download_pairs(source->dev, input->output, output_of(self));
    if (source->dev->context)
        self->cell.transfer_ms = source->upload_ms + 1e3 * (seconds_now() - started);
    check_guards(self, source);
    measurement_heed_device(self, source->dev);
    if (self->cell.status == CELL_OK && !self->finding.broken && !self->first.k) {
        self->finding =
            judge_output(&(output_pair){.data = input->data,
                                        .value_bytes = input->value_bytes,
                                        .stable = is_copy(self) || self->cell.stable,
                                        .expected = is_copy(self) ? input->input : input->expected,
                                        .actual = input->output,
                                        .ignored_bits = self->ignored_bits});
    }
    if (self->finding.broken && self->suspicion.broken && self->runs > 1)
        measurement_end(self, CELL_WRONG, "%s; this was run %zu", self->finding.message,
                        self->runs);
    measurement_condemn(self);
}

void measurement_condemn(measurement *self) {
    if (!self->finding.broken)
        self->finding = self->suspicion;
    if (self->finding.broken)
        measurement_end(self, CELL_WRONG, "%s", self->finding.message);
}
