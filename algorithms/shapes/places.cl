/* Where a row or a segment lies in the caller's arrays. */
#pragma once

#include "algorithms/primitives/core/arrays.cl"
#include "algorithms/shapes/arguments.h"

INLINE long row_start(const batch *rows, const strides *array, ulong row) {
    long start = 0;
    UNROLL
    for (uint dimension = 0; dimension < BATCH_DIMENSIONS; dimension++) {
        if (row < rows->extents[dimension])
            return start + (long)row * array->across[dimension];
        start += (long)(row % rows->extents[dimension]) * array->across[dimension];
        row /= rows->extents[dimension];
    }
    return start;
}

/* `extra` is the offsets. */
INLINE ulong offset_at(arrays io, const offset_list *offsets, ulong nth) {
    const ulong at = offsets->is_count ? 0 : nth;
    const ulong stored = offsets->bytes == 4 ? ((GLOBAL const uint *)io.extra)[at]
                                             : ((GLOBAL const ulong *)io.extra)[at];
    return offsets->is_count ? nth * min(stored, offsets->keys) : stored;
}

/* The work list is the table that the check of the offsets left. */
INLINE bool has_bad_offsets(arrays io, const offset_list *offsets) {
    return offsets->segments && ((GLOBAL const segment_table *)io.work_list)->has_bad_offsets;
}
