/* One read of the keys counts the digits of every pass. It also finds the passes whose digit never
 * varies, and whether the keys are in order, nearly so, or in reverse order already. */
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/radix/lsd_digits.cl"

/* Every `post_gap`th key is a post. If each key is between the second post behind it and the second
 * ahead, no two keys that are three gaps or more apart are out of order. */
INLINE bool is_stray(GLOBAL const key_bits *keys, uint length, const radix_arguments *radix,
                     uint place, key_bits sort_key) {
    const key_order *order = &radix->rows.order;
    const uint post = place & -radix->post_gap;
    const uint low = post > 0 ? post - radix->post_gap : place, far = post + 2 * radix->post_gap;
    const uint high = far < length ? far : place;
    const key_bits least = sort_key_of(order, keys[low]), most = sort_key_of(order, keys[high]);
    return sort_key < least || most < sort_key;
}

/* Counts keys THREADS apart, among the `count` from `first` on, and returns the bits in which they
 * differ from `reference`. A thread stops looking for what it has found. */
INLINE key_bits count_tile(GLOBAL const key_bits *row, uint length, const radix_arguments *radix,
                           LOCAL lsd_count_memory *work, uint first, int count, key_bits reference,
                           uint *findings) {
    const key_order *order = &radix->rows.order;
    key_bits held[ITEMS], differences = 0;
    GLOBAL const key_bits *keys = row + first;
    assume_global(keys);
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++)
        held[turn] = sort_key_of(order, turn * THREADS < count ? keys[turn * THREADS] : 0);
    if (!rises_and_falls(*findings)) {
        UNROLL
        for (int turn = 0; turn < ITEMS; turn++)
            if (turn * THREADS + 1 < count)
                *findings |= order_found(held[turn], sort_key_of(order, keys[turn * THREADS + 1]));
    }
    if (!(*findings & FOUND_STRAY)) {
        UNROLL
        for (int turn = 0; turn < ITEMS; turn++)
            if (turn * THREADS < count &&
                is_stray(row, length, radix, first + turn * THREADS, held[turn]))
                *findings |= FOUND_STRAY;
    }
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++)
        differences |= turn * THREADS < count ? held[turn] ^ reference : 0;
    for (uint pass = 0; pass < radix->passes; pass++) {
        LOCAL uint *counts = work->counts + pass * LSD_DIGITS * COPIES + thread_index() % COPIES;
        UNROLL
        for (int turn = 0; turn < ITEMS; turn++)
            if (turn * THREADS < count)
                add_local(&counts[digit_in_pass(radix, held[turn], pass) * COPIES], 1u);
    }
    return differences;
}

INLINE void count_digits(arrays io, const radix_arguments *radix, LOCAL lsd_count_memory *work,
                         uint group) {
    GLOBAL lsd_head *head = head_of(io, radix);
    const uint length = head->length;
    if (length == 0)
        return;
    FOR_EACH_SLOT (nth, radix->passes * LSD_DIGITS * COPIES)
        work->counts[nth] = 0;
    if (thread_index() == 0)
        work->findings = 0;
    for (uint nth = group * THREADS + thread_index(); nth < radix->lsd_tiles * LSD_DIGITS;
         nth += radix->groups * THREADS)
        statuses_of(io, radix)[nth] = 0;
    sync_group();

    /* Backwards, so that the first pass finds its first tiles in the cache. */
    const key_bits reference = sort_key_of(&radix->rows.order, io.input.keys[0]);
    key_bits differences = 0;
    uint findings = radix->post_gap ? 0 : FOUND_STRAY;
    for (int tile = ceil_div(length, TILE) - 1 - group; tile >= 0; tile -= radix->groups) {
        const uint first = tile * TILE + thread_index();
        /* A full tile gets code of its own, with no tests for the end. */
        if ((tile + 1) * TILE < length)
            differences |= count_tile(io.input.keys, length, radix, work, first, TILE + 1,
                                      reference, &findings);
        else
            differences |= count_tile(io.input.keys, length, radix, work, first, length - first,
                                      reference, &findings);
    }
    rejoin();
    or_local(&work->findings, findings | passes_with(radix, differences));
    sync_group();

    if (thread_index() == 0)
        or_global(&head->findings, work->findings);
    FOR_EACH_SLOT (nth, radix->passes * LSD_DIGITS) {
        uint own = 0;
        UNROLL
        for (uint copy = 0; copy < COPIES; copy++)
            own += work->counts[nth * COPIES + (copy ^ nth % COPIES)];
        if (own)
            add_global(&head->counts[nth], own);
    }
    rejoin();
}

KERNEL(count_digits, radix_arguments, lsd_count_memory);
