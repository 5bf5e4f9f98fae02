#include "library/request.h"

#include "library/sized.h"
#include "support/arithmetic.h"

#include <inttypes.h>
#include <string.h>

uint64_t element_limit(const sortlab_options *options) {
    return SIZE_LIMIT / next_power_of_two(
                            max32(max32(key_size(options), value_size(options)), sizeof(uint64_t)));
}

uint64_t extent_of_array(const layout *shape, array which, uint32_t dimension) {
    if (!shape->top || dimension != shape->axis || which == KEYS_IN || which == VALUES_IN)
        return shape->extents[dimension];
    return shape->offset_bytes ? shape->segments * shape->top : shape->top;
}

uint64_t count_of_array(const layout *shape, array which) {
    return shape->count ? shape->count / shape->extents[shape->axis] *
                              extent_of_array(shape, which, shape->axis)
                        : 0;
}

static sortlab_status read_extents(const sortlab_shape *shape, uint64_t limit, layout *read,
                                   sortlab_error *error) {
    if (shape->rank < 1 || shape->rank > SORTLAB_MAX_RANK)
        return fail_with(error, SORTLAB_INVALID, "the rank is %" PRIu32 ", not from 1 to %d",
                         shape->rank, SORTLAB_MAX_RANK);
    if (shape->axis >= shape->rank)
        return fail_with(error, SORTLAB_INVALID,
                         "there is no axis %" PRIu32 " in an array of rank %" PRIu32, shape->axis,
                         shape->rank);
    *read = (layout){.dimensions = shape->rank, .axis = shape->axis, .count = 1};
    for (uint32_t d = 0; d < shape->rank; d++) {
        read->extents[d] = shape->extents[d];
        if (shape->extents[d] == 0)
            read->count = 0;
    }
    for (uint32_t d = 0; d < shape->rank; d++)
        if (__builtin_mul_overflow(read->count, shape->extents[d], &read->count) ||
            read->count >= limit)
            return fail_with(error, SORTLAB_INVALID, "the extents overflow: 2^%u keys or more",
                             ceil_log2(limit));
    read->length = read->count ? shape->extents[shape->axis] : 0;
    return SORTLAB_OK;
}

static sortlab_status read_strides(const int64_t *given, const char *name, uint64_t limit,
                                   layout *read, array which, sortlab_error *error) {
    uint64_t packed = 1;
    uint64_t span = 0;
    read->has_own_strides |= given != NULL;
    for (uint32_t d = read->dimensions; read->count && d-- > 0;) {
        const uint64_t extent = max64(extent_of_array(read, which, d), 1);
        int64_t stride = given && extent > 1 ? given[d] : (int64_t)packed;
        uint64_t step = stride < 0 ? -(uint64_t)stride : (uint64_t)stride;
        uint64_t reach;
        if (__builtin_mul_overflow(step, extent - 1, &reach) || reach >= limit - span)
            return fail_with(error, SORTLAB_INVALID, "%s overflow: they span 2^%u elements or more",
                             name, ceil_log2(limit));
        span += reach;
        packed *= extent;
        read->strides[which][d] = stride;
    }
    return SORTLAB_OK;
}

/* A count on the device is the end of one segment. */
static sortlab_status read_count(sortlab_shape *shape, layout *read, sortlab_error *error) {
    if (shape->count_bytes == 0)
        return SORTLAB_OK;
    if (shape->count_bytes != 4 && shape->count_bytes != 8)
        return fail_with(error, SORTLAB_INVALID,
                         "a count on the device needs a count_bytes of 4 or 8, not %" PRIu64,
                         shape->count_bytes);
    if (shape->offset_bytes || shape->segments || shape->longest_segment)
        return fail_with(error, SORTLAB_INVALID,
                         "a count on the device is for a flat array, not for segments");
    read->is_counted = true;
    shape->offset_bytes = shape->count_bytes;
    shape->segments = 1;
    return SORTLAB_OK;
}

