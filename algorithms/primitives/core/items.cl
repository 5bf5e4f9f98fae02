/* An item is what a tile sorts: a key's sort key, then a tag that no other item of the tile has. So
 * items never tie unless they are the same, every sort of a tile is stable, and padding, which has
 * the highest sort key and tag, can't be mistaken for a key. */
#pragma once

#include "algorithms/primitives/core/order.cl"

#if TAG_IS_VALUE
typedef value_bits tag_bits;
#else
typedef ushort tag_bits;
#endif
#if TAGS == TAGS_POSITION
typedef value_bits arrival_bits;
#else
typedef uint arrival_bits;
#endif
#define PADDING_TAG ((tag_bits) ~(tag_bits)0)

#if WORD_BYTES == 2
typedef ushort item_word;
#elif WORD_BYTES == 4
typedef uint item_word;
#else
typedef ulong item_word;
#endif

#if ITEM_IS_WORD

typedef item_word item;

#if HAS_TRAIT(SHORT_ITEMS)
/* A tile whose sort keys share their high bits drops those. A padding tag, as -1, sets every
 * bit. */
#define KEY_SHIFT (TAG_BYTES ? TILE_BITS : 0)

INLINE item item_of(key_bits sort_key, tag_bits tag) {
    return (item)sort_key << KEY_SHIFT | (TAG_BYTES ? (short)tag : 0);
}
INLINE tag_bits tag_in(item x) {
    return x % (1 << TILE_BITS);
}
#else
#define KEY_SHIFT (TAG_BYTES ? 4 * WORD_BYTES : 0)

INLINE item item_of(key_bits sort_key, tag_bits tag) {
    return (item)sort_key << KEY_SHIFT | (TAG_BYTES ? tag : 0);
}
INLINE tag_bits tag_in(item x) {
    return (tag_bits)x;
}
#endif

INLINE key_bits sort_key_in(item x) {
    return (key_bits)(x >> KEY_SHIFT);
}
INLINE bool before(item a, item b) {
    return a < b;
}
INLINE item pick(bool first_one, item first, item second) {
    return first_one ? first : second;
}

#else

typedef struct item {
    key_bits sort_key;
    tag_bits tag;
#if BY_LESS
    arrival_bits
        arrival; /* breaks ties: its position in the row if it carries that, else its tag */
    lookups in;
#endif
} item;

INLINE item item_of(key_bits sort_key, tag_bits tag) {
    item x = {sort_key, tag};
    return x;
}
INLINE key_bits sort_key_in(item x) {
    return x.sort_key;
}
INLINE tag_bits tag_in(item x) {
    return x.tag;
}
INLINE bool before(item a, item b) {
#if BY_LESS
    if (a.tag == PADDING_TAG || b.tag == PADDING_TAG)
        return a.tag < b.tag;
    return precedes(a.in, a.sort_key, b.sort_key, a.arrival < b.arrival);
#else
    return (a.sort_key < b.sort_key) | ((a.sort_key == b.sort_key) & (a.tag < b.tag));
#endif
}
INLINE item pick(bool first_one, item first, item second) {
    item x = item_of(pick_key(first_one, first.sort_key, second.sort_key),
                     first_one ? first.tag : second.tag);
#if BY_LESS
    x.arrival = TAGS != TAGS_POSITION ? x.tag : first_one ? first.arrival : second.arrival;
    x.in = first.in;
#endif
    return x;
}

#endif

/* Field by field, so that no compiler copies the struct through memory. */
INLINE void set_item(item *to, item x) {
#if ITEM_IS_WORD
    *to = x;
#else
    to->sort_key = x.sort_key;
    to->tag = x.tag;
#endif
#if BY_LESS
    to->arrival = x.arrival;
    to->in = x.in;
#endif
}

/* The comparator of every network. The built-in min and max crash Intel's CPU compiler here. */
INLINE void order_pair(item *low, item *high) {
    const item a = *low, b = *high;
#if ITEM_IS_WORD && WORD_BYTES == 4
    *low = a < b ? a : b;
    *high = a < b ? b : a;
#else
    const bool swap = before(b, a);
    set_item(low, pick(swap, b, a));
    set_item(high, pick(swap, a, b));
#endif
}
