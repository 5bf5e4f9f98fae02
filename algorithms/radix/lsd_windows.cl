/* Sorts keys that are all near their places, in two launches that each sort windows of the row by
 * themselves. The first one's windows cover the row, and the second's lie across their seams. */
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/radix/lsd_local.cl"

/* Neighbours share their leading digits, so a window takes few passes. */
INLINE uint passes_for(const held_pairs *held, share own, key_bits any_key,
                       const radix_arguments *radix, LOCAL lsd_pass_memory *work) {
    const key_order *order = &radix->rows.order;
    key_bits differences = 0;
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++)
        if (turn * TEAM < own.left)
            differences |= with_ties(order, held->keys[turn]) ^ sort_key_of(order, any_key);
    or_local(&work->varying_digits, passes_with(radix, differences));
    sync_group();
    return work->varying_digits;
}

INLINE void sort_windows(arrays io, const radix_arguments *radix, LOCAL lsd_pass_memory *work,
                         uint group) {
    /* The count finds nothing if a sample chose the MSD sort, and never leaves it such keys. */
    if (!needs_windows(head_of(io, radix)->findings))
        return;
    const pairs from = either(radix->first_window > 0, io.output, io.input);
    const uint length = head_of(io, radix)->length;
    for (;;) {
        if (thread_index() == 0)
            work->varying_digits = 0;
        const uint start =
            radix->first_window + take_tile(io, radix, work, true) * radix->window_step;
        if (start >= length)
            break;
        const share own = share_of(radix, from, start, length, true);
        held_pairs held;
        load_pairs(&held, own);
        complete_pairs(&held, own, radix);
        const uint passes = passes_for(&held, own, from.keys[start], radix, work);
        sort_share(&held, own, io.output, radix, passes, work);
        sync_group();
    }
}

KERNEL(sort_windows, radix_arguments, lsd_pass_memory);
