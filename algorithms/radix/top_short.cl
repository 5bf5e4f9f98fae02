/* The first k of a row or piece so short that some threads, its lanes, hold it in their registers.
 * At least k items come no later than the kth of the lanes' lowest. Few others do, so those that do
 * are ranked against each other. */
#include "algorithms/radix/memory.h"
#include "algorithms/shapes/top_pieces.cl"

#define LANES ((int)FAN_IN)
#define HELD (2 * ITEMS) /* keys of a lane: no more than half of the lanes have any that pass */

/* Past the piece's end it holds the last key, and its place keeps that from being chosen. */
INLINE void load_lane(const top_arguments *top, const piece *own, uint lane, key_bits held[HELD],
                      long step) {
    GLOBAL const key_bits *keys = own->keys + lane * step;
    const int left = (int)own->count - (int)lane;
    assume_global(keys);
    UNROLL
    for (int turn = 0; turn < HELD; turn++)
        held[turn] = turn * LANES < left ? keys[turn * LANES * step] : padding_key(&top->order);
}

/* How many of `count` items go before this one. */
INLINE uint rank_among(LOCAL const short_top_memory *work, uint first, uint count, item own) {
    uint rank = 0;
    UNROLL_EIGHT
    for (uint nth = 0; nth < count; nth++)
        rank += before(item_of(work->keys[first + nth], work->tags[first + nth]), own);
    return rank;
}

INLINE void top_of_short_rows(arrays io, const top_arguments *top, LOCAL short_top_memory *work,
                              uint group) {
    const uint nth = thread_index() / LANES, lane = thread_index() % LANES;
    const uint list = group * (THREADS / LANES) + nth, first = nth * LANES * ITEMS;
    const uint row = LANES < THREADS ? list : list / top->groups_per_row;
    const piece own = piece_of(io, top, min(row, top->rows - 1), list - row * top->groups_per_row);

    key_bits held[HELD];
    if (step_of(top) == 1)
        load_lane(top, &own, lane, held, 1);
    else
        load_lane(top, &own, lane, held, step_of(top));
    key_bits lowest_key = (key_bits) ~(key_bits)0;
    uint lowest_turn = 0;
    UNROLL
    for (uint turn = 0; turn < HELD; turn++) {
        held[turn] = sort_key_of(&top->order, held[turn]);
        lowest_key = held[turn] < lowest_key ? held[turn] : lowest_key;
    }
    UNROLL
    for (uint turn = HELD; turn-- > 0;)
        lowest_turn = held[turn] == lowest_key ? turn : lowest_turn;
    const item lowest = item_of(lowest_key, lane + lowest_turn * LANES);
    work->keys[first + lane] = lowest_key;
    work->tags[first + lane] = tag_in(lowest);
    sync_strips(LANES);

    if (rank_among(work, first, LANES, lowest) + 1 == top->top) {
        work->bound_keys[nth] = sort_key_in(lowest);
        work->bound_tags[nth] = tag_in(lowest);
        work->filled[nth] = 0;
    }
    sync_strips(LANES);

    /* Tags that were worked out once would each take a register. */
    const key_bits bound = work->bound_keys[nth];
    const int last_tie = (int)work->bound_tags[nth] - (int)lane;
    uint passing = 0;
    UNROLL
    for (int turn = 0; turn < HELD; turn++)
        passing |=
            (uint)((held[turn] < bound) | ((held[turn] == bound) & (turn * LANES <= last_tie)))
            << turn;
    uint slot = first + add_local(&work->filled[nth], count_ones(passing));
    UNROLL
    for (uint turn = 0; turn < HELD; turn++)
        if (passing >> turn & 1) {
            work->keys[slot] = held[turn];
            work->tags[slot++] = lane + turn * LANES;
        }
    sync_strips(LANES);

    const uint count = row < top->rows ? work->filled[nth] : 0;
    const row_places places = places_of(io, top, min(row, top->rows - 1));
    for (uint candidate = lane; candidate < count; candidate += LANES) {
        const item x = item_of(work->keys[first + candidate], work->tags[first + candidate]);
        const uint rank = rank_among(work, first, count, x);
        if (rank < top->top)
            put_result(io, top, &own, list, &places, rank, x);
    }
}

KERNEL(top_of_short_rows, top_arguments, short_top_memory);
