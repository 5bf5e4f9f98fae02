/* The first k of a row or piece so short that some threads, its lanes, hold it in their registers.
 * At least k items come no later than the kth of the lanes' lowest. Few others do, so those that do
 * are ranked against each other. */
#include "algorithms/radix/select.cl"
#include "algorithms/shapes/top_pieces.cl"

#define LANES FAN_IN

/* Returns the lowest. */
INLINE item load_lane(const top_arguments *top, const piece *own, uint lane, item held[ITEMS],
                      const bool is_dense) {
    GLOBAL const key_bits *keys = own->keys + lane * step_of(top);
    assume_global(keys);
    key_bits bits[ITEMS];
    UNROLL
    for (uint turn = 0; turn < ITEMS; turn++)
        bits[turn] = is_dense                                 ? keys[turn * LANES]
                     : lane + turn * LANES < (uint)own->count ? keys[turn * LANES * step_of(top)]
                                                              : padding_key(&top->order);
    item lowest = padding_item();
    UNROLL
    for (uint turn = 0; turn < ITEMS; turn++) {
        const uint column = lane + turn * LANES;
        set_item(&held[turn],
                 item_of(sort_key_of(&top->order, bits[turn]),
                         is_dense || column < (uint)own->count ? column : PADDING_TAG));
        /* Tags rise from turn to turn, so they need no comparing. */
        set_item(&lowest, pick(turn == 0 || sort_key_in(held[turn]) < sort_key_in(lowest),
                               held[turn], lowest));
    }
    return lowest;
}

INLINE void top_of_short_rows(arrays io, const top_arguments *top, LOCAL short_top_memory *work,
                              uint group) {
    LOCAL item_buffer *items = work->tile.buffers;
    const uint nth = thread_index() / LANES, lane = thread_index() % LANES;
    const uint list = group * (THREADS / LANES) + nth, first = nth * LANES * ITEMS;
    const uint row = LANES < THREADS ? list : list / top->groups_per_row;
    const piece own = piece_of(io, top, min(row, top->rows - 1), list - row * top->groups_per_row);

    item held[ITEMS], lowest;
    if (step_of(top) == 1 && own.count == LANES * ITEMS)
        set_item(&lowest, load_lane(top, &own, lane, held, true));
    else
        set_item(&lowest, load_lane(top, &own, lane, held, false));
    put_item(items, first + lane, lowest);
    sync_strips(LANES);

    if (rank_among(items, first, LANES, lowest) + 1 == top->top && tag_in(lowest) != PADDING_TAG) {
        work->bound_keys[nth] = sort_key_in(lowest);
        work->bound_tags[nth] = tag_in(lowest);
        work->filled[nth] = 0;
    }
    sync_strips(LANES);

    const item bound = item_of(work->bound_keys[nth], work->bound_tags[nth]);
    uint passing = 0;
    UNROLL
    for (uint turn = 0; turn < ITEMS; turn++)
        passing += !before(bound, held[turn]);
    uint slot = first + add_local(&work->filled[nth], passing);
    UNROLL
    for (uint turn = 0; turn < ITEMS; turn++)
        if (!before(bound, held[turn]))
            put_item(items, slot++, held[turn]);
    sync_strips(LANES);

    const uint count = row < top->rows ? work->filled[nth] : 0;
    const row_places places = places_of(io, top, min(row, top->rows - 1));
    for (uint candidate = lane; candidate < count; candidate += LANES) {
        const item x = item_at(items, first + candidate);
        const uint rank = rank_among(items, first, count, x);
        if (rank < top->top)
            put_result(io, top, &own, list, &places, rank, x);
    }
}

KERNEL(top_of_short_rows, top_arguments, short_top_memory);
