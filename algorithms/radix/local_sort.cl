/* Sorts one bucket in a tile: by counting if that works. Otherwise a CPU's vectors take the bitonic
 * network, and anything else is merged. */
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/radix/buckets.cl"
#include "algorithms/radix/memory.h"
#include "algorithms/shapes/map_packed.cl"

#define USES_NETWORK (HAS_VECTORS && TILE == 1 << TILE_BITS)

#if USES_NETWORK
#include "algorithms/bitonic/block_sort.cl"
#else
#include "algorithms/merge_path/block_sort.cl"
#endif
#if HAS_VECTORS
#include "algorithms/radix/counting_sort_vectors.cl"
#elif !CPU_FORM
#include "algorithms/radix/counting_sort_gpu.cl"
#endif

/* An order that gives short items back the high bits that they share with this key. */
INLINE key_order restoring_order(const key_order *order, key_bits key) {
    const key_bits sort_key = sort_key_of(order, key);
    key_order restoring = *order;
    restoring.addend -= sort_key - sort_key_in(item_of(sort_key, 0));
    restoring.is_identity = false;
    return restoring;
}

INLINE void copy_bucket(pairs from, pairs to, uint count) {
    for (uint first = thread_index(); first < count; first += ITEMS * THREADS) {
        const pairs source = pairs_from(from, first), target = pairs_from(to, first);
        key_bits keys[ITEMS];
        value_bits values[ITEMS];
        UNROLL
        for (uint i = 0; i < ITEMS; i++) {
            keys[i] = i * THREADS < count - first ? source.keys[i * THREADS] : 0;
            values[i] = i * THREADS < count - first && VALUE_BYTES ? source.values[i * THREADS] : 0;
        }
        UNROLL
        for (uint i = 0; i < ITEMS; i++) {
            if (i * THREADS < count - first)
                target.keys[i * THREADS] = keys[i];
            if (i * THREADS < count - first && VALUE_BYTES > 0)
                target.values[i * THREADS] = values[i];
        }
    }
}

INLINE void sort_bucket(arrays io, const radix_arguments *radix, LOCAL local_sort_memory *work,
                        bucket listed) {
    const uint count = listed.count, unequal_bits = listed.unequal_bits;
    const pairs from = bucket_source(io, listed), to = bucket_target(io, listed);
    tile_map map = {from, to, 1, count, 0, 0, 0, 0, 0, 0};
    set_pitch(&map, pitch_for(count));

    const key_order order = HAS_TRAIT(SHORT_ITEMS)
                                ? restoring_order(&radix->rows.order, from.keys[0])
                                : radix->rows.order;
    load_tile(&work->tile, &radix->rows.order, io.lookups, &map);
    bool is_sorted = false;
    LOCAL const item_buffer *sorted = work->tile.buffers;
#if HAS_VECTORS
    is_sorted = sort_by_count(work->tile.buffers, count, unequal_bits);
    sorted += is_sorted;
#elif !CPU_FORM
    clear_bins(work);
    is_sorted = sort_by_count(work, count, unequal_bits);
#endif
#if USES_NETWORK
    if (!is_sorted)
        sort_used_slots(work->tile.buffers, count, 1u << ceil_log2(count));
#else
    if (!is_sorted)
        sorted = sort_rows(work->tile.buffers, 1, map.pitch);
#endif
    sync_group();
    store_tile(&work->tile, sorted, &order, &map);
}

INLINE void finish_bucket(arrays io, const radix_arguments *radix, LOCAL local_sort_memory *work,
                          uint nth) {
    const bucket listed =
        bucket_at(io, radix, HAS_TRAIT(SHORT_ITEMS) ? BUCKETS_SHORT : BUCKETS_FULL, nth);
    if (listed.unequal_bits == 0)
        copy_bucket(bucket_source(io, listed), bucket_target(io, listed), listed.count);
    else
        sort_bucket(io, radix, work, listed);
    rejoin();
}

KERNEL(finish_bucket, radix_arguments, local_sort_memory);
