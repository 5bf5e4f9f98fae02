/* The order that docs/api.md gives, by the language's own operators. */
#ifndef SORTLAB_TESTS_REFERENCE_H
#define SORTLAB_TESTS_REFERENCE_H

#include <sortlab/sortlab.h>
#include <stdbool.h>

/* A key's bits and its value's, each widened with zeros. */
typedef struct item {
    uint64_t key, value;
} item;

/* Ends the test if there is no memory. */
void *zeroed(size_t count, size_t bytes);

uint64_t load_bits(const void *array, int64_t index, size_t bytes);
void store_bits(void *array, int64_t index, size_t bytes, uint64_t bits);

/* Below, at or above 0 as `a` comes before `b`, ties with it or comes after it. */
int compare_keys(const sortlab_options *options, uint64_t a, uint64_t b);

/* Stable. */
void reference_sort(const sortlab_options *options, item *items, size_t count);

/* The first position at which `actual` is no sort of `input`, or `count`. It reorders both. */
size_t first_missorted(const sortlab_options *options, item *input, item *actual, size_t count);

#endif
