/* The tile that a group of the LSD sort holds in registers. From the first pass to the last, keys
 * stay exact sort keys, even in memory, so that the passes between need not map them. */
#pragma once

#include "algorithms/primitives/core/subgroup.cl"
#include "algorithms/radix/lsd_digits.cl"

/* A team takes one stretch of the tile, a key for each lane in each turn. */
typedef struct held_pairs {
    value_bits values[ITEMS];
    key_bits keys[ITEMS];
} held_pairs;

/* A thread's share of a tile. Pair number `turn` is real if turn * TEAM is less than `left`. */
typedef struct share {
    pairs memory;
    uint first;
    int left, values_left; /* the second is 0 if the values are indices yet to be made */
} share;

/* Returns the number of the next tile that no group has taken, or of none. */
INLINE uint take_tile(arrays io, const radix_arguments *radix, LOCAL lsd_pass_memory *work,
                      bool takes) {
    if (thread_index() == 0)
        work->ticket =
            takes ? add_global(&head_of(io, radix)->tickets[radix->level], 1u) : radix->lsd_tiles;
    sync_group();
    return work->ticket;
}

INLINE share share_of(const radix_arguments *radix, pairs from, uint start, uint length,
                      bool is_first_pass) {
    const uint first = start + fresh_thread_index() / TEAM * TEAM * ITEMS + lane_index();
    const int left = (int)length - (int)first;
    const share own = {pairs_from(from, first), first, left,
                       is_first_pass && radix->makes_indices ? 0 : left};
    return own;
}

INLINE void load_pair(held_pairs *held, int turn, share own) {
    assume_global(own.memory.keys);
    if (turn * TEAM < own.left)
        held->keys[turn] = own.memory.keys[turn * TEAM];
    if (VALUE_BYTES > 0 && turn * TEAM < own.values_left) {
        assume_global(own.memory.values);
        held->values[turn] = own.memory.values[turn * TEAM];
    }
}

/* Asks for most of a team's stretch at once, just before it is loaded pair by pair. Were it asked
 * for sooner, the pass's writes would push it out of the cache. */
INLINE void fetch_share(share own) {
    const int pairs_wanted = TEAM * ITEMS * 3 / 4;
    if (lane_index() == 0 && own.left >= pairs_wanted)
        fetch_stretch(own.memory.keys, pairs_wanted * KEY_BYTES);
    if (lane_index() == 0 && VALUE_BYTES > 0 && own.values_left >= pairs_wanted)
        fetch_stretch(own.memory.values, pairs_wanted * VALUE_BYTES);
}

INLINE void load_pairs(held_pairs *held, share own) {
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++) {
        held->keys[turn] = 0;
        held->values[turn] = (value_bits)0;
        load_pair(held, turn, own);
    }
}

INLINE uint digit_of_key(const radix_arguments *radix, key_bits exact, uint pass) {
    return digit_in_pass(radix, with_ties(&radix->rows.order, exact), pass);
}

/* It has the highest digit that a key can have, and so ends up past the tile's real keys. In the
 * lower passes over floats it must not be a NaN, whose low digits the ties would change. */
INLINE key_bits padding_in_pass(const radix_arguments *radix, uint pass) {
    const bool avoids_nans = UNLIKE_TIES && pass + 1 < radix->passes;
    return (key_bits) ~(key_bits)0 >> 2 * avoids_nans;
}

/* Maps the keys and makes the indices, before the first pass. */
INLINE void complete_pairs(held_pairs *held, share own, const radix_arguments *radix) {
    if (!radix->rows.order.is_identity) {
        UNROLL
        for (int turn = 0; turn < ITEMS; turn++)
            held->keys[turn] = exact_sort_key(&radix->rows.order, held->keys[turn]);
    }
    if (radix->makes_indices) {
        UNROLL
        for (int turn = 0; turn < ITEMS; turn++)
            held->values[turn] = (value_bits)(own.first + turn * TEAM);
    }
}

INLINE void pad_keys(held_pairs *held, share own, const radix_arguments *radix, uint pass) {
    if (own.left <= (ITEMS - 1) * TEAM) {
        UNROLL
        for (int turn = 0; turn < ITEMS; turn++)
            if (turn * TEAM >= own.left)
                held->keys[turn] = padding_in_pass(radix, pass);
    }
}
