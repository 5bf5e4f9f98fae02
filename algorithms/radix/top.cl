/* The first k by selection, in about one read. A sample gives a bound that a little over k keys
 * should meet. Those are collected in the tile, narrowed to k by their digits, and at last sorted.
 */
#include "algorithms/merge_path/block_sort.cl"
#include "algorithms/radix/select.cl"
#include "algorithms/shapes/top_pieces.cl"

#define LOADS 16 /* that a thread has in flight */
#define WIDEST_GAP 128

/* One key in every `gap` is a sample, and the bound is the one of this rank. */
typedef struct sampling {
    uint gap, rank, slack;
} sampling;

INLINE float four_sigmas_above(float mean) {
    return mean + 4 * sqrt(mean);
}

/* The thinnest sample whose bound should let `wanted` keys through, and still not overfill `room`.
 */
INLINE sampling plan_sample(uint wanted, uint room, ulong keys) {
    for (uint gap = WIDEST_GAP;; gap /= 2) {
        const uint rank = (uint)four_sigmas_above((float)wanted / gap) + 5;
        const sampling found = {gap, rank, rank / 8};
        if (gap == 1 || (four_sigmas_above(rank + found.slack) * gap <= room && keys >= 256 * gap))
            return found;
    }
}

INLINE item guess_bound(LOCAL select_memory *work, const top_arguments *top, const piece *own,
                        uint kept, uint count, sampling plan) {
    const uint samples = count / plan.gap;
    if (samples < plan.rank)
        return padding_item();
    for (uint first = thread_index(); first < samples; first += 4 * THREADS) {
        item held[4];
        UNROLL
        for (uint i = 0; i < 4; i++)
            set_item(
                &held[i],
                item_in(top, own, sample_place(min(first + i * THREADS, samples - 1), plan.gap)));
        UNROLL
        for (uint i = 0; i < 4; i++)
            if (first + i * THREADS < samples)
                put_item(work->tile.buffers, kept + first + i * THREADS, held[i]);
    }
    return select_bound(work, kept, kept + samples, plan.rank, plan.slack);
}

/* A thread's keys from `first` on. One atomic makes room for all that pass, if there is room. */
INLINE void collect_keys(LOCAL select_memory *work, const top_arguments *top, const piece *own,
                         uint first, uint end, item bound, const bool is_dense) {
    GLOBAL const key_bits *keys = own->keys + first;
    assume_global(keys);
    item held[LOADS];
    UNROLL
    for (uint turn = 0; turn < LOADS; turn++)
        set_item(&held[turn], is_dense ? item_of(sort_key_of(&top->order, keys[turn * THREADS]),
                                                 (tag_bits)own->first + first + turn * THREADS)
                                       : item_in(top, own, min(first + turn * THREADS, end - 1)));
    uint passing = 0;
    UNROLL
    for (uint turn = 0; turn < LOADS; turn++)
        passing |= ((is_dense || first + turn * THREADS < end) && !before(bound, held[turn]))
                   << turn;
    if (passing == 0)
        return;
    uint slot = count_local(&work->filled, count_ones(passing));
    UNROLL
    for (uint turn = 0; turn < LOADS; turn++)
        if ((passing >> turn & 1) && slot < TILE)
            put_item(work->tile.buffers, slot++, held[turn]);
}

/* Returns how many slots the tile would need for the `kept` and the keys up to the bound. */
INLINE uint collect(LOCAL select_memory *work, const top_arguments *top, const piece *own,
                    uint kept, uint count, item bound) {
    sync_group();
    if (thread_index() == 0)
        work->filled = kept;
    sync_group();
    const uint dense = own->step == 1 && !top->level ? count - count % (LOADS * THREADS) : 0;
    for (uint first = thread_index(); first < dense; first += LOADS * THREADS)
        collect_keys(work, top, own, first, count, bound, true);
    for (uint first = dense + thread_index(); first < count; first += LOADS * THREADS)
        collect_keys(work, top, own, first, count, bound, false);
    sync_group();
    return work->filled;
}

/* Adds candidates that include the first k of `count` keys. A bound that lets too few through is
 * dropped, and one that lets too many through gives way to the kth of those that found room. */
INLINE uint add_candidates(LOCAL select_memory *work, const top_arguments *top, const piece *own,
                           uint kept, uint count, sampling plan) {
    const uint wanted = min(top->top, count);
    item bound = padding_item();
    if (count > TILE - kept)
        set_item(&bound, guess_bound(work, top, own, kept, count, plan));
    for (;;) {
        const uint filled = collect(work, top, own, kept, count, bound);
        if (filled >= kept + wanted && filled <= TILE)
            return filled;
        set_item(&bound, select_bound(work, kept, filled > TILE ? TILE : kept + wanted, wanted, 0));
    }
}

/* Moves on by so many keys. */
INLINE void advance(piece *own, uint keys) {
    own->keys += keys * own->step;
    own->listed_positions += keys;
    own->first += keys;
    own->count -= keys;
}

/* A few items are ranked sooner by a thread each than by merging. */
INLINE void put_in_order(arrays io, const top_arguments *top, const piece *own,
                         LOCAL select_memory *work, uint count) {
    const bool merges = own->is_last && count > THREADS;
    const uint pitch = merges ? ceil_div(count, ITEMS) * ITEMS : 0;
    for (uint slot = count + thread_index(); slot < pitch; slot += THREADS)
        put_item(work->tile.buffers, slot, padding_item());
    sync_group();
    LOCAL const item_buffer *items = work->tile.buffers;
    if (merges)
        items = sort_rows(work->tile.buffers, 1, pitch);
    sync_group();
    FOR_EACH_SLOT (slot, count) {
        const item x = item_at(items, slot);
        const uint rank = own->is_last && !merges ? rank_among(items, 0, count, x) : slot;
        if (rank < top->top)
            put_result(io, top, own, rank, x);
    }
}

INLINE void select_top(arrays io, const top_arguments *top, LOCAL select_memory *work, uint group) {
    piece own = piece_of(io, top, group / top->groups_per_row, group % top->groups_per_row);
    uint kept = 0;
    while (own.count > 0) {
        /* A stretch of the piece is as long as the tile has room for the samples of. */
        const sampling plan = plan_sample(top->top, TILE - kept, own.count);
        const uint count = (uint)min(own.count, (ulong)plan.gap * (TILE - kept));
        const uint filled = add_candidates(work, top, &own, kept, count, plan);
        advance(&own, count);

        /* The sort that follows the last stretch can cut off a few more. */
        const uint slack = own.is_last && own.count == 0 ? top->top / 16 + 16 : 0;
        kept =
            keep_up_to(work, filled, select_bound(work, 0, filled, min(top->top, filled), slack));
    }
    put_in_order(io, top, &own, work, kept);
}

KERNEL(select_top, top_arguments, select_memory);
