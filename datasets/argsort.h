/* The results of an argsort, as datasets. `top` is k if only the first k are kept, and else 0. */
#ifndef SORTLAB_DATASETS_ARGSORT_H
#define SORTLAB_DATASETS_ARGSORT_H

#include "datasets/dataset.h"

/* Indices are i64. Each starts as -1, which those that belong to no key stay. */
sortlab_status argsort_allocate(const dataset *keys, uint64_t top, dataset *indices,
                                sortlab_error *error);

/* Replaces `values`, which have the extents of `keys` or are those keys, by the ones that the
 * indices name. Places past the end of a segment shorter than k get 0. */
sortlab_status argsort_apply(const dataset *keys, uint64_t top, const dataset *indices,
                             dataset *values, sortlab_error *error);

#endif
