/* Orders that the caller gives: kinds of fault that other libraries have had, orders that are no
 * orders, and requests that make no sense. Usage: test_library_comparators [PARAMS] */
#include "tests/library/testing.h"

#define FOR_EACH_COMPARISON_SORT(name)                                                             \
    FOR_EACH_ALGORITHM (name)                                                                      \
        if (strcmp(name, "radix") != 0)

#define LESS(record, body)                                                                         \
    "typedef " record " record;\n"                                                                 \
    "bool less(record a, record b, GLOBAL const void *data) {\n" body "\n}\n"

static sortlab_error error;
static const char *params;

static sortlab_options ordered_by(const char *algorithm, uint32_t bytes, const char *less) {
    sortlab_options options = options_for(algorithm, SORTLAB_RECORD, SORTLAB_VALUE_NONE);
    options.record_bytes = bytes;
    options.less = less;
    options.params = params;
    return options;
}

static sortlab_status sort_flat(sortlab_context *context, sortlab_options options, void *records,
                                uint64_t count) {
    const sortlab_shape shape = flat_shape(count);
    const sortlab_buffers buffers = buffers_for(records, NULL);
    return sortlab_sort_host(context, &options, &shape, &buffers, &error);
}

/* Any other index reads 0 from past the table, and so would come first. */
static void less_sees_only_the_callers_records(void **state) {
    FOR_EACH_COMPARISON_SORT (name) {
        uint32_t indices[] = {2, 0, 1};
        const sortlab_options options = ordered_by(
            name, 4,
            LESS("uint32_t", "GLOBAL const uint32_t *table = (GLOBAL const uint32_t *)data;"
                             "return (a < 3 ? table[a] : 0) < (b < 3 ? table[b] : 0);"));
        const sortlab_shape shape = flat_shape(3);
        sortlab_buffers buffers = buffers_for(indices, NULL);
        buffers.data.memory = (uint32_t[]){30, 10, 20};
        buffers.data_bytes = 12;
        assert_ok(sortlab_sort_host(*state, &options, &shape, &buffers, &error));
        assert_memory_equal(indices, ((uint32_t[]){1, 2, 0}), sizeof indices);
    }
}

static void bytes_take_no_path_that_ignores_less(void **state) {
    FOR_EACH_COMPARISON_SORT (name) {
        uint8_t keys[] = {0x2A, 0x1B, 0x2C, 0x29};
        assert_ok(sort_flat(*state, ordered_by(name, 1, LESS("uint8_t", "return a / 16 < b / 16;")),
                            keys, 4));
        assert_memory_equal(keys, ((uint8_t[]){0x1B, 0x2A, 0x2C, 0x29}), sizeof keys);
    }
}

static void fields_stay_together_past_one_tile(void **state) {
    static struct { int32_t major, minor; } pairs[5000];
    FOR_EACH_COMPARISON_SORT (name) {
        for (int32_t i = 0; i < 5000; i++)
            pairs[4999 - i].minor = -(pairs[4999 - i].major = i);
        assert_ok(sort_flat(
            *state,
            ordered_by(name, 8,
                       LESS("struct { int32_t major, minor; }", "return a.major < b.major;")),
            pairs, 5000));
        for (int32_t i = 0; i < 5000; i++)
            assert_true(pairs[i].major == i && pairs[i].minor == -i);
    }
}

static void records_and_values_too_large_for_a_tile(void **state) {
    FOR_EACH_ALGORITHM (name) {
        sort_case tried = {options_for(name, SORTLAB_U32, SORTLAB_VALUE_BYTES),
                           .shape = flat_shape(3000)};
        tried.options.value_bytes = 512;
        tried.options.params = params;
        assert_true(run_case(*state, &tried));
    }
    sort_case widest = {options_by_less(NULL, 1024, SORTLAB_VALUE_BYTES),
                        .shape = rows_shape(3, 700)};
    widest.options.value_bytes = 1024;
    widest.options.params = params;
    assert_true(run_case(*state, &widest));
}

