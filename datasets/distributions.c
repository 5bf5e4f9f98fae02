/* The distributions that every key type has. docs/distributions.md defines each. */
#include "datasets/distributions.h"

#include "support/text.h"

#include <math.h>

#define ZIPF_RANKS 1000000
#define FEW_UNIQUE_VALUES 16
#define SAWTOOTH_TEETH 16
#define BLOCK_BITS 7 /* bucket and staggered are laid out for 2^7 processors */
#define BLOCKS (UINT64_C(1) << BLOCK_BITS)
#define CLUSTER_UNIT 1024 /* keys in a cluster, for each K */
#define STRAY_ODDS 4
#define UNMASKED_ODDS 1024

static uint64_t drop_bits_to_fit(uint64_t value, uint64_t largest, unsigned bits) {
    return bit_length(largest) > bits ? value >> (bit_length(largest) - bits) : value;
}

/* ---- The two maps into a key type. Both keep order. ---- */

/* A whole number up to `largest` stays itself if the type holds them all. Otherwise it counts
 * the type's values from the lowest integer, or from the float 0.5, where enough are finite. */
static uint64_t from_whole(key_format format, uint64_t value, uint64_t largest) {
    if (format.kind == 'f') {
        if (largest <= UINT64_C(2) << format.fraction_bits)
            return float_encode(format, (double)value);
        uint64_t half = float_one(format) - (UINT64_C(1) << format.fraction_bits);
        return half + drop_bits_to_fit(value, largest, format.bits - 2);
    }
    if (format.kind == 'i' && largest >= key_sign_bit(format))
        return drop_bits_to_fit(value, largest, format.bits) ^ key_sign_bit(format);
    return drop_bits_to_fit(value, largest, format.bits);
}

/* A 64-bit word is spread over the whole range of an integer type, or over [-1, 1). */
static uint64_t from_word(key_format format, uint64_t word) {
    if (format.kind == 'f') {
        double value = (double)((int64_t)(word >> 10) - (INT64_C(1) << 53)) * 0x1p-53;
        unsigned cut = 52 - format.fraction_bits; /* towards zero, so that 1 is never reached */
        return float_encode(format, double_of_bits(bits_of_double(value) >> cut << cut));
    }
    return word >> (64 - format.bits) ^ (format.kind == 'i' ? key_sign_bit(format) : 0);
}

/* ---- Random keys ---- */

static uint64_t draw_uniform(draw *d, uint64_t i) {
    (void)i;
    return from_word(d->format, random_word(&d->random));
}

static uint64_t draw_gaussian(draw *d, uint64_t i) {
    (void)i;
    double value = random_normal(&d->random);
    if (d->format.kind == 'f')
        return float_encode(d->format, value);
    if (fabs(value) >= 8)
        return from_word(d->format, value < 0 ? 0 : UINT64_MAX);
    return from_word(d->format, (uint64_t)(int64_t)(value * 0x1p60) + (UINT64_C(1) << 63));
}

static uint64_t draw_zipf(draw *d, uint64_t i) {
    (void)i;
    return from_whole(d->format, random_zipf(&d->random, ZIPF_RANKS), ZIPF_RANKS);
}

static uint64_t draw_exponential(draw *d, uint64_t i) {
    (void)i;
    double value = random_exponential(&d->random);
    if (d->format.kind == 'f')
        return float_encode(d->format, value);
    uint64_t word = value < 32 ? (uint64_t)(value * 0x1p59) : UINT64_MAX;
    return word >> (64 - d->format.bits + (d->format.kind == 'i'));
}

static uint64_t draw_entropy(draw *d, uint64_t i) {
    (void)i;
    uint64_t word = UINT64_MAX;
    for (uint32_t k = 0; k < d->parameter; k++)
        word &= random_word(&d->random);
    return d->format.kind == 'f' ? from_word(d->format, word) : word >> (64 - d->format.bits);
}

static uint64_t draw_few_unique(draw *d, uint64_t i) {
    (void)i;
    uint64_t value = random_below(&d->random, FEW_UNIQUE_VALUES);
    return from_whole(d->format, value, FEW_UNIQUE_VALUES - 1);
}

static uint64_t draw_within_range(draw *d, uint64_t range) {
    return from_word(d->format, range << (64 - BLOCK_BITS) | random_word(&d->random) >> BLOCK_BITS);
}

