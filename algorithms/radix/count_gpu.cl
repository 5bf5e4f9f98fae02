/* A GPU counts the digits of a stretch of keys a tile at a time, with atomics in local memory. */
#pragma once

#include "algorithms/radix/memory.h"
#include "algorithms/radix/regions.cl"

#define GLANCE (ITEMS < 8 ? ITEMS : 8)

/* A thread's first few keys nearly always show a fall. */
INLINE bool shows_fall(const key_order *order, const key_bits held[ITEMS], int count) {
    bool falls = false;
    UNROLL
    for (int turn = 1; turn < GLANCE; turn++)
        falls |= turn * THREADS < count &&
                 sort_key_of(order, held[turn]) < sort_key_of(order, held[turn - 1]);
    return falls;
}

/* It reads its keys again, so that the count need not keep them in registers. */
INLINE bool finds_fall(const key_order *order, GLOBAL const key_bits *keys, int neighbours) {
    bool falls = false;
    UNROLL_EIGHT
    for (int at = 0; at < min(neighbours, TILE); at += THREADS)
        falls |= sort_key_of(order, keys[at + 1]) < sort_key_of(order, keys[at]);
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
    *falls |= shows_fall(order, held, count);
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++)
        if (turn * THREADS < count) {
            const key_bits sort_key = sort_key_of(order, held[turn]);
            differences |= sort_key ^ reference;
            count_local(&work->counts[digit_of(rule, order, sort_key)], 1);
        }
    if (!*falls)
        *falls = finds_fall(order, keys, count - is_last);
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
