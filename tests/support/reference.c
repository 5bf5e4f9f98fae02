#include "tests/support/reference.h"

#include "support/hash.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

void *zeroed(size_t count, size_t bytes) {
    void *memory = calloc(count ? count : 1, bytes ? bytes : 1);
    if (!memory)
        abort();
    return memory;
}

uint64_t load_bits(const void *array, int64_t index, size_t bytes) {
    const char *element = (const char *)array + index * (int64_t)bytes;
    uint64_t bits = 0;
    if (bytes > sizeof bits)
        return hash_bytes(element, bytes);
    memcpy(&bits, element, bytes);
    return bits;
}

void store_bits(void *array, int64_t index, size_t bytes, uint64_t bits) {
    memcpy((char *)array + index * (int64_t)bytes, &bits, bytes);
}

static double half_value(uint64_t bits) {
    int exponent = (int)(bits >> 10 & 31);
    double fraction = (double)(bits & 1023);
    double size = exponent == 31  ? (fraction > 0 ? NAN : INFINITY)
                  : exponent == 0 ? ldexp(fraction, -24)
                                  : ldexp(fraction + 1024, exponent - 25);
    return bits >> 15 ? -size : size;
}

static double float_value(sortlab_key key, uint64_t bits) {
    union {
        uint64_t bits;
        double value;
    } wide = {bits};
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)(key == SORTLAB_BF16 ? bits << 16 : bits)};
    return key == SORTLAB_F16 ? half_value(bits) : key == SORTLAB_F64 ? wide.value : narrow.value;
}

static int compare_ascending(sortlab_key key, uint64_t a, uint64_t b) {
    switch (key) {
    case SORTLAB_I8:
        return COMPARE((int8_t)a, (int8_t)b);
    case SORTLAB_I16:
        return COMPARE((int16_t)a, (int16_t)b);
    case SORTLAB_I32:
        return COMPARE((int32_t)a, (int32_t)b);
    case SORTLAB_I64:
        return COMPARE((int64_t)a, (int64_t)b);
    case SORTLAB_F16:
    case SORTLAB_BF16:
    case SORTLAB_F32:
    case SORTLAB_F64: {
        double x = float_value(key, a);
        double y = float_value(key, b);
        return isnan(x) || isnan(y) ? COMPARE(isnan(x) != 0, isnan(y) != 0) : COMPARE(x, y);
    }
    default:
        return COMPARE(a, b);
    }
}

static int compare_records(const sortlab_options *options, const uint64_t *a, const uint64_t *b) {
    int order = options->less ? COMPARE(*a, *b) : 0;
    for (size_t i = 0; i < options->field_count && order == 0; i++)
        order = compare_ascending(options->fields[i].type, a[i], b[i]) *
                (options->fields[i].order == SORTLAB_DESCENDING ? -1 : 1);
    return order;
}

static uint64_t bits_in_range(const sortlab_options *options, uint64_t key) {
    const uint32_t above = options->end_bit ? 64 - options->end_bit : 0;
    return key << above >> (above + options->begin_bit);
}

/* Below, at or above 0 as `a` comes before `b`, ties with it or comes after it. */
static int compare_items(const sortlab_options *options, item a, item b) {
    const int ascending = a.fields ? compare_records(options, a.fields, b.fields)
                                   : compare_ascending(options->key, bits_in_range(options, a.key),
                                                       bits_in_range(options, b.key));
    return options->order == SORTLAB_DESCENDING ? -ascending : ascending;
}

static void merge_sort(const sortlab_options *options, item *items, item *spare, size_t count) {
    if (count < 2)
        return;
    size_t half = count / 2;
    merge_sort(options, items, spare, half);
    merge_sort(options, items + half, spare, count - half);
    memcpy(spare, items, half * sizeof *items);
    for (size_t left = 0, right = half, out = 0; left < half; out++) {
        bool from_right = right < count && compare_items(options, items[right], spare[left]) < 0;
        items[out] = from_right ? items[right++] : spare[left++];
    }
}

void reference_sort(const sortlab_options *options, item *items, size_t count) {
    item *spare = zeroed(count / 2, sizeof *spare);
    merge_sort(options, items, spare, count);
    free(spare);
}

static int compare_bits(const void *left, const void *right) {
    const item *a = left;
    const item *b = right;
    return a->key != b->key ? COMPARE(a->key, b->key) : COMPARE(a->value, b->value);
}

size_t first_missorted(const sortlab_options *options, item *input, size_t count, item *actual,
                       size_t kept) {
    reference_sort(options, input, count);
    for (size_t start = 0, end = 1; start < kept; start = end++) {
        while (options->ties == SORTLAB_UNSTABLE && end < count &&
               compare_items(options, input[start], input[end]) == 0)
            end++;
        /* Ties may come in any order, and any of those across the cut may be kept. */
        const size_t last = end < kept ? end : kept;
        qsort(input + start, end - start, sizeof *input, compare_bits);
        qsort(actual + start, last - start, sizeof *actual, compare_bits);
        for (size_t position = start, tied = start; position < last; position++, tied++) {
            while (tied < end && compare_bits(&input[tied], &actual[position]) != 0)
                tied++;
            if (tied == end)
                return position;
        }
    }
    return kept;
}
