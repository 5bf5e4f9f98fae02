#include "algorithms/radix/kernels.h"

#include "algorithms/kernel_files.h"

KERNEL_FILE(merge_path_merge_path);
KERNEL_FILE(primitives_scan);
KERNEL_FILE(radix_radix);
KERNEL_FILE(radix_buckets);
KERNEL_FILE(radix_seed);
KERNEL_FILE(radix_survey);
KERNEL_FILE(radix_count);
KERNEL_FILE(radix_cursors);
KERNEL_FILE(radix_plan);
KERNEL_FILE(radix_scatter);
KERNEL_FILE(radix_finish);
KERNEL_FILE(radix_finish_tiny);

static const kernel_source seeder = {"radix_seed",
                                     "seed_regions",
                                     "radix_arguments",
                                     0,
                                     0,
                                     {embedded_radix_radix_cl, embedded_radix_seed_cl}};

static const kernel_source surveyor = {
    "radix_survey",
    "survey_keys",
    "radix_arguments",
    0,
    0,
    {embedded_radix_radix_cl, embedded_primitives_scan_cl, embedded_radix_survey_cl}};

static const kernel_source counter = {"radix_count",
                                      "count_chunk",
                                      "radix_arguments",
                                      0,
                                      22,
                                      {embedded_radix_radix_cl, embedded_radix_count_cl}};

static const kernel_source planner = {"radix_plan",
                                      "plan_region",
                                      "radix_arguments",
                                      0,
                                      0,
                                      {embedded_radix_radix_cl, embedded_primitives_scan_cl,
                                       embedded_radix_buckets_cl, embedded_radix_cursors_cl,
                                       embedded_radix_plan_cl}};

static const kernel_source scatterer = {"radix_scatter",
                                        "scatter_piece",
                                        "radix_arguments",
                                        0,
                                        30,
                                        {embedded_radix_radix_cl, embedded_radix_scatter_cl}};

#define FINISH_FILES                                                                               \
    embedded_radix_radix_cl, embedded_primitives_scan_cl, embedded_primitives_merge_round_cl,      \
        embedded_merge_path_merge_path_cl, embedded_primitives_row_map_cl,                         \
        embedded_primitives_transfer_cl, embedded_radix_buckets_cl, embedded_radix_finish_cl

static const kernel_source finisher = {
    "radix_finish", "finish_bucket", "radix_arguments", USES_TILE | MERGES_IN_ROUNDS, 18,
    {FINISH_FILES}};

static const kernel_source short_finisher = {"radix_finish_short",
                                             "finish_bucket",
                                             "radix_arguments",
                                             USES_TILE | MERGES_IN_ROUNDS | SHORT_ITEMS,
                                             30,
                                             {FINISH_FILES}};

static const kernel_source tiny_finisher = {
    "radix_finish_tiny",
    "finish_tiny_bucket",
    "radix_arguments",
    0,
    0,
    {embedded_radix_radix_cl, embedded_radix_buckets_cl, embedded_radix_finish_tiny_cl}};

enum {
    GUIDED_TILES = 8,
    PLANNER_BYTES = 21 * DIGITS + 64,
    SURVEYOR_BYTES = 5 * (PREFIXES + DIGITS) + 128
};

/* Shared tallies have 32 bits, and only speed up a GPU. */
bool radix_is_ordered(const strategy *chosen) {
    return chosen->wide || chosen->tile.threads == 1 || chosen->keeps_ties;
}

/* A guide saves long rows of floats a level, which outweighs its survey once they fill the device.
 */
bool radix_is_guided(const strategy *chosen) {
    const uint64_t long_row = GUIDED_TILES * (uint64_t)tile_slots(&chosen->tile);
    return chosen->has_floats && chosen->tile.key_bytes >= 4 && chosen->tile.threads > 1 &&
           chosen->longest_row >= long_row &&
           chosen->most_keys >= long_row * chosen->device.compute_units &&
           chosen->device.local_bytes >= SURVEYOR_BYTES;
}

/* Each level uses up a byte, except the guide's. */
uint32_t radix_levels(const strategy *chosen) {
    return chosen->tile.key_bytes + radix_is_guided(chosen);
}

