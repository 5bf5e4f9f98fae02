/* Counts a chunk's digits, and notes the highest bit in which its region's sort keys differ. */
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/radix/memory.h"
#include "algorithms/radix/regions.cl"

/* Returns the bits in which any of the sort keys differs from `reference`. */
INLINE key_bits count_tile(LOCAL count_memory *work, const key_order *order,
                           GLOBAL const key_bits *keys, int count, const digit_rule *rule,
                           key_bits reference) {
    key_bits held[ITEMS], differences = 0;
    keys += thread_index();
    count -= thread_index();
    assume_global(keys);
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++)
        held[turn] = turn * THREADS < count ? keys[turn * THREADS] : 0;
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++)
        if (turn * THREADS < count) {
            const key_bits sort_key = sort_key_of(order, held[turn]);
            differences |= sort_key ^ reference;
            count_local(&work->counts[digit_of(rule, order, sort_key)], 1);
        }
    return differences;
}

INLINE key_bits count_keys(LOCAL count_memory *work, const key_order *order,
                           GLOBAL const key_bits *keys, uint count, const digit_rule *rule,
                           key_bits reference) {
    key_bits differences = 0;
    uint done = 0;
    for (; count - done >= TILE; done += TILE)
        differences |= count_tile(work, order, keys + done, TILE + THREADS, rule, reference);
    if (done < count)
        differences |= count_tile(work, order, keys + done, count - done, rule, reference);
    return differences;
}

INLINE void count_chunk(arrays io, const radix_arguments *radix, LOCAL count_memory *work,
                        uint nth) {
    GLOBAL radix_chunk *listed = chunks_at(io, radix->chunks) + nth;
    const radix_chunk chunk = {
        listed->start, listed->length, listed->index, listed->shift, listed->home, 0, 0, 0};
    const key_order *order = &radix->rows.order;
    GLOBAL const key_bits *region = buffer_of(io, chunk.home).keys + chunk.start;
    GLOBAL const key_bits *keys = region + first_key_of(radix, chunk);
    const key_bits reference = sort_key_of(order, region[0]);
    const uint count = keys_in(radix, chunk);
    const digit_rule rule = {chunk.shift, DIGITS - 1, table_of(io, radix)};

    FOR_EACH_SLOT (digit, DIGITS)
        work->counts[digit] = 0;
    if (thread_index() == 0)
        work->unequal_bits = 0;
    sync_group();

    /* The first scatter must not be skipped if it makes the indices, or follows a digit table. */
    key_bits differences =
        (USES_TABLE || radix->makes_indices) && chunk.home == HOME_INPUT ? ~(key_bits)0 : 0;
    for (uint done = 0; done < count; done += radix->tile_keys) {
        if (ORDERED && done > 0) {
            GLOBAL ushort *partial =
                partial_histogram_at(io, radix, chunk.start + first_key_of(radix, chunk) + done);
            sync_group();
            FOR_EACH_SLOT (digit, DIGITS)
                partial[digit] = work->counts[digit];
            sync_group();
        }
        differences |= count_keys(work, order, keys + done, min(count - done, radix->tile_keys),
                                  &rule, reference);
        rejoin();
    }
    raise_local(&work->unequal_bits, 64 - leading_zeros64(differences));
    sync_group();

    if (thread_index() == 0)
        raise_global(&(listed - chunk.index)->unequal_bits, work->unequal_bits);
    FOR_EACH_SLOT (digit, DIGITS) {
#if ORDERED
        histogram_at(io, radix->histograms, nth)[digit] = work->counts[digit];
#else
        if (work->counts[digit])
            add_global(&histogram_at(io, radix->histograms, nth - chunk.index)[digit],
                       work->counts[digit]);
#endif
    }
}

KERNEL(count_chunk, radix_arguments, count_memory);
