#include "datasets/building.h"
#include "datasets/random.h"
#include "support/failure.h"
#include "support/hash.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define SEGMENT_SIGMA 1.2

void text_append(char *text, size_t capacity, const char *format, ...) {
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + used, capacity - used, format, arguments);
    va_end(arguments);
}

sortlab_status key_parse(const char *text, sortlab_key *key, sortlab_error *error) {
    char valid[128] = "";
    for (sortlab_key each = SORTLAB_U8; sortlab_key_name(each); each++) {
        if (strcmp(text, sortlab_key_name(each)) == 0) {
            *key = each;
            return SORTLAB_OK;
        }
        text_append(valid, sizeof valid, " %s", sortlab_key_name(each));
    }
    return fail_with(error, SORTLAB_INVALID, "unknown key type '%s'; the valid ones are:%s", text,
                     valid);
}

void dataset_free(dataset *data) {
    free(data->keys);
    free(data->table);
    free(data->offsets);
    *data = (dataset){0};
}

sortlab_shape dataset_shape(const dataset *data) {
    sortlab_shape shape = {.size = sizeof shape, .rank = data->rank, .axis = data->axis};
    memcpy(shape.extents, data->extents, sizeof shape.extents);
    if (data->offsets) {
        shape.offset_bytes = sizeof *data->offsets;
        shape.segments = data->segments;
        shape.longest_segment = data->longest_segment;
    }
    return shape;
}

sortlab_status dataset_allocate(dataset *data, sortlab_key key, uint64_t count,
                                sortlab_error *error) {
    data->key = key;
    size_t bytes = dataset_key_bytes(data);
    if (bytes == 0)
        return fail_with(error, SORTLAB_INVALID, "unknown key type %d", (int)key);
    data->keys = count < PTRDIFF_MAX / bytes ? malloc(count ? count * bytes : 1) : NULL;
    if (!data->keys)
        return fail_with(error, SORTLAB_OUT_OF_MEMORY,
                         "the host has no memory for %" PRIu64 " %s keys (%.1f GiB)", count,
                         dataset_key_name(data), (double)count * (double)bytes * 0x1p-30);
    dataset_flatten(data, count);
    return SORTLAB_OK;
}

void dataset_flatten(dataset *data, uint64_t count) {
    free(data->offsets);
    data->offsets = NULL;
    data->segments = 0;
    memset(data->extents, 0, sizeof data->extents);
    data->rank = 1;
    data->axis = 0;
    data->stored = data->extents[0] = count;
}

/* ---- Layouts ---- */

/* Draws the lengths of the segments from `first` to `end`, both multiples of RANDOM_CHUNK. */
static void draw_lengths(uint64_t *lengths, uint64_t first, uint64_t end, uint64_t mean,
                         uint64_t seed) {
#pragma omp parallel for schedule(static) if (end - first > WORTH_THREADS)
    for (uint64_t start = first; start < end; start += RANDOM_CHUNK) {
        random_stream random = random_open(seed, RANDOM_LENGTHS, start / RANDOM_CHUNK);
        for (uint64_t i = start; i < start + RANDOM_CHUNK; i++) {
            double length = (double)mean * random_lognormal(&random, SEGMENT_SIGMA) + 0.5;
            lengths[i] = length < 0x1p63 ? (uint64_t)length : UINT64_MAX;
        }
    }
}

static sortlab_status cut_into_segments(dataset *data, uint64_t mean, uint64_t seed,
                                        sortlab_error *error) {
    uint64_t left = data->stored;
    do {
        uint64_t end = data->segments + (left / mean / RANDOM_CHUNK + 1) * RANDOM_CHUNK;
        uint64_t *offsets = realloc(data->offsets, (end + 1) * sizeof *offsets);
        if (!offsets)
            return fail_with(error, SORTLAB_OUT_OF_MEMORY,
                             "the host has no memory for %" PRIu64 " segments", end);
        data->offsets = offsets;
        offsets[0] = 0;
        draw_lengths(offsets + 1, data->segments, end, mean, seed);
        while (left > 0 && data->segments < end) {
            uint64_t *next = &offsets[++data->segments];
            left -= *next < left ? *next : left;
            *next = data->stored - left;
        }
    } while (left > 0);
    return SORTLAB_OK;
}

