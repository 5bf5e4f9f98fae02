/* The first k: kinds of fault that other libraries have had, and seeded random cases. */
#include "tests/library/testing.h"

#include <math.h>

static sortlab_error error;

static sortlab_options first(const char *algorithm, uint64_t top, sortlab_order order) {
    sortlab_options options = options_for(algorithm, SORTLAB_F32, SORTLAB_VALUE_INDEX);
    options.top = top;
    options.order = order;
    return options;
}

static void assert_first(sortlab_context *context, sortlab_order order, const float *keys,
                         uint64_t count, const uint32_t *expected, uint64_t top) {
    FOR_EACH_ALGORITHM (name) {
        uint32_t kept[1000];
        uint32_t indices[1000];
        const sortlab_options options = first(name, top, order);
        const sortlab_shape shape = flat_shape(count);
        sortlab_buffers buffers = buffers_for((void *)keys, NULL);
        buffers.keys_out.memory = kept;
        buffers.values_out.memory = indices;
        assert_ok(sortlab_sort_host(context, &options, &shape, &buffers, &error));
        for (uint64_t i = 0; i < top; i++)
            if (indices[i] != expected[i] || kept[i] != load_bits(keys, expected[i], 4))
                fail_msg("%s is wrong at position %d", name, (int)i);
    }
}

#define assert_largest(keys, ...)                                                                  \
    assert_first(*state, SORTLAB_DESCENDING, keys, LENGTH(keys), (uint32_t[]){__VA_ARGS__},        \
                 LENGTH(((uint32_t[]){__VA_ARGS__})))

static void one_bin_holds_every_key(void **state) {
    static float keys[20000];
    for (size_t i = 0; i < LENGTH(keys); i++)
        keys[i] = 1 + (float)i / (1 << 23);
    assert_largest(keys, 19999, 19998, 19997);
}

static void fewer_than_k_keys_are_unmasked(void **state) {
    const float keys[] = {-INFINITY, -INFINITY, 4, -INFINITY, -INFINITY};
    assert_largest(keys, 2, 0, 1);
}

static void every_key_is_very_low(void **state) {
    float keys[37];
    for (size_t i = 0; i < LENGTH(keys); i++)
        keys[i] = -100000 - (float)i;
    assert_largest(keys, 0, 1);
}

static void nans_are_the_largest(void **state) {
    const float only_nans[] = {NAN, NAN, NAN, NAN};
    const float signed_nan[] = {6, copysignf(NAN, -1), INFINITY, 1};
    assert_largest(only_nans, 0, 1);
    assert_largest(signed_nan, 1, 2);
    assert_first(*state, SORTLAB_ASCENDING, (float[]){NAN, 8, INFINITY, 3, NAN}, 5,
                 (uint32_t[]){3, 1, 2}, 3);
}

static void ties_across_the_cut(void **state) {
    const float keys[] = {7, 9, 7, 7, 2};
    assert_largest(keys, 1, 0, 2);
}

static void k_may_be_the_whole_row(void **state) {
    float keys[1000];
    uint32_t downwards[1000];
    for (uint32_t i = 0; i < LENGTH(keys); i++)
        keys[i] = (float)(downwards[999 - i] = i);
    assert_first(*state, SORTLAB_DESCENDING, keys, 1000, downwards, 257);
    assert_first(*state, SORTLAB_DESCENDING, keys, 1000, downwards, 1000);
}

/* These also hold the input, and the gaps of a strided output, to what they were. */
static void any_axis_strides_and_segments(void **state) {
    uint64_t seed = 0;
    FOR_EACH_ALGORITHM (name)
        for (int i = 0; i < 8; i++, seed++) {
            const sortlab_options options = first(name, 40, SORTLAB_ASCENDING);
            assert_true(run_random_view(*state, options, 30000, seed));
            assert_true(run_random_segments(*state, options, 30000, seed));
        }
}

static void scratch_is_a_small_part_of_the_input(void **state) {
    enum { COUNT = 1 << 24 };
    for (uint64_t length = 256; length <= COUNT; length *= 256) {
        sortlab_plan *plan = plan_for(*state, first(NULL, 50, SORTLAB_DESCENDING),
                                      rows_shape(COUNT / length, length));
        assert_true(sortlab_plan_scratch_bytes(plan) < COUNT * sizeof(float) / 100);
        sortlab_plan_destroy(plan);
    }
}

static void impossible_requests_are_named(void **state) {
    float keys[] = {3, 1, 2};
    uint32_t indices[4];
    sortlab_options options = first(NULL, 4, SORTLAB_ASCENDING);
    const sortlab_shape shape = flat_shape(3);
    sortlab_buffers buffers = buffers_for(keys, NULL);
    buffers.values_out.memory = indices;
    assert_refused(sortlab_sort_host(*state, &options, &shape, &buffers, &error), SORTLAB_INVALID,
                   "top is 4, and a row has only 3 keys");
    options.top = 2;
    assert_refused(sortlab_sort_host(*state, &options, &shape, &buffers, &error), SORTLAB_INVALID,
                   "`keys_out` is NULL");
    assert_refused(sortlab_sort(&options, keys, indices, 3, &error), SORTLAB_INVALID, "in place");
    assert_memory_equal(keys, ((float[]){3, 1, 2}), sizeof keys);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(one_bin_holds_every_key),
                                       cmocka_unit_test(fewer_than_k_keys_are_unmasked),
                                       cmocka_unit_test(every_key_is_very_low),
                                       cmocka_unit_test(nans_are_the_largest),
                                       cmocka_unit_test(ties_across_the_cut),
                                       cmocka_unit_test(k_may_be_the_whole_row),
                                       cmocka_unit_test(any_axis_strides_and_segments),
                                       cmocka_unit_test(scratch_is_a_small_part_of_the_input),
                                       cmocka_unit_test(impossible_requests_are_named)};
    return cmocka_run_group_tests(tests, open_context, close_context);
}
