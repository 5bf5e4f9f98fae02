/* The arguments and the local memory of the kernels that every sort shares. */
#pragma once

#include "algorithms/primitives/core/long_rows.h"

typedef struct tile_arguments {
    long_rows rows;
    u64 short_rows;             /* how many rows there are, if each fits in a tile; else 0 */
    u64 columns;                /* for ACCESS_COLUMNS: the rows in one plane */
    i64 along, across, between; /* and the strides of keys, rows and planes */
    u32 first_class, end_class, bands, groups; /* for ACCESS_SEGMENTS */
} tile_arguments;

/* One pass of a network, over tiles of 2^burst_bits adjacent keys every 2^stride_bits. */
typedef struct network_arguments {
    long_rows rows;
    u32 level; /* it merges blocks of 2^level keys */
    u32 burst_bits, stride_bits;
    u32 opens_level;
    u32 closing_steps; /* bitonic: the steps left over from the level before */
    u32 halo_steps;    /* odd-even merge: the steps of a pass that does not open its level */
    u32 end_bit;       /* odd-even merge: the bit of a slot that the last step is on */
    u32 unused;
} network_arguments;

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

/* How to read the caller's offsets. A count on the device stands for the offsets 0 and itself. */
typedef struct offset_list {
    u64 keys;
    u32 segments, bytes; /* both 0 if there are rows */
    u32 is_count, unused;
} offset_list;

typedef struct binning_arguments {
    offset_list offsets;
    u64 longest;
    u32 pitches[SIZE_CLASSES]; /* the last repeats to fill the array */
    u32 rows_per_tile[SIZE_CLASSES];
    u32 unused;
    u32 keys_per_tile, rounds_tiles_up; /* how many tiles a long segment gets */
    u32 bands;
} binning_arguments;

LOCAL_STRUCT(binning_memory) {
    ARRAY(uint, counts, SIZE_CLASSES + 1);
    ARRAY(uint, firsts, SIZE_CLASSES + 1);
};

#define BATCH_DIMENSIONS 7

/* The dimensions that number the rows, innermost first, and 1 where there are no more. */
typedef struct batch {
    u64 extents[BATCH_DIMENSIONS];
} batch;

/* Where the rows of one array lie, in elements. */
typedef struct strides {
    i64 along, across[BATCH_DIMENSIONS];
} strides;

typedef struct move_arguments {
    u64 rows, length;
    batch batch;
    strides from, to;
    u32 column_bits, tiles_per_row;
    u32 reads_across, writes_across; /* neighbouring rows are closer than neighbouring keys */
} move_arguments;

/* A tile has at most a row for every four slots, and a gap after each. */
LOCAL_STRUCT(move_memory) {
    ARRAY(long, from_rows, TILE / 4);
    ARRAY(long, to_rows, TILE / 4);
    ARRAY(key_bits, keys, TILE + TILE / 4);
};

typedef struct gather_arguments {
    long_rows rows;
    u32 copies_back, makes_indices;
} gather_arguments;

typedef struct fetch_arguments {
    offset_list offsets;
    batch batch;
    strides from, to;
    u64 length, top, elements; /* the last are those of the output */
    u32 words, lane_bits;      /* an element has so many words, which 2^lane_bits threads share */
    u32 has_positions, makes_indices;
} fetch_arguments;

/* How a field becomes unsigned bits of a word. A type with no sign or no infinity has 0 for it. */
typedef struct field_code {
    u64 sign, infinity, complement;
    u32 offset, bytes, is_aligned, shift;
} field_code;

#define FIELDS_IN_WORD 8

typedef struct encode_arguments {
    batch batch;
    strides from; /* in bytes */
    u64 length, count;
    field_code fields[FIELDS_IN_WORD]; /* up to the first of no bytes */
    u32 word_stride, has_positions, adds_to_word, unused;
} encode_arguments;
