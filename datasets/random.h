/* Random numbers that are the same on every machine. Only operations that IEEE 754 rounds
 * correctly are used: libm's log and exp differ in their last bit from one system to the next. */
#ifndef SORTLAB_DATASETS_RANDOM_H
#define SORTLAB_DATASETS_RANDOM_H

#include <stdint.h>

/* Each run of this many draws has a stream of its own, so threads can take them in any order. */
#define RANDOM_CHUNK 4096

typedef enum random_purpose {
    RANDOM_KEYS,
    RANDOM_SWAPS,
    RANDOM_LENGTHS,
    RANDOM_SHUFFLE,
    RANDOM_BYTES
} random_purpose;

typedef struct random_stream {
    uint64_t seed, purpose, chunk;
    uint64_t drawn;
    uint64_t words[4];
} random_stream;

static inline random_stream random_open(uint64_t seed, random_purpose purpose, uint64_t chunk) {
    return (random_stream){.seed = seed, .purpose = purpose, .chunk = chunk};
}

void random_refill(random_stream *stream);

static inline uint64_t random_word(random_stream *stream) {
    if (stream->drawn % 4 == 0)
        random_refill(stream);
    return stream->words[stream->drawn++ % 4];
}

/* Uniform on [0, bound), but for a bias of bound / 2^64. */
static inline uint64_t random_below(random_stream *stream, uint64_t bound) {
    return random_word(stream) % bound;
}

/* Uniform on [0, 1). */
static inline double random_unit(random_stream *stream) {
    return (double)(int64_t)(random_word(stream) >> 11) * 0x1p-53;
}

typedef struct random_pair {
    double x, y;
} random_pair;

/* Uniform within the unit circle, but never at its centre. */
static inline random_pair random_in_disc(random_stream *stream) {
    for (;;) {
        double x = 2 * random_unit(stream) - 1;
        double y = 2 * random_unit(stream) - 1;
        double square = x * x + y * y;
        if (square > 0 && square < 1)
            return (random_pair){x, y};
    }
}

/* Two independent standard normal numbers, for the work of one. */
random_pair random_normals(random_stream *stream);
double random_normal(random_stream *stream);
double random_exponential(random_stream *stream);
/* With a mean of 1. */
double random_lognormal(random_stream *stream, double sigma);
/* From 1 to `ranks`, with weights of rank^-0.75. */
uint64_t random_zipf(random_stream *stream, uint64_t ranks);

/* For moderate x. */
double portable_exp(double x);

#endif
