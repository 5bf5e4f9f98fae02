/* Bottom-up merging. Threads take whole rows while they are short, and else equal slices of each
 * level's output, so that even the last merge uses them all. */
#include "harness/verify/reference.h"

#include "harness/verify/keys.h"

enum { SHORTEST_SLICE = 1 << 12, MOST_SLICES = 256, TRANSPOSED_TOGETHER = 64 };

typedef struct pair_type {
    sortlab_key key;
    size_t key_bytes, value_bytes;
    bool descending;
    uint64_t ignored_bits;
    const dataset *data;
} pair_type;

/* Outputs [first, last) of the merges of neighbouring runs of `width` in the row [start, end). */
typedef struct slice {
    pairs from, to;
    uint64_t start, end, width;
    uint64_t first, last;
} slice;

static uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

SPECIALISED bool precedes(pair_type type, const void *keys, uint64_t i, uint64_t j) {
    if (type.key == SORTLAB_RECORD)
        return type.data->record->less(element_at(keys, type.key_bytes, type.descending ? j : i),
                                       element_at(keys, type.key_bytes, type.descending ? i : j),
                                       type.data->table);
    uint64_t a = load_bits(keys, type.key_bytes, i) & ~type.ignored_bits;
    uint64_t b = load_bits(keys, type.key_bytes, j) & ~type.ignored_bits;
    return type.descending ? key_less(type.key, b, a) : key_less(type.key, a, b);
}

SPECIALISED void move_pair(pair_type type, pairs to, uint64_t i, pairs from, uint64_t j) {
    copy_element(type.key_bytes, to.keys, i, from.keys, j);
    copy_element(type.value_bytes, to.values, i, from.values, j);
}

/* How many of a merge's first `outputs` come from its left run. */
static uint64_t taken_from_left(const pair_type *type, const void *keys, uint64_t left,
                                uint64_t middle, uint64_t end, uint64_t outputs) {
    uint64_t low = outputs - smaller(outputs, end - middle);
    uint64_t high = smaller(outputs, middle - left);
    while (low < high) {
        uint64_t taken = low + (high - low) / 2;
        if (precedes(*type, keys, middle + outputs - taken - 1, left + taken))
            high = taken;
        else
            low = taken + 1;
    }
    return low;
}

/* Merges [left, left_end) with [right, right_end) into the outputs from `out` on. The choices are
 * arithmetic, since branches on random keys are mispredicted, and it works from both ends at once,
 * since each step must wait for the one before it. */
SPECIALISED void merge_runs(pair_type type, pairs to, uint64_t out, pairs from, uint64_t left,
                            uint64_t left_end, uint64_t right, uint64_t right_end) {
    uint64_t out_end = out + (left_end - left) + (right_end - right);
    while (left < left_end && right < right_end) {
        uint64_t right_first = precedes(type, from.keys, right, left);
        uint64_t left_last = precedes(type, from.keys, right_end - 1, left_end - 1);
        move_pair(type, to, out++, from, left + ((right - left) & -right_first));
        move_pair(type, to, --out_end, from, right_end - 1 + ((left_end - right_end) & -left_last));
        right += right_first;
        left += 1 - right_first;
        left_end -= left_last;
        right_end -= 1 - left_last;
    }
    for (uint64_t rest = left < left_end ? left : right; out < out_end; rest++)
        move_pair(type, to, out++, from, rest);
}

/* `known` is `type` made of constants. */
SPECIALISED void merge_known(pair_type known, const pair_type *type, slice part) {
    uint64_t begin = part.first - ((part.first - part.start) & (2 * part.width - 1));
    for (; begin < part.last; begin += 2 * part.width) {
        uint64_t middle = smaller(begin + part.width, part.end);
        uint64_t end = smaller(middle + part.width, part.end);
        uint64_t first = begin;
        uint64_t last = end;
        uint64_t left = begin;
        uint64_t left_end = middle;
        if (part.first > begin) {
            first = part.first;
            left += taken_from_left(type, part.from.keys, begin, middle, end, first - begin);
        }
        if (part.last < end) {
            last = part.last;
            left_end =
                begin + taken_from_left(type, part.from.keys, begin, middle, end, last - begin);
        }
        merge_runs(known, part.to, first, part.from, left, left_end, middle + first - left,
                   middle + last - left_end);
    }
}

