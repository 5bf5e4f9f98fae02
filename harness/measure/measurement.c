#include "harness/measure/measurement.h"

#include "support/failure.h"
#include "support/system.h"
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void measurement_end(measurement *self, cell_status status, const char *format, ...) {
    if (self->cell.status != CELL_OK)
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(self->reason, sizeof self->reason, format, arguments);
    va_end(arguments);
    self->cell.status = status;
    self->cell.reason = self->reason;
}

void measurement_heed(measurement *self, sortlab_status status, const sortlab_error *error) {
    if (!status)
        return;
    cell_status outcome = CELL_ERROR;
    if (status == SORTLAB_UNSUPPORTED)
        outcome = CELL_UNSUPPORTED;
    if (status == SORTLAB_OUT_OF_MEMORY && !self->runs)
        outcome = CELL_SKIPPED;
    self->device_failed = self->device_failed || status == SORTLAB_DEVICE_FAILED;
    measurement_end(self, outcome, "%.*s", (int)sizeof error->message,
                    *error->message ? error->message : "the sorter gave no reason");
}

void measurement_heed_device(measurement *self, device *dev) {
    measurement_heed(self, dev->error.status, &dev->error);
    dev->error.status = SORTLAB_OK;
}

void measurement_solve(measurement *self, const device_input *source) {
    if (self->sorter->kind == KIND_FLOOR)
        return;
    if (!host_input_solve(source->input, order_named(self->cell.order), self->ignored_bits))
        measurement_end(self, CELL_SKIPPED, "the host has no memory left for the reference");
    else if (source->input->has_no_order)
        measurement_end(self, CELL_ERROR,
                        "`less` is no strict weak order on these records, so they have no right "
                        "order: look for <=, and for floats that may be NaN");
}

