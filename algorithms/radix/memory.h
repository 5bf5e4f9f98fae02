/* What each kernel of the radix sort keeps in local memory. */
#pragma once

#include "algorithms/primitives/tile/tile.h"
#include "algorithms/radix/arguments.h"

LOCAL_STRUCT(sample_memory) {
    ARRAY(position, totals, DIGITS);
    ARRAY(position, block_sums, SCAN_BLOCKS(DIGITS));
    ARRAY(position, numbers, PREFIXES + 1); /* samples with each prefix, then before it */
    ARRAY(uchar, digits, PREFIXES);         /* that start at each prefix */
    ARRAY(uchar, bits_left, DIGITS);
};

LOCAL_STRUCT(count_memory) {
    ARRAY(uint, counts, DIGITS);
    FIELD(uint, unequal_bits);
};

LOCAL_STRUCT(split_memory) {
    ARRAY(position, numbers, DIGITS);
    ARRAY(position, block_sums, SCAN_BLOCKS(DIGITS));
    ARRAY(position, starts, DIGITS + 1);
    ARRAY(uint, first_chunks, DIGITS);
    FIELD(uint, first_copy); /* this and the next, of those that the group has claimed */
    FIELD(uint, first_chunk);
    FIELD(uint, needed_bits); /* of the digit, from the top */
};

/* A team takes one stretch of the tile. In a stable scatter it has its own cursors too. */
#define STABLE_SCATTER (ORDERED && (USES_TABLE || !TIES_APART))
#define TEAMS (STABLE_SCATTER ? THREADS / TEAM : 1)

/* A CPU scatters straight from memory, and needs only the first array. */
LOCAL_STRUCT(scatter_memory) {
    ARRAY(position, to_region,
          DIGITS); /* from a digit's slots in the tile to its places in the region */
    ARRAY(key_bits, sort_keys, CPU_FORM ? 0 : TILE);
    ARRAY(value_bits, values, VALUE_BYTES && !CPU_FORM ? TILE : 0);
    ARRAY(uint, cursors, TEAMS * DIGITS + THREADS); /* each team's, then a word for each thread */
    FIELD(uint, used_slots);
};

#define BINS_PER_STRIP 8

/* All but the tile is for counting_sort_gpu.cl. The bins end in spare words, which no thread writes
 * while `totals` is scanned. */
LOCAL_STRUCT(local_sort_memory) {
    FIELD(tile, tile);
    ARRAY(uint, bins, STRIPS * BINS_PER_STRIP + STRIPS / 4 + 1);
    ARRAY(uint, totals, SCAN_BLOCKS(STRIPS) * SCAN_BLOCK);
    ARRAY(uint, block_sums, SCAN_BLOCKS(STRIPS));
    FIELD(uint, is_unsorted);
};

LOCAL_STRUCT(tiny_sort_memory) {
    ARRAY(key_bits, sort_keys, THREADS);
    ARRAY(key_bits, runs, THREADS);
};

/* Of top_bins.cl: how many bins there are, and the most keys that one may have. */
#define TOP_BINS (TILE > 4096 ? 4 * DIGITS : DIGITS)
#define CROWD (TILE < 1024 ? TILE / 8 : 128)

LOCAL_STRUCT(select_memory) {
    FIELD(tile, tile); /* the candidates */
    ALIGNED_ARRAY(uint, block_sums, SCAN_BLOCKS(TOP_BINS));
    ARRAY(uint, reach, 2); /* of the keys below and above the first, as the bits of floats */
    FIELD(uint, filled);
    /* `reach` and `filled` put `counts + 1`, which top_bins.cl scans, on a 16-byte boundary. */
    ARRAY(uint, counts, TOP_BINS + 1);
    FIELD(uint, binned);
    ARRAY(ushort, order, TILE * 2 / 5 + CROWD); /* slots_for_top bounds k */
};

#define SHORT_ROWS (HAS_TRAIT(WHOLE_ROWS) ? THREADS / FAN_IN : 0)

LOCAL_STRUCT(short_top_memory) {
    ARRAY(key_bits, keys, TILE); /* apart from their tags, which would pair up their registers */
    ARRAY(uint, tags, TILE);
    ARRAY(key_bits, bound_keys, SHORT_ROWS);
    ARRAY(uint, bound_tags, SHORT_ROWS);
    ARRAY(uint, filled, SHORT_ROWS);
};
