/* The order of records, by the caller's `less`. A key is its own sort key. */
#pragma once

#include "algorithms/primitives/core/arrays.cl"
#include "algorithms/primitives/core/order.h"

/* library/kernels.c knows this name. */
typedef char record_has_another_size[sizeof(record) == RECORD_BYTES ? 1 : -1];

#if RECORD_BYTES == KEY_BYTES
typedef key_bits record_bits;
#define BITS_OF(in, key) key
#else
/* Read in words where it can be, since a struct of bytes would be read byte by byte. */
typedef struct record_bits {
#if RECORD_BYTES % 4
    uchar words[RECORD_BYTES];
#else
    uint words[RECORD_BYTES / 4];
#endif
} record_bits;
#define BITS_OF(in, key) ((GLOBAL const record_bits *)in.records)[key]
#endif

INLINE key_bits sort_key_of(const key_order *order, key_bits bits) {
    return bits;
}

INLINE key_bits key_of(const key_order *order, key_bits sort_key) {
    return sort_key;
}

INLINE key_bits padding_key(const key_order *order) {
    const key_bits zeros = {0};
    return zeros;
}

/* The later key goes first only if it is less. Asking that one question, whichever way round the
 * two are given, means that even a `less` that is no order never puts each before the other. */
INLINE bool precedes(lookups in, key_bits a, key_bits b, bool a_came_first) {
    union {
        record_bits bits;
        record whole;
    } left, right;
    left.bits = BITS_OF(in, pick_key(a_came_first != REVERSED, b, a));
    right.bits = BITS_OF(in, pick_key(a_came_first != REVERSED, a, b));
    return (bool)less(left.whole, right.whole, in.data) != a_came_first;
}
