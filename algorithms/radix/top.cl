/* The first k by selection, in about one read. A sample gives a bound that a little over k keys
 * should meet. Those are collected in the tile, narrowed to k by their digits, and sorted. */
#include "algorithms/merge_path/block_sort.cl"
#include "algorithms/radix/top_bins.cl"
#include "algorithms/shapes/top_pieces.cl"

#define LOADS 16 /* that a thread has in flight */
#define LANES (TILE > 128 ? 128 : TILE - 1)
#define BURST 16 /* adjacent keys cost little more to sample than one */

INLINE float four_sigmas_above(float mean) {
    return mean + 4 * sqrt(mean);
}

/* How many of the samples, one in every `gap` keys, should have k keys at or before them. */
INLINE float samples_wanted(uint top, uint gap) {
    return four_sigmas_above((float)top / gap) + 5;
}

/* Wide enough that the lanes can resolve k, and that each has few samples if the tile allows. */
INLINE uint gap_for(uint top, ulong keys) {
    uint gap = 1;
    while (top > gap * (LANES * 3 / 8) ||
           (keys > 4 * LANES * gap &&
            four_sigmas_above(1.1f * samples_wanted(top, 2 * gap)) * (2 * gap) <= TILE))
        gap *= 2;
    return gap;
}

/* Each lane keeps the lowest of its samples, and the bound is one of those. Its rank allows for low
 * samples that share a lane. The lanes rotate, so that a period in the keys does not favour a few.
 */
INLINE item guess_bound(LOCAL select_memory *work, const top_arguments *top, const piece *own,
                        bool in_bursts) {
    const uint gap = gap_for(top->top, own->count);
    const uint samples = (uint)(own->count / (BURST * gap)) * BURST;
    sync_group();
    FOR_EACH_SLOT (lane, LANES) {
        item lowest = padding_item();
        for (uint turn = 0; turn * LANES < samples; turn += 4) {
            UNROLL
            for (uint i = turn; i < turn + 4; i++) {
                const uint wanted = i * LANES + (lane + i * 3 * BURST) % LANES;
                const uint nth = min(wanted, samples - 1);
                const ulong place = in_bursts ? sample_place(nth / BURST, gap) * BURST + nth % BURST
                                              : sample_place(nth, gap);
                const item x = item_in(top, own, place);
                set_item(&lowest, pick(nth == wanted && before(x, lowest), x, lowest));
            }
        }
        put_item(work->tile.buffers, lane, lowest);
    }
    if (thread_index() == 0)
        put_item(work->tile.buffers, LANES, padding_item());
    sync_group();
    const uint rank = (uint)(LANES * (1 - exp(-samples_wanted(top->top, gap) / LANES)));
    FOR_EACH_SLOT (lane, LANES) {
        const item x = item_at(work->tile.buffers, lane);
        if (rank_among(work->tile.buffers, 0, LANES, x) == rank && tag_in(x) != PADDING_TAG)
            put_item(work->tile.buffers, LANES, x);
    }
    sync_group();
    return item_at(work->tile.buffers, LANES);
}

/* A thread's keys from `first` on. One atomic makes room for all that pass, if there is room. */
INLINE void collect_keys(LOCAL select_memory *work, const top_arguments *top, const piece *own,
                         ulong first, item bound, const bool is_dense) {
    const uint left = (uint)min(own->count - first, (ulong)LOADS * THREADS);
    GLOBAL const key_bits *keys = own->keys + first;
    assume_global(keys);
    item held[LOADS];
    UNROLL
    for (uint turn = 0; turn < LOADS; turn++)
        set_item(&held[turn], is_dense ? item_of(sort_key_of(&top->order, keys[turn * THREADS]),
                                                 (tag_bits)(own->first + first) + turn * THREADS)
                                       : item_in(top, own, first + min(turn * THREADS, left - 1)));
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
    const ulong dense =
        own->step == 1 && !top->level ? own->count - own->count % (LOADS * THREADS) : 0;
    for (ulong first = thread_index(); first < dense; first += LOADS * THREADS)
        collect_keys(work, top, own, first, bound, true);
    for (ulong first = dense + thread_index(); first < own->count; first += LOADS * THREADS)
        collect_keys(work, top, own, first, bound, false);
    sync_group();
    return work->filled;
}

/* Fills the tile with candidates that include the `wanted` lowest. Bursts misjudge keys that are
 * like their neighbours, so the second guess takes single keys. After that, a bound that lets too
 * few through is dropped, and one that lets too many through gives way to the kth that found room.
 */
INLINE uint find_candidates(LOCAL select_memory *work, const top_arguments *top, const piece *own,
                            uint wanted) {
    uint filled = 0;
    for (uint attempt = own->count > TILE ? 0 : 2; filled < wanted || filled > TILE; attempt++) {
        item bound;
        if (attempt < 2)
            set_item(&bound, guess_bound(work, top, own, attempt == 0));
        else
            set_item(&bound, select_bound(work, filled > TILE ? TILE : wanted, wanted));
        filled = collect(work, top, own, bound);
    }
    return filled;
}

/* For keys that crowd a bin. A list may be in any order, so only the output is sorted. */
INLINE void select_and_merge(arrays io, const top_arguments *top, const piece *own,
                             LOCAL select_memory *work, uint count, uint wanted) {
    keep_up_to(work, count, select_bound(work, count, wanted));
    const uint pitch = own->is_last ? ceil_div(wanted, ITEMS) * ITEMS : 0;
    for (uint slot = wanted + thread_index(); slot < pitch; slot += THREADS)
        put_item(work->tile.buffers, slot, padding_item());
    sync_group();
    LOCAL const item_buffer *items = work->tile.buffers;
    if (own->is_last)
        items = sort_rows(work->tile.buffers, 1, pitch);
    sync_group();
    FOR_EACH_SLOT (slot, wanted)
        put_result(io, top, own, slot, item_at(items, slot));
    rejoin();
}

INLINE void select_top(arrays io, const top_arguments *top, LOCAL select_memory *work, uint group) {
    const piece own = piece_of(io, top, group / top->groups_per_row, group % top->groups_per_row);
    const uint wanted = (uint)min(own.count, (ulong)top->top);
    if (wanted == 0)
        return;
    const uint count = find_candidates(work, top, &own, wanted);
    const binning by = fit_bins(work, count);
    const uint binned = put_in_bins(work, by, count, wanted);
    FOR_EACH_SLOT (place, binned) {
        const item x = item_at(work->tile.buffers, work->order[place]);
        const uint rank = rank_by_bins(work, by, x);
        if (rank < wanted)
            put_result(io, top, &own, rank, x);
    }
    rejoin();
    if (binned == 0)
        select_and_merge(io, top, &own, work, count, wanted);
}

KERNEL(select_top, top_arguments, select_memory);