static sortlab_status read_segments(const sortlab_shape *shape, layout *read,
                                    sortlab_error *error) {
    if (shape->offset_bytes == 0 && shape->segments == 0 && shape->longest_segment == 0)
        return SORTLAB_OK;
    if (shape->offset_bytes != 4 && shape->offset_bytes != 8)
        return fail_with(error, SORTLAB_INVALID,
                         "segments need an offset_bytes of 4 or 8, not %" PRIu64,
                         shape->offset_bytes);
    if (shape->segments > UINT32_MAX)
        return fail_with(error, SORTLAB_UNSUPPORTED,
                         "%" PRIu64 " segments are too many: the limit is %" PRIu32,
                         shape->segments, UINT32_MAX);
    read->offset_bytes = (uint32_t)shape->offset_bytes;
    read->segments = shape->segments;
    if (shape->longest_segment && shape->longest_segment < read->length)
        read->length = shape->longest_segment;
    if (read->offset_bytes == 4 && read->length > UINT32_MAX)
        read->length = UINT32_MAX;
    return SORTLAB_OK;
}

static sortlab_status read_top(uint64_t top, uint64_t limit, layout *read, sortlab_error *error) {
    const uint64_t length = read->extents[read->axis];
    if (!read->offset_bytes && top > length)
        return fail_with(error, SORTLAB_INVALID,
                         "top is %" PRIu64 ", and a row has only %" PRIu64 " keys", top, length);
    if (read->offset_bytes && top >= limit / max64(read->segments, 1))
        return fail_with(error, SORTLAB_INVALID, "top overflows: the output has 2^%u keys or more",
                         ceil_log2(limit));
    read->top = top;
    return SORTLAB_OK;
}

static sortlab_status check_flat(const layout *read, sortlab_error *error) {
    bool flat = read->dimensions == 1;
    for (array which = 0; which < ARRAY_COUNT; which++)
        flat = flat && is_packed(read, which);
    if (read->offset_bytes && !flat)
        return fail_with(error, SORTLAB_INVALID, "%s a packed array of rank 1",
                         read->is_counted ? "a count on the device needs" : "segments need");
    return SORTLAB_OK;
}

sortlab_status read_shape(const sortlab_shape *given, const sortlab_options *options, layout *read,
                          sortlab_error *error) {
    const sortlab_value value = options->value;
    const uint64_t limit = element_limit(options);
    sortlab_shape shape;
    TRY(sized_read(&sized_shape, &shape, given, error));
    TRY(read_extents(&shape, limit, read, error));
    TRY(read_count(&shape, read, error));
    TRY(read_segments(&shape, read, error));
    TRY(read_top(options->top, limit, read, error));
    if (makes_indices(value) && shape.value_strides && !shape.value_out_strides)
        return fail_with(error, SORTLAB_INVALID,
                         "indices are an output: give value_out_strides, not value_strides");
    const int64_t *values_in = carries_values(value) ? shape.value_strides : NULL;
    const int64_t *values_out = value != SORTLAB_VALUE_NONE ? shape.value_out_strides : NULL;
    TRY(read_strides(shape.key_strides, "key_strides", limit, read, KEYS_IN, error));
    TRY(read_strides(shape.key_out_strides, "key_out_strides", limit, read, KEYS_OUT, error));
    TRY(read_strides(values_in, "value_strides", limit, read, VALUES_IN, error));
    TRY(read_strides(values_out, "value_out_strides", limit, read, VALUES_OUT, error));
    return check_flat(read, error);
}

void sort_in_place(layout *shape, array input) {
    array output = input == KEYS_IN ? KEYS_OUT : VALUES_OUT;
    memcpy(shape->strides[output], shape->strides[input], sizeof shape->strides[input]);
}

bool is_packed(const layout *shape, array which) {
    uint64_t packed = 1;
    for (uint32_t d = shape->dimensions; shape->count && d-- > 0;
         packed *= extent_of_array(shape, which, d))
        if (shape->strides[which][d] != (int64_t)packed)
            return false;
    return true;
}

