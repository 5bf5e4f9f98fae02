/* Cases whose shapes are drawn from a seed. */
#include "tests/support/sort_case.h"

#include <stdlib.h>

static sort_case start_case(uint64_t *random, sortlab_options options, uint64_t seed) {
    sort_case drawn = {.options = options, .seed = seed};
    drawn.options.order = random_below(random, 2) ? SORTLAB_DESCENDING : SORTLAB_ASCENDING;
    drawn.separate_keys = random_below(random, 2);
    drawn.separate_values = random_below(random, 2);
    drawn.on_host = random_below(random, 4) == 0;
    drawn.pattern = (key_pattern)random_below(random, KEY_PATTERN_COUNT);
    return drawn;
}

/* From 1 to `limit`, with small numbers as likely as large ones. */
static uint64_t random_size(uint64_t *random, uint64_t limit) {
    uint64_t bits = 0;
    while (limit >> bits)
        bits++;
    return 1 + random_below(random, limit >> random_below(random, bits));
}

/* A view such as slicing, reversing, transposing and, for an input, broadcasting would give. */
static const int64_t *random_strides(uint64_t *random, const sortlab_shape *shape, bool read_only,
                                     int64_t strides[SORTLAB_MAX_RANK]) {
    if (random_below(random, 4) == 0)
        return NULL;
    uint32_t order[SORTLAB_MAX_RANK] = {0};
    for (uint32_t d = 0; d < shape->rank; d++) {
        uint64_t other = random_below(random, d + 1);
        order[d] = order[other];
        order[other] = d;
    }
    int64_t span = 1;
    for (uint32_t i = 0; i < shape->rank; i++) {
        uint32_t d = order[i];
        int64_t stride = span + (random_below(random, 3) ? 0 : (int64_t)random_below(random, 3));
        span = stride * (int64_t)shape->extents[d];
        strides[d] = random_below(random, 4) ? stride : -stride;
        if (read_only && random_below(random, 12) == 0)
            strides[d] = 0;
    }
    return strides;
}

bool run_random_view(sortlab_context *context, sortlab_options options, uint64_t max_count,
                     uint64_t seed) {
    uint64_t random = seed;
    sort_case drawn = start_case(&random, options, seed);
    sortlab_shape *shape = &drawn.shape;
    *shape = flat_shape(0);
    shape->rank = (uint32_t)random_size(&random, SORTLAB_MAX_RANK);
    shape->axis = (uint32_t)random_below(&random, shape->rank);
    for (uint32_t i = 0; i < shape->rank; i++) {
        uint64_t extent = random_size(&random, max_count);
        shape->extents[(shape->axis + i) % shape->rank] = extent;
        max_count /= extent;
    }
    sortlab_shape output = *shape;
    if (options.top) {
        const uint64_t length = shape->extents[shape->axis];
        drawn.options.top = random_size(&random, options.top < length ? options.top : length);
        output.extents[shape->axis] = drawn.options.top;
    }
    int64_t strides[4][SORTLAB_MAX_RANK];
    shape->key_strides = random_strides(&random, shape, drawn.separate_keys, strides[0]);
    shape->key_out_strides = random_strides(&random, &output, false, strides[1]);
    shape->value_strides = random_strides(&random, shape, drawn.separate_values, strides[2]);
    shape->value_out_strides = random_strides(&random, &output, false, strides[3]);
    if (options.value == SORTLAB_VALUE_INDEX || options.value == SORTLAB_VALUE_INDEX64)
        shape->value_strides = NULL;
    return run_case(context, &drawn);
}

bool run_random_segments(sortlab_context *context, sortlab_options options, uint64_t max_count,
                         uint64_t seed) {
    uint64_t random = seed;
    sort_case drawn = start_case(&random, options, seed);
    uint64_t segments = random_size(&random, max_count / 4);
    uint64_t usual = max_count / 2 / segments;
    uint64_t *offsets = zeroed(segments + 1, sizeof *offsets);
    uint64_t longest = 0;
    offsets[0] = random_below(&random, 2) * random_below(&random, 50);
    for (uint64_t i = 0; i < segments; i++) {
        bool is_huge = random_below(&random, segments) < 2;
        uint64_t length = random_size(&random, is_huge ? max_count / 2 : usual) - 1;
        offsets[i + 1] = offsets[i] + length;
        longest = length > longest ? length : longest;
    }
    uint64_t count = offsets[segments] + random_below(&random, 2) * random_below(&random, 50);
    drawn.shape = segments_shape(count, segments, random_below(&random, 2) ? 4 : 8);
    drawn.shape.longest_segment = random_below(&random, 2) * longest;
    drawn.offsets = offsets;
    drawn.options.top = options.top ? random_size(&random, options.top) : 0;
    bool passed = run_case(context, &drawn);
    free(offsets);
    return passed;
}

bool run_random_merge(sortlab_context *context, sortlab_options options, uint64_t max_count,
                      uint64_t seed) {
    uint64_t random = seed;
    sort_case drawn = start_case(&random, options, seed);
    uint64_t left_count = random_size(&random, max_count / 2) - 1;
    return run_merge_case(context, &drawn, left_count, random_size(&random, max_count / 2) - 1);
}
