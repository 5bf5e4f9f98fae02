/* A GPU counts the digits of a stretch of keys a tile at a time, with atomics in local memory. */
#pragma once

#include "algorithms/radix/memory.h"
#include "algorithms/radix/regions.cl"

INLINE key_bits count_tile(LOCAL count_memory *work, const key_order *order,
                           GLOBAL const key_bits *keys, int count, const digit_rule *rule,
                           key_bits reference) {
    key_bits held[ITEMS], differences = 0;
    const uint zero_digit = USES_TABLE ? rule->table->zero_digit : 0;
    keys += thread_index();
    count -= thread_index();
    assume_global(keys);
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++)
        held[turn] = turn * THREADS < count ? keys[turn * THREADS] : 0;
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++)
        if (turn * THREADS < count) {
            const key_bits sort_key = sort_key_of(order, held[turn]);
            const uint digit = digit_of(rule, order, sort_key);
            /* Many floats are zero. If they are alone in their digit, that spares them a count. */
            differences |= !USES_TABLE || digit == zero_digit ? sort_key ^ reference : 0;
            count_local(&work->counts[digit], 1);
        }
    return differences;
}

/* To look at the keys' order would slow the whole sort by a tenth, and the LSD sort does that. */
INLINE key_bits count_keys(LOCAL count_memory *work, const key_order *order,
                           GLOBAL const key_bits *keys, uint count, const digit_rule *rule,
                           key_bits reference, bool is_last, bool *falls) {
    key_bits differences = 0;
    uint done = 0;
    for (; count - done >= TILE; done += TILE)
        differences |= count_tile(work, order, keys + done, TILE + THREADS, rule, reference);
    if (done < count)
        differences |= count_tile(work, order, keys + done, count - done, rule, reference);
    *falls = true;
    return differences;
}
