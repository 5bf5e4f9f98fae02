/* The steps of the odd-even merge network, an item at a time. */
#pragma once

#include "algorithms/odd_even_merge/comparator.cl"
#include "algorithms/primitives/tile/register_networks.cl"
#include "algorithms/primitives/tile/window.cl"

INLINE void later_step(LOCAL item_buffer *items, uint used, uint bit, uint block, uint phase) {
    const uint distance = 1u << bit;
    sync_group();
    UNROLL_ON_GPU
    for (uint turn = 0; turn < TILE / 2 / THREADS; turn++) {
        const uint nth = thread_index() + turn * THREADS;
        compare_with_stretch_before(items, nth + (nth & -distance), distance, block, phase);
    }
}

INLINE void open_level(LOCAL item_buffer *items, uint used, uint level, uint end_bit) {
    const uint low_bit = level - ITEM_BITS;
    sync_group();
    FOR_EACH_STRIP (strip) {
        const uint start = window_start(strip, low_bit);
        item held[ITEMS];
        read_window(items, start, start, low_bit, held);
        odd_even_merge_held(held, ITEM_BITS, end_bit - min(end_bit, low_bit));
        write_window(items, start, start, low_bit, held);
    }
    for (uint bit = low_bit; bit > end_bit; bit--)
        later_step(items, used, bit - 1, 1u << level, 0);
}
