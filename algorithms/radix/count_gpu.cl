/* A GPU counts the digits of a stretch of keys a tile at a time, with atomics in local memory. */
#pragma once

#include "algorithms/radix/memory.h"
#include "algorithms/radix/regions.cl"

/* A thread's own keys nearly always show a fall. Only if they don't does it read their neighbours.
 */
INLINE bool finds_fall(const key_order *order, GLOBAL const key_bits *keys, int count,
                       const key_bits held[ITEMS], bool is_last) {
    bool falls = false;
    UNROLL
    for (int turn = 1; turn < ITEMS; turn++)
        falls |= turn * THREADS < count && held[turn] < held[turn - 1];
    if (falls)
        return true;
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++)
        if (turn * THREADS + is_last < count)
            falls |= sort_key_of(order, keys[turn * THREADS + 1]) < held[turn];
    return falls;
}

INLINE key_bits count_tile(LOCAL count_memory *work, const key_order *order,
                           GLOBAL const key_bits *keys, int count, const digit_rule *rule,
                           key_bits reference, bool is_last, bool *falls) {
    key_bits held[ITEMS], differences = 0;
    keys += thread_index();
    count -= thread_index();
    assume_global(keys);
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++)
        held[turn] = turn * THREADS < count ? keys[turn * THREADS] : 0;
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++)
        held[turn] = sort_key_of(order, held[turn]);
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++)
        if (turn * THREADS < count) {
            differences |= held[turn] ^ reference;
            count_local(&work->counts[digit_of(rule, order, held[turn])], 1);
        }
    if (!*falls)
        *falls = finds_fall(order, keys, count, held, is_last);
    return differences;
}

INLINE key_bits count_keys(LOCAL count_memory *work, const key_order *order,
                           GLOBAL const key_bits *keys, uint count, const digit_rule *rule,
                           key_bits reference, bool is_last, bool *falls) {
    key_bits differences = 0;
    uint done = 0;
    for (; count - done >= TILE + is_last; done += TILE)
        differences |=
            count_tile(work, order, keys + done, TILE + THREADS, rule, reference, false, falls);
    if (done < count)
        differences |=
            count_tile(work, order, keys + done, count - done, rule, reference, is_last, falls);
    return differences;
}
