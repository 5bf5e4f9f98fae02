/* Writes a grouped tile out in runs, a window of slots for each team in each turn. A write that
 * fills only part of a 32-byte sector is dear. So where keys or values fill a word, neighbouring
 * windows overlap, and each sector is left to the one window that has all of it. */
#pragma once

#include "algorithms/radix/lsd_tile.cl"

#define OVERLAP (KEY_BYTES + VALUE_BYTES >= 4 && TEAM >= 32 ? 7 : 0)
#define TURN_SLOTS (THREADS / TEAM * (TEAM - OVERLAP))
#define BATCH 4 /* turns whose reads are in flight together */

INLINE void store_windows(LOCAL const lsd_pass_memory *work, const radix_arguments *radix, pairs to,
                          int count, const bool maps_back) {
    const uint thread = fresh_thread_index();
    assume_global(to.keys);
    for (int first = thread - (thread / TEAM + 1) * OVERLAP; first < count;
         first += BATCH * TURN_SLOTS) {
        UNROLL
        for (int turn = 0; turn < BATCH; turn++) {
            const uint wanted = first + turn * TURN_SLOTS, slot = min(wanted, count - 1u);
            const key_bits key = work->keys[slot];
            const value_bits value = work->values[VALUE_BYTES ? slot : 0];
            const uint place = work->to_place[digit_of_key(radix, key, radix->level)] + slot;
            const uint sector_lane = lane_index() - place % (OVERLAP + 1);
            const bool writes = (slot == wanted) & (sector_lane < TEAM - OVERLAP);
            if (writes)
                to.keys[place] = maps_back ? key_of(&radix->rows.order, key) : key;
            if (writes && VALUE_BYTES > 0) {
                assume_global(to.values);
                to.values[place] = value;
            }
        }
    }
}

INLINE void store_pairs(LOCAL const lsd_pass_memory *work, const radix_arguments *radix, pairs to,
                        int count, bool is_last_pass) {
    if (count > 0 && is_last_pass && !radix->rows.order.is_identity)
        store_windows(work, radix, to, count, true);
    else if (count > 0)
        store_windows(work, radix, to, count, false);
}
