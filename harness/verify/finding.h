/* Judges a sorter's output against the reference's. */
#ifndef HARNESS_VERIFY_FINDING_H
#define HARNESS_VERIFY_FINDING_H

#include "harness/verify/rows.h"

typedef enum broken_property {
    BROKE_NOTHING,
    BROKE_BOUNDS,      /* something outside the rows, or outside a buffer, changed */
    BROKE_PERMUTATION, /* a row lost a key, or the bits of one */
    BROKE_ORDER,
    BROKE_PAIRING, /* a value left its key */
    BROKE_STABILITY
} broken_property;

typedef struct finding {
    broken_property broken;
    uint64_t position; /* of the first difference that shows it */
    char message[320];
} finding;

typedef struct output_pair {
    const dataset *data; /* gives the key type and the rows */
    size_t value_bytes;
    bool stable;
    pairs expected, actual;
    uint64_t ignored_bits; /* keys that differ in these alone tie */
    bool in_any_order;     /* each row need only hold the expected pairs */
} output_pair;

/* A stable output must equal the expected one bit for bit. In any other, each run of tied keys must
 * hold the same multiset of (key bits, value). */
finding judge_output(const output_pair *sides);

#endif
