/* The digits of the LSD sort, and what its kernels learn of the keys. */
#pragma once

#include "algorithms/primitives/core/group.cl"
#include "algorithms/primitives/core/order.cl"
#include "algorithms/radix/lsd.h"

INLINE GLOBAL lsd_head *head_of(arrays io, const radix_arguments *radix) {
    return (GLOBAL lsd_head *)(io.extra + radix->lsd_head);
}

INLINE GLOBAL uint *statuses_of(arrays io, const radix_arguments *radix) {
    return (GLOBAL uint *)(io.extra + radix->statuses);
}

/* Where the passes have bits to spare, the lowest digits are a bit shorter, for longer runs. */
INLINE uint digit_in_pass(const radix_arguments *radix, key_bits sort_key, uint pass) {
    const uint shift = radix->lowest_bit + pass * LSD_BITS - min(pass, radix->short_digits);
    const uint spare =
        pass + 1 < radix->passes ? pass < radix->short_digits : radix->top_spare_bits;
    return (uint)(sort_key >> shift) & (LSD_DIGITS - 1) >> spare;
}

/* A bit for each pass whose digit has any of these bits. */
INLINE uint passes_with(const radix_arguments *radix, key_bits differences) {
    uint passes = 0;
    for (uint pass = 0; pass < radix->passes; pass++)
        passes |= (digit_in_pass(radix, differences, pass) != 0) << pass;
    return passes;
}

INLINE uint order_found(key_bits earlier, key_bits later) {
    const bool ties_matter = ORDERED && earlier == later;
    return later < earlier ? FOUND_FALL : earlier < later || ties_matter ? FOUND_RISE : 0;
}

INLINE bool rises_and_falls(uint findings) {
    return (findings & FOUND_FALL) && (findings & FOUND_RISE);
}

/* Keys that are in order, nearly so, or in reverse order need no pass. */
INLINE uint passes_needed(uint findings) {
    return rises_and_falls(findings) && (findings & FOUND_STRAY) ? findings % FOUND_FALL : 0;
}

INLINE bool needs_windows(uint findings) {
    return rises_and_falls(findings) && !(findings & FOUND_STRAY);
}

/* So many passes are faster than one level of the MSD sort and its local sort. */
#define FEW_PASSES 2

/* Once the count is in. A sample of nearly one key can't tell how many passes the others need. */
INLINE bool lsd_is_chosen(arrays io, const radix_arguments *radix) {
    GLOBAL const lsd_head *head = head_of(io, radix);
    const bool was_misled =
        (head->findings & FOUND_ALIKE) && count_ones(passes_needed(head->findings)) > FEW_PASSES;
    return head->length && !was_misled;
}