/* Floats with no values keep ties only among zeros and among NaNs. Once a guide has given those
 * digits of their own, the rest is an unstable sort. */
static bool sets_ties_apart(const strategy *chosen) {
    return radix_is_guided(chosen) && chosen->tile.float_ties && chosen->tile.value_bytes == 0;
}

/* A kernel with the keys' type. */
static kernel_spec radix_kernel(const strategy *chosen, const kernel_source *source,
                                uint32_t threads, uint32_t local_bytes) {
    kernel_spec spec = plain_kernel(chosen, source, threads, 0, local_bytes);
    spec.key_bytes = chosen->tile.key_bytes;
    spec.float_ties = chosen->tile.float_ties;
    spec.variant = radix_is_ordered(chosen) ? RADIX_ORDERED : 0;
    spec.wide = chosen->wide;
    return spec;
}

/* A level holds less for each key than the finish does, so 48 KiB need not shrink its groups. */
static uint32_t level_threads(const strategy *chosen) {
    enum { ROOMY_BYTES = 32 << 10, USUAL_THREADS = 256 };
    const uint32_t threads = (uint32_t)next_power_of_two(chosen->tile.threads);
    if (threads == 1 || chosen->device.local_bytes < ROOMY_BYTES)
        return threads;
    return max32(threads, min32((uint32_t)next_power_of_two(chosen->lanes_wanted), USUAL_THREADS));
}

kernel_spec radix_seeder(const strategy *chosen) {
    kernel_spec seed = radix_kernel(chosen, &seeder, 64, 4);
    seed.float_ties = false;
    return seed;
}

kernel_spec radix_surveyor(const strategy *chosen) {
    kernel_spec survey =
        radix_kernel(chosen, &surveyor, 4 * min32(level_threads(chosen), DIGITS), SURVEYOR_BYTES);
    survey.variant = RADIX_GUIDED | (sets_ties_apart(chosen) ? RADIX_TIES_APART : 0);
    survey.items = 16;
    survey.wide = false;
    return survey;
}

/* All that a scatter holds but its tile. A stable one has cursors for each team of 32 threads. */
static uint32_t cursor_bytes(const kernel_spec *scatter, bool is_stable) {
    const uint32_t teams = is_stable && scatter->threads % 32 == 0 ? scatter->threads / 32 : 1;
    return (scatter->wide ? 8U : 4U) * DIGITS + 32 + 4 * DIGITS * teams + 4 * scatter->threads;
}

/* Its tile is as large as fits, since that sets the length of the runs that it writes. */
static kernel_spec scatter_kernel(const strategy *chosen) {
    const kernel_spec *tile = &chosen->tile;
    /* Registers set its shape: a thread holds its keys, and a cursor or slot for each. */
    const bool is_light = tile->key_bytes + tile->value_bytes <= 4 && !radix_is_ordered(chosen);
    const uint32_t threads = level_threads(chosen) << is_light;
    const uint32_t most_items = is_light ? 17U : tile->key_bytes == 8 ? 25U : 32U;
    const uint32_t items = tile->items < 17 ? tile->items : most_items;
    kernel_spec spec = radix_kernel(chosen, &scatterer, threads, 8 * DIGITS);
    spec.value_bytes = tile->value_bytes;
    if (spec.threads == 1) {
        spec.items = tile_slots(tile);
        return spec;
    }

    const uint32_t pair_bytes = spec.key_bytes + spec.value_bytes;
    while (cursor_bytes(&spec, radix_is_ordered(chosen)) + spec.threads * pair_bytes >
           chosen->device.local_bytes)
        spec.lanes = spec.threads /= 2;
    spec.warp_width = spec.threads % 32 ? 1 : chosen->device.warp_width;
    const uint32_t fixed = cursor_bytes(&spec, radix_is_ordered(chosen));
    const uint32_t turn_bytes = spec.threads * pair_bytes;
    spec.items = min32(items, (chosen->device.local_bytes - fixed) / turn_bytes);
    spec.local_bytes = fixed + spec.items * turn_bytes;
    return spec;
}

