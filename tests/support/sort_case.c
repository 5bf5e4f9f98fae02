#include "tests/support/sort_case.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

sortlab_options options_for(const char *algorithm, sortlab_key key, sortlab_value value) {
    return (sortlab_options){sizeof(sortlab_options), key, value, .algorithm = algorithm};
}

sortlab_shape flat_shape(uint64_t count) {
    return (sortlab_shape){sizeof(sortlab_shape), .rank = 1, .extents = {count}};
}

sortlab_shape rows_shape(uint64_t rows, uint64_t length) {
    return (sortlab_shape){sizeof(sortlab_shape), .rank = 2, .axis = 1, .extents = {rows, length}};
}

sortlab_shape segments_shape(uint64_t count, uint64_t segments, uint64_t offset_bytes) {
    sortlab_shape shape = flat_shape(count);
    shape.segments = segments;
    shape.offset_bytes = offset_bytes;
    return shape;
}

/* A buffer with a margin at each end, as it should be and as it came back. */
typedef struct store {
    size_t element_bytes, bytes;
    int64_t origin; /* the element that is [0, ..., 0] */
    int64_t strides[SORTLAB_MAX_RANK];
    char *expected, *actual;
    void *memory;
} store;

enum {
    KEYS,
    KEYS_OUT,
    VALUES,
    VALUES_OUT,
    RIGHT_KEYS,
    RIGHT_VALUES,
    OFFSETS,
    SCRATCH,
    DATA,
    COLUMNS,
    RIGHT_COLUMNS = COLUMNS + SORTLAB_MAX_FIELDS,
    STORES = RIGHT_COLUMNS + SORTLAB_MAX_FIELDS
};
static const char *const store_names[] = {"keys",       "keys_out",     "values",  "values_out",
                                          "right_keys", "right_values", "offsets", "scratch",
                                          "data",       "a column"};

typedef struct case_state {
    sortlab_context *context;
    const sort_case *sort_case;
    uint64_t random;
    store stores[STORES];
    sortlab_plan *plan;
    uint64_t scratch_bytes;
    sortlab_error error;
} case_state;

static uint64_t count_of(const sortlab_shape *shape) {
    uint64_t count = 1;
    for (uint32_t d = 0; d < shape->rank; d++)
        count *= shape->extents[d];
    return count;
}

/* Margins vary, so that data starts both on and off a vector's alignment. */
static void make_store(case_state *b, int which, size_t element_bytes, const sortlab_shape *shape,
                       const int64_t *strides) {
    if (element_bytes == 0)
        return;
    store *made = &b->stores[which];
    bool aligned = which == SCRATCH || which == DATA || random_below(&b->random, 2);
    int64_t before = 64 + (aligned ? 0 : (int64_t)random_below(&b->random, 8));
    int64_t after = 64;
    int64_t packed = 1;
    for (uint32_t d = shape->rank; count_of(shape) && d-- > 0;) {
        made->strides[d] = strides ? strides[d] : packed;
        int64_t reach = made->strides[d] * (int64_t)(shape->extents[d] - 1);
        *(reach < 0 ? &before : &after) += llabs(reach);
        packed *= (int64_t)shape->extents[d];
    }
    made->element_bytes = element_bytes;
    made->origin = before;
    made->bytes = (size_t)(before + after) * element_bytes;
    made->expected = zeroed(made->bytes / 8 + 1, 8);
    made->actual = zeroed(made->bytes, 1);
    for (size_t i = 0; i <= made->bytes / 8; i++)
        store_bits(made->expected, (int64_t)i, 8, next_random(&b->random));
}

static void make_flat_store(case_state *b, int which, size_t element_bytes, uint64_t count) {
    sortlab_shape shape = flat_shape(count);
    make_store(b, which, element_bytes, &shape, NULL);
}

static char *element_at(const store *home, char *bytes, int64_t index) {
    return bytes + index * (int64_t)home->element_bytes;
}

static void make_key_store(case_state *b, int which, const sortlab_options *options,
                           const sortlab_shape *shape) {
    store *keys = &b->stores[which];
    make_store(b, which, key_bytes_for(options), shape, shape->key_strides);
    for (int64_t i = 0; (size_t)i * keys->element_bytes < keys->bytes; i++)
        draw_key(&b->random, options, b->sort_case->pattern, element_at(keys, keys->expected, i));
}

