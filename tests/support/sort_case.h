/* A sort or merge of seeded data, checked against the reference. Every byte that it should not
 * write is checked too: inputs, gaps between elements, and margins round each buffer. */
#ifndef SORTLAB_TESTS_SORT_CASE_H
#define SORTLAB_TESTS_SORT_CASE_H

#include "tests/support/records.h"
#include "tests/support/reference.h"

typedef struct sort_case {
    sortlab_options options;
    sortlab_shape shape;
    const uint64_t *offsets;             /* shape.segments + 1 of them, or a count */
    bool separate_keys, separate_values; /* outputs of their own, as the first k always have */
    bool on_host;                        /* through sortlab_sort_host */
    bool refused_offsets;                /* they are bad, so nothing may be written */
    key_pattern pattern;
    /* If not 0, a flat array's keys are put in order and cut into spans of so many. All but the
     * first of each then drift, as far as the spans on either side. */
    uint64_t drift;
    uint64_t seed;
    sortlab_plan *plan; /* to run, in place of a new one */
} sort_case;

/* Options with their size set, and shapes with theirs. */
sortlab_options options_for(const char *algorithm, sortlab_key key, sortlab_value value);
sortlab_shape flat_shape(uint64_t count);
sortlab_shape rows_shape(uint64_t rows, uint64_t length);
sortlab_shape segments_shape(uint64_t count, uint64_t segments, uint64_t offset_bytes);

/* Each prints what went wrong to standard error, and gives false. */
bool run_case(sortlab_context *context, const sort_case *given);
/* Of the case it uses the options, pattern, seed and plan. */
bool run_merge_case(sortlab_context *context, const sort_case *given, uint64_t left_count,
                    uint64_t right_count);

/* These draw the order, placement, shape and data from `seed`, for about `max_count` keys at most.
 * The first has any rank, axis and strides. A `top` in the options is the most that is drawn. */
bool run_random_view(sortlab_context *context, sortlab_options options, uint64_t max_count,
                     uint64_t seed);
bool run_random_segments(sortlab_context *context, sortlab_options options, uint64_t max_count,
                         uint64_t seed);
bool run_random_merge(sortlab_context *context, sortlab_options options, uint64_t max_count,
                      uint64_t seed);

#endif
