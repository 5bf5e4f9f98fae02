#include "harness/measure/host_input.h"

#include "harness/results/axes.h"
#include "harness/verify/keys.h"
#include "harness/verify/reference.h"

static void find_special_floats(host_input *input) {
    const dataset *data = input->data;
    enum { A_NAN = 1, POSITIVE_ZERO = 2, NEGATIVE_ZERO = 4 };
    int seen = 0;
#pragma omp parallel for reduction(| : seen) if (data->stored > WORTH_THREADS)
    for (uint64_t i = 0; i < data->stored; i++) {
        uint64_t bits = load_bits(data->keys, input->key_bytes, i);
        double number = float_value(data->key, bits);
        seen |= isnan(number) ? A_NAN : number != 0 ? 0 : bits ? NEGATIVE_ZERO : POSITIVE_ZERO;
    }
    input->has_nan = seen & A_NAN;
    input->has_both_zeros = (seen & POSITIVE_ZERO) && (seen & NEGATIVE_ZERO);
}

/* Values look random, so a sorter can neither break ties by them nor pass them off as indices. */
static void make_values(host_input *input) {
    uint64_t count = input->value_bytes ? input->data->stored : 0;
#pragma omp parallel for if (count > WORTH_THREADS)
    for (uint64_t i = 0; i < count; i++) {
        char *value = element_at(input->input.values, input->value_bytes, i);
        uint64_t word = i;
        for (size_t left = input->value_bytes, part; left > 0; left -= part, value += part) {
            part = left < sizeof word ? left : sizeof word;
            word = scramble(word);
            memcpy(value, &word, part);
        }
    }
}

bool host_input_create(host_input *input, const dataset *data, const char *value_name) {
    *input = (host_input){.data = data,
                          .value = value_named(value_name),
                          .key_bytes = dataset_key_bytes(data),
                          .value_bytes = value_bytes_named(value_name)};
    if (!pairs_allocate(&input->input, data->stored, 0, input->value_bytes) ||
        !pairs_allocate(&input->expected, data->stored, input->key_bytes, input->value_bytes) ||
        !pairs_allocate(&input->output, data->stored, input->key_bytes, input->value_bytes)) {
        host_input_destroy(input);
        return false;
    }
    input->input.keys = data->keys;
    make_values(input);
    for (uint64_t i = data->stored; i-- > 1 && !input->last_unlike_first;)
        if (load_bits(data->keys, input->key_bytes, i) !=
            load_bits(data->keys, input->key_bytes, 0))
            input->last_unlike_first = i;
    if (key_is_float(data->key))
        find_special_floats(input);
    return true;
}

bool host_input_solve(host_input *input, sortlab_order order, uint64_t ignored_bits) {
    if (!input->is_solved || input->expected_order != order ||
        input->expected_ignoring != ignored_bits) {
        sort_request request = {input->data,         input->value, input->value_bytes,
                                input->input.values, order,        ignored_bits};
        input->is_solved = reference_sort(&request, input->expected, input->output);
        input->has_no_order = input->is_solved && input->data->record &&
                              input->data->record->path &&
                              !records_are_in_order(input->data, input->expected.keys, order);
        input->expected_order = order;
        input->expected_ignoring = ignored_bits;
    }
    return input->is_solved;
}

uint64_t host_input_bits_set(const host_input *input) {
    uint64_t bits = 0;
#pragma omp parallel for reduction(| : bits) if (input->data->stored > WORTH_THREADS)
    for (uint64_t i = 0; i < input->data->stored; i++)
        bits |= load_bits(input->data->keys, input->key_bytes, i);
    return bits;
}

void host_input_destroy(host_input *input) {
    input->input.keys = NULL;
    pairs_free(&input->input);
    pairs_free(&input->expected);
    pairs_free(&input->output);
    *input = (host_input){0};
}

double host_input_share_of_copy(const host_input *input) {
    const double unread = is_index(input->value) ? (double)input->value_bytes : 0;
    return 1 - unread / (double)(2 * (input->key_bytes + input->value_bytes));
}
