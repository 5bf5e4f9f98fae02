/* Sorts the rows of a tile: the strips, and then every level that fits in a row. */
#pragma once

#include "algorithms/bitonic/steps.cl"
#include "algorithms/primitives/core/group.cl"
#include "algorithms/primitives/tile/strip_sort.cl"

INLINE void sort_used_slots(LOCAL item_buffer *items, uint used, uint pitch) {
    FOR_EACH_STRIP (strip)
        if (!CPU_FORM || strip * ITEMS < used)
            sort_strip(items, strip, pitch, false);
    UNROLL_ON_GPU
    for (uint level = ITEM_BITS + 1; level <= TILE_BITS; level++) {
        if (1u << level > pitch)
            break;
        run_steps(items, used, level, level, 0, true);
    }
}

INLINE LOCAL item_buffer *sort_rows(LOCAL item_buffer *items, uint rows, uint pitch) {
    sort_used_slots(items, rows * pitch, pitch);
    return items;
}
