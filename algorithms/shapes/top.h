/* The arguments of a kernel that keeps the first k. A long row is cut into pieces, and a group
 * lists the first k of each. A row's lists are its keys at the next level, until one piece is left.
 */
#pragma once

#include "algorithms/shapes/arguments.h"

typedef struct top_arguments {
    key_order order;
    offset_list offsets;
    batch batch;
    strides keys_in, keys_out, values_in, values_out;
    u64 length;
    u32 rows, top;
    u32 most_uncut, piece_keys,
        most_pieces; /* of a row; with the most pieces, each has more keys */
    u32 level, groups_per_row;
    u32 lists_to_read, lists_to_write, read_stride; /* in items of the spare */
    u32 rows_per_group, pitch, run;                 /* of top_tiles.cl */
    u32 value_bytes, makes_indices;
} top_arguments;

#ifndef ON_DEVICE
#define SHARED_FUNCTION static inline
#else
#define SHARED_FUNCTION INLINE
#endif

SHARED_FUNCTION u32 pieces_for(const top_arguments *top, u64 keys) {
    return keys <= top->most_uncut                          ? 1
           : keys < (u64)top->piece_keys * top->most_pieces ? ((u32)keys - 1) / top->piece_keys + 1
                                                            : top->most_pieces;
}
