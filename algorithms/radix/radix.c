/* The order of a radix sort's launches. README.md explains the algorithm. */
#include "algorithms/merge_path/merge_path.h"
#include "algorithms/radix/kernels.h"
#include "algorithms/radix/lists.h"
#include "algorithms/radix/lsd_sort.h"
#include "algorithms/radix/top.h"

#include <stddef.h>

/* If two levels would leave even words in regions of two tiles, a tile twice as long spares them
 * a merge. Chance makes some regions 3% longer than their mean. */
static bool wants_double_tile(const problem *bounds, tile_size usual) {
    const uint64_t region = bounds->length / DIGITS / DIGITS * 33 / 32;
    return usual.items > 32 && !is_float_key(bounds->key) &&
           ceil_div(region, (uint64_t)usual.strips * usual.items) == 2;
}

static tile_size adapt_tile(const problem *bounds, tile_size usual) {
    if (wants_double_tile(bounds, usual))
        return (tile_size){2 * usual.strips, usual.items, usual.fan_in};
    /* Few keys are sorted soonest in short strips, which spread them over more groups. A lone row
     * with few bits takes so few passes that they beat one group's merges. */
    const tile_size fitted = whole_strip_tile(bounds, usual), shortest = {usual.strips, 9, 2};
    const bool is_lone_row = bounds->kind == PROBLEM_ROWS && bounds->rows == 1;
    const tile_size merged = is_lone_row && key_bits_of(bounds) <= 32 ? shortest : fitted;
    const bool needs_levels = bounds->length > (uint64_t)merged.strips * merged.items;
    const bool are_few = bounds->count <= (usual.items > 32 ? 1 << 16 : 1 << 19);
    return needs_levels && are_few ? shortest : fitted;
}

/* Larger chunks mean fewer histograms to add up, but more idle tiles in short regions. */
static uint32_t tiles_per_chunk(const strategy *chosen) {
    const kernel_spec scatter = radix_level_kernels(chosen, 0).scatter;
    const uint64_t chunks = (uint64_t)chosen->device.compute_units * 3;
    const uint64_t tiles = ceil_div(chosen->most_keys + 1, chunks * tile_slots(&scatter));
    const uint32_t most =
        min32(8, UINT16_MAX / tile_slots(&scatter) + 1); /* for partial histograms */
    return scatter.threads == 1 ? 1 : (uint32_t)min64(tiles, most);
}

static tiling tiling_of(const strategy *chosen) {
    const kernel_spec scatter = radix_level_kernels(chosen, 0).scatter;
    const uint32_t keys = tiles_per_chunk(chosen) * tile_slots(&scatter);
    return (tiling){keys, keys, false};
}

static void read_length_at(schedule *job, size_t offset) {
    job->work_list = (place){ROLE_SCRATCH, job->extra.byte_offset + offset};
}

static void swap(u64 *a, u64 *b) {
    const u64 first = *a;
    *a = *b;
    *b = first;
}

/* Only the first level is sure to have regions with enough histograms to pay for a launch. */
static bool sums_in_blocks(const strategy *chosen, const radix_arguments *lists) {
    return chosen->tile.threads > 1 && radix_is_ordered(chosen) &&
           chosen->longest_row / lists->rows.run > 4 * BLOCK_CHUNKS;
}

/* A level that even keys would not reach is most likely empty, so it gets only as many groups as
 * cost nothing beside the sort. */
static void add_level(schedule *job, radix_arguments *lists, bool is_likely) {
    const level_kernels kernels = radix_level_kernels(job->strategy, lists->level);
    const uint64_t chunks = radix_most_chunks(job, lists, lists->level);
    const uint32_t few = (uint32_t)min64(job->problem->count >> 22, 16);
    const unsigned odds = is_likely ? 0 : UNLIKELY;

    read_length_at(job, offsetof(radix_counts, chunks) + lists->level * sizeof(u32));
    add_list_launch(job, kernels.count, chunks, is_likely ? 64 : max32(few, 6), lists,
                    sizeof *lists, 1 | odds);
    lists->in_blocks = lists->level == 0 && sums_in_blocks(job->strategy, lists);
    if (lists->in_blocks)
        add_list_launch(job, radix_block_adder(job->strategy), chunks, 8, lists, sizeof *lists, 0);
    add_list_launch(job, kernels.split, chunks, 5, lists, sizeof *lists, 0);
    read_length_at(job, offsetof(radix_counts, tiles) + lists->level * sizeof(u32));
    add_list_launch(job, kernels.scatter, chunks * lists->chunk_tiles,
                    is_likely ? 240 : max32(few, 4), lists, sizeof *lists, 2 | odds);
    swap(&lists->chunks, &lists->next_chunks);
    swap(&lists->histograms, &lists->next_histograms);
}

/* It aims at digits that nearly fill a tile, or at as many as an uneven split leaves room for. */
static void add_sample(schedule *job, radix_arguments *lists) {
    enum { MOST_SAMPLES = 1 << 14, USUAL_DIGITS = 160 };
    const problem *task = job->problem;
    lists->samples = (uint32_t)min64(ceil_div(task->count, 16), MOST_SAMPLES);
    lists->sample_gap = (uint32_t)(task->count / lists->samples);
    const uint64_t in_a_tile = (uint64_t)lists->samples * lists->capacity / task->length;
    lists->least_load = max32(lists->samples / USUAL_DIGITS, (uint32_t)(in_a_tile * 3 / 4));
    add_launch(job, radix_sampler(job->strategy), 1, lists, sizeof *lists, 0);
}

