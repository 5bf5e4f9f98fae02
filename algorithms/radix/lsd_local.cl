/* Sorts a tile by itself, with every pass in local memory. */
#pragma once

#include "algorithms/radix/lsd_group.cl"

/* Sorts completed pairs and writes them. `passes` has a bit for each that is wanted. */
INLINE void sort_share(held_pairs *held, share own, pairs output, const radix_arguments *radix,
                       uint passes, LOCAL lsd_pass_memory *work) {
    const share nothing = {own.memory, 0, 0, 0};
    const uint first_slot = team_index() * TEAM * ITEMS + lane_index();
    for (; passes; passes &= passes - 1) {
        const uint pass = count_ones(~passes & (passes - 1));
        pad_keys(held, own, radix, pass);
        count_digits(held, radix, pass, work);
        give_slots(work);
        sync_group();
        group_by_digit(held, nothing, radix, pass, work);
        sync_group();
        UNROLL
        for (int turn = 0; turn < ITEMS; turn++) {
            held->keys[turn] = work->keys[first_slot + turn * TEAM];
            if (VALUE_BYTES > 0)
                held->values[turn] = work->values[first_slot + turn * TEAM];
        }
    }

    const pairs to = pairs_from(output, own.first);
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++) {
        if (turn * TEAM < own.left)
            to.keys[turn * TEAM] = key_of(&radix->rows.order, held->keys[turn]);
        if (turn * TEAM < own.left && VALUE_BYTES > 0)
            to.values[turn * TEAM] = held->values[turn];
    }
}
