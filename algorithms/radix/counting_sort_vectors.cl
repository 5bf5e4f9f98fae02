/* A CPU sorts a bucket by counting on its next bits. That leaves every key in a bin of a few, and
 * merging neighbouring vectors mends those. */
#pragma once

#include "algorithms/primitives/core/group.cl"
#include "algorithms/primitives/tile/vectors.cl"

#define MOST_BIN_BITS (TILE_BITS > 1 ? TILE_BITS - 1 : 1)

/* Merges strips in pairs from `first` on, two pairs side by side. */
INLINE void merge_neighbours(LOCAL item_buffer *items, uint first, uint strips,
                             const bool sorts_each) {
    for (uint strip = first; strip + 1 < strips; strip += 4) {
        const uint other = strip + 3 < strips ? strip + 2 : strip;
        vector held[4];
        UNROLL
        for (uint i = 0; i < 4; i++) {
            held[i] = vector_at(items, (i < 2 ? strip : other) + i % 2);
            held[i] = sorts_each ? sorted_vector(held[i], ITEMS) : held[i];
            held[i] = i % 2 ? reversed(held[i]) : held[i];
        }
        merge_side_by_side(&held[0], &held[1], &held[2], &held[3]);
        UNROLL
        for (uint i = 0; i < 4; i++)
            store_vector(items, (i < 2 ? strip : other) + i % 2, held[i]);
    }
}

/* Sorts the first buffer into the second, unless a bin is too full. With a bin for every value of
 * the unequal bits there is nothing to mend, since the counting is stable. */
INLINE bool sort_by_count(LOCAL item_buffer *buffers, uint count, uint unequal_bits) {
    const uint count_bits = max(ceil_log2(count), 3u);
    const uint bits = unequal_bits <= min(count_bits, (uint)MOST_BIN_BITS)
                          ? unequal_bits
                          : min(count_bits - 2, (uint)MOST_BIN_BITS);
    const uint shift = unequal_bits - bits, bins = 1u << bits;
    ushort bin_of[TILE], cursors[1 << MOST_BIN_BITS];
    for (size_t bin = 0; bin < bins; bin++)
        cursors[bin] = 0;
    for (size_t slot = 0; slot < count; slot++)
        bin_of[slot] = (uint)(sort_key_in(item_at(buffers, slot)) >> shift) & (bins - 1);
    UNROLL_EIGHT
    for (size_t slot = 0; slot < count; slot++)
        cursors[bin_of[slot]]++;

    ushort fullest = 0;
    for (size_t bin = 0; bin < bins; bin++)
        fullest = cursors[bin] > fullest ? cursors[bin] : fullest;
    if (shift > 0 && fullest > ITEMS)
        return false;
    uint start = 0;
    UNROLL_EIGHT
    for (size_t bin = 0; bin < bins; bin++) {
        const uint size = cursors[bin];
        cursors[bin] = start;
        start += size;
    }

    UNROLL_EIGHT
    for (size_t slot = 0; slot < count; slot++)
        put_item(buffers + 1, cursors[bin_of[slot]]++, item_at(buffers, slot));
    const uint strips = 2 * ceil_div(count, 2 * ITEMS);
    for (uint slot = count; slot < strips * ITEMS; slot++)
        put_item(buffers + 1, slot, item_at(buffers, slot));
    /* No bin is longer than a strip, so each lies within an even or an odd pair of them. */
    if (shift > 0) {
        merge_neighbours(buffers + 1, 0, strips, true);
        merge_neighbours(buffers + 1, 1, strips, false);
    }
    return true;
}
