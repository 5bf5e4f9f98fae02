#include "algorithms/primitives/tile/tile.h"
#include "algorithms/shapes/shapes.h"

enum { NETWORK = TRAIT_TILE | TRAIT_POWER_OF_TWO | TRAIT_SKEWED | TRAIT_NETWORK };

static const kernel_source tile_stage = {
    "odd_even_merge_tiles", "algorithms/odd_even_merge/tiles.cl", lay_out_tile, NETWORK, 30};
static const kernel_source pass_kernel = {
    "odd_even_merge_passes", "algorithms/odd_even_merge/pass.cl", lay_out_tile, NETWORK, 48};

/* Halos take up to half of a tile. */
static tiling tiling_of(const strategy *chosen) {
    const uint32_t slots = tile_slots(&chosen->tile);
    return (tiling){slots, slots / 2, true};
}

/* Moves `pass` on to the next one, and says whether there is one. `steps_left` is its level's. */
static bool next_pass(const kernel_spec *kernel, uint32_t last_level, network_arguments *pass,
                      uint32_t *steps_left) {
    const uint32_t tile_bits = ceil_log2(tile_slots(kernel));
    const uint32_t halo_bits = max32(tile_bits, 4) - 3;
    pass->opens_level = *steps_left == 0;
    pass->burst_bits = pass->end_bit = min32(least_burst_bits(kernel), halo_bits - 1);
    if (pass->opens_level) {
        pass->halo_steps = 0;
        *steps_left = pass->stride_bits = ++pass->level - (tile_bits - pass->burst_bits);
    } else if (*steps_left > halo_bits) {
        pass->halo_steps = min32(halo_bits - pass->burst_bits, *steps_left - halo_bits);
        *steps_left = pass->stride_bits = *steps_left - pass->halo_steps;
    } else {
        pass->halo_steps = pass->burst_bits = pass->stride_bits = *steps_left;
        *steps_left = pass->end_bit = 0;
    }
    return pass->level <= last_level;
}

static uint64_t tiles_in_pass(const kernel_spec *kernel, const network_arguments *pass,
                              uint64_t length) {
    const uint32_t halo = pass->opens_level ? 0 : 1U << (pass->end_bit + pass->halo_steps);
    const uint32_t gap_bits = pass->stride_bits - pass->burst_bits;
    return ceil_div(length, (uint64_t)(tile_slots(kernel) - 2 * halo) << gap_bits) << gap_bits;
}

static void sort_long_rows(schedule *job) {
    const kernel_spec kernel = kernel_like(&job->pass_item, &pass_kernel);
    const uint32_t tile_bits = ceil_log2(tile_slots(&kernel));
    const uint32_t last_level = tile_bits + longest_level(job);
    job->spare = take_pairs(job, kernel.value_bytes);

    network_arguments pass = {.level = tile_bits};
    uint64_t in_spare = 0;
    for (uint32_t steps_left = 0; next_pass(&kernel, last_level, &pass, &steps_left);)
        in_spare ^= pass.opens_level ? 0 : levels_above(pass.level - tile_bits - 1);
    add_tile_stage(job, in_spare);

    pass.level = tile_bits;
    for (uint32_t steps_left = 0; next_pass(&kernel, last_level, &pass, &steps_left);) {
        pass.rows = long_rows_of(job, tiles_in_pass(&kernel, &pass, job->problem->length));
        pass.rows.from_spare = in_spare;
        in_spare ^= pass.opens_level ? 0 : levels_above(pass.level - tile_bits - 1);
        pass.rows.to_spare = in_spare;
        add_row_launch(job, kernel, &pass.rows, sizeof pass);
    }
}

const algorithm odd_even_merge = {
    .name = "odd-even-merge",
    .description = "Batcher's odd-even merge network",
    .tile_stage = &tile_stage,
    .passes = {&pass_kernel},
    .gpu_tiles = {{256, 32, 2}, {256, 16, 2}, {256, 16, 2}},
    .cpu_tile = {2048, 16, 2},
    .adapt_tile = power_of_two_tile,
    .tiling = tiling_of,
    .sort_long_rows = sort_long_rows,
};
