/* The first kernel of every sort: load a tile, sort the rows in it, and store it. */
#pragma once

#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/shapes/row_map.cl"

#if ACCESS == ACCESS_PACKED
#include "algorithms/shapes/map_packed.cl"
#elif ACCESS == ACCESS_SEGMENTS
#include "algorithms/shapes/map_segments.cl"
#else
#include "algorithms/shapes/map_columns.cl"
#endif

/* Each sort defines this. It sorts `rows` rows that start `pitch` slots apart in the first buffer,
 * and returns the buffer in which they end. */
INLINE LOCAL item_buffer *sort_rows(LOCAL item_buffer *buffers, uint rows, uint pitch);

INLINE void sort_tile(arrays io, const tile_arguments *arguments, LOCAL tile *work, uint group) {
    const key_order *order = &arguments->rows.order;
    tile_map map = map_rows(io, arguments, group);
    if (map.rows == 0)
        return;

    load_tile(work, order, io.lookups, &map);
    sync_group();
    LOCAL item_buffer *sorted = sort_rows(work->buffers, map.rows, map.pitch);
    sync_group();
#if MAY_LOSE_ITEMS
    const bool starts_over = has_lost_items(work, sorted, &map);
    FOR_EACH_SLOT (slot, starts_over ? TILE : 0)
        sorted->words[slot] = slot;
    sync_group();
#endif
    store_tile(work, sorted, order, &map);
}
