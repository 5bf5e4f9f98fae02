/* One pass of the LSD sort, in one sweep over the array (A. Adinets and D. Merrill, "Onesweep",
 * 2022). A group ranks a tile's keys by digit, groups them in local memory, and writes them out in
 * runs. */
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/primitives/core/subgroup.cl"
#include "algorithms/radix/lsd_look_back.cl"
#include "algorithms/radix/lsd_route.cl"

#define DIGIT_TURNS ((LSD_DIGITS + THREADS - 1) / THREADS)

/* A team takes one stretch of the tile, a key for each lane in each turn. */
typedef struct held_pairs {
    key_bits keys[ITEMS];
    value_bits values[ITEMS];
    uint ranks[ITEMS]; /* among the team's keys with that digit, and above 16 bits the digit */
} held_pairs;

INLINE uint digit_of_key(const radix_arguments *radix, key_bits key) {
    return digit_in_pass(radix, sort_key_of(&radix->rows.order, key), radix->level);
}

INLINE void hold(held_pairs *held, int turn, pair both) {
    held->keys[turn] = both.key;
    held->values[turn] = both.value;
}

INLINE void put_pair(LOCAL lsd_pass_memory *work, uint slot, pair both) {
    if (PACKS_PAIRS)
        work->words[slot] = word_of(both);
    else
        work->keys[slot] = both.key;
    if (!PACKS_PAIRS && VALUE_BYTES > 0)
        work->values[slot] = both.value;
}

INLINE pair pair_at(LOCAL const lsd_pass_memory *work, uint slot) {
    if (PACKS_PAIRS)
        return pair_of(work->words[slot]);
    const pair both = {work->keys[slot], VALUE_BYTES ? work->values[slot] : 0};
    return both;
}

/* Most tiles are full and lie one way in memory, so their loads differ by constants. Slots past the
 * end hold a key of zero. */
INLINE void load_pairs(held_pairs *held, stop from, uint start, uint count, uint own) {
    const uint end = start + TILE;
    if (PACKS_PAIRS && end <= from.packed && (end <= from.in_keys || start >= from.in_keys)) {
        GLOBAL const ulong *words = word_at(from, start) + own;
        UNROLL
        for (int turn = 0; turn < ITEMS; turn++)
            hold(held, turn, pair_of(words[turn * TEAM]));
    } else if (count == TILE && !(PACKS_PAIRS && from.packed)) {
        const pairs first = pairs_from(from.memory, start + own);
        UNROLL
        for (int turn = 0; turn < ITEMS; turn++) {
            held->keys[turn] = first.keys[turn * TEAM];
            held->values[turn] = !VALUE_BYTES || from.makes_indices
                                     ? (value_bits)(start + own + turn * TEAM)
                                     : first.values[turn * TEAM];
        }
    } else {
        UNROLL
        for (int turn = 0; turn < ITEMS; turn++) {
            hold(held, turn, pair_of(0));
            if (own + turn * TEAM < count)
                hold(held, turn, load_pair(from, start + own + turn * TEAM));
        }
    }
}

/* Leaves the team's count of each digit in its cursors. */
INLINE void rank_in_team(held_pairs *held, const radix_arguments *radix,
                         LOCAL lsd_pass_memory *work) {
    LOCAL ushort *cursors = work->cursors + team_index() * LSD_DIGITS;
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++) {
        const uint digit = digit_of_key(radix, held->keys[turn]);
        uint earlier, all;
        count_equal_lanes(digit, LSD_BITS, work->exchange, &earlier, &all);
        const uint rank = cursors[digit] + earlier;
        sync_strips(TEAM);
        if (earlier + 1 == all)
            cursors[digit] = rank + 1;
        sync_strips(TEAM);
        held->ranks[turn] = digit << 16 | rank;
    }
}

/* Gives a digit its slots, in no order among the digits, and turns the teams' counts into cursors.
 * It returns the first slot, and above 16 bits how many there are. */
INLINE uint claim_slots(LOCAL lsd_pass_memory *work, uint digit, uint unreal_keys) {
    uint total = -unreal_keys;
    UNROLL
    for (uint team = 0; team < THREADS / TEAM; team++)
        total += work->cursors[team * LSD_DIGITS + digit];
    const uint first = add_local(&work->used_slots, total);
    UNROLL
    for (uint team = 0, slot = first; team < THREADS / TEAM; team++) {
        const uint count = work->cursors[team * LSD_DIGITS + digit];
        work->cursors[team * LSD_DIGITS + digit] = slot;
        slot += count;
    }
    return total << 16 | first;
}

