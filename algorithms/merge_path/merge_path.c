#include "algorithms/algorithm.h"
#include "algorithms/kernel_files.h"

KERNEL_FILE(merge_path_merge_path);
KERNEL_FILE(merge_path_cuts);

enum { TRAITS = USES_TILE | FACING_SLICES | MERGES_IN_ROUNDS };

const kernel_source merge_path_tiles = {
    "merge_path_tiles",
    "sort_tile",
    "tile_arguments",
    TRAITS,
    30,
    {embedded_primitives_merge_round_cl, embedded_merge_path_merge_path_cl, TILE_STAGE_FILES}};

static const kernel_source cut_kernel = {"merge_path_cuts",
                                         "cut_runs",
                                         "merge_arguments",
                                         0,
                                         0,
                                         {embedded_primitives_merge_job_cl,
                                          embedded_primitives_pass_job_cl,
                                          embedded_merge_path_cuts_cl}};

static const kernel_source pass_kernel = {"merge_path_passes",
                                          "merge_pass",
                                          "merge_arguments",
                                          TRAITS,
                                          16,
                                          {ROUND_PASS_FILES(embedded_primitives_pass_job_cl)}};

static tile_shape adapt_tile(const problem *bounds, tile_shape usual) {
    if (bounds->kind == PROBLEM_MERGE)
        usual.fan_in = 2;
    return whole_lane_tile(bounds, usual);
}

/* A piece leaves room to pad each of its slices to whole lanes. A CPU's tile has spare lanes for
 * that, so that a piece is a power of two and no round of merges is lopsided. */
static uint32_t share_of(const kernel_spec *tile, uint32_t fan_in) {
    const uint32_t most = tile_slots(tile) - fan_in * (tile->items - 1);
    const uint32_t power = (uint32_t)next_power_of_two(tile_slots(tile) / 2 + 1);
    return tile->threads == 1 && power > 0 && power < most ? power : most;
}

static tiling tiling_of(const strategy *chosen) {
    const uint32_t share = share_of(&chosen->tile, chosen->fan_in);
    return (tiling){share, share, false};
}

merge_kernels merge_path_passes(const kernel_spec *tile, uint32_t fan_in) {
    return (merge_kernels){&cut_kernel, &pass_kernel, fan_in, share_of(tile, fan_in)};
}

static void sort_long_rows(schedule *job) {
    const merge_kernels kernels = merge_path_passes(&job->tile, job->strategy->fan_in);
    add_merge_sort(job, &kernels);
}

static void merge(schedule *job) {
    const merge_kernels kernels = merge_path_passes(&job->tile, 2);
    add_merge_of_two(job, &kernels, ceil_div(job->problem->count, kernels.share));
}

const algorithm merge_path = {
    .name = "merge-path",
    .description = "merges cut evenly by diagonal searches, many runs in a pass; stable",
    .tile_stage = &merge_path_tiles,
    .hopper_tiles = {{256, 33, 8}, {192, 23, 8}, {192, 13, 8}},
    .cpu_tile = {1024 + 16, 16, 16},
    .adapt_tile = adapt_tile,
    .tiling = tiling_of,
    .sort_long_rows = sort_long_rows,
    .merge = merge,
};
