/* A GPU's merge: each thread searches for its start on the merge path, and merges one strip. */
#pragma once

#include "algorithms/primitives/core/group.cl"
#include "algorithms/primitives/merge/run_pair.cl"

/* Where the merge path crosses a diagonal: the first slot of the left run that is not among the
 * `diagonal` smallest items. */
INLINE uint cross_diagonal(LOCAL const item_buffer *items, uint first, uint middle, uint end,
                           uint diagonal) {
    const int gap = end - first - diagonal;
    uint low = first + diagonal - min(diagonal, end - middle);
    uint high = min(first + diagonal, middle);
    while (low < high) {
        const int probe = (low + high) / 2;
        if (before(item_at(items, probe + gap), item_at(items, probe)))
            high = probe;
        else
            low = probe + 1;
    }
    return low;
}

/* The cursor is on the run that gave the last item, while the head of the other waits. The two draw
 * one slot closer at every step, so a jump to the other end needs no second cursor. */
INLINE void merge_serially(LOCAL const item_buffer *items, int left, int right, item held[ITEMS]) {
    item waiting = item_at(items, right);
    int cursor = left, step = 1;
    UNROLL
    for (int i = 0; i < ITEMS; i++) {
        set_item(&held[i], item_at(items, cursor));
        const bool changes_run = before(waiting, held[i]);
        order_pair(&held[i], &waiting);
        cursor += step * (changes_run ? right - left - i - 1 : 1);
        step = changes_run ? -step : step;
    }
}

INLINE uint merge_in_round(LOCAL item_buffer *items, LOCAL item_buffer *buffers, run_pair pair,
                           uint strip, uint block) {
    const bool has_work = strip < pair.end;
    item held[ITEMS];
    sync_strips(block);
    if (has_work) {
        const uint first = pair.first * ITEMS, end = pair.end * ITEMS;
        const uint diagonal = strip * ITEMS - first;
        const uint left = cross_diagonal(items, first, pair.middle * ITEMS, end, diagonal);
        merge_serially(items, left, end - 1 - (diagonal - (left - first)), held);
    }
    sync_strips(block);
    if (has_work)
        write_strip(items, pair.backwards ? pair.first + pair.end - 1 - strip : strip, held,
                    pair.backwards);
    return strip;
}

/* The merged runs replace the old ones. */
INLINE LOCAL item_buffer *after_round(LOCAL item_buffer *items, LOCAL item_buffer *buffers) {
    return items;
}
