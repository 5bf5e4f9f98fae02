/* A GPU loads and stores a tile in ITEMS turns, with neighbouring threads on neighbouring keys. */
#pragma once

#include "algorithms/primitives/tile/map.cl"

/* Only a map of columns sends a key to another slot than its own number. */
INLINE int index_in_turn(tile_map *map, uint thread, uint turn) {
    if (ACCESS == ACCESS_COLUMNS)
        return skewed(span_to_load(map, thread, turn * THREADS, false).slot);
    return skewed(thread) + skewed(turn * THREADS);
}

/* Every load is issued before the first is used, so a thread waits for memory once. */
INLINE void load_spans(LOCAL tile *to, const key_order *order, tile_map *map, bool is_dense) {
    const uint thread = LIST_MODE ? fresh_thread_index() : thread_index();
    element held[ITEMS];
    key_bits sort_keys[ITEMS];
    UNROLL
    for (uint turn = 0; turn < ITEMS; turn++) {
        load_element(&held[turn], order, span_to_load(map, thread, turn * THREADS, is_dense), 0);
        sort_keys[turn] = held[turn].key;
    }
    if (UNLIKE_TIES || !order->is_identity) {
        UNROLL
        for (uint turn = 0; turn < ITEMS; turn++)
            sort_keys[turn] = sort_key_of(order, sort_keys[turn]);
    }
    UNROLL
    for (uint turn = 0; turn < ITEMS; turn++)
        put_in_tile(to, index_in_turn(map, thread, turn), sort_keys[turn], held[turn]);
}

INLINE void store_spans(LOCAL const tile *from, LOCAL const item_buffer *sorted,
                        const key_order *order, tile_map *map, bool is_dense) {
    const uint thread = fresh_thread_index();
    key_bits keys[ITEMS];
    value_bits values[ITEMS];
    UNROLL
    for (uint turn = 0; turn < ITEMS; turn++) {
        const element found =
            take_from_tile(from, item_at(sorted, index_in_turn(map, thread, turn)));
        keys[turn] = found.key;
        values[turn] = found.value;
    }
    if (!KEEPS_KEYS && !order->is_identity) {
        UNROLL
        for (uint turn = 0; turn < ITEMS; turn++)
            keys[turn] = key_of(order, keys[turn]);
    }
    UNROLL
    for (uint turn = 0; turn < ITEMS; turn++) {
        const span to = span_to_store(map, thread, turn * THREADS, is_dense);
        if (to.is_real)
            store_element(keys[turn], values[turn], to, 0);
    }
}