static void describe_records(builtin_task *whole, const record_type *type) {
    whole->task.record_name = type->name;
    whole->task.record_source = type->source;
    whole->options.record_bytes = type->bytes;
    whole->options.fields = type->fields;
    whole->options.field_count = type->field_count;
    whole->options.less = type->fields ? NULL : type->source;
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

static void describe_task(builtin_task *whole, const record *cell, const device_input *source) {
    const dataset *data = source->input->data;
    *whole = (builtin_task){
        .task = {.size = sizeof whole->task,
                 .platform = source->dev->platform,
                 .queue = source->dev->context ? sortlab_context_queue(source->dev->context) : NULL,
                 .options = &whole->options,
                 .layout = layout_of(data),
                 .count = data->stored,
                 .length = data->extents[data->axis],
                 .shape = &whole->shape},
        .context = source->dev->context,
        .options = {.size = sizeof whole->options,
                    .key = data->key,
                    .value = source->input->value,
                    .order = order_named(cell->order),
                    .ties = cell->stable ? SORTLAB_STABLE : SORTLAB_UNSTABLE,
                    .algorithm = cell->algorithm,
                    .params = *cell->params ? cell->params : NULL,
                    .top = cell->top},
        .shape = dataset_shape(data),
    };
    if (data->record)
        describe_records(whole, data->record);
    if (whole->options.value == SORTLAB_VALUE_BYTES)
        whole->options.value_bytes = (uint32_t)source->input->value_bytes;
    if (data->offsets)
        whole->shape.offset_bytes = source->unsorted[OFFSETS].bytes / (data->segments + 1);
    whole->shape.longest_segment = 0; /* a caller whose offsets are on the device would not know */
}

/* Zeros in any order of their own are a sound answer, unless the sort must be stable. */
static void refuse_departures(measurement *self, const host_input *input) {
    uint32_t departures = self->sorter->calls.departures;
    if ((departures & SORTLAB_OTHER_NAN_ORDER) && input->has_nan)
        measurement_end(self, CELL_UNSUPPORTED,
                        "the input holds NaNs, which it orders by another rule");
    if ((departures & SORTLAB_OTHER_ZERO_ORDER) && input->has_both_zeros && self->cell.stable)
        measurement_end(self, CELL_UNSUPPORTED,
                        "the input holds -0.0 and +0.0, which it does not tie");
}

static void refuse_the_unheeded(measurement *self, const host_input *input) {
    const uint64_t unheeded = ~self->sorter->calls.heeds, k = self->cell.top;
    const dataset *data = input->data;
    if (data->record && (unheeded & SORTLAB_HEEDS_RECORDS))
        measurement_end(self, CELL_UNSUPPORTED, "it takes no records");
    if (input->value == SORTLAB_VALUE_BYTES && (unheeded & SORTLAB_HEEDS_WIDE_VALUES))
        measurement_end(self, CELL_UNSUPPORTED, "it takes no values of bytes:B");
    if (k && (unheeded & SORTLAB_HEEDS_TOP))
        measurement_end(self, CELL_UNSUPPORTED, "it does not keep only the first k");
    if (!data->offsets && k > data->extents[data->axis])
        measurement_end(self, CELL_UNSUPPORTED,
                        "--top %" PRIu64 " is above the length of a row, %" PRIu64, k,
                        data->extents[data->axis]);
    if (shape_of_first_k(data, k).stored >
        host_memory_bytes() / (input->key_bytes + input->value_bytes) / HOST_INPUT_COPIES)
        measurement_end(self, CELL_SKIPPED,
                        "the host has no room for the first %" PRIu64 " of each row", k);
}

static void describe_first_k(measurement *self, const host_input *input) {
    self->first = (first_k){
        .sides = {.data = input->data,
                  .value_bytes = input->value_bytes,
                  .stable = self->cell.stable,
                  .expected = input->expected,
                  .ignored_bits = self->ignored_bits,
                  .in_any_order = self->sorter->calls.departures & SORTLAB_OTHER_TOP_ORDER},
        .k = self->cell.top,
        .shape = shape_of_first_k(input->data, self->cell.top)};
}

static uint64_t bytes_for(const measurement *self, const device_input *source, array_role role) {
    if (role == KEYS_OUT || role == VALUES_OUT)
        return self->first.shape.stored *
               (role == KEYS_OUT ? source->input->key_bytes : source->input->value_bytes);
    if (role == SCRATCH)
        return self->prepared.scratch_bytes;
    if (role == SPARE_KEYS || role == SPARE_VALUES)
        return self->prepared.needs_spare ? source->unsorted[role - SPARE_KEYS].bytes : 0;
    return source->unsorted[role].bytes;
}

static bool uses(const measurement *self, const device_input *source, array_role role) {
    if (role == KEYS_OUT || role == VALUES_OUT)
        return self->first.k && source->unsorted[role - KEYS_OUT].whole;
    if (role == SCRATCH)
        return self->prepared.scratch_bytes > 0;
    if (role == SPARE_KEYS || role == SPARE_VALUES)
        return self->prepared.needs_spare && source->unsorted[role - SPARE_KEYS].whole;
    return source->unsorted[role].whole != NULL;
}

static sortlab_status offer_task(measurement *self, bit_range bits, sortlab_error *error) {
    if (bits.end && !(self->sorter->calls.heeds & SORTLAB_HEEDS_BIT_RANGE))
        return fail_with(error, SORTLAB_UNSUPPORTED, "it takes no bit range");
    self->task.options.begin_bit = bits.begin;
    self->task.options.end_bit = bits.end;
    self->prepared = (sortlab_prepared){.size = sizeof self->prepared};
    *error = (sortlab_error){0};
    return self->sorter->calls.prepare(&self->task.task, &self->prepared, error);
}

void measurement_prepare(measurement *self, const device_input *source) {
    refuse_the_unheeded(self, source->input);
    refuse_departures(self, source->input);
    if (self->cell.status != CELL_OK)
        return;
    describe_task(&self->task, &self->cell, source);
    bit_range bits = bits_named(self->cell.bits);
    self->ignored_bits = bits_outside(bits);
    sortlab_error error = {0};
    double started = seconds_now();
    sortlab_status status = offer_task(self, bits, &error);
    /* Keys with no bit set outside the range have the same order without it. */
    if (status == SORTLAB_UNSUPPORTED && bits.end &&
        !(host_input_bits_set(source->input) & self->ignored_bits)) {
        started = seconds_now();
        status = offer_task(self, (bit_range){0}, &error);
    }
    device_finish(source->dev);
    self->cell.build_ms = 1e3 * (seconds_now() - started);
    self->is_prepared = status == SORTLAB_OK;
    measurement_heed(self, status, &error);
    measurement_heed_device(self, source->dev);
    if (!self->is_prepared)
        return;
    self->cell.picked = self->prepared.picked;
    self->cell.tile = self->prepared.tile;
    self->cell.caveat = self->sorter->calls.caveat;
    const device *dev = source->dev;
    if (!dev->info.is_gpu && self->sorter->kind != KIND_FLOOR)
        self->cell.threads = dev->context ? dev->info.compute_units : self->prepared.threads;
    if (self->prepared.tuning)
        self->cell.tuning = self->prepared.tuning;
    self->cell.launches = self->prepared.launches;
    self->cell.modelled_bytes = self->prepared.modelled_bytes;
    if (self->sorter->kind == KIND_FLOOR) /* its spare buffers are its output */
        return;
    if (self->cell.top)
        describe_first_k(self, source->input);
    for (array_role role = SCRATCH; role < ROLE_COUNT; role++)
        self->cell.scratch_bytes += bytes_for(self, source, role);
}

uint64_t measurement_device_bytes(const measurement *self, const device_input *source) {
    uint64_t bytes = 0;
    for (array_role role = 0; role < ROLE_COUNT; role++)
        bytes += bytes_for(self, source, role);
    return bytes;
}

void measurement_allocate(measurement *self, const device_input *source) {
    for (array_role role = 0; role < ROLE_COUNT; role++)
        if (uses(self, source, role))
            self->buffers[role] =
                buffer_create(source->dev, bytes_for(self, source, role), source->guard_bytes);
    first_k *first = &self->first;
    const size_t key_bytes = source->input->key_bytes, value_bytes = source->input->value_bytes;
    if (first->k &&
        !(pairs_allocate(&first->sides.actual, first->shape.stored, key_bytes, value_bytes) &&
          pairs_allocate(&first->cut, first->shape.stored, key_bytes, value_bytes)))
        measurement_end(self, CELL_SKIPPED, "the host has no memory left for the first k");
    buffer_fill_noise(source->dev, &self->buffers[SCRATCH]);
    device_finish(source->dev);
    measurement_heed_device(self, source->dev);
}

void measurement_deallocate(measurement *self, const device_input *source) {
    for (array_role role = 0; role < ROLE_COUNT; role++)
        buffer_destroy(source->dev, &self->buffers[role]);
    pairs_free(&self->first.sides.actual);
    pairs_free(&self->first.cut);
}

void measurement_release(measurement *self, const device_input *source) {
    if (self->is_prepared && self->sorter->calls.release)
        self->sorter->calls.release(self->prepared.state);
    self->is_prepared = false;
    measurement_deallocate(self, source);
}
