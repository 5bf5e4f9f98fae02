/* Merges by rank the two slices that lie between neighbouring cuts. */
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/primitives/merge/pass.cl"
#include "algorithms/rank_merge/search.cl"
#include "algorithms/shapes/merge_passes.cl"

#if HAS_VECTORS
#include "algorithms/rank_merge/count_vectors.cl"
#endif

INLINE void scatter_slice(LOCAL item_buffer *buffers, slice own_slice, slice other, bool is_right) {
#if HAS_VECTORS
    scatter_by_rank(buffers, buffers + 1, own_slice.first, own_slice.count, other.first,
                    other.count, 0, is_right);
#else
    FOR_EACH_BATCH (batch, own_slice.count) {
        item own[SEARCHES];
        int at[SEARCHES];
        UNROLL
        for (uint i = 0; i < SEARCHES; i++) {
            set_item(&own[i], item_at(buffers, own_slice.first +
                                                   min(batch + i * THREADS, own_slice.count - 1)));
            at[i] = other.first;
        }
        search(buffers, other.count, own, at, is_right);
        UNROLL
        for (uint i = 0; i < SEARCHES; i++)
            if (batch + i * THREADS < own_slice.count)
                put_item(buffers + 1, batch + i * THREADS + at[i] - other.first, own[i]);
    }
#endif
}

INLINE LOCAL item_buffer *merge_slices(LOCAL item_buffer *buffers, LOCAL const slice *slices,
                                       uint ways) {
    sync_group();
    scatter_slice(buffers, slices[0], slices[1], false);
    scatter_slice(buffers, slices[1], slices[0], true);
    return buffers + 1;
}

KERNEL(merge_piece, merge_arguments, merge_memory);
