/* Turns among the keys of a strip and between two strips, on a CPU's vectors. */
#pragma once

#include "algorithms/primitives/tile/vectors.cl"

INLINE void transpose_strip(LOCAL item_buffer *items, uint strip) {
    vector v = vector_at(items, strip);
    UNROLL
    for (uint turn = 0; turn < ITEMS; turn += 2) {
        v = cleaned_twos(v);
        vector larger = SHUFFLED(v, s021436587a9cbedf);
        order_vectors(&v, &larger);
        v = pick_each((PLACES & 1) != 0, v, larger);
    }
    store_vector(items, strip, v);
}

INLINE void merge_split(LOCAL item_buffer *items, uint strip) {
    vector low = vector_at(items, strip), high = reversed(vector_at(items, strip + 1));
    merge_vectors(&low, &high);
    store_vector(items, strip, low);
    store_vector(items, strip + 1, high);
}
