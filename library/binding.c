#include "library/binding.h"

#include "support/arithmetic.h"

#include <inttypes.h>
#include <string.h>

enum { SCRATCH_ALIGNMENT = 16 };

/* A buffer as the request describes it. */
typedef struct view {
    const char *name;
    sortlab_buffer buffer;
    size_t element_bytes;
    uint32_t dimensions;
    uint64_t extents[SORTLAB_MAX_RANK];
    const int64_t *strides;
    bool written;
} view;

void start_binding(binding *bound, device *owner) {
    memset(bound, 0, offsetof(binding, buffers));
    bound->device = owner;
}

/* Sets the footprint's terms, and its place within the buffer. */
static sortlab_status measure(const view *seen, footprint *touched, sortlab_error *error) {
    uint64_t element = seen->element_bytes;
    if (seen->buffer.offset >= SIZE_LIMIT / max64(element, sizeof(uint64_t)))
        return fail_with(error, SORTLAB_INVALID, "the offset of `%s` overflows", seen->name);
    uint64_t origin = seen->buffer.offset * element;
    uint64_t before = 0;
    uint64_t after = element - 1;
    for (uint32_t d = 0; d < seen->dimensions; d++) {
        int64_t stride = seen->strides[d];
        term added = {(uint64_t)(stride < 0 ? -stride : stride) * element, seen->extents[d] - 1};
        *(stride < 0 ? &before : &after) += added.stride * added.steps;
        touched->terms[d] = added;
    }
    touched->terms[seen->dimensions] = (term){1, element - 1};
    touched->term_count = seen->dimensions + 1;
    touched->first = origin - before; /* it wraps if the view starts before its buffer */
    touched->last = origin + after;
    return SORTLAB_OK;
}

/* Checks that the footprint lies within its buffer, and moves it to the buffer's place. */
static sortlab_status fit(const view *seen, const region *home, footprint *touched,
                          sortlab_error *error) {
    bool starts_before = touched->first > touched->last;
    if (starts_before && (!home->is_pointer || -touched->first > home->start))
        return fail_with(error, SORTLAB_INVALID,
                         "`%s` starts %" PRIu64 " bytes before its buffer: negative strides need "
                         "the offset of element [0, ..., 0]",
                         seen->name, -touched->first);
    if (touched->last >= home->bytes)
        return fail_with(error, SORTLAB_INVALID,
                         "`%s` needs a buffer of %" PRIu64 " bytes, and has one of %" PRIu64,
                         seen->name, touched->last + 1, home->bytes);
    if (seen->written && home->read_only)
        return fail_with(error, SORTLAB_INVALID, "`%s` is written to, but is read-only",
                         seen->name);
    touched->first += home->start;
    touched->last += home->start;
    return SORTLAB_OK;
}

static sortlab_status refuse_overlap(overlap found, const char *name, const char *other,
                                     sortlab_error *error) {
    const char *verb = found == OVERLAP_FOUND ? "overlaps" : "has strides that may overlap";
    if (!other)
        return fail_with(error, SORTLAB_INVALID, "`%s` is written to, but %s itself", name, verb);
    bool is_output = strncmp(name, other, strlen(other)) == 0;
    return fail_with(error, SORTLAB_INVALID, "`%s` %s `%s`%s", name, verb, other,
                     is_output ? ": to sort in place, leave the output NULL" : "");
}

static sortlab_status check_overlaps(const binding *bound, const bound_buffer *added,
                                     sortlab_error *error) {
    overlap found = added->written ? overlap_within(&added->touched) : OVERLAP_NONE;
    if (found != OVERLAP_NONE)
        return refuse_overlap(found, added->name, NULL, error);
    for (const bound_buffer *other = bound->buffers; other < added; other++) {
        if ((added->written || other->written) && added->space == other->space)
            found = overlap_between(&added->touched, &other->touched);
        if (found != OVERLAP_NONE)
            return refuse_overlap(found, added->name, other->name, error);
    }
    return SORTLAB_OK;
}

static sortlab_status bind_view(binding *bound, role as, const view *seen, sortlab_error *error) {
    void *memory = seen->buffer.memory;
    if (!memory)
        return fail_with(error, SORTLAB_INVALID, "`%s` is NULL", seen->name);
    region home = region_at(memory);
    if (bound->device)
        TRY(bound->device->backend->locate(bound->device, memory, &home, error));

    bound_buffer *added = &bound->buffers[bound->count];
    added->name = seen->name;
    added->space = home.space;
    added->written = seen->written;
    TRY(measure(seen, &added->touched, error));
    TRY(fit(seen, &home, &added->touched, error));
    size_t alignment =
        as == ROLE_SCRATCH ? SCRATCH_ALIGNMENT : alignment_for((uint32_t)seen->element_bytes);
    if (bound->device && added->touched.first % alignment != 0)
        return fail_with(error, SORTLAB_INVALID, "`%s` must start on a multiple of %zu bytes",
                         seen->name, alignment);
    TRY(check_overlaps(bound, added, error));

    bound->count++;
    bound->memory[as] = memory;
    bound->byte_offset[as] = seen->buffer.offset * seen->element_bytes;
    return SORTLAB_OK;
}

