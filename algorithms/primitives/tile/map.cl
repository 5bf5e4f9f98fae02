/* A map says which keys in memory a tile's slots stand for. This file moves single elements through
 * any map. Each kind of tile defines `struct tile_map` and the three functions declared here. */
#pragma once

#include "algorithms/primitives/core/order.cl"
#include "algorithms/primitives/tile/tile.cl"

/* Slots that stand for evenly spaced keys in memory, or for none. */
typedef struct span {
    pairs memory;
    uint slot;
    uint slots; /* a GPU thread takes only the first; a CPU takes them all */
    int step;   /* 1 or -1, in memory and in tags */
    uint tag;
    ulong tag_to_index; /* what turns a slot's tag into a position in the row */
    bool is_real;
} span;

INLINE span span_of(pairs memory, uint slot, bool is_real, uint slots) {
    span found = {memory, slot, slots, 1, slot, 0, is_real};
    return found;
}

typedef struct tile_map tile_map;

/* The span that starts at slot base + offset. On a GPU the base is the thread's and the offset is
 * a constant, and they are cheaper kept apart. A dense tile has no gaps, and so simpler
 * arithmetic. */
INLINE span span_to_load(tile_map *map, uint base, uint offset, bool is_dense);
INLINE span span_to_store(tile_map *map, uint base, uint offset, bool is_dense);
INLINE bool is_dense_tile(const tile_map *map);

typedef struct element {
    key_bits key;
    value_bits value;
    tag_bits tag;
} element;

/* Oclgrind can't run the code that returning a struct of zeros would make here. */
INLINE void load_element(element *found, const key_order *order, span from, int nth) {
    GLOBAL const key_bits *key = from.memory.keys + nth * from.step;
    GLOBAL const value_bits *value = from.memory.values + nth * from.step;
#if KEY_IS_STRUCT
    const key_bits padding = {{0}};
#else
    const key_bits padding = padding_key(order);
#endif
    found->key = padding;
    found->value = (value_bits)0;
    found->tag = PADDING_TAG;
    if (from.is_real) {
        assume_global(key);
        found->key = *key;
        if (KEEPS_VALUES || TAG_IS_VALUE) {
            assume_global(value);
            found->value = *value;
        }
#if TAG_IS_VALUE
        found->tag = found->value;
#else
        found->tag = from.tag + nth * from.step;
#endif
    }
}

INLINE void put_in_tile(LOCAL tile *to, int at, key_bits sort_key, element incoming) {
    put_item(to->buffers, at, item_of(sort_key, incoming.tag));
    /* A merge by rank may skip a slot, which must then hold a tag that `less` can be given. */
    if (BY_LESS && HAS_TRAIT(TWO_BUFFERS))
        put_item(to->buffers + 1, at, item_of(sort_key, incoming.tag));
    if (incoming.tag == PADDING_TAG)
        return;
    if (KEEPS_VALUES)
        to->values[incoming.tag] = incoming.value;
    if (KEEPS_KEYS)
        to->keys[incoming.tag] = incoming.key;
}

/* Unless the tile KEEPS_KEYS, the element's key is still a sort key. */
INLINE element take_from_tile(LOCAL const tile *from, item x) {
    element found = {sort_key_in(x), (value_bits)tag_in(x), tag_in(x)};
    const uint home = min((uint)found.tag, (uint)TILE - 1); /* padding has none */
    if (KEEPS_KEYS)
        found.key = from->keys[home];
    if (KEEPS_VALUES)
        found.value = from->values[home];
    return found;
}

INLINE void store_element(key_bits key, value_bits value, span to, int nth) {
    GLOBAL key_bits *key_place = to.memory.keys + nth;
    GLOBAL value_bits *value_place = to.memory.values + nth;
    assume_global(key_place);
    *key_place = key;
    if (VALUE_BYTES > 0) {
        assume_global(value_place);
        *value_place = value + (value_bits)(TAGS == TAGS_INDEX ? to.tag_to_index : 0);
    }
}
