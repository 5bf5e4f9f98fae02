/* The arguments of the radix sort's kernels, and the lists that they keep in scratch. */
#pragma once

#include "algorithms/primitives/core/long_rows.h"

/* Which buffer holds a stretch of keys. */
#define HOME_INPUT 0
#define HOME_OUTPUT 1
#define HOME_SPARE 2

#define DIGIT_BITS 8
#define DIGITS (1 << DIGIT_BITS)

/* The part of a radix sort's region that one group counts. */
typedef struct radix_chunk {
    u64 start, length; /* of the region */
    u32 index;         /* of the chunk in it */
    u32 shift;         /* of the digit */
    u32 home;
    u32 all_tie;   /* the region's keys are known to be equal, and need no count */
    u32 idle_bits; /* in a region's first chunk: low bits of the digit that part no two buckets */
    u32 has_fall;  /* in a region's first chunk: its keys are not in order yet */
    /* In a region's first chunk: its sort keys agree above so many bits. Under a digit table, it
     * speaks only of those that have zero's digit. */
    u32 unequal_bits;
} radix_chunk;

/* Each kind of bucket has a list, and a kernel that sorts it. */
#define BUCKETS_FULL 0
#define BUCKETS_SHORT 1 /* whose items fit in a word once they drop the bits that they share */
#define BUCKETS_TINY 2  /* with a key for each thread at most */
#define BUCKET_KINDS 3

/* The head of a radix sort's lists. */
typedef struct radix_counts {
    u32 chunks[8 + 2], tiles[8 + 2]; /* for each level */
    u32 buckets[BUCKET_KINDS];
} radix_counts;

#define PREFIX_BITS 12
#define PREFIXES (1 << PREFIX_BITS)

/* First digits that follow the keys' density. */
typedef struct digit_table {
    u32 entries[PREFIXES]; /* a prefix's first digit, and above that how many more bits it takes */
    u32 bits_left[DIGITS]; /* in which a digit's sort keys may differ */
    u32 zero_digit;
} digit_table;

/* The SWITCHES of a radix kernel. */
#define RADIX_ORDERED 1
#define RADIX_USES_TABLE 2
#define RADIX_TIES_APART 4
#define RADIX_NINE_BITS 8 /* in a digit of the LSD sort */
#define RADIX_CHOOSES 16  /* between the LSD and the MSD sort */

#define BLOCK_CHUNKS 32

/* A histogram is a row of DIGITS counts, which the split turns into cursors. In an ordered sort
 * each chunk has its own, which keeps the tiles in order and needs no atomics. Otherwise a region's
 * chunks share their first one's. */
#define ORDERED ((SWITCHES & RADIX_ORDERED) != 0)
#define USES_TABLE ((SWITCHES & RADIX_USES_TABLE) != 0)
/* The digit table gives zeros and NaNs digits of their own, after which no two keys tie visibly. */
#define TIES_APART ((SWITCHES & RADIX_TIES_APART) != 0)

typedef struct radix_arguments {
    long_rows rows;
    /* In bytes from the head. `merges` is a work list, whose long rows are the merged regions. */
    u64 chunks, next_chunks, histograms, next_histograms, partial_histograms;
    u64 full_buckets, short_buckets, tiny_buckets, merges, table;
    u64 lsd_head, statuses;                       /* 0 if there is no LSD sort */
    u32 passes, lsd_tiles, groups;                /* of the LSD sort */
    u32 lowest_bit, short_digits, top_spare_bits; /* of its digits */
    u32 post_gap, first_window, window_step;      /* of its windows; 0 if it has none */
    u32 needs_frequent_key;                       /* in the sample, for the MSD sort to run */
    u32 samples, sample_gap, least_load;          /* for the digit table */
    u32 tile_keys, chunk_tiles;                   /* of the scatter */
    u32 run_keys, most_runs, piece_keys;          /* of a merged region */
    u32 capacity;                                 /* the most keys that a bucket may have */
    u32 tiny_limit;                               /* and that a tiny one may */
    u32 short_limit;                              /* a short one has fewer unequal bits */
    u32 level;                                    /* or pass */
    u32 has_values, makes_indices;
    u32 in_blocks;    /* blocks.cl has added up this level's histograms */
    u32 first_chunks; /* how many the first level may have */
} radix_arguments;
