/* Sorts each tile: the strips, and then rounds of merges by rank, from one buffer to the other. */
#include "algorithms/primitives/tile/strip_sort.cl"
#include "algorithms/rank_merge/search.cl"
#include "algorithms/shapes/tile_stage.cl"

#if HAS_VECTORS
#include "algorithms/rank_merge/count_vectors.cl"
#endif

/* Scatters the left or the right runs of all pairs, `half_keys` keys in all. */
INLINE void scatter_runs(LOCAL const item_buffer *from, LOCAL item_buffer *to, uint half_keys,
                         uint run, bool is_right) {
#if HAS_VECTORS
    for (uint pair = 0; pair < 2 * half_keys; pair += 2 * run)
        scatter_by_rank(from, to, pair + (is_right ? run : 0), run, pair + (is_right ? 0 : run),
                        run, pair, is_right);
#else
    FOR_EACH_BATCH (batch, half_keys) {
        item own[SEARCHES];
        int at[SEARCHES];
        UNROLL
        for (uint i = 0; i < SEARCHES; i++) {
            const uint nth = min(batch + i * THREADS, half_keys - 1);
            set_item(&own[i], item_at(from, nth + (nth & -run) + (is_right ? run : 0)));
            at[i] = 2 * (nth & -run) + (is_right ? 0 : run);
        }
        search(from, run, own, at, is_right);
        UNROLL
        for (uint i = 0; i < SEARCHES; i++)
            if (batch + i * THREADS < half_keys)
                put_item(to, at[i] - (is_right ? 0 : run) + ((batch + i * THREADS) & (run - 1)),
                         own[i]);
    }
#endif
}

INLINE LOCAL item_buffer *sort_rows(LOCAL item_buffer *buffers, uint rows, uint pitch) {
    FOR_EACH_STRIP (strip)
        sort_strip(buffers, strip, pitch, false);

    uint from = 0;
    UNROLL_ON_GPU
    for (uint level = ITEM_BITS; level < TILE_BITS; level++) {
        if (1u << level >= pitch)
            break;
        sync_group();
        scatter_runs(buffers + from, buffers + 1 - from, rows * pitch / 2, 1u << level, false);
        scatter_runs(buffers + from, buffers + 1 - from, rows * pitch / 2, 1u << level, true);
        from = 1 - from;
    }
    return buffers + from;
}

KERNEL(sort_tile, tile_arguments, tile);
