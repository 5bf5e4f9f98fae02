#include "tests/support/random_keys.h"

static uint64_t special_key(uint64_t *state, sortlab_key key, uint64_t sign) {
    uint64_t infinity = key == SORTLAB_F16    ? 0x7c00
                        : key == SORTLAB_BF16 ? 0x7f80
                        : key == SORTLAB_F32  ? 0x7f800000
                        : key == SORTLAB_F64  ? 0x7ff0000000000000
                                              : sign / 2;
    uint64_t sizes[] = {0, 1, infinity - 1, infinity, infinity + 1, sign - 2, sign - 1};
    uint64_t size = sizes[random_below(state, sizeof sizes / sizeof *sizes)];
    return random_below(state, 2) ? size | sign : size;
}

/* Cluster numbers are skewed, so some cluster is close to any size. Each has its own high bits, and
 * its own count of low bits that vary. */
static uint64_t clustered_key(uint64_t *state, unsigned bits) {
    uint64_t cluster = random_below(state, 1 + random_below(state, 128));
    const uint64_t centre = next_random(&cluster);
    const uint64_t width = random_below(&cluster, bits);
    const uint64_t stray = random_below(state, 16) ? 0 : UINT64_C(1) << random_below(state, bits);
    return centre ^ random_below(state, UINT64_C(1) << width) ^ stray;
}

uint64_t random_key(uint64_t *state, sortlab_key key, key_pattern pattern) {
    uint64_t all_bits = UINT64_MAX >> (64 - 8 * sortlab_key_bytes(key));
    if (pattern == KEYS_MIXED)
        pattern = (key_pattern)(KEYS_ANY_BITS + random_below(state, 3));
    switch (pattern) {
    case KEYS_FEW:
        return random_below(state, 100);
    case KEYS_SPECIAL:
        return special_key(state, key, all_bits / 2 + 1);
    case KEYS_GREATEST:
        return all_bits;
    case KEYS_CLUSTERED:
        return random_below(state, 64)
                   ? clustered_key(state, 8 * (unsigned)sortlab_key_bytes(key)) & all_bits
                   : special_key(state, key, all_bits / 2 + 1);
    case KEYS_SPARSE:
        return next_random(state) & (random_below(state, 2) ? all_bits : all_bits / 2 + 1);
    case KEYS_NEARLY_ALIKE:
        return random_below(state, 512) ? 1 : next_random(state) & all_bits;
    default:
        return next_random(state) & all_bits;
    }
}
