/* The types of keys and values, and the arrays in device memory that a kernel is given. */
#pragma once

#include "algorithms/primitives/core/settings.cl"

/* Opaque bytes, in the widest words that divide them. */
#if KEY_BYTES % 2
typedef uchar key_word;
#elif KEY_BYTES % 4
typedef ushort key_word;
#else
typedef uint key_word;
#endif
#define KEY_IS_STRUCT (KEY_BYTES > 8 || (KEY_BYTES & (KEY_BYTES - 1)))

#if KEY_IS_STRUCT
typedef struct __attribute__((aligned((KEY_BYTES | 16) & -(KEY_BYTES | 16)))) key_bits {
    key_word words[KEY_BYTES / sizeof(key_word)];
} key_bits;
#elif KEY_BYTES == 8
typedef ulong key_bits;
#else
typedef key_word key_bits;
#endif

#if VALUE_BYTES == 16
typedef bits128 value_bits; /* a number can be cast to it, but not back */
#elif VALUE_BYTES == 8
typedef ulong value_bits;
#else
typedef uint value_bits;
#endif

#if WIDE
typedef ulong position;
#else
typedef uint position;
#endif

typedef struct pairs {
    GLOBAL key_bits *keys;
    GLOBAL value_bits *values;
} pairs;

/* What comparing two records may read: the caller's `data`, and the records if keys are positions.
 */
typedef struct lookups {
    GLOBAL const uchar *data, *records;
} lookups;

typedef struct arrays {
    pairs input, output, spare;
    GLOBAL uchar *work_list;
    GLOBAL uchar *extra; /* cuts, offsets or positions: each kernel says which */
    lookups lookups;
} arrays;

INLINE key_bits pick_key(bool first_one, key_bits first, key_bits second) {
#if KEY_IS_STRUCT
    /* Written out, since NVIDIA's OpenCL keeps a struct in memory once a loop has indexed it. */
#define KEY_WORDS (KEY_BYTES / sizeof(key_word))
#define PICK(i)                                                                                    \
    first.words[(i) % KEY_WORDS] =                                                                 \
        first_one ? first.words[(i) % KEY_WORDS] : second.words[(i) % KEY_WORDS]
#define PICK_EIGHT(i)                                                                              \
    PICK(i), PICK(i + 1), PICK(i + 2), PICK(i + 3), PICK(i + 4), PICK(i + 5), PICK(i + 6),         \
        PICK(i + 7)
    PICK_EIGHT(0);
    if (KEY_WORDS > 8)
        PICK_EIGHT(8), PICK_EIGHT(16), PICK_EIGHT(24);
    return first;
#else
    return first_one ? first : second;
#endif
}

INLINE pairs pairs_from(pairs all, long first) {
    pairs rest = {all.keys + first, all.values + first};
    return rest;
}

INLINE pairs either(bool first_one, pairs first, pairs second) {
    pairs chosen = {first_one ? first.keys : second.keys, first_one ? first.values : second.values};
    return chosen;
}