layout packed_layout(const layout *shape) {
    layout packed = *shape;
    packed.has_own_strides = false;
    for (array which = 0; which < ARRAY_COUNT; which++)
        (void)read_strides(NULL, "", UINT64_MAX, &packed, which, NULL);
    return packed;
}

static problem one_row(const sortlab_options *options, problem_kind kind, uint64_t count) {
    row_strides packed = {.along = 1};
    const bool has_range =
        options->end_bit - options->begin_bit < 8 * sortlab_key_bytes(options->key);
    return (problem){.kind = kind,
                     .key = options->key,
                     .value = options->value,
                     .descending = options->order == SORTLAB_DESCENDING,
                     .stable = options->ties == SORTLAB_STABLE,
                     .begin_bit = has_range ? options->begin_bit : 0,
                     .end_bit = has_range ? options->end_bit : 0,
                     .top = options->top,
                     .record_bytes = options->record_bytes,
                     .value_bytes = options->value_bytes,
                     .less = options->less,
                     .fields = options->fields,
                     .field_count = (uint32_t)options->field_count,
                     .has_keys_out = options->top > 0,
                     .has_values_out = options->top > 0,
                     .count = count,
                     .length = count,
                     .rows = 1,
                     .keys_in = packed,
                     .keys_out = packed,
                     .values_in = packed,
                     .values_out = packed};
}

static void reduce_to_rows(const layout *shape, problem *task) {
    row_strides *reduced[ARRAY_COUNT] = {&task->keys_in, &task->keys_out, &task->values_in,
                                         &task->values_out};
    const int64_t *strides[ARRAY_COUNT] = {
        shape->strides[KEYS_IN], shape->strides[KEYS_OUT],
        shape->strides[carries_values(task->value) ? VALUES_IN : KEYS_OUT],
        shape->strides[task->value != SORTLAB_VALUE_NONE ? VALUES_OUT : KEYS_OUT]};

    task->rows = shape->count / shape->length;
    for (array a = 0; a < ARRAY_COUNT && shape->length > 1; a++)
        reduced[a]->along = strides[a][shape->axis];

    for (uint32_t d = 0; d < shape->dimensions; d++) {
        uint64_t extent = shape->extents[d];
        if (d == shape->axis || extent == 1)
            continue;
        bool joins = task->batch_dimensions > 0;
        for (array a = 0; a < ARRAY_COUNT && joins; a++)
            joins =
                reduced[a]->across[task->batch_dimensions - 1] == strides[a][d] * (int64_t)extent;
        if (joins)
            task->batch_extents[task->batch_dimensions - 1] *= extent;
        else
            task->batch_extents[task->batch_dimensions++] = extent;
        for (array a = 0; a < ARRAY_COUNT; a++)
            reduced[a]->across[task->batch_dimensions - 1] = strides[a][d];
    }
}

problem sort_problem(const sortlab_options *options, const layout *shape) {
    problem task =
        one_row(options, shape->offset_bytes ? PROBLEM_SEGMENTS : PROBLEM_ROWS, shape->count);
    task.length = shape->length;
    task.segments = shape->segments;
    task.offset_bytes = shape->offset_bytes;
    task.is_counted = shape->is_counted;
    if (task.kind == PROBLEM_SEGMENTS)
        task.keys_out.across[0] = task.values_out.across[0] = (int64_t)task.top;
    if (task.kind == PROBLEM_ROWS && task.count > 0)
        reduce_to_rows(shape, &task);
    return task;
}

problem irregular_problem(problem task) {
    task.keys_in.along = task.keys_out.along + 1;
    task.keys_in.across[0] = task.keys_out.across[0] + 1;
    return task;
}

problem merge_problem(const sortlab_options *options, uint64_t left_count, uint64_t right_count) {
    problem task = one_row(options, PROBLEM_MERGE, left_count + right_count);
    task.left_count = left_count;
    task.stable = true;
    return task;
}
