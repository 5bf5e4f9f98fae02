/* What "auto" picks. */
#include "algorithms/algorithm.h"
#include "algorithms/key_order.h"

static bool keeps_ties(const problem *bounds) {
    return bounds->stable && (bounds->value != SORTLAB_VALUE_NONE || is_float_key(bounds->key));
}

/* Of bitonic on a GPU. To keep ties it must carry positions, which only floats are worth. */
static uint64_t most_keys_for_passes(const problem *bounds, bool is_light) {
    if (keeps_ties(bounds))
        return is_float_key(bounds->key) ? 1 << 16 : 0;
    return is_light ? 1 << 18 : 1 << 17;
}

static const algorithm *best_on_gpu(const problem *bounds, const capabilities *device,
                                    uint32_t item_bytes) {
    const tile_shape network = gpu_tile(&bitonic, bounds, item_bytes);
    const uint64_t length = bounds->length, tile = (uint64_t)network.lanes * network.items;
    const bool is_light = item_bytes == 4, is_float = is_float_key(bounds->key);
    /* Radix guards against long segments, but its idle levels weigh on a small problem. */
    if (bounds->kind == PROBLEM_SEGMENTS)
        return bounds->count <= 1 << 25 && mean_segment(bounds) <= 2048 ? &merge_path : &radix;

    /* While launches are the cost, bitonic has the fewest. */
    if (bounds->count <= (length <= tile ? 1 << 17 : most_keys_for_passes(bounds, is_light)))
        return &bitonic;
    if (length <= tile) {
        const bool wastes_little = 8 * length >= 7 * next_power_of_two(length);
        return length <= 4 || (is_light && (wastes_little || length <= 8)) ? &bitonic : &merge_path;
    }

    /* Little local memory halves the tiles of pairs, and radix then needs another level. */
    const bool has_deep_keys = is_float || sortlab_key_bytes(bounds->key) == 8;
    if (device->local_bytes <= 48 << 10 && keeps_ties(bounds) &&
        bounds->count <= (has_deep_keys ? 1 << 19 : 1 << 14))
        return &merge_path;

    /* A level of radix costs more than one merge pass and less than two. Floats spend a level on
     * their exponents, unless rows are long enough for a guide. */
    const uint64_t longest_merged = is_float ? 8 * tile : is_light ? 1 << 15 : 10 << 10;
    return length <= longest_merged && bounds->count > 1 << 20 ? &merge_path : &radix;
}

/* Vectors merge bare keys of a word as fast as radix deals them out, at any length. Wide floats
 * spend a level of radix on their exponents. */
static uint64_t longest_merged_on_cpu(const problem *bounds, bool is_bare) {
    const size_t key_bytes = sortlab_key_bytes(bounds->key);
    const bool is_float = is_float_key(bounds->key);
    if (key_bytes == 1)
        return 1 << 14;
    if (!is_bare)
        return is_float ? 1 << 18 : 1 << 17;
    if (key_bytes == 8)
        return is_float ? 1 << 21 : 1 << 17;
    return is_float && key_bytes == 2 ? 1 << 18 : UINT64_MAX;
}

static const algorithm *best_on_cpu(const problem *bounds, uint32_t item_bytes) {
    const uint64_t tile = (uint64_t)bitonic.cpu_tile.lanes * bitonic.cpu_tile.items;
    const bool is_bare = bounds->value == SORTLAB_VALUE_NONE && !keeps_ties(bounds);
    const bool is_light = is_bare && item_bytes == 4;
    uint64_t length = bounds->length;
    if (bounds->kind == PROBLEM_SEGMENTS) {
        length = mean_segment(bounds);
        if (is_light && length <= 2 * tile)
            return &bitonic;
    } else if (length <= tile && 2 * bounds->count > tile) {
        /* A network works through its whole tile, and pads each row to a power of two. */
        const uint64_t padded = next_power_of_two(length);
        if (is_light ? length <= 128 || 3 * length >= 2 * padded
                     : length <= 32 || 4 * length >= 3 * padded)
            return &bitonic;
    }

    return length <= longest_merged_on_cpu(bounds, is_bare) ? &merge_path : &radix;
}

const algorithm *best_algorithm(const problem *bounds, const capabilities *device,
                                uint32_t item_bytes) {
    if (bounds->kind == PROBLEM_MERGE)
        return &merge_path;
    return device->is_gpu ? best_on_gpu(bounds, device, item_bytes)
                          : best_on_cpu(bounds, item_bytes);
}
