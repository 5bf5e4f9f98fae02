/* Radix selection among the items of a tile. An item's digits are those of its sort key and then
 * those of its tag. */
#pragma once

#include "algorithms/primitives/core/scan.cl"
#include "algorithms/primitives/tile/tile.cl"
#include "algorithms/radix/memory.h"

#define ITEM_DIGITS (KEY_BYTES + TAG_BYTES)

/* Digit 0 is the lowest. */
INLINE uint digit_in(item x, uint nth) {
    return (nth < TAG_BYTES ? (uint)(tag_in(x) >> nth * DIGIT_BITS)
                            : (uint)(sort_key_in(x) >> (nth - TAG_BYTES) * DIGIT_BITS)) %
           DIGITS;
}

INLINE item with_digit_flipped(item x, uint nth, uint flips) {
    return nth < TAG_BYTES
               ? item_of(sort_key_in(x), tag_in(x) ^ (tag_bits)flips << nth * DIGIT_BITS)
               : item_of(sort_key_in(x) ^ (key_bits)flips << (nth - TAG_BYTES) * DIGIT_BITS,
                         tag_in(x));
}

/* Takes from `wanted` the numbers that are too small to reach it, and returns how many those are.
 */
INLINE uint skip_short_of(LOCAL const uint *numbers, uint *wanted) {
    uint skipped = 0, sum = 0, passed = 0;
    UNROLL
    for (uint i = 0; i < SCAN_BLOCK - 1; i++) {
        sum += numbers[i];
        skipped += sum < *wanted;
        passed = sum < *wanted ? sum : passed;
    }
    *wanted -= passed;
    return skipped;
}

/* An item that only the `wanted` lowest of `count` do not come after. The whole group calls this,
 * and it begins and ends with a barrier. */
INLINE item select_bound(LOCAL select_memory *work, uint count, uint wanted) {
    item low = item_of(0, 0), high = item_of((key_bits) ~(key_bits)0, PADDING_TAG);
    uint surplus = count - wanted;
    sync_group();
    for (uint nth = ITEM_DIGITS - 1; surplus > 0; nth--) {
        FOR_EACH_SLOT (digit, DIGITS)
            work->counts[digit] = 0;
        sync_group();
        FOR_EACH_SLOT (slot, count) {
            const item x = item_at(work->tile.buffers, slot);
            if (!before(x, low) && !before(high, x))
                count_local(&work->counts[digit_in(x, nth)], 1);
        }
        sum_blocks(work->counts, work->block_sums, DIGITS);

        uint digit = skip_short_of(work->block_sums, &wanted) * SCAN_BLOCK;
        digit += skip_short_of(work->counts + digit, &wanted);
        surplus = work->counts[digit] - wanted;
        set_item(&low, with_digit_flipped(low, nth, digit));
        set_item(&high, with_digit_flipped(high, nth, digit ^ (DIGITS - 1)));
        sync_group();
    }
    return high;
}

/* Moves the items up to `bound` to the head of the tile. */
INLINE void keep_up_to(LOCAL select_memory *work, uint count, item bound) {
    if (thread_index() == 0)
        work->filled = 0;
    for (uint first = 0; first < count; first += THREADS) {
        const uint slot = first + thread_index();
        const item x = item_at(work->tile.buffers, min(slot, count - 1));
        sync_group();
        if (slot < count && !before(bound, x))
            put_item(work->tile.buffers, count_local(&work->filled, 1), x);
    }
    sync_group();
}
