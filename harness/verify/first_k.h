/* Judges the first k of each row against the reference's whole sort. */
#ifndef HARNESS_VERIFY_FIRST_K_H
#define HARNESS_VERIFY_FIRST_K_H

#include "harness/verify/finding.h"

typedef struct first_k {
    /* `expected` holds the whole sorted rows, and `actual` a sorter's first k. */
    output_pair sides;
    uint64_t k;

    /* The outputs' shape, and room in it: `cut` holds what they held before the run. */
    dataset shape;
    pairs cut;
} first_k;

/* A second input for which the answer is known: in the first row of several keys, the key that
 * comes first is made a copy of the one that comes last. Returns false if there is no such row. */
bool find_alteration(const output_pair *sides, uint64_t *to, uint64_t *from);

/* Positions are those of the outputs. */
finding judge_first_k(const first_k *self, bool is_altered);

#endif