SPECIALISED void merge_in_order(pair_type known, const pair_type *type, const slice *part) {
    if (type->descending)
        merge_known((pair_type){known.key, known.key_bytes, known.value_bytes, true,
                                known.ignored_bits, NULL},
                    type, *part);
    else
        merge_known(known, type, *part);
}

SPECIALISED void merge_keys(sortlab_key key, size_t bytes, const pair_type *type,
                            const slice *part) {
    if (type->value_bytes == 0)
        merge_in_order((pair_type){key, bytes, 0, false, type->ignored_bits, NULL}, type, part);
    else if (type->value_bytes == 4)
        merge_in_order((pair_type){key, bytes, 4, false, type->ignored_bits, NULL}, type, part);
    else
        merge_in_order((pair_type){key, bytes, 8, false, type->ignored_bits, NULL}, type, part);
}

#define MERGE_CASE(key, bytes)                                                                     \
    case key:                                                                                      \
        merge_keys(key, bytes, type, part);                                                        \
        break

static void merge_slice(const pair_type *type, const slice *part) {
    const bool has_usual_values = type->value_bytes <= 8 && type->value_bytes % 4 == 0;
    switch (has_usual_values ? type->key : SORTLAB_RECORD) {
        MERGE_CASE(SORTLAB_U8, 1);
        MERGE_CASE(SORTLAB_I8, 1);
        MERGE_CASE(SORTLAB_U16, 2);
        MERGE_CASE(SORTLAB_I16, 2);
        MERGE_CASE(SORTLAB_F16, 2);
        MERGE_CASE(SORTLAB_BF16, 2);
        MERGE_CASE(SORTLAB_U32, 4);
        MERGE_CASE(SORTLAB_I32, 4);
        MERGE_CASE(SORTLAB_F32, 4);
        MERGE_CASE(SORTLAB_U64, 8);
        MERGE_CASE(SORTLAB_I64, 8);
        MERGE_CASE(SORTLAB_F64, 8);
    case SORTLAB_RECORD:
        merge_known(*type, type, *part);
    }
}

/* A sort of rows whose keys lie side by side. */
typedef struct sorting {
    pair_type type;
    bool makes_indices;
    pairs input, sorted, spare;
} sorting;

static unsigned levels_for(uint64_t length) {
    unsigned levels = 1;
    while (UINT64_C(1) << levels < length)
        levels++;
    return levels;
}

/* Runs levels [level, stop) on one slice. They alternate buffers so as to end in `sorted`. */
static void merge_levels(const sorting *sort, slice part, unsigned level, unsigned stop) {
    unsigned levels = levels_for(part.end - part.start);
    for (; level < stop; level++) {
        bool into_sorted = (levels - level) % 2;
        part.to = into_sorted ? sort->sorted : sort->spare;
        part.from = into_sorted ? sort->spare : sort->sorted;
        part.width = UINT64_C(1) << level;
        if (level == 0 && sort->makes_indices) {
            part.from.keys = sort->input.keys;
            for (uint64_t i = part.first; i < part.last; i++)
                store_bits(part.from.values, sort->type.value_bytes, i, i - part.start);
        } else if (level == 0) {
            part.from = sort->input;
        }
        merge_slice(&sort->type, &part);
    }
}

static void sort_long_row(const sorting *sort, uint64_t start, uint64_t end) {
    uint64_t share = (end - start) / MOST_SLICES;
    unsigned levels_in_slice = levels_for(share > SHORTEST_SLICE ? share : SHORTEST_SLICE);
    uint64_t step = UINT64_C(1) << levels_in_slice;
    for (unsigned level = 0, stop = levels_in_slice; stop <= levels_for(end - start);
         level = stop++) {
#pragma omp parallel for schedule(dynamic)
        for (uint64_t first = start; first < end; first += step) {
            slice part = {.start = start, .end = end, .first = first};
            part.last = smaller(first + step, end);
            merge_levels(sort, part, level, stop);
        }
    }
}

