/* Selects and sorts in one pass, where the candidates' keys are spread out. A key's digit is its
 * place between the lowest and the highest, and the few that share one are ranked against each
 * other. */
#pragma once

#include "algorithms/radix/select.cl"

/* Rounding keeps the order of keys, and a float holds a distance of any width. */
INLINE float distance_from(key_bits origin, item x) {
    const key_bits key = sort_key_in(x);
    return key < origin ? -(float)(key_bits)(origin - key) : (float)(key_bits)(key - origin);
}

typedef union float_bits {
    float number;
    uint bits;
} float_bits;

typedef struct binning {
    key_bits origin;
    float below, scale;
} binning;

INLINE uint bin_of(binning by, item x) {
    return min((uint)((distance_from(by.origin, x) + by.below) * by.scale), (uint)TOP_BINS - 1);
}

/* Also empties the bins. Floats with no sign have the order of their bits. */
INLINE binning fit_bins(LOCAL select_memory *work, uint count) {
    const key_bits origin = sort_key_in(item_at(work->tile.buffers, 0));
    FOR_EACH_SLOT (bin, TOP_BINS + 1)
        work->counts[bin] = 0;
    float least = 0, most = 0;
    FOR_EACH_SLOT (slot, count) {
        const float distance = distance_from(origin, item_at(work->tile.buffers, slot));
        least = fmin(least, distance);
        most = fmax(most, distance);
    }
    float_bits below, above;
    below.number = fabs(least);
    above.number = fabs(most);
    raise_local(&work->reach[0], below.bits);
    raise_local(&work->reach[1], above.bits);
    sync_group();
    below.bits = work->reach[0];
    above.bits = work->reach[1];
    const binning found = {origin, below.number, TOP_BINS / (below.number + above.number + 1)};
    return found;
}

/* Turns the counts into starts, and notes where the bins that hold the `wanted` lowest end. */
INLINE void find_starts(LOCAL select_memory *work, uint wanted) {
    LOCAL uint *counts = work->counts + 1;
    sum_blocks(counts, work->block_sums, TOP_BINS);
    FOR_EACH_SLOT (block, SCAN_BLOCKS(TOP_BINS)) {
        uint start = sum_before(counts, work->block_sums, TOP_BINS, block * SCAN_BLOCK);
        uint end = 0, fullest = 0;
        UNROLL
        for (uint i = 0; i < SCAN_BLOCK; i++) {
            const uint count = counts[block * SCAN_BLOCK + i];
            counts[block * SCAN_BLOCK + i] = start;
            end = start < wanted ? start + count : end;
            fullest = start < wanted ? max(fullest, count) : fullest;
            start += count;
        }
        if (end)
            raise_local(&work->binned, fullest > CROWD ? ~0u : end);
    }
    sync_group();
}

/* Lists in `order`, bin by bin, slots that include the `wanted` lowest, and returns how many. If a
 * bin is crowded it lists none. Each count is then the start of its bin. */
INLINE uint put_in_bins(LOCAL select_memory *work, binning by, uint count, uint wanted) {
    FOR_EACH_SLOT (slot, count)
        count_local(&work->counts[1 + bin_of(by, item_at(work->tile.buffers, slot))], 1);
    find_starts(work, wanted);
    const uint binned = work->binned == ~0u ? 0 : work->binned;
    FOR_EACH_SLOT (slot, binned ? count : 0) {
        const uint place =
            count_local(&work->counts[1 + bin_of(by, item_at(work->tile.buffers, slot))], 1);
        if (place < binned)
            work->order[place] = (ushort)slot;
    }
    sync_group();
    return binned;
}

INLINE uint rank_by_bins(LOCAL const select_memory *work, binning by, item own) {
    const uint bin = bin_of(by, own), end = work->counts[bin + 1];
    uint rank = work->counts[bin];
    for (uint place = rank; place < end; place++)
        rank += before(item_at(work->tile.buffers, work->order[place]), own);
    return rank;
}