/* The keys or records, and all else that orders them. */
static void make_keys(case_state *b, int keys, int columns, const sortlab_shape *shape) {
    const sortlab_options *options = &b->sort_case->options;
    make_key_store(b, keys, options, shape);
    for (int i = 0; i < (int)options->field_count; i++)
        if (options->fields[i].is_column)
            make_key_store(b, columns + i, &(sortlab_options){.key = options->fields[i].type},
                           shape);
    if (options->less && !b->stores[DATA].bytes)
        make_flat_store(b, DATA, 1, LESS_DATA_BYTES);
}

static bool send_stores(case_state *b) {
    for (store *s = b->stores; s < b->stores + STORES; s++) {
        if (s->bytes && b->sort_case->on_host)
            s->memory = memcpy(s->actual, s->expected, s->bytes);
        else if (s->bytes &&
                 (sortlab_alloc(b->context, s->bytes, &s->memory, &b->error) ||
                  sortlab_upload(b->context, s->memory, 0, s->expected, s->bytes, &b->error)))
            return false;
    }
    return true;
}

static bool fetch_stores(case_state *b) {
    for (store *s = b->stores; s < b->stores + STORES && !b->sort_case->on_host; s++)
        if (sortlab_download(b->context, s->actual, s->memory, 0, s->bytes, &b->error))
            return false;
    return true;
}

static sortlab_buffer buffer_of(const case_state *b, int which) {
    return (sortlab_buffer){b->stores[which].memory, (uint64_t)b->stores[which].origin};
}

static void make_scratch(case_state *b) {
    b->scratch_bytes = sortlab_plan_scratch_bytes(b->plan);
    make_flat_store(b, SCRATCH, 1, b->scratch_bytes);
}

/* A row of one store, or of none. */
typedef struct line {
    store *home;
    int64_t start, step;
} line;

static uint64_t line_at(line row, const char *bytes, uint64_t i) {
    return bytes ? load_bits(bytes, row.start + (int64_t)i * row.step, row.home->element_bytes) : 0;
}

static char *expected_at(line row, uint64_t i) {
    return element_at(row.home, row.home->expected, row.start + (int64_t)i * row.step);
}

/* Gives the bits that came back, and expects them from now on. */
static uint64_t accept(line row, uint64_t i) {
    if (row.home->bytes)
        memcpy(expected_at(row, i),
               element_at(row.home, row.home->actual, row.start + (int64_t)i * row.step),
               row.home->element_bytes);
    return line_at(row, row.home->actual, i);
}

static bool check_output(case_state *b, const sortlab_options *options, item *input, line keys,
                         line values, uint64_t length) {
    const uint64_t kept = options->top && options->top < length ? options->top : length;
    item *actual = zeroed(kept, sizeof *actual);
    for (uint64_t i = 0; i < kept; i++)
        actual[i] = (item){.key = accept(keys, i), .value = accept(values, i)};
    size_t wrong = first_missorted(options, input, length, actual, kept);
    if (wrong < kept)
        (void)snprintf(b->error.message, sizeof b->error.message,
                       "position %zu of the %" PRIu64 " keys from element %" PRId64
                       " holds (%#" PRIx64 ", %#" PRIx64 "), not (%#" PRIx64 ", %#" PRIx64 ")",
                       wrong, length, keys.start - keys.home->origin, actual[wrong].key,
                       actual[wrong].value, input[wrong].key, input[wrong].value);
    free(actual);
    return wrong == kept;
}

static line line_of(case_state *b, int which, uint64_t row, uint64_t first) {
    const sortlab_shape *shape = &b->sort_case->shape;
    store *home = &b->stores[which];
    line found = {home, home->origin + (int64_t)first, home->strides[shape->axis]};
    for (uint32_t d = 0; d < shape->rank && row; d++)
        if (d != shape->axis) {
            found.start += (int64_t)(row % shape->extents[d]) * home->strides[d];
            row /= shape->extents[d];
        }
    return found;
}

/* Room for so many items, and after them for the fields of each. */
static item *make_items(const case_state *b, uint64_t count) {
    const sortlab_options *options = &b->sort_case->options;
    const size_t fields = options->less ? 1 : options->field_count;
    item *items = zeroed(count, sizeof *items + fields * sizeof(uint64_t));
    for (uint64_t i = 0; fields && i < count; i++)
        items[i].fields = (uint64_t *)(items + count) + i * fields;
    return items;
}

