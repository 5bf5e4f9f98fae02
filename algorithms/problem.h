/* A request after the library has checked it and reduced its shape. */
#ifndef SORTLAB_PROBLEM_H
#define SORTLAB_PROBLEM_H

#include <sortlab/sortlab.h>
#include <stdbool.h>

/* The caller's buffers. A sort in place has the same memory behind an input and its output. */
typedef enum role {
    ROLE_NONE,
    ROLE_KEYS_IN,
    ROLE_KEYS_OUT,
    ROLE_VALUES_IN,
    ROLE_VALUES_OUT,
    ROLE_RIGHT_KEYS, /* a merge's left input is KEYS_IN and VALUES_IN */
    ROLE_RIGHT_VALUES,
    ROLE_OFFSETS, /* or a count */
    ROLE_SCRATCH, /* must start on a multiple of 16 bytes */
    ROLE_DATA,
    ROLE_COLUMNS, /* one for each field */
    ROLE_RIGHT_COLUMNS = ROLE_COLUMNS + SORTLAB_MAX_FIELDS,
    ROLE_COUNT = ROLE_RIGHT_COLUMNS + SORTLAB_MAX_FIELDS
} role;

typedef enum problem_kind { PROBLEM_ROWS, PROBLEM_SEGMENTS, PROBLEM_MERGE } problem_kind;

/* Where the rows of one buffer lie, in elements from its element [0, ..., 0]. */
typedef struct row_strides {
    int64_t along;                        /* from one key of a row to the next */
    int64_t across[SORTLAB_MAX_RANK - 1]; /* for each of the problem's batch_extents */
} row_strides;

typedef struct problem {
    problem_kind kind;
    sortlab_key key;
    sortlab_value value;
    bool descending, stable;
    uint32_t begin_bit, end_bit; /* both 0 unless they leave out some of a key */

    uint64_t top; /* 0 to keep whole rows */

    /* Records and wide values. The plan owns the fields, and its context the text. */
    uint32_t record_bytes, value_bytes;
    const char *less;
    const sortlab_field *fields;
    uint32_t field_count;
    uint32_t position_bytes;           /* not 0 if a key is the position of its record */
    bool has_keys_out, has_values_out; /* known to be apart from the inputs */

    uint64_t count;  /* keys in all */
    uint64_t length; /* of a row; the longest that a segment may be; a merge's count */

    /* Rows. The batch is the other dimensions, outermost first, less those of extent 1, with
     * neighbours joined where every buffer allows it. Buffers not in use copy keys_out's. */
    uint64_t rows;
    uint32_t batch_dimensions;
    uint64_t batch_extents[SORTLAB_MAX_RANK - 1];
    row_strides keys_in, keys_out, values_in, values_out;

    /* Segments: fewer than 2^32 of them. The outputs of their first k have `across[0]`. */
    uint64_t segments;
    uint32_t offset_bytes;
    bool is_counted; /* one segment from 0, whose end is all that the offsets hold */

    /* Merges. */
    uint64_t left_count;
} problem;

static inline bool makes_indices(sortlab_value value) {
    return value == SORTLAB_VALUE_INDEX || value == SORTLAB_VALUE_INDEX64;
}

static inline uint32_t key_bytes_of(const problem *task) {
    return task->position_bytes          ? task->position_bytes
           : task->key == SORTLAB_RECORD ? task->record_bytes
                                         : (uint32_t)sortlab_key_bytes(task->key);
}

/* The bits that order a key. */
static inline uint32_t key_bits_of(const problem *task) {
    return task->end_bit ? task->end_bit - task->begin_bit : 8 * key_bytes_of(task);
}

static inline uint32_t value_bytes_of(const problem *task) {
    return task->value == SORTLAB_VALUE_BYTES ? task->value_bytes
                                              : (uint32_t)sortlab_value_bytes(task->value);
}

static inline uint64_t rows_or_segments(const problem *task) {
    return task->kind == PROBLEM_SEGMENTS ? task->segments : task->rows;
}

static inline uint64_t mean_segment(const problem *task) {
    return task->count / (task->segments + 1);
}

#endif
