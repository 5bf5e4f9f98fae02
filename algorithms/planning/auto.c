/* What "auto" picks. defaults.h has the sizes at which one sort overtakes another. */
#include "algorithms/planning/defaults.h"
#include "algorithms/planning/registry.h"
#include "algorithms/shapes/shapes.h"

static bool keeps_ties(const problem *bounds) {
    return bounds->stable &&
           (bounds->value != SORTLAB_VALUE_NONE || is_float_key(bounds->key) || bounds->end_bit);
}

static const algorithm *best_on_gpu(const problem *bounds, const capabilities *device,
                                    uint32_t item_bytes) {
    const gpu_crossovers *at = &hopper_crossovers;
    const tile_size network = gpu_tile(&bitonic, bounds, item_bytes);
    const uint64_t length = bounds->length, tile = (uint64_t)network.strips * network.items;
    const bool is_light = item_bytes == 4, is_float = is_float_key(bounds->key);
    if (bounds->kind == PROBLEM_SEGMENTS)
        return bounds->count <= at->merged_segment_keys &&
                       mean_segment(bounds) <= at->merged_segment
                   ? &merge_path
                   : &radix;

    const uint64_t key_bytes = key_bytes_of(bounds), digits = ceil_div(key_bits_of(bounds), 8);
    if (bounds->rows == 1 && digits <= 4 && device->unit.is_measured &&
        length > at->digits_in_one_tile[is_light && digits == 4] && length <= at->largest_one_tile)
        return &radix;
    if (keeps_ties(bounds) && bounds->rows == 1 && length > tile / 2 &&
        length <= at->merged_in_one_tile)
        return &merge_path;
    const bool has_lsd_sort = bounds->rows == 1 && device->groups_may_wait;
    if (has_lsd_sort && digits <= key_bytes / 2 + 1 && length > at->narrow_network_keys)
        return &radix;
    if (length <= tile) {
        const bool wastes_little = 8 * length >= 7 * next_power_of_two(length);
        const bool is_short = length <= 4 || (is_light && (wastes_little || length <= 8));
        return is_short || bounds->count <= at->network_keys[0] ? &bitonic : &merge_path;
    }
    const bool may_carry_positions = is_float && !bounds->value && !has_lsd_sort;
    if (bounds->count <= (keeps_ties(bounds) ? may_carry_positions * at->network_floats_with_ties
                                             : at->network_keys[is_light]))
        return &bitonic;

    const bool has_deep_keys = key_bytes == 8 || (is_float && !has_lsd_sort);
    if (device->local_bytes <= at->cramped_local_bytes && keeps_ties(bounds) &&
        bounds->count <= at->cramped_merged_keys[has_deep_keys])
        return &merge_path;
    const uint64_t longest_merged =
        is_float ? at->merged_float_tiles * tile : at->merged_row[is_light];
    return length <= longest_merged && bounds->count > at->keys_for_merged_rows ? &merge_path
                                                                                : &radix;
}

/* A network is the fastest within a tile, and bare words stay with it while the cache holds them.
 * Floats need more keys than integers before a level of radix pays. */
static const algorithm *best_on_cpu(const problem *bounds, uint32_t item_bytes) {
    const uint64_t tile = (uint64_t)bitonic.cpu_tile.strips * bitonic.cpu_tile.items;
    const bool is_light =
        bounds->value == SORTLAB_VALUE_NONE && !keeps_ties(bounds) && item_bytes == 4;
    const bool is_ragged = bounds->kind == PROBLEM_SEGMENTS;
    const uint64_t length = is_ragged ? mean_segment(bounds) : bounds->length;
    if (sortlab_key_bytes(bounds->key) == 1 && length > 2 * tile)
        return &radix;
    if (length <= (is_light ? 8 * tile : is_ragged ? tile / 16 : tile))
        return &bitonic;
    return length <= (is_float_key(bounds->key) ? 1 << 18 : 1 << 17) ? &merge_path : &radix;
}

const algorithm *best_algorithm(const problem *bounds, const capabilities *device,
                                uint32_t item_bytes) {
    if (bounds->kind == PROBLEM_MERGE || bounds->less)
        return &merge_path;
    return device->is_gpu ? best_on_gpu(bounds, device, item_bytes)
                          : best_on_cpu(bounds, item_bytes);
}
