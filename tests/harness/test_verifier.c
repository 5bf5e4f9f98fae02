#include "datasets/generate.h"
#include "harness/measure/host_input.h"
#include "harness/results/axes.h"
#include "harness/verify/finding.h"
#include "harness/verify/keys.h"
#include "harness/verify/shrink.h"
#include "tests/harness/unit.h"
#include <stdlib.h>

static dataset flat(sortlab_key key, void *keys, uint64_t count) {
    return (dataset){
        .key = key, .keys = keys, .stored = count, .count = count, .rank = 1, .extents = {count}};
}

static void expect_argsort(dataset data, sortlab_order order, const uint32_t *indices) {
    host_input input;
    assert_true(host_input_create(&input, &data, sortlab_value_name(SORTLAB_VALUE_INDEX)));
    assert_true(host_input_solve(&input, order, 0));
    assert_memory_equal(input.expected.values, indices, data.stored * sizeof *indices);
    for (uint64_t i = 0; i < data.stored; i++)
        assert_int_equal(load_bits(input.expected.keys, input.key_bytes, i),
                         load_bits(data.keys, input.key_bytes, indices[i]));
    host_input_destroy(&input);
}

static void reference_orders_special_keys(void **state) {
    (void)state;
    expect_argsort(flat(SORTLAB_F32, (float[]){2, -NAN, -INFINITY, 1}, 4), SORTLAB_ASCENDING,
                   (uint32_t[]){2, 3, 0, 1});
    expect_argsort(flat(SORTLAB_F64, (double[]){INFINITY, 2.5, NAN, -4}, 4), SORTLAB_DESCENDING,
                   (uint32_t[]){2, 0, 1, 3});
    expect_argsort(flat(SORTLAB_F32, (float[]){1, 0.0F, -0.0F, 0.0F, -1}, 5), SORTLAB_ASCENDING,
                   (uint32_t[]){4, 1, 2, 3, 0});
    expect_argsort(flat(SORTLAB_I32, (int32_t[]){INT32_MIN, 0, 5}, 3), SORTLAB_DESCENDING,
                   (uint32_t[]){2, 1, 0});
    expect_argsort(flat(SORTLAB_U8, (uint8_t[]){3, 3, 8}, 3), SORTLAB_DESCENDING,
                   (uint32_t[]){2, 0, 1});
    /* -NaN, the least normal, the largest subnormal, inf, 0, -0, the least subnormal's negative */
    expect_argsort(
        flat(SORTLAB_F16, (uint16_t[]){0xfe00, 0x400, 0x3ff, 0x7c00, 0, 0x8000, 0x8001}, 7),
        SORTLAB_ASCENDING, (uint32_t[]){6, 4, 5, 2, 1, 3, 0});
    expect_argsort(
        flat(SORTLAB_BF16, (uint16_t[]){0xffc0, 0x80, 0x7f, 0x7f80, 0, 0x8000, 0x8001}, 7),
        SORTLAB_ASCENDING, (uint32_t[]){6, 4, 5, 2, 1, 3, 0});
}

static void reference_leaves_keys_outside_segments(void **state) {
    (void)state;
    dataset data = flat(SORTLAB_U32, (uint32_t[]){9, 8, 7, 6, 5, 4}, 6);
    data.offsets = (uint64_t[]){1, 3, 3, 5};
    data.segments = 3;
    data.count = 4;
    host_input input;
    assert_true(host_input_create(&input, &data, sortlab_value_name(SORTLAB_VALUE_NONE)));
    assert_true(host_input_solve(&input, SORTLAB_ASCENDING, 0));
    assert_memory_equal(input.expected.keys, ((uint32_t[]){9, 7, 8, 5, 6, 4}), 24);

    pairs touched = {(uint32_t[]){9, 7, 8, 5, 6, 0}, NULL};
    finding found =
        judge_output(&(output_pair){&data, 0, false, input.expected, touched, 0, false});
    assert_int_equal(found.broken, BROKE_BOUNDS);
    assert_int_equal(found.position, 5);
    host_input_destroy(&input);
}

