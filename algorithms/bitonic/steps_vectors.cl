/* The steps of the bitonic network on a CPU's vectors, several at a time in its registers. */
#pragma once

#include "algorithms/bitonic/slot_range.cl"
#include "algorithms/primitives/core/group.cl"
#include "algorithms/primitives/tile/vectors.cl"

/* A window is as many vectors as the registers hold. */
#ifdef __AVX512F__
#define MOST_WINDOW_BITS (ITEM_IS_WORD ? 3 : 2)
#else
#define MOST_WINDOW_BITS 2
#endif
#define WINDOW_BITS (STRIP_BITS < MOST_WINDOW_BITS ? STRIP_BITS : MOST_WINDOW_BITS)
#define WINDOW (1 << WINDOW_BITS)

INLINE void step_across_vectors(vector held[WINDOW], const uint distance, const bool mirrors) {
    UNROLL
    for (uint nth = 0; nth < WINDOW / 2; nth++) {
        const uint lower = nth + (nth & -distance);
        const uint upper = lower ^ (mirrors ? 2 * distance - 1 : distance);
        vector high = mirrors ? reversed(held[upper]) : held[upper];
        order_vectors(&held[lower], &high);
        held[upper] = mirrors ? reversed(high) : high;
    }
}

/* The pairs of vectors take turns, so that none waits for its own last step. */
INLINE void steps_within_vectors(vector held[WINDOW], uint top_bit, uint end_bit) {
    UNROLL
    for (int bit = ITEM_BITS - 1; bit >= -1; bit--) {
        UNROLL
        for (uint i = 0; i < WINDOW; i += 2) {
            shuffle_for(bit, &held[i], &held[i + 1]);
            if (bit < (int)top_bit && bit >= (int)end_bit)
                order_vectors(&held[i], &held[i + 1]);
        }
    }
}

/* The steps on bits [end_bit, top_bit), in windows of vectors that lie 2^low_bit slots apart. The
 * lowest window also runs those within its vectors. */
INLINE void steps_in_window(LOCAL item_buffer *items, slot_range slots, uint low_bit, uint top_bit,
                            uint end_bit, bool mirrors, const bool is_lowest) {
    const uint stride = is_lowest ? 1 : 1u << (low_bit - ITEM_BITS);
    const uint windows = ceil_div(slots.end, stride * WINDOW * ITEMS) * stride;
    for (uint window = slots.first / (WINDOW * ITEMS); window < windows; window++) {
        const uint lower = (window & -stride) * WINDOW + (window & (stride - 1));
        const uint upper = mirrors ? lower ^ (stride - 1) : lower;
        vector held[WINDOW];
        UNROLL
        for (uint i = 0; i < WINDOW; i++)
            held[i] = vector_at(items, (item_index)(i < WINDOW / 2 ? lower : upper) + i * stride);
        UNROLL
        for (int bit = WINDOW_BITS - 1; bit >= 0; bit--) {
            if (mirrors && low_bit + bit + 1 == top_bit)
                step_across_vectors(held, 1 << bit, true);
            else if (low_bit + bit < top_bit && low_bit + bit >= end_bit)
                step_across_vectors(held, 1 << bit, false);
        }
        if (is_lowest && end_bit == 0 && top_bit >= ITEM_BITS)
            steps_within_vectors(held, ITEM_BITS, 0);
        else if (is_lowest && end_bit < ITEM_BITS)
            steps_within_vectors(held, top_bit, end_bit);
        UNROLL
        for (uint i = 0; i < WINDOW; i++)
            store_vector(items, (item_index)(i < WINDOW / 2 ? lower : upper) + i * stride, held[i]);
    }
}

/* Windows are laid up from the lowest, so only the highest may have steps to spare. Each stretch
 * that the first cache holds takes all the steps that stay within it before the next takes any. */
INLINE void run_steps(LOCAL item_buffer *items, slot_range slots, uint ceiling, uint top_bit,
                      uint end_bit, bool opens) {
    for (uint first = slots.first; first < slots.end; first += 1u << CACHED_BITS) {
        const slot_range cached = {first, min(first + (1u << CACHED_BITS), slots.end)};
        uint bit = top_bit;
        while (bit > max(end_bit, (uint)ITEM_BITS + WINDOW_BITS)) {
            const uint last_bit = bit - 1 - (bit - 1 - ITEM_BITS) % WINDOW_BITS;
            if (bit <= CACHED_BITS || first % (1u << bit) == 0)
                steps_in_window(items, cached, bit - WINDOW_BITS, bit, max(last_bit, end_bit),
                                opens && bit == top_bit, false);
            bit = last_bit;
        }
        if (bit > end_bit)
            steps_in_window(items, cached, ITEM_BITS, bit, end_bit, opens && bit == top_bit, true);
    }
}