INLINE void store_pairs(LOCAL const lsd_pass_memory *work, const radix_arguments *radix, stop to,
                        uint count) {
    const uint thread = fresh_thread_index();
#pragma unroll 8
    for (uint slot = thread; slot < count; slot += THREADS) {
        const pair both = pair_at(work, slot);
        store_pair(to, work->to_place[digit_of_key(radix, both.key)] + slot, both);
    }
}

/* This is pass number `done` of the `passes` that are needed. */
INLINE void move_tile(arrays io, const radix_arguments *radix, LOCAL lsd_pass_memory *work,
                      uint tile, uint done, uint passes) {
    const uint count = min((uint)radix->rows.length - tile * TILE, (uint)TILE);
    const uint own = fresh_thread_index() / TEAM * TEAM * ITEMS + lane_index();
    GLOBAL uint *statuses = statuses_of(io, radix, done) + tile * LSD_DIGITS;

    /* Load the tile, and rank each team's keys. */
    held_pairs held;
    load_pairs(&held, stop_after(io, radix, done, passes), tile * TILE, count, own);
    rank_in_team(&held, radix, work);
    sync_group();

    /* Add up the teams, and tell the later tiles. */
    uint claims[DIGIT_TURNS];
    UNROLL
    for (uint turn = 0; turn < DIGIT_TURNS; turn++) {
        const uint digit = thread_index() + turn * THREADS;
        if (digit >= LSD_DIGITS)
            continue;
        claims[turn] = claim_slots(work, digit, digit == digit_of_key(radix, 0) ? TILE - count : 0);
        if (tile > 0)
            publish(statuses + digit, STATUS_OWN | claims[turn] >> 16);
        else
            work->totals[digit] = head_of(io, radix)->counts[radix->level * LSD_DIGITS + digit];
        if (done + 1 < passes)
            statuses_of(io, radix, done + 1)[tile * LSD_DIGITS + digit] = 0;
    }
    sync_group();

    /* Group the pairs by digit. */
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++) {
        const pair both = {held.keys[turn], held.values[turn]};
        const uint cursor = work->cursors[team_index() * LSD_DIGITS + (held.ranks[turn] >> 16)];
        if ((int)(turn * TEAM) < (int)(count - own))
            put_pair(work, cursor + held.ranks[turn] % (1 << 16), both);
    }

    /* Find where each digit's run goes, and write the runs. */
    UNROLL
    for (uint turn = 0; turn < DIGIT_TURNS; turn++) {
        const uint digit = thread_index() + turn * THREADS;
        if (digit >= LSD_DIGITS)
            continue;
        const uint start =
            tile > 0 ? keys_before(statuses + digit, tile) : keys_below(work->totals, digit);
        publish(statuses + digit, STATUS_PREFIX | (start + (claims[turn] >> 16)));
        work->to_place[digit] = start - claims[turn] % (1 << 16);
    }
    sync_group();
    store_pairs(work, radix, stop_after(io, radix, done + 1, passes), count);
}

/* Clears the cursors, and returns the number of the next tile that no group has taken. */
INLINE uint take_tile(GLOBAL uint *tickets, LOCAL lsd_pass_memory *work) {
    if (thread_index() == 0) {
        work->tile = add_global(tickets, 1u);
        work->used_slots = 0;
    }
    FOR_EACH_SLOT (nth, THREADS / TEAM * LSD_DIGITS)
        work->cursors[nth] = 0;
    sync_group();
    return work->tile;
}

INLINE void run_pass(arrays io, const radix_arguments *radix, LOCAL lsd_pass_memory *work,
                     uint group) {
    GLOBAL lsd_head *head = head_of(io, radix);
    const uint needed = passes_needed(head->findings), pass = radix->level;
    if (!(needed >> pass & 1) || !lsd_is_chosen(io, radix))
        return;
    for (uint tile; (tile = take_tile(&head->tickets[pass], work)) < radix->lsd_tiles;)
        move_tile(io, radix, work, tile, count_ones(needed % (1u << pass)), count_ones(needed));
}

KERNEL(run_pass, radix_arguments, lsd_pass_memory);