/* Indices within the row that rise strictly with (key, index) are the one stable argsort. */
static void expect_stable_argsort(const host_input *input, sortlab_order order) {
    const dataset *data = input->data;
    row_map rows = rows_of(data);
    for (uint64_t row = 0; row < rows.count; row++) {
        uint64_t start = row_start(&rows, row);
        uint64_t last_key = 0;
        uint64_t last_index = 0;
        for (uint64_t i = 0; i < row_length(&rows, row); i++) {
            uint64_t at = start + i * rows.stride;
            uint64_t key = load_bits(input->expected.keys, input->key_bytes, at);
            uint64_t index = load_bits(input->expected.values, input->value_bytes, at);
            bool rises = order == SORTLAB_ASCENDING ? key_less(data->key, last_key, key)
                                                    : key_less(data->key, key, last_key);
            if (index >= row_length(&rows, row) || row_holding(&rows, at) != row ||
                key != load_bits(data->keys, input->key_bytes, start + index * rows.stride) ||
                (i && !rises && !(elements_tie(data, 0, &key, &last_key) && index > last_index)))
                fail_msg("%s, position %zu", sortlab_key_name(data->key), (size_t)at);
            last_key = key;
            last_index = index;
        }
    }
}

static void reference_is_a_stable_sort(void **state) {
    (void)state;
    static const uint64_t lengths[] = {1, 2, 7, 100, 4097, 70001};
    size_t distributions = 1;
    while (typical_distribution(distributions))
        distributions++;
    for (uint64_t seed = 0; seed < 96; seed++) {
        uint64_t draw = scramble(seed);
        dataset_recipe recipe = {.key = (sortlab_key)(SORTLAB_U8 + seed % 12), .seed = seed};
        recipe.size = draw % (seed % 3 ? 3000 : 220000);
        recipe.layout.kind = (layout_kind)(seed / 12 % 4);
        recipe.layout.length = recipe.layout.kind ? lengths[(draw >> 32) % 6] : 0;
        assert_false(distribution_parse(typical_distribution((draw >> 40) % distributions),
                                        &recipe.distribution, NULL));
        sortlab_order order = (sortlab_order)(draw >> 63);
        dataset data;
        host_input input;
        assert_false(dataset_generate(&recipe, &data, NULL));
        assert_true(host_input_create(&input, &data, seed < 48 ? "index" : "index64"));
        assert_true(host_input_solve(&input, order, 0));
        expect_stable_argsort(&input, order);
        host_input_destroy(&input);
        dataset_free(&data);
    }
}

/* Two rows of three, sorted: [-0, 0, 2] and [2, 2, 5], with the values 0 to 5. */
static void expect_verdict(float *keys, uint32_t *values, bool stable, broken_property broken,
                           uint64_t position) {
    dataset data = {.key = SORTLAB_F32, .stored = 6, .rank = 2, .axis = 1, .extents = {2, 3}};
    pairs expected = {(float[]){-0.0F, 0, 2, 2, 2, 5}, (uint32_t[]){0, 1, 2, 3, 4, 5}};
    finding found =
        judge_output(&(output_pair){&data, 4, stable, expected, {keys, values}, 0, false});
    assert_int_equal(found.broken, broken);
    assert_int_equal(found.position, position);
}

static void verifier_names_the_broken_property(void **state) {
    (void)state;
    float keys[] = {-0.0F, 0, 2, 2, 2, 5};
    uint32_t values[] = {0, 1, 2, 3, 4, 5};
    expect_verdict(keys, values, true, BROKE_NOTHING, 0);
    expect_verdict((float[]){-0.0F, 0, 2, 2, 2, 2}, values, false, BROKE_PERMUTATION, 5);
    expect_verdict((float[]){0, 0, 2, 2, 2, 5}, values, false, BROKE_PERMUTATION, 0);
    expect_verdict((float[]){-0.0F, 2, 0, 2, 2, 5}, values, false, BROKE_ORDER, 1);
    expect_verdict(keys, (uint32_t[]){0, 1, 2, 3, 5, 4}, false, BROKE_PAIRING, 4);
    expect_verdict(keys, (uint32_t[]){0, 1, 2, 3, 3, 5}, false, BROKE_PAIRING, 4);
    /* Between tied keys of other bits, and between equal keys of other rows. */
    expect_verdict(keys, (uint32_t[]){1, 0, 2, 3, 4, 5}, false, BROKE_PAIRING, 0);
    expect_verdict(keys, (uint32_t[]){0, 1, 3, 2, 4, 5}, false, BROKE_PAIRING, 2);
}

