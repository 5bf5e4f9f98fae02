#ifndef SORTLAB_TESTS_RANDOM_KEYS_H
#define SORTLAB_TESTS_RANDOM_KEYS_H

#include <sortlab/sortlab.h>

/* SplitMix64. */
static inline uint64_t next_random(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static inline uint64_t random_below(uint64_t *state, uint64_t limit) {
    return limit ? next_random(state) % limit : 0;
}

typedef enum key_pattern {
    KEYS_MIXED,     /* each of the next three, key by key */
    KEYS_ANY_BITS,  /* every bit pattern alike */
    KEYS_FEW,       /* 0 to 99 */
    KEYS_SPECIAL,   /* extremes, zeros, subnormals, infinities and NaNs */
    KEYS_GREATEST,  /* every bit set, as padding might be */
    KEYS_CLUSTERED, /* clusters of many sizes and widths, with strays, and some special keys */
    KEY_PATTERN_COUNT,
    /* The rest are only for tests that name them. */
    KEYS_SPARSE,      /* half are zeros of either sign */
    KEYS_NEARLY_ALIKE /* 1, but for one in 512 */
} key_pattern;

/* A key's bits. */
uint64_t random_key(uint64_t *state, sortlab_key key, key_pattern pattern);

#endif