/* The same tile for keys that can't tie, in the shape of an unstable sort's. */
static kernel_spec untied_scatter(const strategy *chosen, kernel_spec spec) {
    if (spec.key_bytes == 4 && spec.items % 2 == 0 &&
        2 * spec.threads <= chosen->device.max_threads) {
        spec.lanes = spec.threads *= 2;
        spec.items /= 2;
    }
    spec.variant |= RADIX_TIES_APART;
    spec.float_ties = false;
    spec.local_bytes = cursor_bytes(&spec, false) + tile_slots(&spec) * spec.key_bytes;
    return spec;
}

level_kernels radix_level_kernels(const strategy *chosen, uint32_t level) {
    const uint32_t threads = min32(level_threads(chosen), DIGITS);
    level_kernels found = {radix_kernel(chosen, &counter, threads, 4 * DIGITS + 4),
                           radix_kernel(chosen, &planner, threads, PLANNER_BYTES),
                           scatter_kernel(chosen)};
    found.count.items = threads > 1 ? found.scatter.items : 16;
    found.plan.key_bytes = 4;
    found.plan.float_ties = false;
    if (level == 0 && radix_is_guided(chosen)) {
        found.plan.variant |= RADIX_GUIDED;
        found.count.variant = found.scatter.variant |= radix_surveyor(chosen).variant;
    } else if (sets_ties_apart(chosen)) {
        found.scatter = untied_scatter(chosen, found.scatter);
    }
    return found;
}

static uint32_t bin_bytes(uint32_t lanes) {
    return 38 * lanes + 80;
}

uint32_t radix_more_local_bytes(uint32_t lanes) {
    return max32(bin_bytes(lanes), PLANNER_BYTES);
}

static kernel_spec tile_finisher(const kernel_source *source, const kernel_spec *tile) {
    kernel_spec finish = tile_kernel(source, tile, ACCESS_PACKED);
    finish.local_bytes += bin_bytes(finish.lanes);
    return finish;
}

kernel_spec radix_bucket_tile(const strategy *chosen) {
    kernel_spec tile = chosen->tile;
    tile.tags = tile.tags == TAGS_INDEX ? TAGS_SLOT : tile.tags;
    if (!sets_ties_apart(chosen))
        return tile;

    tile.tags = TAGS_NONE;
    tile.float_ties = false;
    /* Without tags there is room for every lane that was wanted, and for twice the words in each.
     */
    kernel_spec larger = tile;
    larger.lanes = larger.threads = chosen->lanes_wanted;
    larger.items = tile.key_bytes == 4 && tile.items <= 17 ? 2 * tile.items - 1 : tile.items;
    const bool fits = larger.threads <= chosen->device.max_threads &&
                      tile_slots(&larger) <= MOST_SLOTS &&
                      tile_finisher(&finisher, &larger).local_bytes <= chosen->device.local_bytes;
    return fits && larger.threads % larger.warp_width == 0 ? larger : tile;
}

/* A GPU sorts words twice as fast as wider items. */
uint32_t radix_short_limit(const kernel_spec *bucket_tile) {
    if (bucket_tile->threads == 1 || item_bytes(bucket_tile) == 4)
        return 0;
    return 33 - (bucket_tile->tags == TAGS_NONE ? 0 : ceil_log2(tile_slots(bucket_tile)));
}

uint32_t radix_tiny_limit(const strategy *chosen) {
    return chosen->tile.threads == 1 ? 0 : radix_finisher(chosen, BUCKETS_TINY).threads;
}

kernel_spec radix_finisher(const strategy *chosen, uint32_t kind) {
    const kernel_spec tile = radix_bucket_tile(chosen);
    if (kind != BUCKETS_TINY)
        return tile_finisher(kind == BUCKETS_SHORT ? &short_finisher : &finisher, &tile);
    kernel_spec tiny = radix_kernel(chosen, &tiny_finisher,
                                    min32((uint32_t)next_power_of_two(tile.threads), 256), 0);
    tiny.local_bytes = 2 * tiny.threads * tiny.key_bytes;
    tiny.value_bytes = tile.value_bytes;
    tiny.variant = 0;
    return tiny;
}
