/* Packs some fields of each key into one unsigned word, which sorts as they do. The input is the
 * records, or one column. The spare holds any positions. */
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/shapes/places.cl"

INLINE ulong read_field(GLOBAL const uchar *at, const field_code *field) {
    if (field->is_aligned && field->bytes == 4)
        return *(GLOBAL const uint *)at;
    if (field->is_aligned && field->bytes == 8)
        return *(GLOBAL const ulong *)at;
    ulong bits = 0;
    for (uint byte = 0; byte < field->bytes; byte++)
        bits |= (ulong)at[byte] << 8 * byte;
    return bits;
}

/* Unlike a sort key, a code need not give the bits back, so numbers that tie have one code. */
INLINE ulong code_of(ulong bits, const field_code *field) {
    const ulong sign = field->sign, magnitude = bits & ~sign;
    const ulong rising = !field->infinity              ? bits ^ sign
                         : magnitude > field->infinity ? 2 * sign - 1
                         : bits & sign                 ? sign - magnitude
                                                       : sign + magnitude;
    return rising ^ field->complement;
}

INLINE void encode_key(arrays io, const encode_arguments *encode, ulong nth) {
    const ulong source =
        encode->has_positions ? ((GLOBAL const position *)io.spare.keys)[nth] : nth;
    const ulong row = source < encode->length ? 0 : source / encode->length;
    GLOBAL const uchar *key = (GLOBAL const uchar *)io.input.keys +
                              row_start(&encode->batch, &encode->from, row) +
                              (long)(source - row * encode->length) * encode->from.along;
    GLOBAL key_bits *word = io.output.keys + nth * encode->word_stride;
    ulong bits = encode->adds_to_word ? *word : 0;
    UNROLL
    for (uint i = 0; i < FIELDS_IN_WORD; i++) {
        const field_code *field = &encode->fields[i];
        if (field->bytes == 0)
            break;
        bits |= code_of(read_field(key + field->offset, field), field) << field->shift;
    }
    *word = (key_bits)bits;
}

INLINE void encode_keys(arrays io, const encode_arguments *encode, LOCAL no_memory *unused,
                        uint group) {
    const ulong first = (ulong)group * TILE;
    FOR_EACH_SLOT (slot, (uint)min(encode->count - first, (ulong)TILE))
        encode_key(io, encode, first + slot);
}

KERNEL(encode_keys, encode_arguments, no_memory);
