/* Sorts one bucket in a tile. On a GPU, counting on its next bits leaves every item within a few
 * slots of its place, and two passes of a lane's network end the job. If the items crowd into a
 * few bins they do not, and then the tile is merge sorted, as it always is on a CPU. */

#define BINS_PER_LANE 8
#define BIN_BITS (LANE_BITS + 3 - (LANES < 1 << LANE_BITS))
#define OVERLAP_BITS (ITEM_BITS - 1 - (ITEMS < 1 << ITEM_BITS))
#define OVERLAP (1 << OVERLAP_BITS) /* the most that is a power of two and half a lane or less */
/* Without tags a crowded bin may be one key many times over, and so in order. It is worth a try
 * unless the threads would queue for that bin. */
#define HOPELESS_BIN (TAGS == TAGS_NONE ? TILE / 4 : 2 * ITEMS)

typedef struct workspace {
    tile tile;
#if !CPU_SHAPE
    uint bins[LANES * BINS_PER_LANE + LANES / 4 + 1];
    uint totals[SCAN_BLOCKS(LANES) * SCAN_BLOCK], block_sums[SCAN_BLOCKS(LANES)];
    uint is_unsorted;
#endif
} workspace;

#if !CPU_SHAPE

INLINE LOCAL uint *bin_at(LOCAL workspace *work, uint bin) {
    return &work->bins[bin + bin / 32];
}

INLINE LOCAL uint *bin_of(LOCAL workspace *work, item x, uint shift) {
    return bin_at(work, (uint)(rank_in(x) >> shift) & ((1 << BIN_BITS) - 1));
}

INLINE void start_bins(LOCAL workspace *work, uint lane) {
    LOCAL uint *own = bin_at(work, lane * BINS_PER_LANE);
    uint total = 0, fullest = 0;
    sync_group();
    UNROLL
    for (int i = 0; i < BINS_PER_LANE; i++) {
        total += own[i];
        fullest = max(fullest, own[i]);
    }
    if (fullest > HOPELESS_BIN)
        raise_local(&work->is_unsorted, 1u);
    work->totals[lane] = total;
    sum_blocks(work->totals, work->block_sums, LANES);
    uint slot = sum_before(work->totals, work->block_sums, LANES, lane);
    UNROLL
    for (int i = 0; i < BINS_PER_LANE; i++) {
        const uint count = own[i];
        own[i] = slot;
        slot += count;
    }
    sync_group();
}

/* Says whether it was worth doing. Padding stays where it is, after the last item. */
INLINE bool spread_by_count(LOCAL workspace *work, uint lane, uint count, uint shift) {
    const int own_items = (int)count - (int)(lane * ITEMS);
    item held[ITEMS];
    if (own_items > 0) {
        read_lane(work->tile.shelves, lane, held);
        UNROLL
        for (int i = 0; i < ITEMS; i++)
            if (i < own_items)
                add_local(bin_of(work, held[i], shift), 1u);
    }
    start_bins(work, lane);
    const bool is_hopeless = work->is_unsorted;
    if (own_items > 0 && !is_hopeless) {
        UNROLL
        for (int i = 0; i < ITEMS; i++)
            if (i < own_items)
                put_item(work->tile.shelves, add_local(bin_of(work, held[i], shift), 1u), held[i]);
    }
    sync_group();
    return !is_hopeless;
}

/* Merges the end of the lane before with the start of this one. */
INLINE void merge_overlap(LOCAL shelf *items, uint lane) {
    const int first = lane * ITEMS - OVERLAP;
    item held[ITEMS];
    UNROLL
    for (int i = 0; i < ITEMS; i++)
        held[i] = item_at(items, first + i % (2 * OVERLAP));
    odd_even_merge_held(held, OVERLAP_BITS + 1, 0);
    UNROLL
    for (int i = 0; i < 2 * OVERLAP; i++)
        put_item(items, first + i, held[i]);
}

INLINE bool falls_at(LOCAL const shelf *items, int slot) {
    return before(item_at(items, slot), item_at(items, slot - 1));
}

/* Says whether the tile is now sorted. */
INLINE bool sort_by_count(LOCAL workspace *work, uint count, uint unequal_bits) {
    LOCAL shelf *items = work->tile.shelves;
    const uint lane = fresh_thread_index();
    const uint shift = unequal_bits - min(unequal_bits, (uint)BIN_BITS);
    const bool has_work = spread_by_count(work, lane, count, shift) && lane * ITEMS < count;
    if (has_work)
        sort_lane(items, lane, ITEMS, false);
    sync_group();
    if (has_work && lane > 0)
        merge_overlap(items, lane);
    sync_group();
    if (has_work &&
        (falls_at(items, lane * ITEMS + OVERLAP) || falls_at(items, (lane + 1) * ITEMS - OVERLAP)))
        raise_local(&work->is_unsorted, 1u);
    sync_group();
    return !work->is_unsorted;
}

#endif

/* An order that gives short items back the high bits that they share with this key. */
INLINE key_order restoring_order(const key_order *order, key_bits key) {
    const key_bits rank = rank_of(order, key);
    key_order restoring = *order;
    restoring.addend -= rank - rank_in(item_of(rank, 0));
    restoring.is_identity = false;
    return restoring;
}

INLINE void finish_bucket(arrays io, const radix_arguments *radix, LOCAL workspace *work,
                          uint nth) {
    const bucket listed = bucket_at(io, radix, SHORT_ITEMS ? BUCKETS_SHORT : BUCKETS_FULL, nth);
    const uint count = listed.count, unequal_bits = listed.unequal_bits;
    const pairs from = bucket_source(io, listed), to = bucket_target(io, listed);
    tile_map map = {from, to, 1, count, 0, 0, 0, 0, 0, 0};
    set_pitch(&map, pitch_for(count));

    const key_order order =
        SHORT_ITEMS ? restoring_order(&radix->rows.order, from.keys[0]) : radix->rows.order;
    load_tile(&work->tile, &radix->rows.order, map);
    bool is_sorted = unequal_bits == 0;
#if !CPU_SHAPE
    FOR_EACH_SLOT (word, sizeof work->bins / 4)
        work->bins[word] = 0;
    if (thread_index() == 0)
        work->is_unsorted = false;
    sync_group();
    if (!is_sorted)
        is_sorted = sort_by_count(work, count, unequal_bits);
#endif
    LOCAL const shelf *sorted = work->tile.shelves;
    if (!is_sorted)
        sorted = sort_rows(work->tile.shelves, 1, map.pitch);
    sync_group();
    store_tile(&work->tile, sorted, &order, map);
}
