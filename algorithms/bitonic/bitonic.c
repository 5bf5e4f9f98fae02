#include "algorithms/primitives/tile/tile.h"
#include "algorithms/shapes/shapes.h"

enum { NETWORK = TRAIT_TILE | TRAIT_POWER_OF_TWO | TRAIT_SKEWED | TRAIT_NETWORK };

static const kernel_source tile_stage = {"bitonic_tiles", "algorithms/bitonic/tiles.cl",
                                         lay_out_tile, NETWORK, 30};
static const kernel_source pass_kernel = {"bitonic_passes", "algorithms/bitonic/pass.cl",
                                          lay_out_tile, NETWORK, 48};

static const kernel_source top_stage = {"bitonic_top", "algorithms/bitonic/top.cl", lay_out_tile,
                                        NETWORK | TRAIT_ROWS_SHARE, 48};

static tile_size adapt_tile(const problem *bounds, tile_size usual) {
    /* Few keys are sorted soonest in short strips, which spread them over more threads. */
    if (bounds->count <= 1 << 18)
        usual.items /= 2;
    return power_of_two_tile(bounds, usual);
}

static tiling tiling_of(const strategy *chosen) {
    const uint32_t slots = tile_slots(&chosen->tile);
    return (tiling){slots, slots, true};
}

/* Each pass takes as many steps as a tile has bits for. Those that a level has left go first, on
 * the tile's low bits, and the next level opens on the bits that remain. */
static void sort_long_rows(schedule *job) {
    const kernel_spec kernel = kernel_like(&job->pass_item, &pass_kernel);
    const uint32_t tile_bits = ceil_log2(tile_slots(&kernel));
    const uint32_t last_level = tile_bits + longest_level(job);
    const uint32_t shortest_burst = least_burst_bits(&kernel);
    network_arguments pass = {.rows = long_rows_of(job, UINT64_C(1) << longest_level(job)),
                              .level = tile_bits};

    add_tile_stage(job, 0);
    for (uint32_t steps_left = 0; pass.level < last_level || steps_left > 0;) {
        const bool closes = steps_left <= tile_bits;
        pass.closing_steps = closes ? steps_left : 0;
        pass.burst_bits = max32(pass.closing_steps, shortest_burst);
        pass.opens_level = closes;
        pass.level += closes;
        pass.stride_bits = (closes ? pass.level : steps_left) - (tile_bits - pass.burst_bits);
        steps_left = pass.level > last_level ? 0 : pass.stride_bits;
        if (pass.burst_bits == tile_bits) {
            /* With no bit to spare it only closes, and the next pass opens. */
            pass.stride_bits = tile_bits;
            pass.opens_level = false;
            steps_left = 0;
            pass.level--;
        }
        add_row_launch(job, kernel, &pass.rows, sizeof pass);
    }
}

const algorithm bitonic = {
    .name = "bitonic",
    .description = "Batcher's bitonic network; in place unless ties must keep their order",
    .tile_stage = &tile_stage,
    .passes = {&pass_kernel},
    .gpu_tiles = {{256, 32, 2}, {256, 16, 2}, {256, 16, 2}},
    .cpu_tile = {512, 16, 2},
    .adapt_tile = adapt_tile,
    .tiling = tiling_of,
    .sort_long_rows = sort_long_rows,
    .top_stage = &top_stage,
    .top_tile = {256, 8, 16},
};