static void sort_rows(const sorting *sort, const row_map *rows, uint64_t keys) {
#pragma omp parallel for schedule(guided) if (keys > WORTH_THREADS)
    for (uint64_t row = 0; row < rows->count; row++) {
        uint64_t start = row_start(rows, row);
        uint64_t end = start + row_length(rows, row);
        if (end - start <= WORTH_THREADS)
            merge_levels(sort, (slice){.start = start, .end = end, .first = start, .last = end}, 0,
                         levels_for(end - start));
    }
    for (uint64_t row = 0; row < rows->count; row++)
        if (row_length(rows, row) > WORTH_THREADS)
            sort_long_row(sort, row_start(rows, row), row_start(rows, row) + row_length(rows, row));
}

/* Transposes each of the matrices of `height` by `width` that make up `count` pairs. */
static void transpose(pair_type type, pairs to, pairs from, uint64_t count, uint64_t height,
                      uint64_t width) {
    const uint64_t side = TRANSPOSED_TOGETHER;
#pragma omp parallel for collapse(3) if (count > WORTH_THREADS)
    for (uint64_t matrix = 0; matrix < count; matrix += height * width)
        for (uint64_t top = 0; top < height; top += side)
            for (uint64_t left = 0; left < width; left += side)
                for (uint64_t y = top; y < smaller(top + side, height); y++)
                    for (uint64_t x = left; x < smaller(left + side, width); x++)
                        move_pair(type, to, matrix + x * height + y, from, matrix + y * width + x);
}

static bool sort_strided_rows(const sorting *sort, const row_map *rows, uint64_t keys) {
    sorting packed = *sort;
    packed.sorted = sort->spare;
    packed.spare = sort->sorted;
    if (!pairs_allocate(&packed.input, keys, sort->type.key_bytes, sort->type.value_bytes))
        return false;
    transpose(sort->type, packed.input, sort->input, keys, rows->length, rows->stride);
    sort_rows(&packed, &(row_map){rows->count, rows->length, 1, NULL}, keys);
    transpose(sort->type, sort->sorted, packed.sorted, keys, rows->stride, rows->length);
    pairs_free(&packed.input);
    return true;
}

bool reference_sort(const sort_request *request, pairs sorted, pairs spare) {
    const dataset *data = request->data;
    sorting sort = {
        .type = {data->key, dataset_key_bytes(data), request->value_bytes,
                 request->order == SORTLAB_DESCENDING, request->ignored_bits, data},
        .makes_indices = is_index(request->value),
        .input = {data->keys, (void *)request->values},
        .sorted = sorted,
        .spare = spare,
    };
    row_map rows = rows_of(data);
    if (rows.stride > 1)
        return sort_strided_rows(&sort, &rows, data->stored);
    if (data->count < data->stored) {
        copy_bytes(sorted.keys, data->keys, data->stored * sort.type.key_bytes);
        copy_bytes(sorted.values, request->values, data->stored * sort.type.value_bytes);
    }
    sort_rows(&sort, &rows, data->stored);
    return true;
}

bool records_are_in_order(const dataset *data, const void *records, sortlab_order order) {
    const pair_type type = {SORTLAB_RECORD, data->record->bytes,
                            .descending = order == SORTLAB_DESCENDING, .data = data};
    const row_map rows = rows_of(data);
    for (uint64_t row = 0; row < rows.count; row++) {
        uint64_t here = row_start(&rows, row), first_tied = here;
        for (uint64_t left = row_length(&rows, row); left > 1; left--, here += rows.stride) {
            const uint64_t next = here + rows.stride;
            const bool rises = precedes(type, records, here, next);
            if (precedes(type, records, next, here) || precedes(type, records, here, here) ||
                (first_tied != here && (precedes(type, records, next, first_tied) ||
                                        rises != precedes(type, records, first_tied, next))))
                return false;
            first_tied = rises ? next : first_tied;
        }
    }
    return true;
}