static uint64_t draw_bucket(draw *d, uint64_t i) {
    return draw_within_range(d, i * BLOCKS * BLOCKS / d->count % BLOCKS);
}

static uint64_t draw_staggered(draw *d, uint64_t i) {
    uint64_t block = i * BLOCKS / d->count;
    return draw_within_range(d, block < BLOCKS / 2 ? 2 * block + 1 : 2 * block - BLOCKS);
}

static uint64_t draw_specials(draw *d, uint64_t i) {
    (void)i;
    uint64_t choice = random_word(&d->random);
    uint64_t any = random_word(&d->random) & key_all_bits(d->format);
    uint64_t sign = key_sign_bit(d->format);
    if (d->format.kind != 'f') {
        uint64_t edges[] = {0,          1,   sign - 2, sign - 1, sign, sign + 1, ~UINT64_C(1),
                            UINT64_MAX, any, any};
        return edges[choice % (sizeof edges / sizeof *edges)];
    }
    uint64_t infinity = float_infinity(d->format);
    uint64_t fraction = (UINT64_C(1) << d->format.fraction_bits) - 1;
    uint64_t magnitudes[] = {
        0,
        1,            /* the smallest subnormal */
        fraction,     /* the largest */
        fraction + 1, /* the smallest normal number */
        float_one(d->format),
        infinity - 1,
        infinity,
        infinity | (fraction + 1) / 2,   /* the usual NaN */
        infinity | fraction,             /* the last */
        infinity | (any & fraction) | 1, /* any, signalling or quiet */
        any,
        any,
    };
    return magnitudes[choice % (sizeof magnitudes / sizeof *magnitudes)] ^
           (choice >> 63 ? sign : 0);
}

/* ---- The worst for a radix sort that starts from the top digit ---- */

/* Whole numbers up to this reach the key's bits unchanged, but for an offset. */
static uint64_t largest_whole(key_format format) {
    return key_all_bits(format) >> (format.kind == 'f' ? 2 : 0);
}

/* A random cluster's number in the top bits. `low_bits` is how many zeros that leaves below. */
static uint64_t draw_cluster(draw *d, unsigned *low_bits) {
    uint64_t whole_clusters = d->count / ((uint64_t)CLUSTER_UNIT * d->parameter);
    uint64_t last = whole_clusters ? whole_clusters - 1 : 0;
    uint64_t cluster = random_below(&d->random, last + 1);
    unsigned bits = bit_length(largest_whole(d->format));
    *low_bits = bits;
    if (last == 0)
        return 0;
    *low_bits -= bits > bit_length(last) ? bit_length(last) : bits;
    return drop_bits_to_fit(cluster, last, bits) << *low_bits;
}

/* Alternating bits from `first` up to `end`, now and then with one flipped. That leaves most of a
 * cluster whole, and a small bucket of strays on each side of it at every digit. */
static uint64_t draw_filling(draw *d, unsigned first, unsigned end) {
    if (first >= end)
        return 0;
    uint64_t filling = UINT64_C(0x5555555555555555) & UINT64_MAX >> (64 - (end - first)) << first;
    if (random_below(&d->random, STRAY_ODDS) != 0)
        return filling;
    return filling ^ UINT64_C(1) << (first + random_below(&d->random, end - first));
}

static uint64_t from_whole_bits(key_format format, uint64_t value) {
    return from_whole(format, value, largest_whole(format));
}

static uint64_t draw_radix_deep(draw *d, uint64_t i) {
    (void)i;
    unsigned low_bits;
    uint64_t cluster = draw_cluster(d, &low_bits);
    return from_whole_bits(d->format, cluster | draw_filling(d, 0, low_bits));
}

/* The last digit but one halves each cluster, whose keys then differ in their lowest bits alone. */
static uint64_t draw_radix_crowded(draw *d, uint64_t i) {
    (void)i;
    unsigned low_bits;
    uint64_t cluster = draw_cluster(d, &low_bits);
    uint64_t filling = draw_filling(d, 16, low_bits);
    uint64_t room = UINT64_C(1) << (low_bits < 16 ? low_bits : 16);
    uint64_t noise = random_word(&d->random) & (room / 2 | 0xF) & (room - 1);
    return from_whole_bits(d->format, cluster | filling | noise);
}

/* ---- The worst for a choice of the first k ---- */

