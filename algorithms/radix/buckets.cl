/* The lists of buckets, which the splits write and the local sorts read. */
#pragma once

#include "algorithms/radix/regions.cl"

typedef struct bucket {
    ulong start;
    uint count, unequal_bits, home;
    bool is_run; /* of a merged region, and so bound for the spare */
} bucket;

/* A list holds each in one word. */
#define BUCKET_START_BITS 39

/* The tiny ones fill the list of the full ones from its other end. */
INLINE GLOBAL ulong *bucket_word(arrays io, const radix_arguments *radix, uint kind, uint nth) {
    const ulong offset = kind == BUCKETS_FULL    ? radix->full_buckets
                         : kind == BUCKETS_SHORT ? radix->short_buckets
                                                 : radix->tiny_buckets;
    return (GLOBAL ulong *)(io.extra + offset) + (kind == BUCKETS_TINY ? -1 - (long)nth : nth);
}

/* One with no unequal bits needs only a copy. That costs least among the short ones, if there are
 * any, since their time goes on arithmetic. */
INLINE uint kind_of(const radix_arguments *radix, bucket b) {
    const bool is_short = b.unequal_bits < radix->short_limit;
    return b.count <= radix->tiny_limit ? BUCKETS_TINY : is_short ? BUCKETS_SHORT : BUCKETS_FULL;
}

/* Makes room in a list, and returns the number of the first bucket. */
INLINE uint claim_buckets(arrays io, uint kind, uint count) {
    return add_global(&((GLOBAL radix_counts *)io.extra)->buckets[kind], count);
}

INLINE void put_bucket(arrays io, const radix_arguments *radix, uint kind, uint nth, bucket b) {
    const uint facts = (b.count - 1) | b.is_run << 15 | b.unequal_bits << 16 | b.home << 23;
    *bucket_word(io, radix, kind, nth) = b.start | (ulong)facts << BUCKET_START_BITS;
}

INLINE void add_bucket(arrays io, const radix_arguments *radix, bucket b) {
    const uint kind = kind_of(radix, b);
    put_bucket(io, radix, kind, claim_buckets(io, kind, 1), b);
}

INLINE bucket bucket_at(arrays io, const radix_arguments *radix, uint kind, uint nth) {
    const ulong word = *bucket_word(io, radix, kind, nth);
    const uint facts = (uint)(word >> BUCKET_START_BITS);
    const bucket b = {word & ((1ul << BUCKET_START_BITS) - 1), (facts & 0x7FFF) + 1,
                      facts >> 16 & 0x7F, facts >> 23, (facts >> 15 & 1) != 0};
    return b;
}

INLINE pairs bucket_source(arrays io, bucket b) {
    return pairs_from(buffer_of(io, b.home), b.start);
}

INLINE pairs bucket_target(arrays io, bucket b) {
    return pairs_from(either(b.is_run, io.spare, io.output), b.start);
}
