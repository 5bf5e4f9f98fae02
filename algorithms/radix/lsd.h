/* What the kernels of the least-significant-digit (LSD) sort share with each other and the host. */
#pragma once

#include "algorithms/radix/arguments.h"

#define LSD_BITS (SWITCHES & RADIX_NINE_BITS ? 9u : 8u)
#define LSD_DIGITS (1u << LSD_BITS)
#define MOST_PASSES 8
#define MANY_KEYS (1u << 25) /* beside whose sort a few launches cost little */

/* What the count finds. Below these, bit p says that the keys differ in the digit of pass p. */
#define FOUND_FALL (1u << MOST_PASSES)
#define FOUND_RISE (2u << MOST_PASSES)  /* or a tie, where ties must keep their order */
#define FOUND_ALIKE (4u << MOST_PASSES) /* by the sample: nearly every key is the same */
#define FOUND_STRAY (8u << MOST_PASSES) /* a key that may be far from its place */

typedef struct lsd_head {
    u32 length; /* of the row, or 0 if it is left to another sort */
    u32 findings;
    u32 tickets[MOST_PASSES + 2]; /* tiles that groups have taken in each pass, and then windows */
    u32 counts[MOST_PASSES * 512];
} lsd_head;

/* A tile's status for one digit is a count of keys, under one of these flags, or under none
 * until the tile is counted. */
#define STATUS_OWN (1u << 30)    /* of the tile alone */
#define STATUS_PREFIX (2u << 30) /* of all that go before the next tile's */
#define STATUS_COUNT (STATUS_OWN - 1)

LOCAL_STRUCT(lsd_choice_memory) {
    ARRAY(uint, slots, TILE);
    FIELD(uint, length);
    FIELD(uint, findings);
    FIELD(uint, unequal_bits);
    FIELD(uint, collisions);
    FIELD(uint, most_alike); /* samples that have the commonest key */
};

/* Lanes that count into copies of their own do not meet in a bank. */
#define COPIES FAN_IN

LOCAL_STRUCT(lsd_count_memory) {
    ARRAY(uint, counts, KEY_BYTES * LSD_DIGITS * COPIES);
    FIELD(uint, findings);
};

LOCAL_STRUCT(lsd_pass_memory) {
    ARRAY(key_bits, keys, TILE);
    ARRAY(value_bits, values, VALUE_BYTES ? TILE : 0);
    ALIGNED_ARRAY(uint, totals, LSD_DIGITS);
    ARRAY(uint, first_slots, LSD_DIGITS);
    ARRAY(uint, to_place, LSD_DIGITS); /* from a digit's slots to its places in the array */
    ARRAY(uint, cursors, THREADS / TEAM * LSD_DIGITS);
    ALIGNED_ARRAY(uint, block_sums, SCAN_BLOCKS(LSD_DIGITS));
    ARRAY(uint, exchange, SUBGROUP_WIDTH > 1 ? 0 : THREADS);
    FIELD(uint, ticket);
    FIELD(uint, varying_digits); /* of a window */
};