static void add_bucket_sort(schedule *job, const radix_arguments *lists, uint32_t kind) {
    const uint64_t most = radix_most_buckets(job, lists, kind);
    const uint64_t likely = ceil_div(
        2 * job->problem->count, (uint64_t)lists->capacity * job->strategy->device.compute_units);
    read_length_at(job, offsetof(radix_counts, buckets) + kind * sizeof(u32));
    if (most > 0)
        add_list_launch(job, radix_bucket_sorter(job->strategy, kind), most,
                        (uint32_t)min64(likely, kind == BUCKETS_TINY ? 8 : 60), lists,
                        sizeof *lists, kind == BUCKETS_FULL ? 2 : 2 | UNLIKELY);
}

/* A merge's last piece takes as long however few keys it has, so smaller pieces waste less. */
static kernel_spec merge_tile_of(kernel_spec tile) {
    if (tile.threads % 256 == 0)
        tile.strips = tile.threads /= 2;
    return tile;
}

/* A device that halves the tile merges twice the runs, and so regions of the same size. */
static uint32_t most_runs(const strategy *chosen, uint32_t strips) {
    enum { MOST_RUNS = 8 };
    const uint32_t shrinkage = (uint32_t)next_power_of_two(ceil_div(chosen->strips_wanted, strips));
    const uint32_t fitting = min32(MOST_RUNS, (uint32_t)next_power_of_two(strips / 2 + 1) / 2);
    return max32(chosen->fan_in, min32(chosen->fan_in * shrinkage, fitting));
}

static void add_msd_sort(schedule *job) {
    const strategy *chosen = job->strategy;
    const problem *task = job->problem;
    const kernel_spec bucket_tile = radix_bucket_tile(chosen);
    job->spare = take_pairs(job, job->tile.value_bytes);
    job->pass_item = merge_tile_of(bucket_tile);
    const merge_kernels merges =
        merge_path_kernels(&job->pass_item, most_runs(chosen, bucket_tile.strips));
    /* Keys of one or two bytes have at most one level to go after the first. */
    const bool may_merge = bucket_tile.key_bytes > 2;

    const uint32_t chunk_keys = tiling_of(chosen).run;
    radix_arguments lists = {.rows = long_rows_of(job, ceil_div(task->length, chunk_keys)),
                             .tile_keys = chunk_keys / tiles_per_chunk(chosen),
                             .chunk_tiles = tiles_per_chunk(chosen),
                             .run_keys = bucket_tile.strips / job->pass_item.strips * merges.share,
                             .most_runs = may_merge ? merges.fan_in : 0,
                             .piece_keys = merges.share,
                             .tiny_limit = radix_tiny_limit(chosen),
                             .short_limit = radix_short_limit(&bucket_tile),
                             .capacity = tile_slots(&bucket_tile),
                             .has_values = task->value != SORTLAB_VALUE_NONE,
                             .makes_indices = makes_indices(task->value)};
    lists.first_chunks = (uint32_t)groups_for(job, &lists.rows);
    radix_take_lists(job, &lists);

    if (radix_uses_table(chosen))
        add_sample(job, &lists);
    if (radix_orders(chosen) & RADIX_LSD)
        add_lsd_sort(job, &lists);
    const kernel_spec start = radix_starter(chosen);
    add_launch(job, start, ceil_div(lists.first_chunks, start.threads), &lists, sizeof lists, 0);

    uint64_t region_keys = task->length;
    for (; lists.level < radix_levels(chosen); lists.level++, region_keys /= DIGITS)
        add_level(job, &lists, region_keys > lists.capacity);

    for (uint32_t kind = 0; kind < BUCKET_KINDS; kind++)
        add_bucket_sort(job, &lists, kind);
    const uint64_t pieces = radix_most_merged_pieces(job, &lists);
    read_length_at(job, lists.merges);
    /* The histograms have done their work, so the merges' cuts lie over them. */
    if (pieces > 0)
        add_listed_merges(job, &merges, lists.run_keys, pieces,
                          job->extra.byte_offset + lists.histograms);
}

static void sort_long_rows(schedule *job) {
    if (radix_orders(job->strategy) & RADIX_MSD) {
        add_msd_sort(job);
        return;
    }
    radix_arguments lists = {.rows = long_rows_of(job, 1),
                             .makes_indices = makes_indices(job->problem->value)};
    if (!lsd_takes_one_tile(job->strategy)) {
        job->spare = take_pairs(job, job->tile.value_bytes);
        job->extra = take_scratch(job, 0);
    }
    add_lsd_sort(job, &lists);
}

const algorithm radix = {
    .name = "radix",
    .description =
        "by leading digits and then on the chip, or by trailing digits in one sweep each",
    .tile_stage = &merge_path_tiles,
    .passes = {&radix_split, &radix_local_sort, &merge_path_pass},
    .reads_digits = true,
    .gpu_tiles = {{256, 33, 2}, {256, 17, 2}, {256, 17, 2}},
    .cpu_tile = {2048, 16, 2},
    .adapt_tile = adapt_tile,
    .tiling = tiling_of,
    .sort_long_rows = sort_long_rows,
    .top_stage = &radix_top,
    .top_tile = {256, 11, 16},
    .adapt_top = radix_adapt_top,
};
