/* A tile in local memory. Items move about in a buffer, while values wait where they came in. */
#pragma once

#include "algorithms/primitives/core/settings.h"

/* Strips that stride by a power of two would share a bank, so a skewed buffer leaves a gap after
 * every so many slots. Threads that load columns stride by whole rows, and two more gaps part
 * those. */
#define SKEW_PERIOD (ITEMS * WORD_BYTES > 128 ? ITEMS : 128 / WORD_BYTES)
#define ROW_GAPS(slot) (ACCESS == ACCESS_COLUMNS ? (slot) / (SKEW_PERIOD * SKEW_PERIOD) * 2 : 0)
#define SKEWED(slot)                                                                               \
    (HAS_TRAIT(SKEWED) && !CPU_FORM ? (slot) + (slot) / SKEW_PERIOD + ROW_GAPS(slot) : (slot))

#define KEEPS_VALUES (TAGS != TAGS_INDEX && !TAG_IS_VALUE && VALUE_BYTES > 0)
/* Records wait as values do, and sort keys that tie have lost their bits. */
#define KEEPS_KEYS (BY_LESS || (UNLIKE_TIES && !TAG_IS_VALUE))
/* A merge can take an item twice if `less` is no strict weak order. */
#define MAY_LOSE_ITEMS (BY_LESS && !HAS_TRAIT(NETWORK))

/* A CPU merges from one buffer into another, where a GPU merges into registers. */
#define BUFFERS (HAS_TRAIT(TWO_BUFFERS) || (CPU_FORM && HAS_TRAIT(MERGE_ROUNDS)) ? 2 : 1)

#ifdef ON_DEVICE
#include "algorithms/primitives/core/items.cl"
#else
SCALAR(item_word, WORD_BYTES, 1)
#endif

/* If an item is more than a word, all the sort keys come first and then all the tags. A buffer of
 * records holds only tags, and then its own number among the tile's buffers. */
LOCAL_STRUCT(item_buffer) {
    ARRAY(item_word, words,
          SKEWED(TILE) + (ITEM_IS_WORD ? 0
                          : BY_LESS    ? 1
                                       : (SKEWED(TILE) * TAG_BYTES + 7) / 8));
};

LOCAL_STRUCT(tile) {
    ARRAY(item_buffer, buffers, BUFFERS);
    ARRAY(value_bits, values, KEEPS_VALUES ? TILE : 0);
    ARRAY(key_bits, keys, KEEPS_KEYS ? TILE : 0);
    ARRAY(ushort, takers, MAY_LOSE_ITEMS ? TILE : 0); /* the slot that each tag ended in */
    FIELD(uint, has_lost_items);
    FIELD(lookups, lookups);
};
