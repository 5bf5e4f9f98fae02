/* Counts a chunk's digits, and notes the highest bit in which its region's ranks differ. */

typedef struct workspace {
    uint counts[DIGITS];
    uint unequal_bits;
} workspace;

INLINE void count_digit(LOCAL uint *count) {
#if CPU_SHAPE
    ++*count;
#else
    add_local(count, 1u);
#endif
}

/* Returns the bits in which any of the ranks differs from `sample`. */
INLINE key_bits count_tile(LOCAL workspace *work, const key_order *order,
                           GLOBAL const key_bits *keys, int count, const digit_rule *rule,
                           key_bits sample) {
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
            const key_bits rank = rank_of(order, held[turn]);
            differences |= rank ^ sample;
            count_digit(&work->counts[digit_of(rule, order, rank)]);
        }
    return differences;
}

INLINE key_bits count_keys(LOCAL workspace *work, const key_order *order,
                           GLOBAL const key_bits *keys, uint count, const digit_rule *rule,
                           key_bits sample) {
    key_bits differences = 0;
    uint done = 0;
    for (; count - done >= TILE; done += TILE)
        differences |= count_tile(work, order, keys + done, TILE + THREADS, rule, sample);
    if (done < count)
        differences |= count_tile(work, order, keys + done, count - done, rule, sample);
    return differences;
}

INLINE void count_chunk(arrays io, const radix_arguments *radix, LOCAL workspace *work, uint nth) {
    GLOBAL radix_chunk *listed = chunks_at(io, radix->chunks) + nth;
    const radix_chunk chunk = {
        listed->start, listed->length, listed->index, listed->shift, listed->home, 0, 0, 0};
    const key_order *order = &radix->rows.order;
    GLOBAL const key_bits *region = buffer_of(io, chunk.home).keys + chunk.start;
    GLOBAL const key_bits *keys = region + first_key_of(radix, chunk);
    const key_bits sample = rank_of(order, region[0]);
    const uint count = keys_in(radix, chunk);
    const digit_rule rule = {chunk.shift, DIGITS - 1, guide_of(io, radix)};

    FOR_EACH_SLOT (digit, DIGITS)
        work->counts[digit] = 0;
    if (thread_index() == 0)
        work->unequal_bits = 0;
    sync_group();

    /* The first scatter must not be skipped if it makes the indices, or follows a guide. */
    key_bits differences =
        (GUIDED || radix->makes_indices) && chunk.home == HOME_INPUT ? ~(key_bits)0 : 0;
    for (uint done = 0; done < count; done += radix->tile_keys) {
        if (ORDERED && done > 0) {
            GLOBAL ushort *partial =
                partial_tally_at(io, radix, chunk.start + first_key_of(radix, chunk) + done);
            sync_group();
            FOR_EACH_SLOT (digit, DIGITS)
                partial[digit] = work->counts[digit];
            sync_group();
        }
        differences |= count_keys(work, order, keys + done, min(count - done, radix->tile_keys),
                                  &rule, sample);
        rejoin();
    }
    raise_local(&work->unequal_bits, 64 - leading_zeros64(differences));
    sync_group();

    if (thread_index() == 0)
        raise_global(&(listed - chunk.index)->unequal_bits, work->unequal_bits);
    FOR_EACH_SLOT (digit, DIGITS) {
#if ORDERED
        tally_at(io, radix->tallies, nth)[digit] = work->counts[digit];
#else
        if (work->counts[digit])
            add_global(&tally_at(io, radix->tallies, nth - chunk.index)[digit],
                       work->counts[digit]);
#endif
    }
}