sortlab_status dataset_cut(dataset *data, layout cut, uint64_t seed, sortlab_error *error) {
    dataset_flatten(data, layout_count(cut, data->stored));
    data->layout = cut;
    if (cut.kind == LAYOUT_SEGMENTS)
        return cut_into_segments(data, cut.length, seed, error);
    if (cut.kind != LAYOUT_FLAT) {
        data->rank = 2;
        data->axis = cut.kind == LAYOUT_ROWS ? 1 : 0;
        data->extents[data->axis] = cut.length;
        data->extents[1 - data->axis] = data->stored / cut.length;
    }
    return SORTLAB_OK;
}

static layout nearest_layout(const dataset *data) {
    if (data->offsets) {
        uint64_t mean = data->segments ? (data->count + data->segments / 2) / data->segments : 0;
        return (layout){LAYOUT_SEGMENTS, mean ? mean : 1};
    }
    if (data->rank == 1 || data->stored == 0)
        return (layout){LAYOUT_FLAT, 0};
    return (layout){data->axis == data->rank - 1 ? LAYOUT_ROWS : LAYOUT_COLUMNS,
                    data->extents[data->axis]};
}

/* ---- The hash, which stored results are matched by, so it never changes ---- */

/* SplitMix64's step and finaliser. */
static uint64_t scramble(uint64_t word, uint64_t position) {
    word += (position + 1) * UINT64_C(0x9e3779b97f4a7c15);
    word = (word ^ word >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    word = (word ^ word >> 27) * UINT64_C(0x94d049bb133111eb);
    return word ^ word >> 31;
}

/* A sum, so that threads may share it out in any way. */
static uint64_t scrambled_sum(const void *memory, uint64_t bytes) {
    const char *start = memory;
    uint64_t words = bytes / 8, tail = 0;
    memcpy(&tail, start + 8 * words, bytes % 8);
    uint64_t sum = scramble(tail, words);
#pragma omp parallel for schedule(static) reduction(+ : sum) if (words > WORTH_THREADS)
    for (uint64_t i = 0; i < words; i++) {
        uint64_t word;
        memcpy(&word, start + 8 * i, sizeof word);
        sum += scramble(word, i);
    }
    return sum;
}

static uint64_t hash_dataset(const dataset *data) {
    uint64_t parts[] = {
        data->key,
        data->axis,
        scrambled_sum(data->extents, data->rank * sizeof *data->extents),
        scrambled_sum(data->keys, data->stored * dataset_key_bytes(data)),
        data->offsets ? scrambled_sum(data->offsets, (data->segments + 1) * sizeof *data->offsets)
                      : 0,
    };
    if (data->record)
        parts[0] += hash_text(data->record->path ? data->record->source : data->record->name);
    if (data->table)
        parts[0] += scrambled_sum(data->table, data->stored * sizeof *data->table);
    return scrambled_sum(parts, sizeof parts);
}

void dataset_seal(dataset *data) {
    const uint64_t *offsets = data->offsets;
    uint64_t longest = 0;
    for (uint64_t i = 0; offsets && i < data->segments; i++)
        if (offsets[i + 1] - offsets[i] > longest)
            longest = offsets[i + 1] - offsets[i];
    data->longest_segment = longest;
    data->count = offsets ? offsets[data->segments] - offsets[0] : data->stored;
    if (data->layout.kind == LAYOUT_FLAT)
        data->layout = nearest_layout(data);
    data->hash = hash_dataset(data);
}

dataset shape_of_first_k(const dataset *data, uint64_t k) {
    dataset shape = {.key = data->key,
                     .record = data->record,
                     .table = data->table,
                     .stored = 1,
                     .rank = data->rank,
                     .axis = data->axis};
    memcpy(shape.extents, data->extents, sizeof shape.extents);
    if (data->offsets) {
        shape.rank = 2;
        shape.axis = 1;
        shape.extents[0] = data->segments;
    }
    shape.extents[shape.axis] = k;
    for (uint32_t d = 0; d < shape.rank; d++)
        if (__builtin_mul_overflow(shape.stored, shape.extents[d], &shape.stored))
            shape.stored = UINT64_MAX;
    shape.count = shape.stored;
    return shape;
}
