/* What every kernel for the first k reads and writes. Its items are tagged with their positions in
 * the row, so none tie, and the answer does not depend on how the work is shared out. */
#pragma once

#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/primitives/tile/tile.cl"
#include "algorithms/shapes/places.cl"
#include "algorithms/shapes/top.h"

typedef struct piece {
    uint row, index;
    ulong segment_start;
    GLOBAL const key_bits *keys; /* its own first, in the input or in the lists */
    GLOBAL const tag_bits *listed_positions;
    long step;
    ulong first, count; /* a count of 0 means that there is no such piece */
    bool is_last;       /* so it writes the output */
} piece;

INLINE piece piece_of(arrays io, const top_arguments *top, uint row, uint index) {
    piece own = {row, index, 0,           io.input.keys, (GLOBAL const tag_bits *)io.spare.values,
                 1,   0,     top->length, true};
    if (top->offsets.segments) {
        own.segment_start = offset_at(io, &top->offsets, row);
        own.count = has_bad_offsets(io, &top->offsets)
                        ? 0
                        : offset_at(io, &top->offsets, row + 1) - own.segment_start;
    }
    if (top->level || top->groups_per_row > 1) {
        uint pieces = pieces_for(top, own.count);
        for (uint level = 1; level <= top->level; level++) {
            own.count = pieces > 1 ? pieces * top->top : 0;
            pieces = pieces_for(top, own.count);
        }
        own.first = own.count * index / pieces;
        own.count = index < pieces ? own.count * (index + 1) / pieces - own.first : 0;
        own.is_last = pieces == 1;
    }
    if (top->level) {
        const ulong start = top->lists_to_read + row * top->read_stride + own.first;
        own.keys = io.spare.keys + start;
        own.listed_positions += start;
    } else {
        own.step = top->keys_in.along;
        own.keys += row_start(&top->batch, &top->keys_in, row) + own.segment_start +
                    (long)own.first * own.step;
    }
    return own;
}

INLINE item padding_item(void) {
    return item_of((key_bits) ~(key_bits)0, PADDING_TAG);
}

INLINE item item_in(const top_arguments *top, const piece *own, ulong nth) {
    return item_of(sort_key_of(&top->order, own->keys[(long)nth * own->step]),
                   top->level ? own->listed_positions[nth] : (tag_bits)(own->first + nth));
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

INLINE long place_in(const top_arguments *top, const strides *array, uint row, ulong column) {
    return row_start(&top->batch, array, row) + (long)column * array->along;
}

/* A list may be in any order. A key that has lost bits to its ties is read again. */
INLINE void put_result(arrays io, const top_arguments *top, const piece *own, uint rank, item x) {
    if (!own->is_last) {
        const uint at =
            top->lists_to_write + (own->row * top->groups_per_row + own->index) * top->top + rank;
        io.spare.keys[at] = key_of(&top->order, sort_key_in(x));
        ((GLOBAL tag_bits *)io.spare.values)[at] = tag_in(x);
        return;
    }
    const ulong source = own->segment_start + tag_in(x);
    io.output.keys[place_in(top, &top->keys_out, own->row, rank)] =
        stands_for_ties(&top->order, sort_key_in(x))
            ? io.input.keys[place_in(top, &top->keys_in, own->row, source)]
            : key_of(&top->order, sort_key_in(x));
    put_value(io, top, place_in(top, &top->values_out, own->row, rank),
              place_in(top, &top->values_in, own->row, source), tag_in(x));
}
