/* The sizes at which one sort overtakes another on a GPU. They were measured on an H100, and every
 * GPU uses them. An array's second entry is for light items, which are one word, unless it says
 * otherwise. Each sort has its own table of default tiles. */
#ifndef SORTLAB_DEFAULTS_H
#define SORTLAB_DEFAULTS_H

#include <stdint.h>

typedef struct gpu_crossovers {
    /* Radix guards against long segments, but its idle levels weigh on a small problem. */
    uint64_t merged_segment_keys, merged_segment;
    /* While launches are the cost, bitonic's are shortest. To keep ties it must carry positions,
     * which only bare floats are worth, and not if one tile of merge-path holds them, or they are
     * one row on a device with the LSD sort. */
    uint64_t network_keys[2], network_floats_with_ties, merged_in_one_tile;
    /* One group sorts a lone row by digits sooner than by merges. The second entry is for bare
     * words of four digits. */
    uint64_t digits_in_one_tile[2], largest_one_tile;
    /* A network moves whole keys, but the LSD sort pays by the digit. So it overtakes sooner on one
     * row of narrow keys, or of a range that covers little over half of their bytes. */
    uint64_t narrow_network_keys;
    /* Little local memory halves the tiles of pairs, and radix then needs another level. The second
     * entry is for 64-bit keys, and for floats that the LSD sort can't take. */
    uint64_t cramped_local_bytes, cramped_merged_keys[2];
    /* A level of radix costs more than one merge pass and less than two. Floats spend a level on
     * their exponents, unless rows are long enough for a digit table. */
    uint64_t merged_row[2], merged_float_tiles, keys_for_merged_rows;
} gpu_crossovers;

static const gpu_crossovers hopper_crossovers = {
    .merged_segment_keys = 1 << 25,
    .merged_segment = 2048,
    .network_keys = {1 << 17, 1 << 18},
    .network_floats_with_ties = 1 << 16,
    .merged_in_one_tile = 4096,
    .digits_in_one_tile = {256 * 9, 4096},
    .largest_one_tile = 8192,
    .narrow_network_keys = 1 << 13,
    .cramped_local_bytes = 50 << 10,
    .cramped_merged_keys = {1 << 14, 1 << 19},
    .merged_row = {10 << 10, 1 << 15},
    .merged_float_tiles = 8,
    .keys_for_merged_rows = 1 << 20,
};

#endif
