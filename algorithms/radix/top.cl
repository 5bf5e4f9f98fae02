/* The first k by selection, in about one read. A sample gives a bound that a little over k keys
 * should meet. Those are collected in the tile, narrowed to k by their digits, and sorted. */
#include "algorithms/merge_path/block_sort.cl"
#include "algorithms/radix/top_bins.cl"
#include "algorithms/shapes/top_pieces.cl"

#define LOADS 16 /* that a thread has in flight */
#define LANES (TILE > 128 ? 128 : TILE - 1)
#define SAMPLE_LOADS 8
#define BURST 16 /* adjacent keys cost little more to sample than one */

/* One key in every `gap` is a sample. If m samples are expected among the first k, then (sqrt(m) +
 * 2.2)^2 nearly always cover those, and as much again bounds the keys that they let through. The
 * gap is wide enough for the lanes to resolve k, and wider if that saves loads and fits the tile.
 */
INLINE uint gap_for(uint top, tag_bits keys) {
    const float root = (sqrt(TILE / 1.1f) - sqrt((float)top)) / 4.4f;
    return max((uint)min((tag_bits)(keys / (4 * LANES)), (tag_bits)(root * root)),
               top / (LANES * 3 / 8) + 1);
}

INLINE uint lane_rank_for(uint top, uint gap) {
    const float root = sqrt((float)top / gap) + 2.2f;
    return (uint)(LANES * (1 - exp(-root * root / LANES)));
}

/* The lanes rotate, so that a period in the keys does not favour a few of them. */
INLINE uint sample_in(uint lane, uint turn) {
    return turn * LANES + (lane + turn * 3 * BURST) % LANES;
}

/* Each lane keeps the lowest of its samples, and the bound is one of those. Its rank allows for low
 * samples that share a lane. */
INLINE item guess_bound(LOCAL select_memory *work, const top_arguments *top, const piece *own,
                        bool in_bursts) {
    const uint gap = gap_for(top->top, own->count);
    const uint samples = (uint)(own->count / (BURST * gap)) * BURST;
    sync_group();
    FOR_EACH_SLOT (lane, LANES) {
        item lowest = padding_item();
        for (uint turn = 0; turn * LANES < samples; turn += SAMPLE_LOADS) {
            item held[SAMPLE_LOADS];
            UNROLL
            for (uint i = 0; i < SAMPLE_LOADS; i++) {
                const uint nth = min(sample_in(lane, turn + i), samples - 1);
                const ulong place = in_bursts ? sample_place(nth / BURST, gap) * BURST + nth % BURST
                                              : sample_place(nth, gap);
                set_item(&held[i], item_in(top, own, (tag_bits)place));
            }
            UNROLL
            for (uint i = 0; i < SAMPLE_LOADS; i++)
                set_item(&lowest,
                         pick(sample_in(lane, turn + i) < samples && before(held[i], lowest),
                              held[i], lowest));
        }
        put_item(work->tile.buffers, lane, lowest);
    }
    if (thread_index() == 0)
        put_item(work->tile.buffers, LANES, padding_item());
    sync_group();
    /* Memory would be idle while the lanes are ranked. */
    if (thread_index() == THREADS - 1 && step_of(top) == 1)
        fetch_stretch(own->keys, (uint)min(own->count, (tag_bits)(LOADS * THREADS)) * KEY_BYTES);
    const uint rank = lane_rank_for(top->top, gap);
    FOR_EACH_SLOT (lane, LANES) {
        const item x = item_at(work->tile.buffers, lane);
        uint earlier = 0;
        UNROLL_EIGHT /* whole, its loads would be hoisted out of the outer loop, and spilt */
        for (uint other = 0; other < LANES; other++)
            earlier += before(item_at(work->tile.buffers, other), x);
        if (earlier == rank && tag_in(x) != PADDING_TAG)
            put_item(work->tile.buffers, LANES, x);
    }
    sync_group();
    return item_at(work->tile.buffers, LANES);
}

