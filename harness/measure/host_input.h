/* An input in host memory, with its values and the reference's answer, shared by its cells. */
#ifndef HARNESS_MEASURE_HOST_INPUT_H
#define HARNESS_MEASURE_HOST_INPUT_H

#include "harness/verify/rows.h"

typedef struct host_input {
    const dataset *data;
    sortlab_value value;
    size_t key_bytes, value_bytes;
    pairs input;    /* the keys are those of `data` */
    pairs expected; /* for `expected_order` and `expected_ignoring`, once `is_solved` */
    pairs output;   /* room for a sorter's output */
    bool is_solved;
    sortlab_order expected_order;
    uint64_t expected_ignoring;
    uint64_t last_unlike_first; /* the position of the last key with other bits, or 0 */
    bool has_nan, has_both_zeros;
    bool has_no_order; /* solving showed its `less` to be no strict weak order */
} host_input;

/* The host memory that an input takes, in copies of its keys and values. */
enum { HOST_INPUT_COPIES = 3 };

/* `data` must outlive the input. Both return false if memory ran out. */
bool host_input_create(host_input *input, const dataset *data, const char *value_name);
bool host_input_solve(host_input *input, sortlab_order order, uint64_t ignored_bits);
/* The share of a copy's bytes that a sort must move. It need not read the indices that it makes. */
double host_input_share_of_copy(const host_input *input);
/* The OR of all its keys. */
uint64_t host_input_bits_set(const host_input *input);
void host_input_destroy(host_input *input);

#endif
