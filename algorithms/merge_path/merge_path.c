#include "algorithms/merge_path/merge_path.h"

#include "algorithms/merge_path/cuts.h"
#include "algorithms/primitives/merge/pass.h"

enum { MERGING = TRAIT_TILE | TRAIT_MERGE_ROUNDS };

const kernel_source merge_path_tiles = {"merge_path_tiles", "algorithms/merge_path/tiles.cl",
                                        lay_out_tile, MERGING, 30};
static const kernel_source cut_kernel = {"merge_path_cuts", "algorithms/merge_path/cuts.cl",
                                         lay_out_cuts_memory, 0, 0};
const kernel_source merge_path_pass = {"merge_path_passes", "algorithms/merge_path/pass.cl",
                                       lay_out_merge_memory, MERGING, 16};

static const kernel_source top_stage = {"merge_path_top", "algorithms/merge_path/top.cl",
                                        lay_out_tile, MERGING | TRAIT_ROWS_SHARE, 48};

static tile_size adapt_tile(const problem *bounds, tile_size usual) {
    if (bounds->kind == PROBLEM_MERGE)
        usual.fan_in = 2;
    /* One group sorts a lone row soonest in short strips, which spread it over more threads. */
    else if (bounds->kind == PROBLEM_ROWS && bounds->rows == 1 && bounds->count <= 4096 &&
             usual.items < 32)
        usual = (tile_size){512, 7, usual.fan_in};
    /* A search of many runs is a long chain of calls to `less`, which only large inputs hide. */
    else if (bounds->less && bounds->count <= 3 << 20)
        usual = (tile_size){128, usual.items, 2};
    return whole_strip_tile(bounds, usual);
}

/* A piece leaves room to pad each of its slices to whole strips. A CPU's tile has spare strips for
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

merge_kernels merge_path_kernels(const kernel_spec *tile, uint32_t fan_in) {
    const uint32_t share = share_of(tile, fan_in);
    return (merge_kernels){&cut_kernel, &merge_path_pass, fan_in, share, share};
}

static void sort_long_rows(schedule *job) {
    const merge_kernels kernels = merge_path_kernels(&job->tile, job->strategy->fan_in);
    add_merge_sort(job, &kernels);
}

static void merge(schedule *job) {
    const merge_kernels kernels = merge_path_kernels(&job->tile, 2);
    add_merge_of_two(job, &kernels, ceil_div(job->problem->count, kernels.share));
}

const algorithm merge_path = {
    .name = "merge-path",
    .description = "merges cut into equal shares, many runs in a pass; stable",
    .tile_stage = &merge_path_tiles,
    .passes = {&merge_path_pass},
    .gpu_tiles = {{256, 33, 8}, {192, 23, 8}, {192, 13, 8}},
    .cpu_tile = {1024 + 16, 16, 16},
    .adapt_tile = adapt_tile,
    .tiling = tiling_of,
    .sort_long_rows = sort_long_rows,
    .merge = merge,
    .top_stage = &top_stage,
    .top_tile = {256, 9, 16},
};