static sortlab_status bind_flat(binding *bound, role as, const char *name, sortlab_buffer buffer,
                                size_t element_bytes, uint64_t count, sortlab_error *error) {
    static const int64_t packed = 1;
    bool written = as == ROLE_KEYS_OUT || as == ROLE_VALUES_OUT || as == ROLE_SCRATCH;
    view seen = {name, buffer, element_bytes, 1, {count}, &packed, written};
    return count ? bind_view(bound, as, &seen, error) : SORTLAB_OK;
}

static sortlab_status refuse_unused(sortlab_buffer buffer, const char *name, const char *reason,
                                    sortlab_error *error) {
    if (buffer.memory)
        return fail_with(error, SORTLAB_INVALID, "`%s` must be NULL, since %s", name, reason);
    return SORTLAB_OK;
}

void place_outputs(layout *shape, sortlab_value value, const sortlab_buffers *buffers) {
    if (shape->top)
        return;
    if (!buffers->keys_out.memory)
        sort_in_place(shape, KEYS_IN);
    if (carries_values(value) && !buffers->values_out.memory)
        sort_in_place(shape, VALUES_IN);
}

static view array_view(const layout *shape, array which, sortlab_buffer buffer, size_t bytes) {
    static const char *const names[] = {"keys", "keys_out", "values", "values_out"};
    view seen = {names[which],   buffer, bytes, shape->dimensions, .strides = shape->strides[which],
                 .written = true};
    for (uint32_t d = 0; d < shape->dimensions; d++)
        seen.extents[d] = extent_of_array(shape, which, d);
    return seen;
}

/* Binds an input, and its output, which is the input itself unless it has memory of its own. */
static sortlab_status bind_pair(binding *bound, const layout *shape, array which, size_t bytes,
                                sortlab_buffer given, sortlab_buffer given_out,
                                sortlab_error *error) {
    const role input_role = which == KEYS_IN ? ROLE_KEYS_IN : ROLE_VALUES_IN;
    const role output_role = which == KEYS_IN ? ROLE_KEYS_OUT : ROLE_VALUES_OUT;
    view input = array_view(shape, which, given, bytes);
    const view output =
        array_view(shape, which == KEYS_IN ? KEYS_OUT : VALUES_OUT, given_out, bytes);
    if (shape->top && !given_out.memory)
        return fail_with(error, SORTLAB_INVALID,
                         "`%s` is NULL, and the first k can't be kept in place", output.name);
    input.written = !given_out.memory;
    TRY(bind_view(bound, input_role, &input, error));
    if (given_out.memory)
        return bind_view(bound, output_role, &output, error);
    bound->memory[output_role] = bound->memory[input_role];
    bound->byte_offset[output_role] = bound->byte_offset[input_role];
    return SORTLAB_OK;
}

static const char no_values[] = "the options name no value type";
static const char no_keys[] = "record_bytes is 0";

static sortlab_status bind_keys(binding *bound, size_t bytes, const layout *shape,
                                const sortlab_buffers *buffers, sortlab_error *error) {
    if (bytes)
        return bind_pair(bound, shape, KEYS_IN, bytes, buffers->keys, buffers->keys_out, error);
    TRY(refuse_unused(buffers->keys, "keys", no_keys, error));
    return refuse_unused(buffers->keys_out, "keys_out", no_keys, error);
}

static sortlab_status bind_values(binding *bound, const sortlab_options *options,
                                  const layout *shape, const sortlab_buffers *buffers,
                                  sortlab_error *error) {
    const size_t bytes = value_size(options);
    if (carries_values(options->value))
        return bind_pair(bound, shape, VALUES_IN, bytes, buffers->values, buffers->values_out,
                         error);
    if (makes_indices(options->value)) {
        const view output = array_view(shape, VALUES_OUT, buffers->values_out, bytes);
        TRY(refuse_unused(buffers->values, "values", "indices go to `values_out`", error));
        return bind_view(bound, ROLE_VALUES_OUT, &output, error);
    }
    TRY(refuse_unused(buffers->values, "values", no_values, error));
    return refuse_unused(buffers->values_out, "values_out", no_values, error);
}

/* `like` has the columns' name and shape. */
static sortlab_status bind_columns(binding *bound, role first, const sortlab_options *options,
                                   const sortlab_buffer *columns, view like, sortlab_error *error) {
    const char *name = like.name;
    for (uint32_t nth = 0; nth < SORTLAB_MAX_FIELDS; nth++) {
        const bool is_column = nth < options->field_count && options->fields[nth].is_column;
        if (!is_column && !columns[nth].memory)
            continue;
        char *own_name = bound->column_names[first + nth - ROLE_COLUMNS];
        (void)snprintf(own_name, sizeof *bound->column_names, "%s[%u]", name, nth);
        if (!is_column)
            return refuse_unused(columns[nth], own_name, "that field is no column", error);
        like.name = own_name;
        like.buffer = columns[nth];
        like.element_bytes = sortlab_key_bytes(options->fields[nth].type);
        if (like.extents[0])
            TRY(bind_view(bound, first + nth, &like, error));
    }
    return SORTLAB_OK;
}

