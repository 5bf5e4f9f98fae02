/* Copies elements of any width between two sets of strides. Each place of the output takes the
 * element that the sorted positions name, or with none, the one in its own place. The positions lie
 * in the spare, and count from the start of the packed array. A "key" here is one word of an
 * element. */
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/shapes/places.cl"

#define WORDS_IN_FLIGHT 4

typedef struct cell {
    ulong row, column;
    ulong row_start; /* in the packed array */
    bool is_real;
} cell;

INLINE ulong segment_at(arrays io, const offset_list *offsets, ulong place) {
    ulong low = 0, high = offsets->segments - 1;
    while (low < high) {
        const ulong probe = (low + high + 1) / 2;
        if (offset_at(io, offsets, probe) <= place)
            low = probe;
        else
            high = probe - 1;
    }
    return low;
}

INLINE cell cell_at(arrays io, const fetch_arguments *fetch, ulong nth) {
    const ulong kept = fetch->top ? fetch->top : fetch->length;
    const bool is_ragged = fetch->offsets.segments && !fetch->top;
    cell found;
    found.row = is_ragged ? segment_at(io, &fetch->offsets, nth) : nth < kept ? 0 : nth / kept;
    found.row_start = found.row * fetch->length;
    ulong length = fetch->length;
    if (fetch->offsets.segments) {
        found.row_start = offset_at(io, &fetch->offsets, found.row);
        length = offset_at(io, &fetch->offsets, found.row + 1) - found.row_start;
    }
    found.column = nth - (is_ragged ? found.row_start : found.row * kept);
    found.is_real = found.column < length;
    return found;
}

INLINE void copy_words(GLOBAL key_bits *to, GLOBAL const key_bits *from, uint words, uint lane,
                       uint lanes) {
    for (uint first = lane; first < words; first += WORDS_IN_FLIGHT * lanes) {
        key_bits held[WORDS_IN_FLIGHT];
        UNROLL
        for (uint i = 0; i < WORDS_IN_FLIGHT; i++)
            if (first + i * lanes < words)
                held[i] = from[first + i * lanes];
        UNROLL
        for (uint i = 0; i < WORDS_IN_FLIGHT; i++)
            if (first + i * lanes < words)
                to[first + i * lanes] = held[i];
    }
}

INLINE void fetch_element(arrays io, const fetch_arguments *fetch, cell at, uint lane) {
    const ulong source =
        fetch->has_positions
            ? ((GLOBAL const position *)io.spare.keys)[at.row_start + at.column] - at.row_start
            : at.column;
    const long segment_start = fetch->offsets.segments ? at.row_start : 0;
    const long from = row_start(&fetch->batch, &fetch->from, at.row) + segment_start +
                      (long)source * fetch->from.along;
    const long to = row_start(&fetch->batch, &fetch->to, at.row) +
                    (fetch->top ? 0 : segment_start) + (long)at.column * fetch->to.along;
#if !KEY_IS_STRUCT
    if (fetch->makes_indices) {
        io.output.keys[to] = (key_bits)source;
        return;
    }
#endif
    copy_words(io.output.keys + to * fetch->words, io.input.keys + from * fetch->words,
               fetch->words, lane, 1u << fetch->lane_bits);
}

INLINE void fetch_elements(arrays io, const fetch_arguments *fetch, LOCAL no_memory *unused,
                           uint group) {
    FOR_EACH_SLOT (slot, has_bad_offsets(io, &fetch->offsets) ? 0 : TILE) {
        const ulong nth = ((ulong)group * TILE + slot) >> fetch->lane_bits;
        if (nth >= fetch->elements)
            break;
        const cell at = cell_at(io, fetch, nth);
        if (at.is_real)
            fetch_element(io, fetch, at, slot & ((1u << fetch->lane_bits) - 1));
    }
}

KERNEL(fetch_elements, fetch_arguments, no_memory);
