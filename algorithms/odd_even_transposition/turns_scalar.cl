/* Turns among the keys of a strip and between two strips, an item at a time. */
#pragma once

#include "algorithms/primitives/core/group.cl"
#include "algorithms/primitives/tile/tile.cl"

INLINE void transpose_strip(LOCAL item_buffer *items, uint strip) {
    item held[ITEMS];
    read_strip(items, strip, held);
    for (uint turn = 0; turn < ITEMS; turn += 2) {
        UNROLL
        for (uint i = 0; i + 1 < ITEMS; i += 2)
            order_pair(&held[i], &held[i + 1]);
        UNROLL
        for (uint i = 1; i + 1 < ITEMS; i += 2)
            order_pair(&held[i], &held[i + 1]);
    }
    write_strip(items, strip, held, false);
}

/* The lower half is merged from the front and the upper from the back. Neither can use up a strip
 * before it is done. */
INLINE void merge_split(LOCAL item_buffer *items, uint strip) {
    uint left = strip * ITEMS, right = left + ITEMS;
    uint left_back = right - 1, right_back = left_back + ITEMS;
    if (!before(item_at(items, right), item_at(items, left_back)))
        return;

    item lower[ITEMS], upper[ITEMS];
    UNROLL_ON_GPU
    for (uint i = 0; i < ITEMS; i++) {
        const item a = item_at(items, left), b = item_at(items, right);
        const bool takes_right = before(b, a);
        set_item(&lower[i], pick(takes_right, b, a));
        left += !takes_right;
        right += takes_right;

        const item y = item_at(items, left_back), z = item_at(items, right_back);
        const bool takes_left = before(z, y);
        set_item(&upper[i], pick(takes_left, y, z));
        left_back -= takes_left;
        right_back -= !takes_left;
    }
    write_strip(items, strip, lower, false);
    write_strip(items, strip + 1, upper, true);
}
