#ifndef SORTLAB_ARITHMETIC_H
#define SORTLAB_ARITHMETIC_H

#include <stdbool.h>
#include <stdint.h>

static inline uint64_t ceil_div(uint64_t count, uint64_t size) {
    return count / size + (count % size != 0);
}

static inline uint64_t round_up(uint64_t count, uint64_t step) {
    return ceil_div(count, step) * step;
}

static inline uint32_t ceil_log2(uint64_t count) {
    return count > 1 ? 64 - (uint32_t)__builtin_clzll(count - 1) : 0;
}

static inline uint64_t next_power_of_two(uint64_t count) {
    return UINT64_C(1) << ceil_log2(count);
}

static inline bool is_power_of_two(uint64_t count) {
    return (count & (count - 1)) == 0;
}

/* What an array of elements of this size is aligned to, if its memory is aligned to 16. */
static inline uint32_t alignment_for(uint32_t bytes) {
    return (bytes | 16) & -(bytes | 16);
}

static inline uint64_t min64(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t max64(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static inline uint32_t min32(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t max32(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

#endif
