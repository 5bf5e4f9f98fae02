/* A pass either opens a level, in place, or runs `halo_steps` later steps. Those spoil 2^halo_steps
 * bursts at each end of a tile, so its neighbours overlap it by that many. */
#include "algorithms/odd_even_merge/steps.cl"
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/shapes/network_map.cl"

INLINE void odd_even_pass(arrays io, const network_arguments *pass, LOCAL tile *work, uint group) {
    const row_tile row = locate(io, &pass->rows, group);
    const uint burst_bits = pass->burst_bits, stride_bits = pass->stride_bits;
    const uint gap_bits = stride_bits - burst_bits;
    const uint end_bit = pass->end_bit;
    const uint halo = pass->opens_level ? 0 : 1u << (end_bit + pass->halo_steps);

    /* Tiles that share a place in their bursts lie end to end, as if the gaps between bursts were
     * closed up. */
    const ulong body = (ulong)(row.index >> gap_bits) * (TILE - 2 * halo);
    const ulong in_burst = (ulong)(row.index & ((1u << gap_bits) - 1)) << burst_bits;
    if (ceil_log2(row.length) < pass->level || (body << gap_bits) + in_burst >= row.length)
        return;

    const ulong start = ((body - halo) << gap_bits) + in_burst;
    tile_map map = {row_to_read(io, &pass->rows, row),
                    row_to_write(io, &pass->rows, row),
                    row.length,
                    start,
                    start,
                    burst_bits,
                    stride_bits,
                    halo};
    load_tile(work, &pass->rows.order, io.lookups, &map);

    /* A block is no shorter than a tile, so at most one starts inside it. */
    const ulong to_next_block = (halo - body) & ((1ul << (pass->level - gap_bits)) - 1);
    const uint phase = to_next_block < TILE ? TILE - (uint)to_next_block : 0;
    if (pass->opens_level)
        open_level(work->buffers, TILE, TILE_BITS, end_bit);
    for (uint step = pass->halo_steps; step > 0; step--)
        later_step(work->buffers, TILE, end_bit + step - 1, TILE, phase);

    sync_group();
    store_tile(work, work->buffers, &pass->rows.order, &map);
}

KERNEL(odd_even_pass, network_arguments, tile);
