/* The kernels' arguments. The host and the device both compile this file, so its structs hold only
 * fixed-width fields, wide ones first. */
#ifndef SORTLAB_ARGUMENTS_H
#define SORTLAB_ARGUMENTS_H

#ifdef ON_DEVICE
typedef uint u32;
typedef ulong u64;
typedef long i64;
#else
#include <stdint.h>
typedef uint32_t u32;
typedef uint64_t u64;
typedef int64_t i64;
#endif

/* What travels with a key through a tile, and breaks its ties. */
#define TAGS_NONE 0
#define TAGS_SLOT 1     /* the slot that it came in by, where its value waits */
#define TAGS_INDEX 2    /* the same, and the slot becomes its value */
#define TAGS_POSITION 3 /* its value, which is its first position in the row */

/* How the tile stage reaches its rows. */
#define ACCESS_PACKED 0
#define ACCESS_SEGMENTS 1 /* short segments, listed by size class */
#define ACCESS_COLUMNS 2  /* strided rows that lie side by side */
#define ACCESS_STAGED 3   /* packed into scratch first; no kernel sees this one */

/* How groups find their work: by their number, or among as many pieces as the work list's first
 * word says, a few groups taking turns or one group for each piece that there might be. */
#define WALKS_NONE 0
#define WALKS_IN_TURNS 1
#define WALKS_ONE_EACH 2

/* Maps a key's bits, one to one, to an unsigned rank that sorts in the order asked for. */
typedef struct key_order {
    u64 negative_flip;   /* the magnitude bits of a float */
    u64 complement;      /* all ones when descending */
    u64 addend;          /* turns signed into unsigned, and wraps negative NaNs round to the top */
    u64 last_bits;       /* the key of the highest rank */
    u64 lowest, highest; /* clamping ranks to these ties the NaNs */
    u64 negative_zero, plus_zero; /* as ranks */
    u32 is_identity, unused;
} key_order;

/* Rows that take a group per tile. A row's level is how often a run of `run` keys must double to
 * cover it. Rows of unlike levels need unlike passes, so a bit per level says where they are. */
typedef struct long_rows {
    key_order order;
    u64 length;               /* of every row, or 0 if they are segments in the work list */
    u64 from_spare, to_spare; /* the levels that this launch reads from and writes to the spare */
    u32 tiles_per_row;
    u32 run; /* the keys that a group of the tile stage sorts */
} long_rows;

typedef struct tile_arguments {
    long_rows rows;
    u64 short_rows;                    /* how many rows there are, if each fits in a tile; else 0 */
    u64 columns;                       /* for ACCESS_COLUMNS: the rows in one plane */
    i64 along, across, between;        /* and the strides of keys, rows and planes */
    u32 first_class, end_class, bands; /* for ACCESS_SEGMENTS */
    u32 unused;
} tile_arguments;

/* One pass of a network, over tiles of 2^column_bits adjacent keys every 2^stride_bits. */
typedef struct network_arguments {
    long_rows rows;
    u32 level; /* it merges blocks of 2^level keys */
    u32 column_bits, stride_bits;
    u32 opens_level;
    u32 closing_steps; /* bitonic: the steps left over from the level before */
    u32 halo_steps;    /* odd-even merge: the steps of a pass that does not open its level */
    u32 end_bit;       /* odd-even merge: the bit of a slot that the last step is on */
    u32 unused;
} network_arguments;

typedef struct merge_arguments {
    long_rows rows;
    u64 run;        /* keys in each run that the pass reads */
    u32 ways;       /* runs merged into one */
    u32 share;      /* most keys that a group takes, or takes from each run in a rank merge */
    u32 pieces;     /* groups that make one merged run */
    u32 two_inputs; /* a merge call: the runs are the input and the spare */
    u32 groups;     /* of the pass that the cuts are for */
    u32 phase;      /* of a transposition */
} merge_arguments;

#define SIZE_CLASSES 24

/* The head of a ragged sort's work list. The last class is that of long segments. */
typedef struct segment_table {
    u32 long_tiles, has_bad_offsets, unused;
    u32 counts[SIZE_CLASSES + 1], claimed[SIZE_CLASSES + 1]; /* segments, or tiles of long ones */
    u32 pitches[SIZE_CLASSES + 1], first_entry[SIZE_CLASSES + 1],
        first_tile[SIZE_CLASSES + 1]; /* in a band */
} segment_table;

/* After the head come the long segments' tiles, and then the short segments. */
typedef struct row_tile {
    u64 start, length; /* of the row */
    u32 index;         /* of the tile in it */
    u32 unused;
} row_tile;

#define SHORT_LENGTH_BITS 16 /* a short segment is its start above this many bits of length */

typedef struct binning_arguments {
    u64 count, longest;
    u32 segments, offset_bytes;
    u32 pitches[SIZE_CLASSES]; /* the last repeats to fill the array */
    u32 rows_per_tile[SIZE_CLASSES];
    u32 unused;
    u32 keys_per_tile, rounds_tiles_up; /* how many tiles a long segment gets */
    u32 bands;
} binning_arguments;

#define BATCH_RANK 7

typedef struct move_arguments {
    u64 rows, length;
    u64 extents[BATCH_RANK]; /* innermost first, and 1 where there are no more */
    i64 from_across[BATCH_RANK], to_across[BATCH_RANK];
    i64 from_along, to_along;
    u32 column_bits, tiles_per_row;
    u32 reads_across, writes_across; /* neighbouring rows are closer than neighbouring keys */
} move_arguments;

typedef struct gather_arguments {
    long_rows rows;
    u32 copies_back, makes_indices;
} gather_arguments;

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
    u32 idle_bits; /* in a region's first chunk: low bits of the digit that part no two buckets */
    u32 unused;
    u32 unequal_bits; /* in a region's first chunk: its ranks agree above so many bits */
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
typedef struct radix_guide {
    u32 entries[PREFIXES]; /* a prefix's first digit, and above that how many more bits it takes */
    u32 bits_left[DIGITS]; /* in which a digit's ranks may differ */
} radix_guide;

/* The flags of a radix kernel's variant. */
#define RADIX_ORDERED 1
#define RADIX_GUIDED 2
#define RADIX_TIES_APART 4

typedef struct radix_arguments {
    long_rows rows;
    /* In bytes from the head. `merges` is a work list, whose long rows are the merged regions. */
    u64 chunks, next_chunks, tallies, next_tallies, partial_tallies;
    u64 full_buckets, short_buckets, tiny_buckets, merges, guide;
    u32 samples, sample_gap, least_load; /* of the survey */
    u32 tile_keys, chunk_tiles;          /* of the scatter */
    u32 run_keys, most_runs, piece_keys; /* of a merged region */
    u32 capacity;                        /* the most keys that a bucket may have */
    u32 tiny_limit;                      /* and that a tiny one may */
    u32 short_limit;                     /* a short one has fewer unequal bits */
    u32 level;
    u32 makes_indices;
    u32 first_chunks; /* how many the first level may have */
} radix_arguments;

#endif
