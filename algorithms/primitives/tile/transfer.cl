/* Loading and storing a whole tile, through a map. */
#pragma once

#include "algorithms/primitives/core/group.cl"
#include "algorithms/primitives/tile/map.cl"

#if CPU_FORM
#include "algorithms/primitives/tile/transfer_cpu.cl"
#else
#include "algorithms/primitives/tile/transfer_gpu.cl"
#endif

/* A dense tile gets code of its own, from which the map leaves its general arithmetic out. */
INLINE void load_tile(LOCAL tile *to, const key_order *order, lookups in, tile_map *map) {
    if (BY_LESS && thread_index() == 0) {
        to->lookups.data = in.data;
        to->lookups.records = in.records;
        to->has_lost_items = false;
        for (uint nth = 0; nth < BUFFERS; nth++)
            to->buffers[nth].words[BY_LESS ? SKEWED(TILE) : 0] = nth;
    }
    if (!CPU_FORM && is_dense_tile(map))
        load_spans(to, order, map, true);
    else
        load_spans(to, order, map, false);
}

/* Whether `sorted` holds padding or a tag twice where records should be. Only a faulty `less` can
 * bring that about, and the caller then stores the records as they came. */
INLINE bool has_lost_items(LOCAL tile *work, LOCAL const item_buffer *sorted, tile_map *map) {
#if MAY_LOSE_ITEMS
    FOR_EACH_SLOT (nth, TILE) {
        const span to = span_to_store(map, 0, nth, false);
        if (to.is_real && sorted->words[to.slot] != PADDING_TAG)
            work->takers[sorted->words[to.slot]] = nth;
    }
    sync_group();
    FOR_EACH_SLOT (nth, TILE) {
        const span to = span_to_store(map, 0, nth, false);
        if (to.is_real &&
            (sorted->words[to.slot] == PADDING_TAG || work->takers[sorted->words[to.slot]] != nth))
            raise_local(&work->has_lost_items, 1u);
    }
    sync_group();
#endif
    return MAY_LOSE_ITEMS && work->has_lost_items;
}

INLINE void store_tile(LOCAL const tile *from, LOCAL const item_buffer *sorted,
                       const key_order *order, tile_map *map) {
    if (!CPU_FORM && is_dense_tile(map))
        store_spans(from, sorted, order, map, true);
    else
        store_spans(from, sorted, order, map, false);
    rejoin();
}
