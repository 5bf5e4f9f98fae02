/* A CPU loads and stores a tile span by span, in loops that the compiler turns into vectors. */
#pragma once

#include "algorithms/primitives/core/group.cl"
#include "algorithms/primitives/tile/map.cl"

/* Long spans go in parts, each of which asks for memory ahead. */
INLINE span first_part(span whole) {
    const uint most = 256;
    if (whole.is_real && whole.slots >= most) {
        whole.slots = most;
        fetch_ahead(whole.memory.keys, most * KEY_BYTES, whole.step);
        fetch_ahead(whole.memory.values, most * VALUE_BYTES, whole.step);
    }
    return whole;
}

INLINE void load_span(LOCAL tile *to, const key_order *order, span from, int step) {
    from.step = step;
    for (int i = 0; i < (int)from.slots; i++) {
        element incoming;
        load_element(&incoming, order, from, i);
        put_in_tile(to, (int)from.slot + i, sort_key_of(order, incoming.key), incoming);
    }
}

INLINE void load_spans(LOCAL tile *to, const key_order *order, tile_map *map, bool is_dense) {
    const key_order in_registers = *order;
    for (uint slot = 0; slot < TILE;) {
        const span from = first_part(span_to_load(map, 0, slot, is_dense));
        /* Each direction gets a loop of its own, which the compiler can turn into vectors. */
        if (from.step > 0)
            load_span(to, &in_registers, from, 1);
        else
            load_span(to, &in_registers, from, -1);
        slot += from.slots;
    }
}

INLINE void store_spans(LOCAL const tile *from, LOCAL const item_buffer *sorted,
                        const key_order *order, tile_map *map, bool is_dense) {
    const key_order in_registers = *order;
    for (uint slot = 0; slot < TILE;) {
        const span to = first_part(span_to_store(map, 0, slot, is_dense));
        for (int i = 0; to.is_real && i < (int)to.slots; i++) {
            element outgoing = take_from_tile(from, item_at(sorted, (int)to.slot + i));
            if (!KEEPS_KEYS)
                outgoing.key = key_of(&in_registers, outgoing.key);
            store_element(outgoing.key, outgoing.value, to, i);
        }
        slot += to.slots;
    }
}
