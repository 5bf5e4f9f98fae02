/* The order that docs/api.md gives, by the language's own operators. */
#ifndef SORTLAB_TESTS_REFERENCE_H
#define SORTLAB_TESTS_REFERENCE_H

#include <sortlab/sortlab.h>
#include <stdbool.h>

/* A key's bits and its value's, as load_bits gives them. */
typedef struct item {
    uint64_t key, value;
    /* Of a record in an input: the bits of each field, or else one number that orders it. */
    const uint64_t *fields;
} item;

/* Ends the test if there is no memory. */
void *zeroed(size_t count, size_t bytes);

/* Widened with zeros. An element of over 8 bytes gives a hash. */
uint64_t load_bits(const void *array, int64_t index, size_t bytes);
void store_bits(void *array, int64_t index, size_t bytes, uint64_t bits);

/* Stable. */
void reference_sort(const sortlab_options *options, item *items, size_t count);

/* The first position at which `actual` is not the first `kept` of a sort of `input`, or `kept`. It
 * reorders both. */
size_t first_missorted(const sortlab_options *options, item *input, size_t count, item *actual,
                       size_t kept);

#endif
