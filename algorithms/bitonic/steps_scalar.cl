/* The steps of the bitonic network, ITEM_BITS of them at a time in each strip's registers. */
#pragma once

#include "algorithms/bitonic/slot_range.cl"
#include "algorithms/primitives/core/group.cl"
#include "algorithms/primitives/tile/window.cl"

INLINE void step_held(item held[ITEMS], const uint bit, const uint partner_mask) {
    UNROLL
    for (uint i = 0; i < ITEMS; i++)
        if ((i & 1 << bit) == 0)
            order_pair(&held[i], &held[i ^ partner_mask]);
}

/* The steps on those of the bits [end_bit, top_bit) that lie in one window. */
INLINE void steps_in_window(LOCAL item_buffer *items, uint low_bit, uint top_bit, uint end_bit,
                            bool mirrors) {
    FOR_EACH_STRIP (strip) {
        const uint lower = window_start(strip, low_bit);
        const uint upper = mirrors ? lower ^ ((1u << low_bit) - 1) : lower;
        item held[ITEMS];
        read_window(items, lower, upper, low_bit, held);
        if (mirrors)
            step_held(held, ITEM_BITS - 1, ITEMS - 1);
        UNROLL
        for (int bit = ITEM_BITS - 1; bit >= 0; bit--)
            if (low_bit + bit + mirrors < top_bit && low_bit + bit >= end_bit)
                step_held(held, bit, 1 << bit);
        write_window(items, lower, upper, low_bit, held);
    }
}

INLINE void run_steps(LOCAL item_buffer *items, slot_range slots, uint ceiling, uint top_bit,
                      uint end_bit, bool opens) {
    UNROLL_ON_GPU
    for (uint window = 0; window * ITEM_BITS < TILE_BITS; window++) {
        if (window * ITEM_BITS >= ceiling)
            break;
        const uint high_bit = ceiling - window * ITEM_BITS;
        const uint low_bit = high_bit - min(high_bit, (uint)ITEM_BITS);
        sync_strips(1u << (window ? high_bit : low_bit));
        if (low_bit < top_bit && high_bit > end_bit)
            steps_in_window(items, low_bit, min(top_bit, high_bit), end_bit, opens && window == 0);
    }
}