static uint64_t draw_masked(draw *d, uint64_t i) {
    if (random_below(&d->random, UNMASKED_ODDS) == 0)
        return draw_gaussian(d, i);
    return d->format.kind == 'f' ? float_infinity(d->format) | key_sign_bit(d->format)
                                 : from_word(d->format, 0);
}

static uint64_t draw_last_bits(draw *d, uint64_t i) {
    (void)i;
    uint64_t base = d->format.kind == 'f' ? float_one(d->format) : key_sign_bit(d->format) / 2;
    return base | random_word(&d->random) >> (64 - d->format.bits * 3 / 8);
}

/* ---- Patterns ---- */

static uint64_t draw_constant(draw *d, uint64_t i) {
    (void)i;
    return from_whole(d->format, 1, 1);
}

static uint64_t draw_root_dup(draw *d, uint64_t i) {
    return from_whole(d->format, i % d->root, d->root - 1);
}

static uint64_t draw_two_dup(draw *d, uint64_t i) {
    return from_whole(d->format, (i * i + d->power / 2) & (d->power - 1), d->power - 1);
}

static uint64_t draw_eight_dup(draw *d, uint64_t i) {
    return draw_two_dup(d, i * i * i * i);
}

static uint64_t draw_sorted(draw *d, uint64_t i) {
    return from_whole(d->format, i, d->count - 1);
}

static uint64_t draw_reversed(draw *d, uint64_t i) {
    return draw_sorted(d, d->count - 1 - i);
}

static uint64_t draw_sawtooth(draw *d, uint64_t i) {
    uint64_t tooth = (d->count + SAWTOOTH_TEETH - 1) / SAWTOOTH_TEETH;
    return from_whole(d->format, i % tooth, tooth - 1);
}

static uint64_t draw_organ_pipe(draw *d, uint64_t i) {
    uint64_t mirrored = d->count - 1 - i;
    return from_whole(d->format, i < mirrored ? i : mirrored, (d->count - 1) / 2);
}

const generator distributions[] = {
    {"uniform", "uniform over an integer type's range, or in value on [-1, 1)",
     .key_at = draw_uniform},
    {"gaussian", "standard normal; integers centred, with sigma 1/16 of their range",
     .key_at = draw_gaussian},
    {"zipf", "ranks 1 to 10^6, with exponent 0.75", .key_at = draw_zipf},
    {"exponential", "mean 1; for integers, 1/32 of the largest", .key_at = draw_exponential},
    {"entropy:K", "the AND of K uniform words; K = 5 gives 0.201 bits a bit",
     .key_at = draw_entropy},
    {"constant", "every key is 1", .key_at = draw_constant},
    {"few-unique", "uniform over 16 values", .key_at = draw_few_unique},
    {"root-dup", "i mod floor(sqrt n)", .key_at = draw_root_dup},
    {"two-dup", "(i^2 + P/2) mod P, with P the largest power of two up to n",
     .key_at = draw_two_dup},
    {"eight-dup", "(i^8 + P/2) mod P", .key_at = draw_eight_dup},
    {"sorted", "ascending already", .key_at = draw_sorted},
    {"reversed", "descending", .key_at = draw_reversed},
    {"almost-sorted", "ascending, but for sqrt n random swaps", .key_at = draw_sorted,
     .swapped = true},
    {"sawtooth", "16 ascending runs over the same values", .key_at = draw_sawtooth},
    {"organ-pipe", "ascending to the middle, then descending", .key_at = draw_organ_pipe},
    {"bucket", "128 blocks, each climbing through 128 ranges of uniform keys",
     .key_at = draw_bucket},
    {"staggered", "128 blocks, each uniform in one range: odd ranges, then even",
     .key_at = draw_staggered},
    {"specials", "the type's extremes, zeros, subnormals, infinities and NaNs",
     .key_at = draw_specials},
    {"radix-deep:K", "clusters of 1024 K keys that no digit parts, and none can skip",
     .key_at = draw_radix_deep},
    {"radix-crowded:K", "the same clusters, halved at last into keys that differ in 4 bits",
     .key_at = draw_radix_crowded},
    {"masked", "-inf or the lowest integer, but for one gaussian key in 1024",
     .key_at = draw_masked},
    {"last-bits", "keys that differ only in the lowest 3/8 of their bits",
     .key_at = draw_last_bits},
};
const size_t distribution_count = COUNT_OF(distributions);