/* Only `less` knows how far its data reaches, unless the caller says. */
static sortlab_status bind_data(binding *bound, const sortlab_options *options, sortlab_buffer data,
                                uint64_t bytes, sortlab_error *error) {
    if (!options->less)
        return refuse_unused(data, "data", "the options have no less", error);
    if (bytes >= SIZE_LIMIT)
        return fail_with(error, SORTLAB_INVALID, "data_bytes overflows");
    return bind_flat(bound, ROLE_DATA, "data", data, 1, data.memory ? max64(bytes, 1) : 0, error);
}

static sortlab_status bind_offsets(binding *bound, const layout *shape,
                                   const sortlab_buffers *buffers, sortlab_error *error) {
    if (!shape->is_counted)
        TRY(refuse_unused(buffers->count, "count", "the shape has no count_bytes", error));
    if (shape->offset_bytes && !shape->is_counted)
        return bind_flat(bound, ROLE_OFFSETS, "offsets", buffers->offsets, shape->offset_bytes,
                         shape->segments + 1, error);
    TRY(refuse_unused(buffers->offsets, "offsets", "the shape has no offset_bytes", error));
    return bind_flat(bound, ROLE_OFFSETS, "count", buffers->count, shape->offset_bytes,
                     shape->is_counted, error);
}

sortlab_status bind_sort(binding *bound, const sortlab_options *options, const layout *shape,
                         const sortlab_buffers *buffers, sortlab_error *error) {
    view column = array_view(shape, KEYS_IN, buffers->keys, 0);
    column.name = "columns";
    column.written = false;
    TRY(bind_keys(bound, key_size(options), shape, buffers, error));
    TRY(bind_values(bound, options, shape, buffers, error));
    TRY(bind_columns(bound, ROLE_COLUMNS, options, buffers->columns, column, error));
    TRY(bind_data(bound, options, buffers->data, buffers->data_bytes, error));
    return bind_offsets(bound, shape, buffers, error);
}

/* The left input, the right input and the output of the keys, or of the values. */
static sortlab_status bind_three(binding *bound, const sortlab_merge_buffers *buffers,
                                 bool are_values, size_t bytes, sortlab_error *error) {
    const uint64_t left = buffers->left_count, right = buffers->right_count;
    const struct {
        role as;
        const char *name;
        sortlab_buffer buffer;
        uint64_t count;
    } all[2][3] = {{{ROLE_KEYS_IN, "left_keys", buffers->left_keys, left},
                    {ROLE_RIGHT_KEYS, "right_keys", buffers->right_keys, right},
                    {ROLE_KEYS_OUT, "keys_out", buffers->keys_out, left + right}},
                   {{ROLE_VALUES_IN, "left_values", buffers->left_values, left},
                    {ROLE_RIGHT_VALUES, "right_values", buffers->right_values, right},
                    {ROLE_VALUES_OUT, "values_out", buffers->values_out, left + right}}};
    for (size_t i = 0; i < 3; i++) {
        const char *name = all[are_values][i].name;
        const sortlab_buffer buffer = all[are_values][i].buffer;
        TRY(bytes ? bind_flat(bound, all[are_values][i].as, name, buffer, bytes,
                              all[are_values][i].count, error)
                  : refuse_unused(buffer, name, are_values ? no_values : no_keys, error));
    }
    return SORTLAB_OK;
}

sortlab_status bind_merge(binding *bound, const sortlab_options *options,
                          const sortlab_merge_buffers *buffers, sortlab_error *error) {
    static const int64_t packed = 1;
    const view left = {"left_columns", .dimensions = 1, .extents = {buffers->left_count},
                       .strides = &packed};
    const view right = {"right_columns", .dimensions = 1, .extents = {buffers->right_count},
                        .strides = &packed};
    TRY(bind_three(bound, buffers, false, key_size(options), error));
    TRY(bind_three(bound, buffers, true, value_size(options), error));
    TRY(bind_columns(bound, ROLE_COLUMNS, options, buffers->left_columns, left, error));
    TRY(bind_columns(bound, ROLE_RIGHT_COLUMNS, options, buffers->right_columns, right, error));
    return bind_data(bound, options, buffers->data, 0, error);
}

sortlab_status bind_scratch(binding *bound, sortlab_buffer scratch, uint64_t offered,
                            uint64_t needed, sortlab_error *error) {
    if (offered < needed)
        return fail_with(error, SORTLAB_INVALID,
                         "the scratch is too small: %" PRIu64 " bytes are needed, and "
                         "scratch_bytes is %" PRIu64,
                         needed, offered);
    return bind_flat(bound, ROLE_SCRATCH, "scratch", scratch, 1, needed, error);
}
