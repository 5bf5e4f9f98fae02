/* The radix sort skips work on keys that are in order, and a CPU counts its buckets into bins. */
#include "tests/library/testing.h"

static sortlab_error error;

/* The keys rise, but for one fall. It is put at each end of a batch, a tile and the row. */
static void one_fall_is_never_missed(void **state) {
    enum { COUNT = 3 * 1024 + 1 };
    static const char *const forms[] = {"threads=64,items=16", "gpu_shape=1,threads=16,items=4"};
    static const uint32_t falls[] = {0,   1,   15,   16,   17,   63,   64,        65,       255,
                                     256, 257, 1023, 1024, 1025, 2048, COUNT - 2, COUNT - 1};
    static uint32_t keys[COUNT], values[COUNT], moved[COUNT];
    const sortlab_shape shape = flat_shape(COUNT);
    for (size_t turn = 0; turn < LENGTH(forms) * LENGTH(falls); turn++) {
        const uint32_t fall = falls[turn % LENGTH(falls)];
        sortlab_options options = options_for("radix", SORTLAB_U32, SORTLAB_VALUE_U32);
        options.params = forms[turn / LENGTH(falls)];
        for (uint32_t i = 0; i < COUNT; i++)
            values[i] = keys[i] = (i + COUNT - fall) % COUNT;
        sortlab_buffers buffers = buffers_for(keys, values);
        buffers.values_out.memory = memset(moved, 0, sizeof moved);
        assert_ok(sortlab_sort_host(*state, &options, &shape, &buffers, &error));
        for (uint32_t i = 0; i < COUNT; i++)
            if (keys[i] != i || moved[i] != i)
                fail_msg("%s, fall at %u: place %u is wrong", options.params, fall, i);
    }
}

/* With this small a tile, the rows are long enough for a digit table on a CPU of any size. */
static void every_pattern_in_a_cpus_vectors(void **state) {
    static const struct {
        sortlab_key key;
        sortlab_value value;
    } kinds[] = {{SORTLAB_F32, SORTLAB_VALUE_NONE},
                 {SORTLAB_F64, SORTLAB_VALUE_INDEX},
                 {SORTLAB_U16, SORTLAB_VALUE_U32}};
    sortlab_device_info info = {.size = sizeof info};
    assert_ok(sortlab_context_device(*state, &info, &error));
    for (uint64_t seed = 0; seed < LENGTH(kinds) * KEY_PATTERN_COUNT; seed++) {
        const size_t kind = seed / KEY_PATTERN_COUNT;
        sort_case given = {options_for("radix", kinds[kind].key, kinds[kind].value),
                           flat_shape(UINT64_C(9000) * info.compute_units + 30000 + seed),
                           .separate_keys = seed % 4 == 0,
                           .pattern = (key_pattern)(seed % KEY_PATTERN_COUNT), .seed = seed};
        given.options.params = "threads=64,items=16";
        given.options.order = seed % 2 ? SORTLAB_DESCENDING : SORTLAB_ASCENDING;
        assert_true(run_case(*state, &given));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(one_fall_is_never_missed),
                                       cmocka_unit_test(every_pattern_in_a_cpus_vectors)};
    return cmocka_run_group_tests(tests, open_context, close_context);
}
