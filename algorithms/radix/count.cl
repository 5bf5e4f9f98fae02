/* Counts a chunk's digits. It notes the highest bit in which its region's sort keys differ, and
 * whether they are out of order. */
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/radix/memory.h"
#include "algorithms/radix/regions.cl"

/* Counts some keys, and returns bits among which is the highest in which a sort key differs from
 * `reference`. Under a digit table it may leave out the keys that do not have zero's digit. It sets
 * `falls` unless it has seen that no key is above the next, which the last of a region does not
 * have. */
INLINE key_bits count_keys(LOCAL count_memory *work, const key_order *order,
                           GLOBAL const key_bits *keys, uint count, const digit_rule *rule,
                           key_bits reference, bool is_last, bool *falls);

#if CPU_FORM
#include "algorithms/radix/count_cpu.cl"
#else
#include "algorithms/radix/count_gpu.cl"
#endif

INLINE void count_chunk(arrays io, const radix_arguments *radix, LOCAL count_memory *work,
                        uint nth) {
    GLOBAL radix_chunk *listed = chunks_at(io, radix->chunks) + nth;
    const radix_chunk chunk = {
        listed->start, listed->length, listed->index, listed->shift, listed->home, false, 0, 0, 0};
    const key_order *order = &radix->rows.order;
    GLOBAL const key_bits *region = buffer_of(io, chunk.home).keys + chunk.start;
    GLOBAL const key_bits *keys = region + first_key_of(radix, chunk);
    const key_bits reference =
        USES_TABLE ? (key_bits)order->plus_zero : sort_key_of(order, region[0]);
    const uint count = listed->all_tie ? 0 : keys_in(radix, chunk);
    const digit_rule rule = {chunk.shift, DIGITS - 1, table_of(io, radix)};

    FOR_EACH_SLOT (digit, DIGITS)
        work->counts[digit] = 0;
    if (thread_index() == 0)
        work->unequal_bits = 0;
    sync_group();

    /* The first scatter must not be skipped if it makes the indices. */
    bool falls = radix->makes_indices && chunk.home == HOME_INPUT;
    key_bits differences = falls && !USES_TABLE ? ~(key_bits)0 : 0;
    for (uint done = 0; done < count; done += radix->tile_keys) {
        if (ORDERED && done > 0) {
            GLOBAL ushort *partial =
                partial_histogram_at(io, radix, chunk.start + first_key_of(radix, chunk) + done);
            sync_group();
            FOR_EACH_SLOT (digit, DIGITS)
                partial[digit] = work->counts[digit];
            sync_group();
        }
        const bool is_last = first_key_of(radix, chunk) + done + radix->tile_keys >= chunk.length;
        differences |= count_keys(work, order, keys + done, min(count - done, radix->tile_keys),
                                  &rule, reference, is_last, &falls);
        rejoin();
    }
    raise_local(&work->unequal_bits, 64 - leading_zeros64(differences));
    sync_group();

    if (thread_index() == 0) {
        raise_global(&(listed - chunk.index)->unequal_bits, work->unequal_bits);
        raise_global(&(listed - chunk.index)->has_fall, (uint)falls);
    }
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