static void ties_may_move_only_if_unstable(void **state) {
    (void)state;
    float keys[] = {0, -0.0F, 2, 2, 2, 5};
    expect_verdict(keys, (uint32_t[]){1, 0, 2, 4, 3, 5}, false, BROKE_NOTHING, 0);
    expect_verdict(keys, (uint32_t[]){1, 0, 2, 4, 3, 5}, true, BROKE_STABILITY, 0);
    expect_verdict(keys, (uint32_t[]){1, 0, 2, 3, 4, 9}, false, BROKE_PAIRING, 5);
}

static void verifier_sees_any_flipped_bit(void **state) {
    (void)state;
    dataset_recipe recipe = {.key = SORTLAB_I16, .size = 100001, .layout = {LAYOUT_SEGMENTS, 300}};
    dataset data;
    host_input input;
    assert_false(dataset_generate(&recipe, &data, NULL));
    assert_true(host_input_create(&input, &data, sortlab_value_name(SORTLAB_VALUE_U64)));
    assert_true(host_input_solve(&input, SORTLAB_ASCENDING, 0));
    for (uint64_t seed = 0; seed < 40; seed++) {
        uint64_t position = seed < 2 ? data.stored - 1 : scramble(seed) % data.stored;
        memcpy(input.output.keys, input.expected.keys, data.stored * 2);
        memcpy(input.output.values, input.expected.values, data.stored * 8);
        if (seed % 2)
            ((uint16_t *)input.output.keys)[position] ^= (uint16_t)(1U << seed / 2 % 16);
        else
            ((uint64_t *)input.output.values)[position] ^= UINT64_C(1) << (63 - seed);
        finding found =
            judge_output(&(output_pair){&data, 8, false, input.expected, input.output, 0, false});
        assert_int_equal(found.broken, seed % 2 ? BROKE_PERMUTATION : BROKE_PAIRING);
        assert_int_equal(found.position, position);
    }
    host_input_destroy(&input);
    dataset_free(&data);
}

static bool holds_700_then_31(const dataset *data, void *context) {
    (void)context;
    bool seen = false;
    for (uint64_t i = 0; i < data->stored; i++) {
        uint32_t key = ((const uint32_t *)data->keys)[i];
        if (seen && key == 31)
            return true;
        seen = seen || key == 700;
    }
    return false;
}

static void shrinking_keeps_only_what_matters(void **state) {
    (void)state;
    uint32_t keys[1000];
    for (uint32_t i = 0; i < 1000; i++)
        keys[i] = 999 - i;
    dataset data = flat(SORTLAB_U32, keys, 1000);
    dataset small = shrink(&data, 0, 1e9, holds_700_then_31, NULL);
    assert_int_equal(small.stored, 2);
    assert_memory_equal(small.keys, ((uint32_t[]){700, 31}), 8);
    dataset_free(&small);

    data.layout = (layout){LAYOUT_SEGMENTS, 200};
    data.offsets = (uint64_t[]){0, 290, 300, 960, 970, 1000};
    data.segments = 5;
    small = shrink(&data, 0, 1e9, holds_700_then_31, NULL);
    assert_int_equal(small.segments, 2);
    assert_memory_equal(small.offsets, ((uint64_t[]){0, 10, 20}), 24);
    dataset_free(&small);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reference_orders_special_keys),
        cmocka_unit_test(reference_leaves_keys_outside_segments),
        cmocka_unit_test(reference_is_a_stable_sort),
        cmocka_unit_test(verifier_names_the_broken_property),
        cmocka_unit_test(ties_may_move_only_if_unstable),
        cmocka_unit_test(verifier_sees_any_flipped_bit),
        cmocka_unit_test(shrinking_keeps_only_what_matters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