/* Reads the keys of a row, with their fields. The right input of a merge has its own columns. */
static void read_keys(case_state *b, int which, uint64_t row, uint64_t first, item *items,
                      uint64_t count) {
    const sortlab_options *options = &b->sort_case->options;
    const line keys = line_of(b, which, row, first);
    for (uint64_t i = 0; i < count; i++) {
        uint64_t *fields = (uint64_t *)items[i].fields;
        items[i].key = line_at(keys, keys.home->expected, i);
        if (options->less)
            *fields =
                rank_by_less(options, expected_at(keys, i), expected_at(line_of(b, DATA, 0, 0), 0));
        for (int nth = 0; nth < (int)options->field_count; nth++) {
            const sortlab_field *field = &options->fields[nth];
            const int column = (which == KEYS ? COLUMNS : RIGHT_COLUMNS) + nth;
            const line home = field->is_column ? line_of(b, column, row, first) : keys;
            fields[nth] =
                load_bits(expected_at(home, i) + field->offset, 0, sortlab_key_bytes(field->type));
        }
    }
}

static bool has_indices(const sortlab_options *options) {
    return options->value == SORTLAB_VALUE_INDEX || options->value == SORTLAB_VALUE_INDEX64;
}

static bool check_row(case_state *b, uint64_t row, uint64_t first, uint64_t length,
                      uint64_t first_out) {
    const sortlab_options *options = &b->sort_case->options;
    const line values = line_of(b, VALUES, row, first);
    item *input = make_items(b, length);
    read_keys(b, KEYS, row, first, input, length);
    for (uint64_t i = 0; i < length; i++)
        input[i].value = has_indices(options) ? i : line_at(values, values.home->expected, i);
    bool right = check_output(
        b, options, input, line_of(b, b->stores[KEYS_OUT].bytes ? KEYS_OUT : KEYS, row, first_out),
        line_of(b, b->stores[VALUES_OUT].bytes ? VALUES_OUT : VALUES, row, first_out), length);
    free(input);
    return right;
}

static bool check_rows(case_state *b) {
    const sort_case *t = b->sort_case;
    const uint64_t length = t->shape.extents[t->shape.axis], top = t->options.top;
    if (t->shape.count_bytes)
        return check_row(b, 0, 0, *t->offsets < length ? *t->offsets : length, 0);
    uint64_t rows = t->shape.offset_bytes ? t->shape.segments
                    : length              ? count_of(&t->shape) / length
                                          : 0;
    for (uint64_t i = 0; i < rows && !t->refused_offsets; i++)
        if (t->shape.offset_bytes
                ? !check_row(b, 0, t->offsets[i], t->offsets[i + 1] - t->offsets[i],
                             top ? i * top : t->offsets[i])
                : !check_row(b, i, 0, length, 0))
            return false;
    return true;
}

static bool check_the_rest(case_state *b) {
    store *scratch = &b->stores[SCRATCH];
    if (scratch->bytes)
        memcpy(scratch->expected + scratch->origin, scratch->actual + scratch->origin,
               b->scratch_bytes);
    for (int which = 0; which < STORES; which++) {
        const store *s = &b->stores[which];
        for (size_t i = 0; i < s->bytes; i++)
            if (s->expected[i] != s->actual[i]) {
                (void)snprintf(b->error.message, sizeof b->error.message,
                               "a stray write at element %" PRId64 " of %s",
                               (int64_t)(i / s->element_bytes) - s->origin,
                               store_names[which < COLUMNS ? which : COLUMNS]);
                return false;
            }
    }
    return true;
}

static void print_strides(const char *name, const int64_t *strides, uint32_t rank) {
    for (uint32_t d = 0; strides && d < rank; d++)
        (void)fprintf(stderr, "%s%" PRId64, d ? "," : name, strides[d]);
}

static void report(const case_state *b) {
    const sort_case *t = b->sort_case;
    const sortlab_options *o = &t->options;
    (void)fprintf(
        stderr, "FAILED %s (%s) %s %s %s %s%s, seed %" PRIu64 ", extents",
        o->algorithm ? o->algorithm : "auto", o->params ? o->params : "", sortlab_key_name(o->key),
        sortlab_value_name(o->value), o->order == SORTLAB_DESCENDING ? "descending" : "ascending",
        o->ties == SORTLAB_STABLE ? "stable" : "unstable", t->on_host ? " on host" : "", t->seed);
    for (uint32_t d = 0; d < t->shape.rank; d++)
        (void)fprintf(stderr, " %" PRIu64 "%s", t->shape.extents[d], d == t->shape.axis ? "*" : "");
    print_strides(" keys ", t->shape.key_strides, t->shape.rank);
    print_strides(" keys_out ", t->shape.key_out_strides, t->shape.rank);
    print_strides(" values ", t->shape.value_strides, t->shape.rank);
    print_strides(" values_out ", t->shape.value_out_strides, t->shape.rank);
    (void)fprintf(stderr, ", top %" PRIu64 ", %u + %u bytes, %" PRIu64 " fields", o->top,
                  o->record_bytes, o->value_bytes, o->field_count);
    (void)fprintf(stderr, ", %" PRIu64 " segments, separate keys %d, values %d:\n    %s\n",
                  t->shape.segments, t->separate_keys, t->separate_values, b->error.message);
}

