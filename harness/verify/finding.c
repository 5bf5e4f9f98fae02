/* If every key ties with the expected one in its place, and every row holds the expected multiset
 * of pairs, then so does every run of ties. Multisets are compared by sums of 64-bit hashes, which
 * threads can add in any order. */
#include "harness/verify/finding.h"

#include "harness/verify/keys.h"
#include <inttypes.h>
#include <stdio.h>

#define NOWHERE UINT64_MAX
enum { BLOCK = 1 << 14, PAIR_TEXT_BYTES = 96 };

typedef struct differences {
    uint64_t first, first_untied, first_outside;
    uint64_t key_sum, pair_sum; /* actual less expected: 0 if the multisets agree */
} differences;

static const differences no_differences = {NOWHERE, NOWHERE, NOWHERE, 0, 0};

static uint64_t earlier(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static bool ties_with_expected(const output_pair *sides, size_t key_bytes, const void *keys,
                               uint64_t i, uint64_t expected) {
    return elements_tie(sides->data, sides->ignored_bits, element_at(keys, key_bytes, i),
                        element_at(sides->expected.keys, key_bytes, expected));
}

static void add_position(const output_pair *sides, const row_map *rows, size_t key_bytes,
                         uint64_t i, bool compares, differences *found) {
    uint64_t key = load_bits(sides->actual.keys, key_bytes, i);
    uint64_t value = load_bits(sides->actual.values, sides->value_bytes, i);
    uint64_t expected_key = load_bits(sides->expected.keys, key_bytes, i);
    uint64_t expected_value = load_bits(sides->expected.values, sides->value_bytes, i);
    if (key == expected_key && value == expected_value)
        return;
    uint64_t row = row_holding(rows, i);
    found->first = earlier(found->first, i);
    if (row == NO_ROW)
        found->first_outside = earlier(found->first_outside, i);
    if (compares && !ties_with_expected(sides, key_bytes, sides->actual.keys, i, i))
        found->first_untied = earlier(found->first_untied, i);
    uint64_t hash = scramble(scramble(row) ^ key);
    uint64_t expected_hash = scramble(scramble(row) ^ expected_key);
    found->key_sum += hash - expected_hash;
    found->pair_sum += scramble(hash ^ value) - scramble(expected_hash ^ expected_value);
}

static bool same_elements(const void *a, const void *b, size_t bytes, uint64_t first,
                          uint64_t count) {
    return !bytes || memcmp((const char *)a + first * bytes, (const char *)b + first * bytes,
                            count * bytes) == 0;
}

static differences find_differences(const output_pair *sides, const row_map *rows, bool compares) {
    differences all = no_differences;
    uint64_t stored = sides->data->stored;
    size_t key_bytes = dataset_key_bytes(sides->data);
#pragma omp parallel for schedule(guided) if (stored > WORTH_THREADS)
    for (uint64_t first = 0; first < stored; first += BLOCK) {
        uint64_t count = earlier(BLOCK, stored - first);
        if (same_elements(sides->actual.keys, sides->expected.keys, key_bytes, first, count) &&
            same_elements(sides->actual.values, sides->expected.values, sides->value_bytes, first,
                          count))
            continue;
        differences found = no_differences;
        for (uint64_t i = first; i < first + count; i++)
            add_position(sides, rows, key_bytes, i, compares, &found);
#pragma omp critical
        all = (differences){earlier(all.first, found.first),
                            earlier(all.first_untied, found.first_untied),
                            earlier(all.first_outside, found.first_outside),
                            all.key_sum + found.key_sum, all.pair_sum + found.pair_sum};
    }
    return all;
}

/* The first difference within the first run of ties that holds the wrong pairs. */
static uint64_t find_wrong_run(const output_pair *sides, const row_map *rows) {
    size_t key_bytes = dataset_key_bytes(sides->data);
    for (uint64_t row = 0; row < rows->count; row++) {
        differences run = no_differences;
        uint64_t i = row_start(rows, row);
        for (uint64_t left = row_length(rows, row); left > 0; left--, i += rows->stride) {
            add_position(sides, rows, key_bytes, i, false, &run);
            if (left > 1 &&
                ties_with_expected(sides, key_bytes, sides->expected.keys, i, i + rows->stride))
                continue;
            if (run.pair_sum)
                return run.first;
            run = no_differences;
        }
    }
    return 0;
}

static void spell_pair(const output_pair *sides, pairs side, uint64_t i,
                       char text[PAIR_TEXT_BYTES]) {
    sortlab_key key = sides->data->key;
    uint64_t bits = load_bits(side.keys, dataset_key_bytes(sides->data), i);
    int length = 0;
    if (key == SORTLAB_RECORD)
        length = snprintf(text, PAIR_TEXT_BYTES, "the record with digest %016" PRIx64, bits);
    else if (key_is_float(key))
        length = snprintf(text, PAIR_TEXT_BYTES, "%.*g (0x%" PRIx64 ")",
                          key == SORTLAB_F64 ? 17 : 9, float_value(key, bits), bits);
    else if (key_is_signed(key))
        length = snprintf(text, PAIR_TEXT_BYTES, "%" PRId64, signed_value(key, bits));
    else
        length = snprintf(text, PAIR_TEXT_BYTES, "%" PRIu64, bits);
    if (sides->value_bytes)
        (void)snprintf(text + length, PAIR_TEXT_BYTES - (size_t)length, " with value %" PRIu64,
                       load_bits(side.values, sides->value_bytes, i));
}

static finding explain(const output_pair *sides, broken_property broken, uint64_t position) {
    static const char *const properties[] = {
        [BROKE_BOUNDS] = "bounds: data outside the segments changed",
        [BROKE_PERMUTATION] = "permutation: a key was lost or altered",
        [BROKE_ORDER] = "order: keys are out of order",
        [BROKE_PAIRING] = "pairing: a value is not with its key",
        [BROKE_STABILITY] = "stability: tied keys left their input order",
    };
    char actual[PAIR_TEXT_BYTES];
    char expected[PAIR_TEXT_BYTES];
    spell_pair(sides, sides->actual, position, actual);
    spell_pair(sides, sides->expected, position, expected);
    finding result = {.broken = broken, .position = position};
    (void)snprintf(result.message, sizeof result.message,
                   "%s; first difference at position %" PRIu64 ": got %s, expected %s",
                   properties[broken], position, actual, expected);
    return result;
}

finding judge_output(const output_pair *sides) {
    row_map rows = rows_of(sides->data);
    /* `less` is shown records only once they are known to be the input's. */
    differences found =
        find_differences(sides, &rows, !sides->data->record && !sides->in_any_order);
    if (sides->in_any_order)
        return found.pair_sum
                   ? explain(sides, found.key_sum ? BROKE_PERMUTATION : BROKE_PAIRING, found.first)
                   : (finding){.broken = BROKE_NOTHING};
    if (sides->data->record && found.first != NOWHERE && found.first_outside == NOWHERE) {
        if (found.key_sum)
            return explain(sides, BROKE_PERMUTATION, found.first);
        found = find_differences(sides, &rows, true);
    }
    if (found.first_outside != NOWHERE)
        return explain(sides, BROKE_BOUNDS, found.first_outside);
    if (found.first_untied != NOWHERE)
        return explain(sides, found.key_sum ? BROKE_PERMUTATION : BROKE_ORDER, found.first_untied);
    if (found.pair_sum)
        return explain(sides, found.key_sum ? BROKE_PERMUTATION : BROKE_PAIRING,
                       find_wrong_run(sides, &rows));
    if (sides->stable && found.first != NOWHERE)
        return explain(sides, BROKE_STABILITY, found.first);
    return (finding){.broken = BROKE_NOTHING};
}
