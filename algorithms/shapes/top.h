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
    u32 least_piece, most_pieces; /* keys in a piece, and pieces in a row */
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

/* A cut must save more than the launch that it adds. */
SHARED_FUNCTION u32 pieces_for(const top_arguments *top, u64 keys) {
    const u64 pieces = keys / top->least_piece;
    return pieces < 4 ? 1 : pieces < top->most_pieces ? (u32)pieces : top->most_pieces;
}
