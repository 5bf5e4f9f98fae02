/* What the kernels of a level share: the lists of regions, their histograms, and digits. README.md
 * describes the algorithm. `extra` is the head of the lists. */
#pragma once

#include "algorithms/primitives/core/group.cl"
#include "algorithms/primitives/core/order.cl"
#include "algorithms/radix/arguments.h"
#include "algorithms/shapes/arguments.h"

INLINE GLOBAL radix_chunk *chunks_at(arrays io, ulong offset) {
    return (GLOBAL radix_chunk *)(io.extra + offset);
}

INLINE GLOBAL position *histogram_at(arrays io, ulong offset, uint chunk) {
    return (GLOBAL position *)(io.extra + offset) + (ulong)chunk * DIGITS;
}

/* An ordered chunk's counts before each of its tiles but the first, found by where the tile
 * starts. */
INLINE GLOBAL ushort *partial_histogram_at(arrays io, const radix_arguments *radix, ulong start) {
    return (GLOBAL ushort *)(io.extra + radix->partial_histograms) +
           start / radix->tile_keys * DIGITS;
}

INLINE GLOBAL digit_table *table_of(arrays io, const radix_arguments *radix) {
    return (GLOBAL digit_table *)(io.extra + radix->table);
}

INLINE uint prefix_of(key_bits sort_key) {
    return (uint)((ulong)sort_key << (64 - 8 * KEY_BYTES) >> (64 - PREFIX_BITS));
}

typedef struct digit_rule {
    uint shift, mask;
    GLOBAL const digit_table *table;
} digit_rule;

/* With TIES_APART, the digit table's digits are cut again on each side of the sort keys that tie.
 * NaNs are at one end of the order or the other. */
#define TIE_DIGITS (TIES_APART ? 4 : 0)

INLINE uint tie_digits_before(const key_order *order, key_bits sort_key) {
    return (sort_key > (key_bits)order->lowest) + (sort_key >= (key_bits)order->plus_zero) +
           (sort_key > (key_bits)order->plus_zero) + (sort_key >= (key_bits)order->highest);
}

INLINE uint digit_of(const digit_rule *rule, const key_order *order, key_bits sort_key) {
#if USES_TABLE
    assume_global(rule->table);
    const uint entry = rule->table->entries[prefix_of(sort_key)];
    const uint next_bits = (uint)(sort_key >> (8 * KEY_BYTES - PREFIX_BITS - DIGIT_BITS)) % DIGITS;
    return entry % DIGITS + (next_bits << entry / DIGITS) / DIGITS +
           (TIES_APART ? tie_digits_before(order, sort_key) : 0);
#else
    return (uint)(sort_key >> rule->shift) & rule->mask;
#endif
}

INLINE pairs buffer_of(arrays io, uint home) {
    return either(home == HOME_SPARE, io.spare, either(home == HOME_OUTPUT, io.output, io.input));
}

INLINE bool must_move(radix_chunk region) {
    return region.has_fall && (USES_TABLE || region.unequal_bits > region.shift);
}

INLINE uint home_after_scatter(uint home) {
    return home == HOME_SPARE ? HOME_OUTPUT : HOME_SPARE;
}

INLINE uint chunks_for(const radix_arguments *radix, position keys) {
    return (uint)((keys + radix->rows.run - 1) / radix->rows.run);
}

INLINE ulong first_key_of(const radix_arguments *radix, radix_chunk chunk) {
    return (ulong)chunk.index * radix->rows.run;
}

INLINE uint keys_in(const radix_arguments *radix, radix_chunk chunk) {
    return (uint)min(chunk.length - first_key_of(radix, chunk), (ulong)radix->rows.run);
}

INLINE GLOBAL uint *merged_pieces(arrays io, const radix_arguments *radix) {
    return &((GLOBAL segment_table *)(io.extra + radix->merges))->long_tiles;
}

/* Adds chunks to a level's list, and returns the number of the first. */
INLINE uint claim_chunks(arrays io, const radix_arguments *radix, uint level, uint chunks) {
    GLOBAL radix_counts *counts = (GLOBAL radix_counts *)io.extra;
    add_global(&counts->tiles[level], chunks * radix->chunk_tiles);
    return add_global(&counts->chunks[level], chunks);
}
