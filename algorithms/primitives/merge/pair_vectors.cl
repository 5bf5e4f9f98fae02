/* Merges a pair of runs a vector at a time. */
#pragma once

#include "algorithms/primitives/merge/run_pair.cl"
#include "algorithms/primitives/tile/vectors.cl"

/* Each step of a merge waits for the one before, so two run side by side: one takes the smallest
 * vectors from the pair's ends, and the other the largest from its middle. */
typedef struct cursors {
    item_index left, right;
} cursors;

/* With a mask, as a branch on the keys would be mispredicted half the time. */
INLINE vector vector_of_one(LOCAL const item_buffer *items, cursors at, bool takes_right) {
    item_index mask = -(item_index)takes_right;
    hide_origin(mask);
    return vector_at(items, at.left + ((at.right - at.left) & mask));
}

/* Vectors that start with the same item may end with others, so here a run's end needs a test. */
INLINE vector take_smallest(LOCAL const item_buffer *items, cursors *at, run_pair pair) {
    const bool takes_right = (at->left >= pair.middle) | before(item_at(items, at->right * ITEMS),
                                                                item_at(items, at->left * ITEMS));
    const vector next = vector_of_one(items, *at, takes_right);
    at->left += !takes_right;
    at->right -= takes_right;
    return next;
}

INLINE vector take_largest(LOCAL const item_buffer *items, cursors *at) {
    const bool takes_right = before(item_at(items, at->left * ITEMS + ITEMS - 1),
                                    item_at(items, at->right * ITEMS + ITEMS - 1));
    const vector next = vector_of_one(items, *at, takes_right);
    at->left -= !takes_right;
    at->right += takes_right;
    return next;
}

INLINE bool are_inside(cursors at, run_pair pair) {
    return at.left >= pair.first && at.right < pair.end;
}

/* The strips from `lowest` to `highest` are still to be written. */
INLINE void merge_pair(LOCAL const item_buffer *items, LOCAL item_buffer *merged, run_pair pair) {
    const item_index step = pair.backwards ? -1 : 1;
    item_index lowest = pair.backwards ? pair.end - 1 : pair.first;
    item_index highest = pair.backwards ? pair.first : pair.end - 1;
    cursors ends = {pair.first, pair.end - 1}, middle = {(item_index)pair.middle - 1, pair.middle};
    vector front = take_smallest(items, &ends, pair);
    /* Short merges overlap each other, and so do the several registers of a wide vector. */
    if (ITEM_IS_WORD && pair.end - pair.first > 4 && are_inside(middle, pair)) {
        vector back = take_largest(items, &middle);
        while ((highest - lowest) * step > 1 && are_inside(middle, pair)) {
            vector low = reversed(take_smallest(items, &ends, pair));
            vector high = reversed(take_largest(items, &middle));
            merge_side_by_side(&low, &front, &back, &high);
            store_vector(merged, lowest, low);
            store_vector(merged, highest, high);
            lowest += step;
            highest -= step;
        }
    }
    for (; lowest != highest + step; lowest += step) {
        vector low = front;
        if (ends.left <= ends.right) {
            low = reversed(take_smallest(items, &ends, pair));
            merge_vectors(&low, &front);
        }
        store_vector(merged, lowest, low);
    }
}
