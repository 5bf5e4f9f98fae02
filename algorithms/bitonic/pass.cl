/* A pass closes one level on the tile's low bits, then works on the next across its bursts. */
#include "algorithms/bitonic/steps.cl"
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/shapes/network_map.cl"

INLINE void bitonic_pass(arrays io, const network_arguments *pass, LOCAL tile *work, uint group) {
    const row_tile row = locate(io, &pass->rows, group);
    const uint row_level = ceil_log2(row.length);
    if (row_level + (pass->opens_level && pass->closing_steps > 0) < pass->level)
        return;

    /* A row that ends with the level being closed needs no bursts. */
    const bool goes_on = row_level >= pass->level;
    const uint burst_bits = goes_on ? pass->burst_bits : TILE_BITS - 1;
    const uint stride_bits = goes_on ? pass->stride_bits : TILE_BITS - 1;
    const uint gap_bits = stride_bits - burst_bits;
    const ulong gap = ((1ul << gap_bits) - 1) << burst_bits;
    const ulong start = (ulong)(row.index >> gap_bits) << (gap_bits + TILE_BITS) |
                        ((ulong)row.index << burst_bits & gap);
    if (start >= row.length)
        return;

    const pairs keys = pairs_from(io.output, row.start);
    tile_map map = {
        keys,       keys,        row.length, start, pass->opens_level ? start ^ gap : start,
        burst_bits, stride_bits, 0};
    const slot_range whole = {0, TILE};
    load_tile(work, &pass->rows.order, io.lookups, &map);
    sync_group();
    run_steps(work->buffers, whole, TILE_BITS, pass->closing_steps, 0, false);
    run_steps(work->buffers, whole, TILE_BITS, TILE_BITS, goes_on ? burst_bits : TILE_BITS,
              pass->opens_level);
    sync_group();
    store_tile(work, work->buffers, &pass->rows.order, &map);
}

KERNEL(bitonic_pass, network_arguments, tile);
