#include "algorithms/radix/kernels.h"

#include "algorithms/radix/memory.h"

static const kernel_source starter = {"radix_start", "algorithms/radix/start.cl", NULL, 0, 0};
static const kernel_source sampler = {"radix_sample", "algorithms/radix/sample.cl",
                                      lay_out_sample_memory, 0, 0};
static const kernel_source counter = {"radix_count", "algorithms/radix/count.cl",
                                      lay_out_count_memory, 0, 22};
static const kernel_source block_adder = {"radix_blocks", "algorithms/radix/blocks.cl", NULL, 0, 0};
const kernel_source radix_split = {"radix_split", "algorithms/radix/split.cl", lay_out_split_memory,
                                   0, 0};
static const kernel_source scatterer = {"radix_scatter", "algorithms/radix/scatter.cl",
                                        lay_out_scatter_memory, 0, 30};
const kernel_source radix_local_sort = {"radix_local_sort", "algorithms/radix/local_sort.cl",
                                        lay_out_local_sort_memory, TRAIT_TILE | TRAIT_MERGE_ROUNDS,
                                        18};
static const kernel_source short_sort = {"radix_short_sort", "algorithms/radix/local_sort.cl",
                                         lay_out_local_sort_memory,
                                         TRAIT_TILE | TRAIT_MERGE_ROUNDS | TRAIT_SHORT_ITEMS, 30};
static const kernel_source tiny_sort = {"radix_tiny_sort", "algorithms/radix/tiny_sort.cl",
                                        lay_out_tiny_sort_memory, 0, 0};

enum { TABLE_TILES = 8 };

/* Shared histograms have 32 bits, and only speed up a GPU. */
bool radix_is_ordered(const strategy *chosen) {
    return chosen->wide || chosen->tile.threads == 1 || chosen->keeps_ties;
}

/* A digit table saves long rows of floats a level, which outweighs its sample once they fill the
 * device. The host spaces the samples, so it must know the length. */
bool radix_uses_table(const strategy *chosen) {
    const uint64_t long_row = TABLE_TILES * (uint64_t)tile_slots(&chosen->tile);
    return chosen->has_floats && !chosen->is_counted && chosen->tile.key_bytes >= 4 &&
           chosen->longest_row >= long_row &&
           chosen->most_keys >= long_row * chosen->device.compute_units &&
           chosen->device.local_bytes >= kernel_local_bytes(&(kernel_spec){.source = &sampler});
}

/* Each level uses up a byte, except the digit table's. */
uint32_t radix_levels(const strategy *chosen) {
    return chosen->tile.key_bytes + radix_uses_table(chosen);
}

/* Floats with no values keep ties only among zeros and among NaNs. Once a digit table has given
 * those digits of their own, the rest is an unstable sort. */
static bool sets_ties_apart(const strategy *chosen) {
    return radix_uses_table(chosen) && chosen->tile.unlike_ties && chosen->tile.value_bytes == 0;
}

kernel_spec radix_kernel(const strategy *chosen, const kernel_source *source, uint32_t threads) {
    kernel_spec spec = plain_kernel(chosen, source, threads, 0);
    order_like(&spec, &chosen->tile);
    spec.switches = radix_is_ordered(chosen) ? RADIX_ORDERED : 0;
    spec.wide = chosen->wide;
    return spec;
}

/* A level holds less for each key than the local sort does, so little local memory need not shrink
 * its groups. */
uint32_t radix_level_threads(const strategy *chosen) {
    enum { ROOMY_BYTES = 30 << 10, USUAL_THREADS = 256 };
    const bool is_cramped = chosen->tile.threads == 1 || chosen->device.local_bytes < ROOMY_BYTES;
    return min32(
        (uint32_t)next_power_of_two(is_cramped ? chosen->tile.threads : chosen->strips_wanted),
        USUAL_THREADS);
}

kernel_spec radix_starter(const strategy *chosen) {
    kernel_spec start = radix_kernel(chosen, &starter, 64);
    start.bit_range = start.unlike_ties = false;
    return start;
}

kernel_spec radix_sampler(const strategy *chosen) {
    kernel_spec sample = radix_kernel(chosen, &sampler, 4 * radix_level_threads(chosen));
    sample.switches = RADIX_USES_TABLE | (sets_ties_apart(chosen) ? RADIX_TIES_APART : 0);
    sample.items = 16;
    sample.wide = false;
    return sample;
}

kernel_spec radix_block_adder(const strategy *chosen) {
    kernel_spec adder = plain_kernel(chosen, &block_adder, radix_level_threads(chosen), 0);
    adder.wide = chosen->wide;
    return adder;
}

