/* Reading and writing the items of a tile. */
#pragma once

#include "algorithms/primitives/core/items.cl"
#include "algorithms/primitives/tile/tile.h"

/* On a CPU a strip of 16 items is one vector, or two if 64-bit keys have tags. */
#define HAS_VECTORS (CPU_FORM && !BY_LESS && (ITEM_IS_WORD || KEY_BYTES == 8) && ITEMS == 16)

/* Where a slot lies in a buffer. For slots with no bits in common, skewed(a | b) is skewed(a) +
 * skewed(b). It is signed, so that a compiler may fold constants that are added into an address. */
INLINE int skewed(uint slot) {
    return SKEWED(slot);
}

/* An index as wide as an address needs no converting. */
#if CPU_FORM
typedef long item_index;
#else
typedef int item_index;
#endif

INLINE LOCAL tag_bits *tags_in(LOCAL const item_buffer *items) {
    return (LOCAL tag_bits *)(items->words + SKEWED(TILE));
}

INLINE item item_at(LOCAL const item_buffer *from, item_index at) {
#if ITEM_IS_WORD
    return from->words[at];
#elif BY_LESS
    LOCAL const tile *home =
        (LOCAL const tile *)(from - (BUFFERS > 1 ? from->words[SKEWED(TILE)] : 0));
    const tag_bits tag = from->words[at];
    const uint slot = min((uint)tag, (uint)TILE - 1); /* padding has none */
    item x = {home->keys[slot], tag, tag, home->lookups};
#if TAGS == TAGS_POSITION
    x.arrival = home->values[slot];
#endif
    return x;
#else
    return item_of(from->words[at], tags_in(from)[at]);
#endif
}

INLINE void put_item(LOCAL item_buffer *to, int at, item x) {
#if ITEM_IS_WORD
    to->words[at] = x;
#elif BY_LESS
    to->words[at] = x.tag;
#else
    to->words[at] = x.sort_key;
    tags_in(to)[at] = x.tag;
#endif
}

INLINE void read_strip(LOCAL const item_buffer *from, uint strip, item held[ITEMS]) {
    UNROLL
    for (int i = 0; i < ITEMS; i++)
        set_item(&held[i], item_at(from, skewed(strip * ITEMS) + i));
}

INLINE void write_strip(LOCAL item_buffer *to, uint strip, const item held[ITEMS], bool backwards) {
    const int first = skewed(strip * ITEMS) + (backwards ? ITEMS - 1 : 0);
    const int step = backwards ? -1 : 1;
    UNROLL
    for (int i = 0; i < ITEMS; i++)
        put_item(to, first + i * step, held[i]);
}
