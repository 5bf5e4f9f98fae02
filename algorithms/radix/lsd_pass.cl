/* One pass of the LSD sort, in one sweep over the array (A. Adinets and D. Merrill, "Onesweep",
 * 2022). A group counts a tile's digits, groups its pairs by digit, and writes them out in runs.
 * If there are more tiles than groups, it loads and counts its next tile between the last two. */
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/radix/lsd_group.cl"
#include "algorithms/radix/lsd_look_back.cl"
#include "algorithms/radix/lsd_route.cl"
#include "algorithms/radix/lsd_store.cl"

/* The first tile's keys with a digit come after all the keys with a lower one. */
INLINE void place_first_tile(LOCAL lsd_pass_memory *work, GLOBAL const uint *counts) {
    FOR_EACH_SLOT (digit, LSD_DIGITS)
        work->totals[digit] = counts[digit];
    sum_blocks(work->totals, work->block_sums, LSD_DIGITS);
    FOR_EACH_SLOT (digit, LSD_DIGITS)
        work->to_place[digit] = sum_before(work->totals, work->block_sums, LSD_DIGITS, digit);
}

INLINE void find_places(LOCAL lsd_pass_memory *work, GLOBAL uint *statuses, uint tile, uint flip) {
    FOR_EACH_SLOT (digit, LSD_DIGITS) {
        const uint start =
            tile > 0 ? keys_before(statuses + digit, tile, flip) : work->to_place[digit];
        publish(statuses + digit, (STATUS_PREFIX ^ flip) | (start + work->totals[digit]));
        work->to_place[digit] = start - work->first_slots[digit];
    }
}

/* This is pass number `done` of the `passes` that are needed. */
INLINE void sweep(arrays io, const radix_arguments *radix, LOCAL lsd_pass_memory *work, uint done,
                  uint passes) {
    const uint pass = radix->level, flip = flip_for(done), length = head_of(io, radix)->length;
    const bool is_first = done == 0, is_last = done + 1 == passes;
    const pairs from = pairs_after(io, radix, done, passes);
    const pairs to = pairs_after(io, radix, done + 1, passes);

    uint tile = take_tile(io, radix, work, true);
    share own = share_of(radix, from, tile * TILE, length, is_first);
    held_pairs held;
    load_pairs(&held, own);
    if (tile == 0)
        place_first_tile(work, head_of(io, radix)->counts + pass * LSD_DIGITS);

    int waiting = 0; /* pairs of the tile before, which are grouped and not yet written */
    while (tile * TILE < length) {
        /* Count the tile, and tell the later ones. */
        GLOBAL uint *statuses = statuses_of(io, radix) + tile * LSD_DIGITS;
        if (is_first)
            complete_pairs(&held, own, radix);
        pad_keys(&held, own, radix, pass);
        count_digits(&held, radix, pass, work);
        FOR_EACH_SLOT (digit, LSD_DIGITS)
            if (tile > 0)
                publish(statuses + digit, (STATUS_OWN ^ flip) | work->totals[digit]);
        give_slots(work);

        /* The earlier tiles have time to tell of theirs while this one takes its turn in local
         * memory. */
        store_pairs(work, radix, to, waiting, is_last);
        const uint next = take_tile(io, radix, work, radix->groups < radix->lsd_tiles);
        own = share_of(radix, from, next * TILE, length, is_first);
        fetch_share(own);
        group_by_digit(&held, own, radix, pass, work);
        find_places(work, statuses, tile, flip);
        waiting = min(length - tile * TILE, (uint)TILE);
        tile = next;
    }
    sync_group();
    store_pairs(work, radix, to, waiting, is_last);
    rejoin();
}

INLINE void run_pass(arrays io, const radix_arguments *radix, LOCAL lsd_pass_memory *work,
                     uint group) {
    const uint needed = passes_needed(head_of(io, radix)->findings), pass = radix->level;
    if ((needed >> pass & 1) && lsd_is_chosen(io, radix))
        sweep(io, radix, work, count_ones(needed % (1u << pass)), count_ones(needed));
}

KERNEL(run_pass, radix_arguments, lsd_pass_memory);
