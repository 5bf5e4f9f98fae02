/* Three kernels turn a ragged sort's offsets into a work list, with no help from the host: short
 * segments grouped by size class, and the tiles of the long ones. This is what they share. `extra`
 * is the offsets. If any of them is bad, the list stays empty. */
#pragma once

#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/shapes/long_rows.cl"
#include "algorithms/shapes/places.cl"

#define LONG_CLASS SIZE_CLASSES

typedef struct segment {
    ulong start, length;
    uint size_class;
    bool is_listed, is_bad;
} segment;

INLINE void read_segment(segment *found, arrays io, const binning_arguments *bins, ulong nth) {
    const ulong start = offset_at(io, &bins->offsets, min(nth, (ulong)bins->offsets.segments));
    const ulong end = offset_at(io, &bins->offsets, min(nth + 1, (ulong)bins->offsets.segments));
    found->start = start;
    found->length = end - start;
    found->size_class = 0;
    found->is_bad = (end < start) | (end > bins->offsets.keys) | (found->length > bins->longest);
    found->is_listed = !found->is_bad & (found->length > 0);
    UNROLL
    for (uint other = 0; other < SIZE_CLASSES; other++)
        found->size_class += bins->pitches[other] < (uint)min(found->length, 0xFFFFul);
}

INLINE uint tiles_of(const binning_arguments *bins, segment long_one) {
    const ulong tiles = (long_one.length - 1) / bins->keys_per_tile + 1;
    return bins->rounds_tiles_up ? 1u << ceil_log2(tiles) : (uint)tiles;
}

INLINE void clear_counts(LOCAL binning_memory *work) {
    FOR_EACH_SLOT (size_class, SIZE_CLASSES + 1)
        work->counts[size_class] = 0;
    sync_group();
}

/* A thread reads all its segments before it counts any, and so waits for memory once. */
INLINE void count_group(arrays io, const binning_arguments *bins, LOCAL binning_memory *work,
                        uint group, segment own[ITEMS]) {
    UNROLL_ON_GPU
    for (uint turn = 0; turn < ITEMS; turn++)
        read_segment(&own[turn], io, bins, (ulong)group * TILE + turn * THREADS + thread_index());
    clear_counts(work);
    UNROLL_ON_GPU
    for (uint turn = 0; turn < ITEMS; turn++) {
        if (own[turn].is_bad)
            add_global(&((GLOBAL segment_table *)io.work_list)->has_bad_offsets, 1u);
        else if (own[turn].size_class == LONG_CLASS)
            add_local(&work->counts[LONG_CLASS], tiles_of(bins, own[turn]));
        else if (own[turn].is_listed)
            add_local(&work->counts[own[turn].size_class], 1u);
    }
    sync_group();
}
