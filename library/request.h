/* A caller's shape: checking it, and reducing it to a problem. */
#ifndef SORTLAB_REQUEST_H
#define SORTLAB_REQUEST_H

#include "algorithms/problem.h"
#include "library/options.h"

/* No count or distance in bytes may reach this, so sums of a few can't overflow. */
#define SIZE_LIMIT (UINT64_C(1) << 60)

typedef enum array { KEYS_IN, KEYS_OUT, VALUES_IN, VALUES_OUT, ARRAY_COUNT } array;

/* A checked shape, with every stride spelt out. A dimension of extent 1 has packed strides. */
typedef struct layout {
    uint32_t dimensions, axis;
    uint64_t count;
    uint64_t extents[SORTLAB_MAX_RANK];
    int64_t strides[ARRAY_COUNT][SORTLAB_MAX_RANK];
    bool has_own_strides;  /* the caller gave some */
    uint32_t offset_bytes; /* 0 unless it has segments */
    uint64_t segments;
    bool is_counted; /* its one segment ends at a count on the device */
    uint64_t length; /* of a row, or the longest that a segment may be */
    uint64_t top;
} layout;

/* An output of the first k has fewer elements than the input. */
uint64_t extent_of_array(const layout *shape, array which, uint32_t dimension);
uint64_t count_of_array(const layout *shape, array which);

/* No array of the request's may have this many elements. */
uint64_t element_limit(const sortlab_options *options);

/* Gives the layout of a sort into separate outputs. */
sortlab_status read_shape(const sortlab_shape *given, const sortlab_options *options, layout *read,
                          sortlab_error *error);
/* Makes an output take the strides of its input. */
void sort_in_place(layout *shape, array input);
bool is_packed(const layout *shape, array which);
/* The same extents, with every array packed. */
layout packed_layout(const layout *shape);

problem sort_problem(const sortlab_options *options, const layout *shape);
/* The same sizes, with strides that no shortcut fits. */
problem irregular_problem(problem task);
problem merge_problem(const sortlab_options *options, uint64_t left_count, uint64_t right_count);

static inline bool is_empty(const problem *task) {
    return task->count == 0 || (task->kind == PROBLEM_SEGMENTS && task->segments == 0);
}

#endif
