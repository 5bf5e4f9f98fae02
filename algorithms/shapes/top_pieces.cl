/* What every kernel for the first k reads and writes. Its items are tagged with their places, so
 * none tie, and the answer does not depend on how the work is shared out. */
#pragma once

#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/primitives/tile/tile.cl"
#include "algorithms/shapes/places.cl"
#include "algorithms/shapes/top.h"

/* Where a row starts in each of the caller's arrays. */
typedef struct row_places {
    long keys_in, keys_out, values_in, values_out;
} row_places;

INLINE void move_across(row_places *at, const top_arguments *top, uint dimension, uint steps) {
    at->keys_in += steps * top->keys_in.across[dimension];
    at->keys_out += steps * top->keys_out.across[dimension];
    at->values_in += steps * top->values_in.across[dimension];
    at->values_out += steps * top->values_out.across[dimension];
}

INLINE row_places places_of(arrays io, const top_arguments *top, uint row) {
    const long start = top->offsets.segments ? offset_at(io, &top->offsets, row) : 0;
    row_places at = {start, 0, start, 0};
    UNROLL
    for (uint dimension = 0; dimension < BATCH_DIMENSIONS; dimension++) {
        const uint extent = (uint)top->batch.extents[dimension];
        move_across(&at, top, dimension, row < extent ? row : row % extent);
        if (row < extent)
            break;
        row /= extent;
    }
    return at;
}

typedef struct piece {
    GLOBAL const key_bits *keys; /* its own first, in the input or in the lists */
    tag_bits first;              /* in the row, or in the lists */
    tag_bits count;              /* 0 means that there is no such piece */
    bool is_last;                /* so it writes the output */
} piece;

INLINE long step_of(const top_arguments *top) {
    return top->level ? 1 : top->keys_in.along;
}

INLINE piece piece_of(arrays io, const top_arguments *top, uint row, uint index) {
    piece own = {io.input.keys, 0, (tag_bits)top->length, true};
    if (top->offsets.segments)
        own.count = has_bad_offsets(io, &top->offsets)
                        ? 0
                        : (tag_bits)(offset_at(io, &top->offsets, row + 1) -
                                     offset_at(io, &top->offsets, row));
    if (top->level || top->groups_per_row > 1) {
        uint pieces = pieces_for(top, own.count);
        for (uint level = 1; level <= top->level; level++) {
            own.count = pieces > 1 ? pieces * top->top : 0;
            pieces = pieces_for(top, own.count);
        }
        const tag_bits share = own.count / pieces, longer = own.count - share * pieces;
        own.first = share * index + min((tag_bits)index, longer);
        own.count = index < pieces ? share + (index < longer) : 0;
        own.is_last = pieces == 1;
    }
    if (top->level) {
        own.first += top->lists_to_read + row * top->read_stride;
        own.keys = io.spare.keys + own.first;
    } else {
        own.keys += places_of(io, top, row).keys_in + (long)own.first * step_of(top);
    }
    return own;
}

INLINE item padding_item(void) {
    return item_of((key_bits) ~(key_bits)0, PADDING_TAG);
}

/* Until it is written, an item is tagged with its place in its piece. Lists keep ties in order. */
INLINE item item_in(const top_arguments *top, const piece *own, tag_bits nth) {
    return item_of(sort_key_of(&top->order, own->keys[(long)nth * step_of(top)]), nth);
}

INLINE void put_value(arrays io, const top_arguments *top, long to, long from, tag_bits index) {
    const uint bytes = top->value_bytes;
    if (bytes == 4)
        ((GLOBAL uint *)io.output.values)[to] =
            top->makes_indices ? index : ((GLOBAL const uint *)io.input.values)[from];
    else if (bytes == 8)
        ((GLOBAL ulong *)io.output.values)[to] =
            top->makes_indices ? index : ((GLOBAL const ulong *)io.input.values)[from];
    else
        for (uint byte = 0; byte < bytes; byte++)
            ((GLOBAL uchar *)io.output.values)[to * bytes + byte] =
                ((GLOBAL const uchar *)io.input.values)[from * bytes + byte];
}

/* `list` numbers the piece among all of its level. A key that has lost bits to its ties is read
 * again. */
INLINE void put_result(arrays io, const top_arguments *top, const piece *own, uint list,
                       const row_places *row, uint rank, item x) {
    GLOBAL tag_bits *listed_positions = (GLOBAL tag_bits *)io.spare.values;
    const tag_bits place = own->first + tag_in(x);
    const tag_bits column = top->level ? listed_positions[place] : place;
    key_bits key = key_of(&top->order, sort_key_in(x));
    if (!own->is_last) {
        io.spare.keys[top->lists_to_write + list * top->top + rank] = key;
        listed_positions[top->lists_to_write + list * top->top + rank] = column;
        return;
    }
    if (stands_for_ties(&top->order, sort_key_in(x)))
        key = io.input.keys[row->keys_in + (long)column * top->keys_in.along];
    io.output.keys[row->keys_out + rank * top->keys_out.along] = key;
    put_value(io, top, row->values_out + rank * top->values_out.along,
              row->values_in + (long)column * top->values_in.along, column);
}
