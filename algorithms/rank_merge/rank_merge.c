#include "algorithms/primitives/merge/pass.h"
#include "algorithms/shapes/shapes.h"

enum { RANKING = TRAIT_TILE | TRAIT_POWER_OF_TWO | TRAIT_TWO_BUFFERS };

static const kernel_source tile_stage = {"rank_merge_tiles", "algorithms/rank_merge/tiles.cl",
                                         lay_out_tile, RANKING, 30};
static const kernel_source cut_kernel = {"rank_merge_cuts", "algorithms/rank_merge/cuts.cl", NULL,
                                         0, 0};
static const kernel_source pass_kernel = {"rank_merge_passes", "algorithms/rank_merge/pass.cl",
                                          lay_out_merge_memory, RANKING, 30};

static tiling tiling_of(const strategy *chosen) {
    const uint32_t slots = tile_slots(&chosen->tile);
    return (tiling){slots, slots / 2, false};
}

static merge_kernels kernels_of(const schedule *job) {
    return (merge_kernels){&cut_kernel, &pass_kernel, 2, tile_slots(&job->tile) / 2,
                           tile_slots(&job->tile)};
}

static void sort_long_rows(schedule *job) {
    const merge_kernels kernels = kernels_of(job);
    add_merge_sort(job, &kernels);
}

static void merge(schedule *job) {
    const merge_kernels kernels = kernels_of(job);
    const uint64_t left = job->problem->left_count, right = job->problem->count - left;
    add_merge_of_two(job, &kernels, ceil_div(left, kernels.share) + ceil_div(right, kernels.share));
}

const algorithm rank_merge = {
    .name = "rank-merge",
    .description = "merges by a binary search for each key in the other run; stable",
    .tile_stage = &tile_stage,
    .passes = {&pass_kernel},
    .gpu_tiles = {{128, 16, 2}, {128, 8, 2}, {128, 8, 2}},
    .cpu_tile = {256, 16, 2},
    .adapt_tile = power_of_two_tile,
    .tiling = tiling_of,
    .sort_long_rows = sort_long_rows,
    .merge = merge,
};
