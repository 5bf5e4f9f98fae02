/* Keys as the C language sees them. Nothing here is shared with the kernels, which it judges. */
#ifndef HARNESS_VERIFY_KEYS_H
#define HARNESS_VERIFY_KEYS_H

#include "datasets/dataset.h"

#include <math.h>
#include <sortlab/sortlab.h>
#include <stdbool.h>
#include <string.h>

/* For functions whose switches must fold away in a caller that passes constants. */
#define SPECIALISED __attribute__((always_inline)) static inline

/* The splitmix64 finaliser: one to one, and every bit depends on every other. */
static inline uint64_t scramble(uint64_t bits) {
    bits += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

static inline char *element_at(const void *array, size_t bytes, uint64_t index) {
    return (char *)array + index * bytes;
}

static inline uint64_t digest_of(const char *element, size_t bytes) {
    uint64_t digest = 0;
    for (size_t done = 0; done < bytes; done += sizeof digest) {
        uint64_t word = 0;
        memcpy(&word, element + done, bytes - done < sizeof word ? bytes - done : sizeof word);
        digest = scramble(digest ^ word);
    }
    return digest;
}

/* Elements of 0 bytes, as absent values are, read as 0. Any that no integer fits gives a digest. */
SPECIALISED uint64_t load_bits(const void *array, size_t bytes, uint64_t index) {
    switch (bytes) {
    case 1:
        return ((const uint8_t *)array)[index];
    case 2:
        return ((const uint16_t *)array)[index];
    case 4:
        return ((const uint32_t *)array)[index];
    case 8:
        return ((const uint64_t *)array)[index];
    case 0:
        return 0;
    default:
        return digest_of(element_at(array, bytes, index), bytes);
    }
}

SPECIALISED void store_bits(void *array, size_t bytes, uint64_t index, uint64_t bits) {
    if (bytes == 1)
        ((uint8_t *)array)[index] = (uint8_t)bits;
    else if (bytes == 2)
        ((uint16_t *)array)[index] = (uint16_t)bits;
    else if (bytes == 4)
        ((uint32_t *)array)[index] = (uint32_t)bits;
    else if (bytes == 8)
        ((uint64_t *)array)[index] = bits;
}

SPECIALISED void copy_element(size_t bytes, void *to, uint64_t i, const void *from, uint64_t j) {
    if (bytes)
        memcpy(element_at(to, bytes, i), element_at(from, bytes, j), bytes);
}

SPECIALISED bool key_is_float(sortlab_key key) {
    return key == SORTLAB_F16 || key == SORTLAB_BF16 || key == SORTLAB_F32 || key == SORTLAB_F64;
}

SPECIALISED bool key_is_signed(sortlab_key key) {
    return key == SORTLAB_I8 || key == SORTLAB_I16 || key == SORTLAB_I32 || key == SORTLAB_I64;
}

static inline float half_value(uint64_t bits) {
    uint32_t exponent = (bits >> 10) & 31;
    uint32_t fraction = bits & 1023;
    float magnitude = (float)(1024 + fraction) * (float)(UINT32_C(1) << exponent) * 0x1p-25F;
    if (exponent == 0)
        magnitude = (float)fraction * 0x1p-24F;
    if (exponent == 31)
        magnitude = fraction ? NAN : INFINITY;
    return bits & 0x8000 ? -magnitude : magnitude;
}

SPECIALISED double float_value(sortlab_key key, uint64_t bits) {
    if (key == SORTLAB_F16)
        return half_value(bits);
    if (key == SORTLAB_F64) {
        double wide;
        memcpy(&wide, &bits, sizeof wide);
        return wide;
    }
    uint32_t word = (uint32_t)(key == SORTLAB_BF16 ? bits << 16 : bits);
    float narrow;
    memcpy(&narrow, &word, sizeof narrow);
    return narrow;
}

SPECIALISED int64_t signed_value(sortlab_key key, uint64_t bits) {
    if (key == SORTLAB_I8)
        return (int8_t)bits;
    if (key == SORTLAB_I16)
        return (int16_t)bits;
    return key == SORTLAB_I32 ? (int32_t)bits : (int64_t)bits;
}

/* Ascending order, in which NaNs tie with each other after all else. */
SPECIALISED bool key_less(sortlab_key key, uint64_t left, uint64_t right) {
    if (key_is_float(key)) {
        double a = float_value(key, left);
        double b = float_value(key, right);
        return !(a >= b) & !isnan(a);
    }
    return key_is_signed(key) ? signed_value(key, left) < signed_value(key, right) : left < right;
}

/* The same for two keys of a dataset's type, which may be records. */
static inline bool element_less(const dataset *data, uint64_t ignored_bits, const void *left,
                                const void *right) {
    if (data->record)
        return data->record->less(left, right, data->table);
    const size_t bytes = sortlab_key_bytes(data->key);
    return key_less(data->key, load_bits(left, bytes, 0) & ~ignored_bits,
                    load_bits(right, bytes, 0) & ~ignored_bits);
}

static inline bool elements_tie(const dataset *data, uint64_t ignored_bits, const void *left,
                                const void *right) {
    return !element_less(data, ignored_bits, left, right) &&
           !element_less(data, ignored_bits, right, left);
}

#endif
