/* The steps of the odd-even merge network on a CPU's vectors. */
#pragma once

#include "algorithms/odd_even_merge/comparator.cl"
#include "algorithms/primitives/tile/vectors.cl"

INLINE void compare_strips(LOCAL item_buffer *items, uint lower, uint upper) {
    vector low = vector_at(items, lower), high = vector_at(items, upper);
    order_vectors(&low, &high);
    store_vector(items, lower, low);
    store_vector(items, upper, high);
}

INLINE vector partners_in(vector v, const uint distance) {
    return distance == 8   ? SHUFFLED(v, s89abcdef01234567)
           : distance == 4 ? SHUFFLED(v, s45670123cdef89ab)
           : distance == 2 ? SHUFFLED(v, s23016745ab89efcd)
                           : SHUFFLED(v, s1032547698badcfe);
}

/* A vector that starts with an odd stretch holds whole pairs. Those that span two blocks stay. */
INLINE void short_step(LOCAL item_buffer *items, uint used, const uint distance, uint block,
                       uint phase) {
    for (uint slot = distance; slot < used - ITEMS; slot += ITEMS) {
        const vector v = vector_from(items, slot);
        const words highs = (PLACES | distance) + slot + phase;
        store_vector_from(items, slot,
                          pick_each((highs & (block - 1)) >= distance,
                                    exchanged(v, partners_in(v, distance), distance), v));
    }
    for (uint nth = distance; nth < ITEMS / 2; nth++)
        compare_with_stretch_before(items, used - ITEMS + nth + (nth & -distance), distance, block,
                                    phase);
}

INLINE void later_step(LOCAL item_buffer *items, uint used, uint bit, uint block, uint phase) {
    UNROLL
    for (uint short_bit = 0; short_bit < ITEM_BITS; short_bit++)
        if (bit == short_bit)
            short_step(items, used, 1u << short_bit, block, phase);
    const uint strips = 1u << bit >> ITEM_BITS;
    for (uint nth = strips; strips && nth < used / ITEMS / 2; nth++) {
        const uint upper = nth + (nth & -strips);
        if (((upper * ITEMS + phase) & (block - 1)) >= strips * ITEMS)
            compare_strips(items, upper - strips, upper);
    }
}

INLINE void open_level(LOCAL item_buffer *items, uint used, uint level, uint end_bit) {
    const uint strips = 1u << (level - 1 - ITEM_BITS);
    for (uint nth = 0; nth < used / ITEMS / 2; nth++)
        compare_strips(items, nth + (nth & -strips), nth + (nth & -strips) + strips);
    for (uint bit = level - 1; bit > end_bit; bit--)
        later_step(items, used, bit - 1, 1u << level, 0);
}
