/* A GPU's first try at a bucket. Counting on its next bits leaves every item within a few slots of
 * its place, and two passes of a strip's network end the job, unless the items crowd into few
 * bins. */
#pragma once

#include "algorithms/primitives/core/scan.cl"
#include "algorithms/primitives/tile/register_networks.cl"
#include "algorithms/primitives/tile/strip_sort.cl"
#include "algorithms/radix/memory.h"

#define BIN_BITS (STRIP_BITS + 3 - (STRIPS < 1 << STRIP_BITS))
#define OVERLAP_BITS (ITEM_BITS - 1 - (ITEMS < 1 << ITEM_BITS))
#define OVERLAP (1 << OVERLAP_BITS) /* the most that is a power of two and half a strip or less */
/* Without tags a crowded bin may be one key many times over, and so in order. It is worth a try
 * unless the threads would queue for that bin. */
#define HOPELESS_BIN (TAGS == TAGS_NONE ? TILE / 4 : 2 * ITEMS)

INLINE LOCAL uint *bin_at(LOCAL local_sort_memory *work, uint bin) {
    return &work->bins[bin + bin / 32];
}

INLINE LOCAL uint *bin_of(LOCAL local_sort_memory *work, item x, uint shift) {
    return bin_at(work, (uint)(sort_key_in(x) >> shift) & ((1 << BIN_BITS) - 1));
}

INLINE void start_bins(LOCAL local_sort_memory *work, uint strip) {
    LOCAL uint *own = bin_at(work, strip * BINS_PER_STRIP);
    uint total = 0, fullest = 0;
    sync_group();
    UNROLL
    for (int i = 0; i < BINS_PER_STRIP; i++) {
        total += own[i];
        fullest = max(fullest, own[i]);
    }
    if (fullest > HOPELESS_BIN)
        raise_local(&work->is_unsorted, 1u);
    work->totals[strip] = total;
    sum_blocks(work->totals, work->block_sums, STRIPS);
    uint slot = sum_before(work->totals, work->block_sums, STRIPS, strip);
    UNROLL
    for (int i = 0; i < BINS_PER_STRIP; i++) {
        const uint count = own[i];
        own[i] = slot;
        slot += count;
    }
    sync_group();
}

/* Says whether it was worth doing. Padding stays where it is, after the last item. */
INLINE bool spread_by_count(LOCAL local_sort_memory *work, uint strip, uint count, uint shift) {
    const int own_items = (int)count - (int)(strip * ITEMS);
    item held[ITEMS];
    if (own_items > 0) {
        read_strip(work->tile.buffers, strip, held);
        UNROLL
        for (int i = 0; i < ITEMS; i++)
            if (i < own_items)
                add_local(bin_of(work, held[i], shift), 1u);
    }
    start_bins(work, strip);
    const bool is_hopeless = work->is_unsorted;
    if (own_items > 0 && !is_hopeless) {
        UNROLL
        for (int i = 0; i < ITEMS; i++)
            if (i < own_items)
                put_item(work->tile.buffers, add_local(bin_of(work, held[i], shift), 1u), held[i]);
    }
    sync_group();
    return !is_hopeless;
}

/* Merges the end of the strip before with the start of this one. */
INLINE void merge_overlap(LOCAL item_buffer *items, uint strip) {
    const int first = strip * ITEMS - OVERLAP;
    item held[ITEMS];
    UNROLL
    for (int i = 0; i < ITEMS; i++)
        set_item(&held[i], item_at(items, first + i % (2 * OVERLAP)));
    odd_even_merge_held(held, OVERLAP_BITS + 1, 0);
    UNROLL
    for (int i = 0; i < 2 * OVERLAP; i++)
        put_item(items, first + i, held[i]);
}

INLINE bool falls_at(LOCAL const item_buffer *items, int slot) {
    return before(item_at(items, slot), item_at(items, slot - 1));
}

INLINE void clear_bins(LOCAL local_sort_memory *work) {
    FOR_EACH_SLOT (word, sizeof work->bins / 4)
        work->bins[word] = 0;
    if (thread_index() == 0)
        work->is_unsorted = false;
    sync_group();
}

/* Says whether the tile is now sorted. The bins must be clear. */
INLINE bool sort_by_count(LOCAL local_sort_memory *work, uint count, uint unequal_bits) {
    LOCAL item_buffer *items = work->tile.buffers;
    const uint strip = fresh_thread_index();
    const uint shift = unequal_bits - min(unequal_bits, (uint)BIN_BITS);
    const bool has_work = spread_by_count(work, strip, count, shift) && strip * ITEMS < count;
    if (has_work)
        sort_strip(items, strip, ITEMS, false);
    sync_group();
    if (has_work && strip > 0)
        merge_overlap(items, strip);
    sync_group();
    if (has_work && (falls_at(items, strip * ITEMS + OVERLAP) ||
                     falls_at(items, (strip + 1) * ITEMS - OVERLAP)))
        raise_local(&work->is_unsorted, 1u);
    sync_group();
    return !work->is_unsorted;
}