/* A thread's keys from `first` on. One atomic makes room for all that pass, if there is room. */
INLINE void collect_keys(LOCAL select_memory *work, const top_arguments *top, const piece *own,
                         tag_bits first, item bound, const bool is_dense) {
    const uint left = (uint)min((tag_bits)(own->count - first), (tag_bits)(LOADS * THREADS));
    GLOBAL const key_bits *keys = own->keys + (long)first * (is_dense ? 1 : step_of(top));
    assume_global(keys);
    key_bits bits[LOADS];
    UNROLL
    for (uint turn = 0; turn < LOADS; turn++)
        bits[turn] = is_dense                ? keys[turn * THREADS]
                     : turn * THREADS < left ? keys[turn * THREADS * step_of(top)]
                                             : 0;
    /* Ties keep the order of sort keys, so one test tells if none can pass. */
    key_bits lowest = exact_sort_key(&top->order, bits[0]);
    UNROLL
    for (uint turn = 1; turn < LOADS; turn++)
        lowest = min(lowest, exact_sort_key(&top->order, bits[turn]));
    if (with_ties(&top->order, lowest) > sort_key_in(bound))
        return;
    item held[LOADS];
    UNROLL
    for (uint turn = 0; turn < LOADS; turn++)
        set_item(&held[turn],
                 item_of(sort_key_of(&top->order, bits[turn]), first + turn * THREADS));
    uint passing = 0;
    UNROLL
    for (uint turn = 0; turn < LOADS; turn++)
        passing |= ((is_dense || turn * THREADS < left) && !before(bound, held[turn])) << turn;
    if (passing == 0)
        return;
    uint slot = count_local(&work->filled, count_ones(passing));
    UNROLL
    for (uint turn = 0; turn < LOADS; turn++)
        if ((passing >> turn & 1) && slot < TILE)
            put_item(work->tile.buffers, slot++, held[turn]);
}

/* Returns how many keys come no later than the bound, even if the tile has no room for them. */
INLINE uint collect(LOCAL select_memory *work, const top_arguments *top, const piece *own,
                    item bound) {
    sync_group();
    if (thread_index() == 0) {
        work->filled = work->binned = 0;
        work->reach[0] = work->reach[1] = 0;
    }
    sync_group();
    const tag_bits dense = step_of(top) == 1 ? own->count - own->count % (LOADS * THREADS) : 0;
    /* Wherever the piece starts, adjacent threads read whole lines of the cache. */
    const uint offset = (uint)((size_t)own->keys / KEY_BYTES % THREADS);
    const uint start = (thread_index() + THREADS - offset) % THREADS;
    for (tag_bits first = start; first < dense; first += LOADS * THREADS)
        collect_keys(work, top, own, first, bound, true);
    for (tag_bits first = dense + thread_index(); first < own->count; first += LOADS * THREADS)
        collect_keys(work, top, own, first, bound, false);
    sync_group();
    return work->filled;
}

/* Fills the tile with candidates that include the `wanted` lowest. Bursts misjudge keys that are
 * like their neighbours, as those of lists are, so the second guess takes single keys. After that,
 * a bound that lets too few through is dropped, and one that lets too many through gives way to the
 * kth that found room.
 */
INLINE uint find_candidates(LOCAL select_memory *work, const top_arguments *top, const piece *own,
                            uint wanted) {
    uint filled = 0;
    for (uint attempt = own->count <= TILE ? 2
                        : top->level       ? 1
                                           : 0;
         filled < wanted || filled > TILE; attempt++) {
        item bound;
        if (attempt < 2)
            set_item(&bound, guess_bound(work, top, own, attempt == 0));
        else
            set_item(&bound, select_bound(work, filled > TILE ? TILE : wanted, wanted));
        filled = collect(work, top, own, bound);
    }
    return filled;
}

/* For keys that crowd a bin. Returns the buffer that starts with the `wanted` lowest, in order. */
INLINE LOCAL const item_buffer *select_and_merge(LOCAL select_memory *work, uint count,
                                                 uint wanted) {
    keep_up_to(work, count, select_bound(work, count, wanted));
    const uint pitch = ceil_div(wanted, ITEMS) * ITEMS;
    for (uint slot = wanted + thread_index(); slot < pitch; slot += THREADS)
        put_item(work->tile.buffers, slot, padding_item());
    sync_group();
    return sort_rows(work->tile.buffers, 1, pitch);
}

INLINE void select_top(arrays io, const top_arguments *top, LOCAL select_memory *work, uint group) {
    const uint row = group / top->groups_per_row;
    const piece own = piece_of(io, top, row, group - row * top->groups_per_row);
    const uint wanted = (uint)min(own.count, (tag_bits)top->top);
    if (wanted == 0)
        return;
    const uint count = find_candidates(work, top, &own, wanted);
    const binning by = fit_bins(work, count);
    const uint binned = put_in_bins(work, by, count, wanted);
    LOCAL const item_buffer *items = work->tile.buffers;
    if (binned == 0)
        items = select_and_merge(work, count, wanted);
    sync_group();

    const row_places places = places_of(io, top, row);
    FOR_EACH_SLOT (nth, binned ? binned : wanted) {
        const item x = item_at(items, binned ? work->order[nth] : nth);
        const uint rank = binned ? rank_by_bins(work, by, x) : nth;
        if (rank < wanted)
            put_result(io, top, &own, group, &places, rank, x);
    }
    rejoin();
}

KERNEL(select_top, top_arguments, select_memory);
