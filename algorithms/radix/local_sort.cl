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

INLINE void sort_bucket(arrays io, const radix_arguments *radix, LOCAL local_sort_memory *work,
                        uint nth) {
    const bucket listed =
        bucket_at(io, radix, HAS_TRAIT(SHORT_ITEMS) ? BUCKETS_SHORT : BUCKETS_FULL, nth);
    const uint count = listed.count, unequal_bits = listed.unequal_bits;
    const pairs from = bucket_source(io, listed), to = bucket_target(io, listed);
    tile_map map = {from, to, 1, count, 0, 0, 0, 0, 0, 0};
    set_pitch(&map, pitch_for(count));

    const key_order order = HAS_TRAIT(SHORT_ITEMS)
                                ? restoring_order(&radix->rows.order, from.keys[0])
                                : radix->rows.order;
    load_tile(&work->tile, &radix->rows.order, io.lookups, &map);
    bool is_sorted = unequal_bits == 0;
    LOCAL const item_buffer *sorted = work->tile.buffers;
#if HAS_VECTORS
    if (!is_sorted && (is_sorted = sort_by_count(work->tile.buffers, count, unequal_bits)))
        sorted++;
#elif !CPU_FORM
    clear_bins(work);
    if (!is_sorted)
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

KERNEL(sort_bucket, radix_arguments, local_sort_memory);
