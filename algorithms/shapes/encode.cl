/* Packs some fields of each key into one unsigned word, which sorts as they do. The input is the
 * records, or one column. The spare holds any positions. */
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/shapes/places.cl"

#define KEYS_IN_FLIGHT 4

INLINE void read_field(GLOBAL const uchar *const keys[KEYS_IN_FLIGHT], const field_code *field,
                       ulong bits[KEYS_IN_FLIGHT]) {
    const bool in_words = field->is_aligned && field->bytes >= 4;
    for (uint done = 0; done < field->bytes; done += in_words ? 4 : 1) {
        UNROLL
        for (uint i = 0; i < KEYS_IN_FLIGHT; i++) {
            GLOBAL const uchar *at = keys[i] + field->offset + done;
            bits[i] |= (ulong)(in_words ? *(GLOBAL const uint *)at : *at) << 8 * done;
        }
    }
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

INLINE GLOBAL const uchar *key_at(arrays io, const encode_arguments *encode, ulong nth) {
    const ulong source =
        encode->has_positions ? ((GLOBAL const position *)io.spare.keys)[nth] : nth;
    const ulong row = source < encode->length ? 0 : source / encode->length;
    return (GLOBAL const uchar *)io.input.keys + row_start(&encode->batch, &encode->from, row) +
           (long)(source - row * encode->length) * encode->from.along;
}

INLINE void encode_keys(arrays io, const encode_arguments *encode, LOCAL no_memory *unused,
                        uint group) {
    const ulong start = (ulong)group * TILE, end = min(start + TILE, encode->count);
    for (ulong first = start + thread_index(); first < end; first += KEYS_IN_FLIGHT * THREADS) {
        GLOBAL const uchar *keys[KEYS_IN_FLIGHT];
        key_bits words[KEYS_IN_FLIGHT];
        UNROLL
        for (uint i = 0; i < KEYS_IN_FLIGHT; i++) {
            const ulong nth = first + i * THREADS < end ? first + i * THREADS : first;
            keys[i] = key_at(io, encode, nth);
            words[i] = encode->adds_to_word ? io.output.keys[nth * encode->word_stride] : 0;
        }
        UNROLL
        for (uint nth = 0; nth < FIELDS_IN_WORD; nth++) {
            const field_code *field = &encode->fields[nth];
            if (field->bytes == 0)
                break;
            ulong bits[KEYS_IN_FLIGHT] = {0};
            read_field(keys, field, bits);
            UNROLL
            for (uint i = 0; i < KEYS_IN_FLIGHT; i++)
                words[i] |= (key_bits)(code_of(bits[i], field) << field->shift);
        }
        UNROLL
        for (uint i = 0; i < KEYS_IN_FLIGHT; i++)
            if (first + i * THREADS < end)
                io.output.keys[(first + i * THREADS) * encode->word_stride] = words[i];
    }
}

KERNEL(encode_keys, encode_arguments, no_memory);
