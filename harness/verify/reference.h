/* The CPU reference: a plain, threaded, stable merge sort. */
#ifndef HARNESS_VERIFY_REFERENCE_H
#define HARNESS_VERIFY_REFERENCE_H

#include "harness/verify/rows.h"

typedef struct sort_request {
    const dataset *data;
    sortlab_value value;
    size_t value_bytes;
    const void *values; /* what the values' buffer holds beforehand, even for indices */
    sortlab_order order;
    uint64_t ignored_bits; /* of each key: they travel with it, and do not order it */
} sort_request;

/* `spare` is as large as `sorted`, and is overwritten. Returns false if memory ran out. */
bool reference_sort(const sort_request *request, pairs sorted, pairs spare);

/* Whether the records of every row are in order, and those that tie with a neighbour tie with each
 * other. If the reference's own are not, `less` is no strict weak order. */
bool records_are_in_order(const dataset *data, const void *records, sortlab_order order);

#endif