static bool conclude(case_state *b, bool passed) {
    if (!passed)
        report(b);
    for (store *s = b->stores; s < b->stores + STORES; s++) {
        if (!b->sort_case->on_host)
            sortlab_free(b->context, s->memory);
        free(s->expected);
        free(s->actual);
    }
    if (b->plan != b->sort_case->plan)
        sortlab_plan_destroy(b->plan);
    return passed;
}

static void make_sort_stores(case_state *b) {
    const sort_case *t = b->sort_case;
    const sortlab_shape *shape = &t->shape;
    const size_t key_bytes = key_bytes_for(&t->options), value_bytes = value_bytes_for(&t->options);
    const uint64_t top = t->options.top;
    const bool indices = has_indices(&t->options);
    sortlab_shape output = *shape;
    if (top)
        output.extents[shape->axis] = shape->offset_bytes ? shape->segments * top : top;
    make_keys(b, KEYS, COLUMNS, shape);
    make_store(b, KEYS_OUT, top || t->separate_keys ? key_bytes : 0, &output,
               shape->key_out_strides);
    make_store(b, VALUES, indices ? 0 : value_bytes, shape, shape->value_strides);
    make_store(b, VALUES_OUT, top || indices || t->separate_values ? value_bytes : 0, &output,
               shape->value_out_strides);
    make_flat_store(b, OFFSETS, shape->offset_bytes + shape->count_bytes, shape->segments + 1);
    store *offsets = &b->stores[OFFSETS];
    for (uint64_t i = 0; offsets->bytes && i <= shape->segments; i++)
        store_bits(offsets->expected, offsets->origin + (int64_t)i, offsets->element_bytes,
                   t->offsets[i]);
}

static bool sort_stores(case_state *b) {
    const sort_case *t = b->sort_case;
    if (!t->on_host && !b->plan &&
        sortlab_plan_create(b->context, &t->options, &t->shape, &b->plan, &b->error))
        return false;
    make_scratch(b);
    if (!send_stores(b))
        return false;
    sortlab_buffers buffers = {.size = sizeof buffers,
                               .keys = buffer_of(b, KEYS),
                               .keys_out = buffer_of(b, KEYS_OUT),
                               .values = buffer_of(b, VALUES),
                               .values_out = buffer_of(b, VALUES_OUT),
                               .scratch = buffer_of(b, SCRATCH),
                               .scratch_bytes = b->scratch_bytes,
                               .data = buffer_of(b, DATA),
                               .data_bytes = LESS_DATA_BYTES};
    *(t->shape.count_bytes ? &buffers.count : &buffers.offsets) = buffer_of(b, OFFSETS);
    for (int i = 0; i < SORTLAB_MAX_FIELDS; i++)
        buffers.columns[i] = buffer_of(b, COLUMNS + i);
    if (t->on_host)
        return sortlab_sort_host(b->context, &t->options, &t->shape, &buffers, &b->error) ==
               (t->refused_offsets ? SORTLAB_INVALID : SORTLAB_OK);
    return sortlab_run(b->plan, &t->shape, &buffers, &b->error) == SORTLAB_OK && fetch_stores(b);
}

/* Puts the elements of a flat store in the order that the values of `items` give. */
static void reorder(case_state *b, int which, const item *items, uint64_t count) {
    const line row = line_of(b, which, 0, 0);
    store *home = row.home;
    if (!home->bytes)
        return;
    memcpy(home->actual, home->expected, home->bytes);
    for (uint64_t i = 0; i < count; i++)
        memcpy(expected_at(row, i),
               element_at(home, home->actual, row.start + (int64_t)items[i].value),
               home->element_bytes);
}

/* Gives a flat store's keys in their order, each with its place as its value. */
static void read_sorted(case_state *b, int keys_at, item *items, uint64_t count) {
    read_keys(b, keys_at, 0, 0, items, count);
    for (uint64_t i = 0; i < count; i++)
        items[i].value = i;
    reference_sort(&b->sort_case->options, items, count);
}