/* One source gives them all, as `data` chooses: <=, always, never, and a hash of the two. */
static void an_order_that_is_none_loses_no_record(void **state) {
    enum { MOST = 70000, MARGIN = 64 };
    static const char less[] =
        LESS("uint32_t", "const uint32_t kind = *(GLOBAL const uint32_t *)data;"
                         "return kind == 0 ? a % 10 <= b % 10 : kind < 3 ? kind == 1"
                         "     : (a * 2654435761u ^ b) * 2246822519u >> 31;");
    static uint32_t keys[MOST + MARGIN];
    FOR_EACH_COMPARISON_SORT (name)
        for (uint32_t turn = 0; turn < 24; turn++) {
            const uint32_t most = strcmp(name, "odd-even-transposition") ? MOST : 3000;
            const uint32_t length = (uint32_t[]){3, 777, most / 3}[turn / 4 % 3];
            const uint32_t rows = turn < 12 ? 1 : 3, count = rows * length, kind = turn % 4;
            for (uint32_t i = 0; i < count + MARGIN; i++)
                keys[i] = i;
            sortlab_plan *plan =
                plan_for(*state, ordered_by(name, 4, less), rows_shape(rows, length));
            sortlab_buffers buffers = buffers_for(on_device(*state, keys, sizeof keys), NULL);
            buffers.data.memory = on_device(*state, &kind, sizeof kind);
            buffers.scratch_bytes = sortlab_plan_scratch_bytes(plan);
            assert_ok(
                sortlab_alloc(*state, buffers.scratch_bytes + 1, &buffers.scratch.memory, &error));
            assert_ok(sortlab_run(plan, NULL, &buffers, &error));
            assert_ok(sortlab_download(*state, keys, buffers.keys.memory, 0, sizeof keys, &error));
            bool *is_seen = zeroed(count, sizeof *is_seen);
            for (uint32_t i = 0; i < count + MARGIN; i++)
                if (i >= count ? keys[i] != i
                               : keys[i] / length != i / length || is_seen[keys[i]] ||
                                     !(is_seen[keys[i]] = true))
                    fail_msg("%s lost a record of %u x %u under order %u", name, rows, length,
                             kind);
            free(is_seen);
            sortlab_free(*state, buffers.keys.memory);
            sortlab_free(*state, buffers.data.memory);
            sortlab_free(*state, buffers.scratch.memory);
            sortlab_plan_destroy(plan);
        }
}

static void a_source_that_does_not_build_says_where(void **state) {
    uint32_t keys[] = {2, 1};
    assert_refused(
        sort_flat(*state, ordered_by(NULL, 4, LESS("uint32_t", "return a < missing;")), keys, 2),
        SORTLAB_BUILD_FAILED, "less:3:");
    assert_non_null(strstr(error.message, "missing"));
    assert_refused(
        sort_flat(*state, ordered_by(NULL, 4, LESS("uint32_t", "{ return a < b;")), keys, 2),
        SORTLAB_BUILD_FAILED, "less:");
    assert_refused(
        sort_flat(*state, ordered_by(NULL, 4, LESS("uint64_t", "return a < b;")), keys, 2),
        SORTLAB_INVALID, "no type `record` of 4 bytes");
    assert_int_equal(keys[0], 2);
}

static void a_source_keeps_its_names_to_itself(void **state) {
    uint32_t keys[] = {3, 1, 2, 5, 4};
    assert_ok(sort_flat(*state, ordered_by(NULL, 4, CLASHING_LESS), keys, LENGTH(keys)));
    assert_memory_equal(keys, ((uint32_t[]){1, 2, 3, 4, 5}), sizeof keys);
}

static void impossible_orders_are_named(void **state) {
    static const char less[] = LESS("uint32_t", "return a < b;");
    uint32_t keys[] = {2, 1};
    assert_refused(sort_flat(*state, ordered_by("radix", 4, less), keys, 2), SORTLAB_UNSUPPORTED,
                   "radix makes no comparisons");
    assert_refused(sort_flat(*state, ordered_by(NULL, 1025, less), keys, 2), SORTLAB_INVALID,
                   "record_bytes is 1025");
    sortlab_options options = ordered_by(NULL, 4, NULL);
    assert_refused(sort_flat(*state, options, keys, 2), SORTLAB_INVALID, "have neither");
    options.fields = &(sortlab_field){SORTLAB_U16, .offset = 3};
    options.field_count = 1;
    assert_refused(sort_flat(*state, options, keys, 2), SORTLAB_INVALID, "ends past a record");
    options.less = less;
    assert_refused(sort_flat(*state, options, keys, 2), SORTLAB_INVALID, "have both");
    options.less = NULL;
    options.field_count = SORTLAB_MAX_FIELDS + 1;
    assert_refused(sort_flat(*state, options, keys, 2), SORTLAB_INVALID, "the limit is 16");
    options = options_for(NULL, SORTLAB_U32, SORTLAB_VALUE_BYTES);
    assert_refused(sort_flat(*state, options, keys, 2), SORTLAB_INVALID, "value_bytes is 0");
}

int main(int argc, char **argv) {
    params = argc > 1 ? argv[1] : NULL;
    const struct CMUnitTest tests[] = {cmocka_unit_test(less_sees_only_the_callers_records),
                                       cmocka_unit_test(bytes_take_no_path_that_ignores_less),
                                       cmocka_unit_test(fields_stay_together_past_one_tile),
                                       cmocka_unit_test(records_and_values_too_large_for_a_tile),
                                       cmocka_unit_test(an_order_that_is_none_loses_no_record),
                                       cmocka_unit_test(a_source_that_does_not_build_says_where),
                                       cmocka_unit_test(a_source_keeps_its_names_to_itself),
                                       cmocka_unit_test(impossible_orders_are_named)};
    cmocka_set_test_filter(getenv("SORTLAB_ONLY"));
    return cmocka_run_group_tests(tests, open_context, close_context);
}
