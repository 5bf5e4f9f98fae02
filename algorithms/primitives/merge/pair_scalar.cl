/* Merges a pair of runs an item at a time, for items that make no vector. */
#pragma once

#include "algorithms/primitives/merge/run_pair.cl"

/* Each step waits for the one before, so the largest items are merged from the pair's middle
 * meanwhile, for as long as neither run can end. */
INLINE void merge_pair(LOCAL const item_buffer *items, LOCAL item_buffer *merged, run_pair pair) {
    const uint first = pair.first * ITEMS, middle = pair.middle * ITEMS, end = pair.end * ITEMS;
    const uint from_middle = min(middle - first, end - middle);
    const int step = pair.backwards ? -1 : 1;
    uint left = first, right = end - 1, left_back = middle - 1, right_back = middle;
    uint lowest = pair.backwards ? right : left, highest = pair.backwards ? left : right;
    for (uint turn = 0; turn < end - first - from_middle; turn++, lowest += step) {
        const bool takes_right = before(item_at(items, right), item_at(items, left));
        put_item(merged, lowest, item_at(items, takes_right ? right : left));
        left += !takes_right;
        right -= takes_right;
        if (turn >= from_middle)
            continue;
        const bool takes_left = before(item_at(items, right_back), item_at(items, left_back));
        put_item(merged, highest, item_at(items, takes_left ? left_back : right_back));
        left_back -= takes_left;
        right_back += !takes_left;
        highest -= step;
    }
}
