/* Sorts what no item can hold: wide records, wide values, and records with fields. An inner sort
 * moves positions in their place, and then each is fetched once. Fetching only the head of each row
 * gives the first k of any sort. */
#include "algorithms/shapes/shapes.h"

static const kernel_source fetcher = {"fetch", "algorithms/shapes/fetch.cl", NULL, 0, 0};

enum { WIDEST_ITEM = 32 };

/* A sort takes the words of fields one at a time, but a merge must compare them all. */
static const char less_by_words[] =
    "typedef struct { uint64_t words[SORTLAB_RECORD_BYTES / 8]; } record;\n"
    "bool less(record a, record b, GLOBAL const void *data) {\n"
    "    bool is_less = false;\n"
    "    for (int i = SORTLAB_RECORD_BYTES / 8 - 1; i >= 0; i--)\n"
    "        is_less = a.words[i] == b.words[i] ? is_less : a.words[i] < b.words[i];\n"
    "    return is_less;\n"
    "}\n";

static bool fits_a_value(uint32_t bytes) {
    return bytes == 4 || bytes == 8 || bytes == 16;
}

bool needs_positions(const problem *task) {
    return task->field_count ||
           (task->value == SORTLAB_VALUE_BYTES && !fits_a_value(task->value_bytes)) ||
           task->record_bytes > WIDEST_ITEM;
}

/* Moving a small record at every pass, as the value of its fields' word, costs less than one fetch.
 */
static bool carries_records(const problem *task) {
    return field_words(task) == 1 && fits_a_value(task->record_bytes) && !task->value && !task->top;
}

static bool sorts_own_keys(const problem *task) {
    return !task->field_count && task->record_bytes <= WIDEST_ITEM;
}

problem inner_problem(const problem *task, uint32_t position_bytes) {
    const uint32_t words = field_words(task);
    problem inner = *task;
    inner.top = inner.field_count = 0;
    inner.value = position_bytes == 4 ? SORTLAB_VALUE_U32 : SORTLAB_VALUE_U64;
    inner.values_in = inner.values_out = packed_strides(task);
    if (!sorts_own_keys(task))
        inner.keys_in = inner.values_in;
    if (!sorts_own_keys(task) || task->top)
        inner.keys_out = inner.values_in;

    if (carries_records(task)) {
        inner.value = SORTLAB_VALUE_BYTES;
        inner.value_bytes = task->record_bytes;
        inner.values_in = task->keys_in;
        inner.values_out = task->keys_out;
    }
    if (words > 1 && task->kind == PROBLEM_MERGE) {
        inner.less = less_by_words;
        inner.record_bytes = 8 * words;
    } else if (words) {
        inner.key = field_word_type(task);
        inner.record_bytes = 0;
        inner.stable |= words > 1;
    }
    if (inner.less && !sorts_own_keys(task)) {
        inner.position_bytes = position_bytes;
        inner.value = SORTLAB_VALUE_NONE;
    }
    return inner;
}

static place after(place start, uint64_t bytes) {
    return (place){start.role, start.byte_offset + bytes};
}

/* ---- Fetching ---- */

/* The keys or the values. */
typedef struct cargo {
    uint32_t bytes; /* 0 if there is nothing to fetch */
    place from, to; /* indices come from nowhere */
    row_strides from_strides, to_strides;
} cargo;

/* `rows` is the job's problem, or a simpler view of the same arrays. */
static void add_fetch(const schedule *job, const problem *rows, const cargo *load,
                      place positions) {
    kernel_spec kernel = plain_kernel(job->strategy, &fetcher, 256, 1024);
    kernel.key_bytes = alignment_for(load->bytes);
    kernel.wide = job->strategy->inner_position_bytes == 8;
    const uint32_t words = load->bytes / kernel.key_bytes;
    const fetch_arguments fetch = {
        .offsets = offsets_of(rows),
        .batch = batch_of(rows),
        .from = strides_of(rows, &load->from_strides),
        .to = strides_of(rows, &load->to_strides),
        .length = rows->length,
        .top = rows->top,
        .elements = rows->top ? rows->top * rows_or_segments(rows) : rows->count,
        .words = words,
        .lane_bits = kernel.threads > 1 ? ceil_log2(min64(words, words > 32 ? 32 : 8)) : 0,
        .has_positions = positions.role != ROLE_NONE,
        .makes_indices = load->from.role == ROLE_NONE};

    schedule step = *job;
    step.problem = &(problem){.count = fetch.elements};
    step.input.keys = load->from;
    step.output.keys = load->to;
    step.spare.keys = positions;
    step.work_list = job->segment_table;
    step.extra = (place){ROLE_OFFSETS, 0};
    if (fetch.elements)
        add_launch(&step, kernel, ceil_div(fetch.elements << fetch.lane_bits, tile_slots(&kernel)),
                   &fetch, sizeof fetch, (fetch.makes_indices ? 1 : 2) * words);
}