static void nearly_sort(case_state *b) {
    const uint64_t count = count_of(&b->sort_case->shape), span = b->sort_case->drift;
    item *items = make_items(b, count);
    read_sorted(b, KEYS, items, count);
    for (uint64_t i = 0; i < count; i++)
        items[i].key = i / span;
    for (uint64_t turn = 0; turn < 10 * count; turn++) {
        const uint64_t low = random_below(&b->random, count);
        const uint64_t high = low + random_below(&b->random, 3 * span);
        const item first = items[low];
        if (high < count && low % span && high % span && first.key + 1 >= high / span &&
            items[high].key <= low / span + 1) {
            items[low] = items[high];
            items[high] = first;
        }
    }
    reorder(b, KEYS, items, count);
    free(items);
}

bool run_case(sortlab_context *context, const sort_case *given) {
    case_state b = {context, given, given->seed, .plan = given->plan};
    make_sort_stores(&b);
    if (given->drift)
        nearly_sort(&b);
    return conclude(&b, sort_stores(&b) && check_rows(&b) && check_the_rest(&b));
}

/* Makes one sorted input of a merge, and copies it to `items`. */
static void make_run(case_state *b, int keys_at, int values_at, item *items, uint64_t count) {
    const sortlab_options *options = &b->sort_case->options;
    const int columns = keys_at == KEYS ? COLUMNS : RIGHT_COLUMNS;
    const sortlab_shape shape = flat_shape(count);
    make_keys(b, keys_at, columns, &shape);
    make_flat_store(b, values_at, value_bytes_for(options), count);
    read_sorted(b, keys_at, items, count);
    reorder(b, keys_at, items, count);
    for (int i = 0; i < SORTLAB_MAX_FIELDS; i++)
        reorder(b, columns + i, items, count);
    const line values = line_of(b, values_at, 0, 0);
    for (uint64_t i = 0; i < count; i++)
        items[i].value = line_at(values, values.home->expected, i);
}

static bool merge_stores(case_state *b, uint64_t left_count, uint64_t right_count) {
    if (!b->plan && sortlab_merge_plan_create(b->context, &b->sort_case->options,
                                              left_count + right_count, &b->plan, &b->error))
        return false;
    make_scratch(b);
    if (!send_stores(b))
        return false;
    sortlab_merge_buffers buffers = {.size = sizeof buffers,
                                     .left_count = left_count,
                                     .right_count = right_count,
                                     .left_keys = buffer_of(b, KEYS),
                                     .right_keys = buffer_of(b, RIGHT_KEYS),
                                     .keys_out = buffer_of(b, KEYS_OUT),
                                     .left_values = buffer_of(b, VALUES),
                                     .right_values = buffer_of(b, RIGHT_VALUES),
                                     .values_out = buffer_of(b, VALUES_OUT),
                                     .scratch = buffer_of(b, SCRATCH),
                                     .scratch_bytes = b->scratch_bytes,
                                     .data = buffer_of(b, DATA)};
    for (int i = 0; i < SORTLAB_MAX_FIELDS; i++) {
        buffers.left_columns[i] = buffer_of(b, COLUMNS + i);
        buffers.right_columns[i] = buffer_of(b, RIGHT_COLUMNS + i);
    }
    return sortlab_merge(b->plan, &buffers, &b->error) == SORTLAB_OK && fetch_stores(b);
}

bool run_merge_case(sortlab_context *context, const sort_case *given, uint64_t left_count,
                    uint64_t right_count) {
    uint64_t count = left_count + right_count;
    sort_case merge = {given->options, flat_shape(count), .pattern = given->pattern,
                       .seed = given->seed, .plan = given->plan};
    case_state b = {context, &merge, merge.seed, .plan = merge.plan};
    item *input = make_items(&b, count);
    make_run(&b, KEYS, VALUES, input, left_count);
    make_run(&b, RIGHT_KEYS, RIGHT_VALUES, input + left_count, right_count);
    make_flat_store(&b, KEYS_OUT, key_bytes_for(&merge.options), count);
    make_flat_store(&b, VALUES_OUT, value_bytes_for(&merge.options), count);

    /* A merge is stable if it has an order to keep. */
    sortlab_options stable = merge.options;
    if (!stable.less || stable.less == options_by_less(NULL, 1, 0).less)
        stable.ties = SORTLAB_STABLE;
    bool passed = merge_stores(&b, left_count, right_count) &&
                  check_output(&b, &stable, input, line_of(&b, KEYS_OUT, 0, 0),
                               line_of(&b, VALUES_OUT, 0, 0), count) &&
                  check_the_rest(&b);
    free(input);
    if (!passed)
        (void)fprintf(stderr, "merging %" PRIu64 " and %" PRIu64 ": ", left_count, right_count);
    return conclude(&b, passed);
}