kernel_spec radix_fitted(const strategy *chosen, kernel_spec spec, uint32_t local_bytes) {
    const uint32_t width = chosen->device.subgroup_width, items = spec.items;
    for (;; spec.strips = spec.threads /= 2) {
        spec.subgroup_width = spec.threads % width ? 1 : width;
        for (spec.items = items; spec.items > 0; spec.items--)
            if (kernel_local_bytes(&spec) <= local_bytes)
                return spec;
    }
}

/* Its tile is as large as fits, since that sets the length of the runs that it writes. */
static kernel_spec scatter_kernel(const strategy *chosen) {
    const kernel_spec *tile = &chosen->tile;
    /* Registers set its size: a thread holds its keys, and a cursor or slot for each. */
    const bool is_light = tile->key_bytes + tile->value_bytes <= 4 && !radix_is_ordered(chosen);
    const uint32_t threads = radix_level_threads(chosen) << is_light;
    const uint32_t most_items = is_light ? 17U : tile->key_bytes == 8 ? 25U : 32U;
    const uint32_t items = tile->items < 17 ? tile->items : most_items;
    kernel_spec spec = radix_kernel(chosen, &scatterer, threads);
    spec.value_bytes = tile->value_bytes;
    if (spec.threads == 1) {
        spec.items = tile_slots(tile);
        return spec;
    }

    spec.items = items;
    return radix_fitted(chosen, spec, chosen->device.local_bytes);
}

/* The same tile for keys that can't tie, with an unstable sort's threads. */
static kernel_spec untied_scatter(const strategy *chosen, kernel_spec spec) {
    if (spec.threads > 1 && spec.key_bytes == 4 && spec.items % 2 == 0 &&
        2 * spec.threads <= chosen->device.max_threads) {
        spec.strips = spec.threads *= 2;
        spec.items /= 2;
    }
    spec.switches |= RADIX_TIES_APART;
    spec.unlike_ties = false;
    return spec;
}

level_kernels radix_level_kernels(const strategy *chosen, uint32_t level) {
    const uint32_t threads = radix_level_threads(chosen);
    level_kernels found = {radix_kernel(chosen, &counter, threads),
                           radix_kernel(chosen, &radix_split, threads), scatter_kernel(chosen)};
    found.count.items = threads > 1 ? found.scatter.items : 1;
    found.split.key_bytes = 4;
    found.split.bit_range = found.split.unlike_ties = false;
    if (level == 0 && radix_uses_table(chosen)) {
        found.split.switches |= RADIX_USES_TABLE;
        found.count.switches = found.scatter.switches |= radix_sampler(chosen).switches;
    } else if (sets_ties_apart(chosen)) {
        found.scatter = untied_scatter(chosen, found.scatter);
    }
    return found;
}

kernel_spec radix_bucket_tile(const strategy *chosen) {
    kernel_spec tile = chosen->tile;
    tile.tags = tile.tags == TAGS_INDEX ? TAGS_SLOT : tile.tags;
    if (!sets_ties_apart(chosen))
        return tile;

    tile.tags = TAGS_NONE;
    tile.unlike_ties = false;
    if (tile.threads == 1)
        return tile;
    /* Without tags there is room for every strip that was wanted, and for twice the words in each.
     */
    kernel_spec larger = kernel_like(&tile, &radix_local_sort);
    larger.strips = larger.threads = chosen->strips_wanted;
    larger.items = tile.key_bytes == 4 && tile.items <= 17 ? 2 * tile.items - 1 : tile.items;
    const bool fits = larger.threads <= chosen->device.max_threads &&
                      tile_slots(&larger) <= MOST_SLOTS &&
                      kernel_local_bytes(&larger) <= chosen->device.local_bytes;
    return fits && larger.threads % larger.subgroup_width == 0 ? larger : tile;
}

/* A GPU sorts words twice as fast as wider items. */
uint32_t radix_short_limit(const kernel_spec *bucket_tile) {
    if (bucket_tile->threads == 1 || item_bytes(bucket_tile) == 4)
        return 0;
    return 33 - (bucket_tile->tags == TAGS_NONE ? 0 : ceil_log2(tile_slots(bucket_tile)));
}

uint32_t radix_tiny_limit(const strategy *chosen) {
    return chosen->tile.threads == 1 ? 0 : radix_bucket_sorter(chosen, BUCKETS_TINY).threads;
}

kernel_spec radix_bucket_sorter(const strategy *chosen, uint32_t kind) {
    const kernel_spec tile = radix_bucket_tile(chosen);
    if (kind != BUCKETS_TINY)
        return kernel_like(&tile, kind == BUCKETS_SHORT ? &short_sort : &radix_local_sort);
    kernel_spec tiny =
        radix_kernel(chosen, &tiny_sort, min32((uint32_t)next_power_of_two(tile.threads), 256));
    tiny.value_bytes = tile.value_bytes;
    tiny.switches = 0;
    return tiny;
}