static void add_flat_copy(const schedule *job, uint32_t bytes, place from, place to,
                          uint64_t count) {
    const problem flat = {.count = count, .length = count, .rows = 1};
    add_fetch(job, &flat, &(cargo){bytes, from, to, {.along = 1}, {.along = 1}}, (place){0});
}

/* Moves the input of a cargo into scratch, where it is packed, and a merge's two lie end to end. */
static void pack(schedule *job, cargo *load, place right_input) {
    problem whole = *job->problem;
    const place packed = take_scratch(job, whole.count * load->bytes);
    whole.top = 0;
    if (whole.kind == PROBLEM_ROWS) {
        add_fetch(
            job, &whole,
            &(cargo){load->bytes, load->from, packed, load->from_strides, packed_strides(&whole)},
            (place){0});
    } else {
        const uint64_t left = whole.kind == PROBLEM_MERGE ? whole.left_count : whole.count;
        add_flat_copy(job, load->bytes, load->from, packed, left);
        add_flat_copy(job, load->bytes, right_input, after(packed, left * load->bytes),
                      whole.count - left);
    }
    load->from = packed;
    load->from_strides = packed_strides(&whole);
}

/* ---- The inner sort ---- */

/* One array of the inner problem. A sort works in place, and a merge can't. */
static void take_array(schedule *inner, uint32_t bytes, place *input, place *right, place *output) {
    const problem *task = inner->problem;
    *input = *output = take_scratch(inner, task->count * bytes);
    if (task->kind == PROBLEM_MERGE) {
        *right = after(*input, task->left_count * bytes);
        *output = take_scratch(inner, task->count * bytes);
    }
}

/* Fields of several words are sorted by the last word first, as NumPy's lexsort does it. */
static void add_rounds(schedule *job, const schedule *inner) {
    const uint32_t words = inner->problem->less ? 0 : field_words(job->problem);
    for (uint32_t round = 0; round < max32(words, 1); round++) {
        if (words)
            add_field_word(job, words - 1 - round, inner->input.keys, 1,
                           round ? inner->output.values : (place){0});
        schedule sort = *inner;
        add_sort(&sort);
        job->scratch_bytes = sort.scratch_bytes;
        job->segment_table = sort.segment_table;
    }
}

/* Returns where the sorted positions lie. `records` is the packed ones, if there are any. */
static place sort_positions(schedule *job, place records) {
    const problem *task = job->problem;
    const uint32_t bytes = job->strategy->inner_position_bytes;
    const problem inner_task = inner_problem(task, bytes);
    schedule inner = *job;
    inner.problem = &inner_task;
    inner.records = records;

    if (inner_task.less == less_by_words) {
        const uint32_t words = field_words(task);
        inner.records = take_scratch(&inner, task->count * inner_task.record_bytes);
        for (uint32_t word = 0; word < words; word++)
            add_field_word(job, word, after(inner.records, word * sizeof(u64)), words, (place){0});
    }
    if (!sorts_own_keys(task))
        take_array(&inner, key_bytes_of(&inner_task), &inner.input.keys, &inner.spare.keys,
                   &inner.output.keys);
    else if (task->top)
        inner.output.keys = take_scratch(&inner, task->count * key_bytes_of(task));
    const bool keys_are_positions = inner_task.position_bytes > 0;
    if (carries_records(task)) {
        inner.input.values = job->input.keys;
        inner.spare.values = job->spare.keys;
        inner.output.values = job->output.keys;
    } else if (keys_are_positions) {
        inner.input.values = inner.spare.values = inner.output.values = (place){0};
        add_flat_copy(job, bytes, (place){0}, inner.input.keys, task->count);
    } else {
        take_array(&inner, bytes, &inner.input.values, &inner.spare.values, &inner.output.values);
        add_flat_copy(job, bytes, (place){0}, inner.input.values, task->count);
    }
    add_rounds(job, &inner);
    return keys_are_positions ? inner.output.keys : inner.output.values;
}

void add_by_positions(schedule *job) {
    const problem *task = job->problem;
    if (carries_records(task)) {
        (void)sort_positions(job, (place){0});
        return;
    }
    cargo keys = {sorts_own_keys(task) && !task->top ? 0 : key_bytes_of(task), job->input.keys,
                  job->output.keys, task->keys_in, task->keys_out};
    cargo values = {value_bytes_of(task), job->input.values, job->output.values, task->values_in,
                    task->values_out};

    /* What is sorted in place must be fetched from a copy, and `less` finds only packed records. */
    if (keys.bytes && (!task->has_keys_out || (task->less && !sorts_own_keys(task))))
        pack(job, &keys, job->spare.keys);
    if (values.from.role != ROLE_NONE && !task->has_values_out)
        pack(job, &values, job->spare.values);

    const place positions = sort_positions(job, keys.from);
    if (keys.bytes)
        add_fetch(job, task, &keys, positions);
    if (values.bytes)
        add_fetch(job, task, &values, positions);
}
