/* Most-significant-digit radix sort with an on-chip finish, in the manner of E. Stehle and
 * H.-A. Jacobsen, "A memory bandwidth-efficient hybrid radix sort on GPUs", 2017.
 *
 * A region is a stretch of keys that share their leading digits and are too many for a tile; each
 * long row starts as one. A level counts every region's next digit, plans where each digit's keys
 * go, and scatters them. What then fits in a tile is a bucket, and the rest are the next level's
 * regions. The buckets are all sorted at the end. Lists on the device say what there is to do, so a
 * level with no regions costs three empty launches, and no group waits for another.
 *
 * Levels cost the most for each key on regions that are just longer than a tile. So a region of a
 * few tiles, with several digits to go, is sorted in runs, and a pass of merge-path joins them.
 *
 * A region whose keys all share the digit is not moved, and skips every bit that they share. So
 * the work is at most n for each byte of a key, and about n log(n / tile) / 8 on even keys.
 * On a GPU, long rows of f32 or f64 take their first digit from a guide, which survey.cl makes.
 * `extra` is the head of the lists. */

/* A tally is a row of DIGITS counts, which the plan turns into cursors. In an ordered sort each
 * chunk has its own, which keeps the tiles in order and needs no atomics. Otherwise a region's
 * chunks share their first one's. */
#define ORDERED (VARIANT & RADIX_ORDERED)
#define GUIDED (VARIANT & RADIX_GUIDED)
/* The guide gives zeros and NaNs digits of their own, after which no two keys tie visibly. */
#define TIES_APART (VARIANT & RADIX_TIES_APART)
typedef position tally;

INLINE GLOBAL radix_chunk *chunks_at(arrays io, ulong offset) {
    return (GLOBAL radix_chunk *)(io.extra + offset);
}

INLINE GLOBAL tally *tally_at(arrays io, ulong offset, uint chunk) {
    return (GLOBAL tally *)(io.extra + offset) + (ulong)chunk * DIGITS;
}

/* An ordered chunk's counts before each of its tiles but the first, found by where the tile starts.
 */
INLINE GLOBAL ushort *partial_tally_at(arrays io, const radix_arguments *radix, ulong start) {
    return (GLOBAL ushort *)(io.extra + radix->partial_tallies) + start / radix->tile_keys * DIGITS;
}

INLINE GLOBAL radix_guide *guide_of(arrays io, const radix_arguments *radix) {
    return (GLOBAL radix_guide *)(io.extra + radix->guide);
}

INLINE uint prefix_of(key_bits rank) {
    return (uint)((ulong)rank << (64 - 8 * KEY_BYTES) >> (64 - PREFIX_BITS));
}

typedef struct digit_rule {
    uint shift, mask;
    GLOBAL const radix_guide *guide;
} digit_rule;

/* With TIES_APART, the guide's digits are cut again on each side of the ranks that tie. NaNs are at
 * one end of the order or the other. */
#define TIE_CUTS (TIES_APART ? 4 : 0)

INLINE uint cuts_before(const key_order *order, key_bits rank) {
    return (rank > (key_bits)order->lowest) + (rank >= (key_bits)order->plus_zero) +
           (rank > (key_bits)order->plus_zero) + (rank >= (key_bits)order->highest);
}

INLINE uint digit_of(const digit_rule *rule, const key_order *order, key_bits rank) {
#if GUIDED
    assume_global(rule->guide);
    const uint entry = rule->guide->entries[prefix_of(rank)];
    const uint next_bits = (uint)(rank >> (8 * KEY_BYTES - PREFIX_BITS - DIGIT_BITS)) % DIGITS;
    return entry % DIGITS + (next_bits << entry / DIGITS) / DIGITS +
           (TIES_APART ? cuts_before(order, rank) : 0);
#else
    return (uint)(rank >> rule->shift) & rule->mask;
#endif
}

INLINE pairs buffer_of(arrays io, uint home) {
    return either(home == HOME_SPARE, io.spare, either(home == HOME_OUTPUT, io.output, io.input));
}

INLINE uint home_after_scatter(uint home) {
    return home == HOME_SPARE ? HOME_OUTPUT : HOME_SPARE;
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
INLINE uint announce(arrays io, const radix_arguments *radix, uint level, uint chunks) {
    GLOBAL radix_counts *counts = (GLOBAL radix_counts *)io.extra;
    add_global(&counts->tiles[level], chunks * radix->chunk_tiles);
    return add_global(&counts->chunks[level], chunks);
}
