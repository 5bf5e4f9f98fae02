/* An item is what a tile sorts: a key's rank, then a tag that no other item of the tile has. So
 * items never tie unless they are the same, every sort of a tile is stable, and padding, which has
 * the highest rank and tag, can't be mistaken for a key. */

#if TAGS == TAGS_POSITION
typedef value_bits tag_bits;
#define TAG_BYTES VALUE_BYTES
#else
typedef ushort tag_bits;
#define TAG_BYTES (TAGS == TAGS_NONE ? 0 : 2)
#endif
#define PADDING_TAG ((tag_bits) ~(tag_bits)0)

#define ITEM_IS_WORD (SHORT_ITEMS || KEY_BYTES + TAG_BYTES <= 8)

#if ITEM_IS_WORD

#if SHORT_ITEMS || KEY_BYTES + TAG_BYTES <= 4
typedef uint item;
#define ITEM_BYTES 4
#else
typedef ulong item;
#define ITEM_BYTES 8
#endif

#if SHORT_ITEMS
/* A tile whose ranks share their high bits drops those. A padding tag, as -1, sets every bit. */
#define RANK_SHIFT (TAG_BYTES ? TILE_BITS : 0)

INLINE item item_of(key_bits rank, tag_bits tag) {
    return (item)rank << RANK_SHIFT | (TAG_BYTES ? (short)tag : 0);
}
INLINE tag_bits tag_in(item x) {
    return x % (1 << TILE_BITS);
}
#else
#define RANK_SHIFT (TAG_BYTES ? 4 * ITEM_BYTES : 0)

INLINE item item_of(key_bits rank, tag_bits tag) {
    return (item)rank << RANK_SHIFT | (TAG_BYTES ? tag : 0);
}
INLINE tag_bits tag_in(item x) {
    return (tag_bits)x;
}
#endif

INLINE key_bits rank_in(item x) {
    return (key_bits)(x >> RANK_SHIFT);
}
INLINE bool before(item a, item b) {
    return a < b;
}
INLINE item pick(bool first_one, item first, item second) {
    return first_one ? first : second;
}

#else

typedef struct item {
    key_bits rank;
    tag_bits tag;
} item;
#define ITEM_BYTES 8 /* of the part that sets the bank pattern */

INLINE item item_of(key_bits rank, tag_bits tag) {
    item x = {rank, tag};
    return x;
}
INLINE key_bits rank_in(item x) {
    return x.rank;
}
INLINE tag_bits tag_in(item x) {
    return x.tag;
}
INLINE bool before(item a, item b) {
    return (a.rank < b.rank) | ((a.rank == b.rank) & (a.tag < b.tag));
}
INLINE item pick(bool first_one, item first, item second) {
    return item_of(first_one ? first.rank : second.rank, first_one ? first.tag : second.tag);
}

#endif

/* The comparator of every network. */
INLINE void order_pair(item *low, item *high) {
    const item a = *low, b = *high;
#if ITEM_BYTES == 4
    *low = min(a, b);
    *high = max(a, b);
#else
    const bool swap = before(b, a);
    *low = pick(swap, b, a);
    *high = pick(swap, a, b);
#endif
}
