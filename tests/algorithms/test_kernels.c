/* An algorithm's kernels on each side of their tile, pass and size-class boundaries. In the GPU
 * form, the last test fails if a GPU's plan can build a kernel that the others did not put to work.
 * Usage: test_kernels MODE ALGORITHM [DEVICE [PARAMS]]
 * $SORTLAB_ONLY may hold a pattern for the names of the tests to run. */
#include "tests/algorithms/devices.h"
#include "tests/algorithms/kernel_cases.h"
#include "tests/algorithms/radix_cases.h"

static const mode modes[] = {
    {"cpu", NULL, 0, 0, 1 << 19, 12, 2},
    {"gpu", "gpu_shape=1,max_groups=7", 16, 4, 1 << 13, 12, 2},
    {"tiny", "gpu_shape=1,max_groups=5", 8, 4, 1 << 8, 3, 6},
};

static variants launched;

static uint64_t most_keys(const char *sort) {
    const bool is_slow =
        !is(sort, "merge-path") && !is(sort, "radix") && in_force->most_keys > 1 << 16;
    return !is_slow ? in_force->most_keys : is(sort, "odd-even-transposition") ? 1 << 13 : 1 << 16;
}

static void sorts_round_multiples(sortlab_options options, uint64_t unit, uint64_t step) {
    for (uint64_t edge = unit; edge <= most_keys(options.algorithm); edge *= step)
        for (uint64_t length = edge - 1; length <= edge + 1; length++)
            sorts_rows(options, 1, length);
}

/* Tiles, runs and passes all end on a power of two times one of these. */
static void sorts_round_every_boundary(void **state) {
    const uint64_t units[] = {1, in_force->threads == 8 ? 3 : 5, 16640};
    for (size_t kind = 0; kind < in_force->kinds; kind++)
        for (size_t unit = 0; unit < LENGTH(units); unit++)
            sorts_round_multiples(options_of(*state, kind),
                                  kind < 2 ? units[unit] : 8 * units[unit], kind < 2 ? 2 : 4);
}

static void sorts_rows_of_many_lengths(void **state) {
    const char *sort = *state;
    const uint64_t most = most_keys(sort);
    for (size_t kind = 0; kind < in_force->kinds; kind++)
        for (uint64_t length = 1; length < most / 2; length = length * 5 / 2 + 1)
            sorts_rows(options_of(sort, kind), most / 4 / length + 2, length);
}

static void sorts_segments(void **state) {
    for (size_t kind = 0; kind < in_force->kinds; kind++)
        for (unsigned seed = 0; seed < in_force->random_cases; seed++)
            assert_true(run_random_segments(context, options_of(*state, kind),
                                            2 * most_keys(*state), 100 * kind + seed));
}

static void sorts_strided_views(void **state) {
    for (size_t kind = 0; kind < in_force->kinds; kind++) {
        sort_case columns = {
            .options = options_of(*state, kind), .shape = rows_shape(3, 21), .seed = 1};
        columns.shape.axis = 0;
        assert_true(run_case(context, &columns));
        for (unsigned seed = 0; seed < in_force->random_cases; seed++)
            assert_true(
                run_random_view(context, columns.options, most_keys(*state), 100 * kind + seed));
    }
}

static void merges_two_inputs(void **state) {
    for (size_t kind = 0; kind < 3 && kind < in_force->kinds; kind++)
        for (unsigned seed = 0; seed < in_force->random_cases; seed++)
            assert_true(run_random_merge(context, options_of(*state, kind), most_keys(*state),
                                         100 * kind + seed));
}

/* A plan for long rows also sorts short ones, whatever kernels or buckets it was made with. */
static void one_plan_sorts_shorter_rows(void **state) {
    sort_case given = {.options = options_of(*state, 0)};
    given.plan = plan_for(context, given.options, rows_shape(1, most_keys(*state)));
    for (given.seed = 1; given.seed < most_keys(*state); given.seed = given.seed * 3 + 1) {
        given.shape = rows_shape(1, given.seed);
        assert_true(run_case(context, &given));
    }
    sortlab_plan_destroy(given.plan);
}

/* Random keys differ outside the range, which an unstable sort may heed and a stable one may not.
 */
static void sorts_by_a_bit_range(void **state) {
    static const item_kind kinds[] = {{SORTLAB_U32, SORTLAB_VALUE_NONE, SORTLAB_STABLE},
                                      {SORTLAB_U64, SORTLAB_VALUE_U32, SORTLAB_UNSTABLE},
                                      {SORTLAB_U16, SORTLAB_VALUE_INDEX, SORTLAB_STABLE}};
    for (size_t kind = 0; kind < (in_force->kinds > 2 ? 3 : 1); kind++)
        for (uint64_t seed = 0, random = kind; seed < in_force->random_cases; seed++) {
            sortlab_options options = tiled(*state, kinds[kind], in_force->threads, 4, "fan_in=4");
            const uint64_t bits = 8 * sortlab_key_bytes(options.key);
            options.end_bit = 1 + (uint32_t)random_below(&random, bits - 1);
            options.begin_bit = (uint32_t)random_below(&random, options.end_bit);
            sorts_rows(options, 1 + seed % 2, most_keys(*state) / (1 + seed) + 1);
        }
}

static void sorts_every_shape(sortlab_options options, uint64_t most, uint64_t first_seed) {
    const bool merges = is(options.algorithm, "merge-path") || is(options.algorithm, "rank-merge");
    sorts_rows(options, 1, most - 3);
    for (uint64_t seed = first_seed; seed < first_seed + in_force->random_cases / 3; seed++) {
        assert_true(run_random_view(context, options, most, seed));
        assert_true(run_random_segments(context, options, most, seed));
        if (merges && !options.top && !makes_indices(options.value))
            assert_true(run_random_merge(context, options, most, seed));
    }
}

/* Records that a tile holds, as words and as bytes, and records that it holds the positions of. */
static void sorts_records_by_less(void **state) {
    static const struct {
        uint32_t bytes;
        sortlab_value value;
    } kinds[] = {{16, SORTLAB_VALUE_NONE},
                 {100, SORTLAB_VALUE_U32},
                 {12, SORTLAB_VALUE_INDEX}, /* Oclgrind has no integers of 3 or 6 bytes */
                 {4, SORTLAB_VALUE_U64}};
    for (size_t kind = 0; kind < (in_force->kinds > 2 ? LENGTH(kinds) : 2); kind++)
        sorts_every_shape(with_tile(options_by_less(*state, kinds[kind].bytes, kinds[kind].value),
                                    options_of(*state, kind ^ 1)),
                          most_keys(*state) / 4, 100 * kind);
}

static void sorts_by_fields_and_with_wide_values(void **state) {
    sortlab_field fields[SORTLAB_MAX_FIELDS];
    for (uint32_t seed = 0; seed < 3; seed++) {
        sortlab_options options = options_by_fields(
            *state, seed ? SORTLAB_VALUE_BYTES : SORTLAB_VALUE_INDEX, 2 + 7 * seed, seed, fields);
        options.value_bytes = 13 * seed * seed;
        sorts_every_shape(with_tile(options, options_of(*state, 1)), most_keys(*state) / 8, seed);
    }
}

static void sorts_small_records_as_values(void **state) {
    sortlab_options options = options_for(*state, SORTLAB_RECORD, SORTLAB_VALUE_NONE);
    options.fields = (sortlab_field[]){{SORTLAB_I16, .offset = 14},
                                       {SORTLAB_F32, SORTLAB_DESCENDING, .offset = 4}};
    options.field_count = 2;
    options.record_bytes = 16;
    sorts_every_shape(with_tile(options, options_of(*state, 1)), most_keys(*state) / 4, 0);
}

static void sorts_up_to_a_count_on_the_device(void **state) {
    const uint64_t bound = most_keys(*state) / 2;
    const uint64_t counts[] = {0, 1, 30, bound / 3, bound, bound + 1, UINT32_MAX};
    sort_case given = {.options = options_of(*state, 1), .shape = flat_shape(bound)};
    for (given.seed = 0; given.seed < LENGTH(counts); given.seed++) {
        given.shape.count_bytes = given.seed % 2 ? 8 : 4;
        given.offsets = &counts[given.seed];
        given.separate_keys = given.seed % 3 == 0;
        given.on_host = given.seed == 3;
        assert_true(run_case(context, &given));
    }
}

/* Rows that share a tile, rows of one piece and of many, and a k that is sorted and cut. */
static void keeps_the_first_k(void **state) {
    const uint64_t most = most_keys(*state);
    for (size_t kind = 1; kind < (in_force->kinds > 2 ? 5 : 2); kind++) {
        sortlab_options options = options_of(*state, kind);
        options.top = in_force->params ? in_force->threads * in_force->items / 4 : 3000;
        sorts_every_shape(options, most, kind);
        for (uint64_t length = 1; length < most; length = length * (kind > 1 ? 9 : 3) + 1)
            for (options.top = 1; options.top <= length; options.top = options.top * 5 + 1)
                sorts_rows(options, most / 8 / length + 1, length);
    }
}

static void every_gpu_kernel_has_run(void **state) {
    static variants planned;
    for (size_t device = 0; device < LENGTH(known_devices); device++)
        for (item_kind of = {.key = SORTLAB_U8};
             of.key <= SORTLAB_F64 && known_devices[device].limits.is_gpu; of.key++)
            for (of.value = SORTLAB_VALUE_NONE; of.value <= SORTLAB_VALUE_INDEX64; of.value++)
                for (of.ties = SORTLAB_STABLE; of.ties <= SORTLAB_UNSTABLE; of.ties++)
                    add_planned_variants(&planned, *state, &known_devices[device].limits, of, 0);
    for (uint32_t bytes = 4; bytes <= 1024; bytes *= 4)
        add_planned_variants(&planned, *state, &known_devices[0].limits,
                             (item_kind){.key = SORTLAB_RECORD}, bytes);
    size_t missed = 0;
    for (size_t i = 0; i < planned.count; i++)
        if (!has_variant(&launched, planned.names[i]) && ++missed)
            print_error("no test ran %s\n", planned.names[i]);
    assert_int_not_equal(planned.count, 0);
    assert_int_equal(missed, 0);
}

static int test_algorithm(char *name) {
    const struct {
        struct CMUnitTest test;
        bool applies;
    } all[] = {
        {cmocka_unit_test_prestate(sorts_round_every_boundary, name), true},
        {cmocka_unit_test_prestate(sorts_rows_of_many_lengths, name), true},
        {cmocka_unit_test_prestate(sorts_segments, name), true},
        {cmocka_unit_test_prestate(sorts_strided_views, name), true},
        {cmocka_unit_test_prestate(sorts_by_a_bit_range, name), true},
        {cmocka_unit_test_prestate(one_plan_sorts_shorter_rows, name), true},
        {cmocka_unit_test_prestate(sorts_records_by_less, name), !is(name, "radix")},
        {cmocka_unit_test_prestate(sorts_by_fields_and_with_wide_values, name), true},
        {cmocka_unit_test_prestate(sorts_small_records_as_values, name), true},
        {cmocka_unit_test_prestate(sorts_up_to_a_count_on_the_device, name), true},
        {cmocka_unit_test_prestate(keeps_the_first_k, name), true},
        {cmocka_unit_test_prestate(merges_two_inputs, name),
         is(name, "merge-path") || is(name, "rank-merge")},
        {cmocka_unit_test_prestate(radix_sorts_long_rows, name),
         is(name, "radix") && in_force->params},
        {cmocka_unit_test_prestate(radix_sorts_from_the_lowest_digit, name),
         is(name, "radix") && in_force->params},
        {cmocka_unit_test_prestate(radix_adds_up_blocks_of_chunks, name),
         is(name, "radix") && in_force->params},
        {cmocka_unit_test_prestate(radix_sorts_one_tile_by_digits, name),
         is(name, "radix") && in_force->params},
        {cmocka_unit_test_prestate(radix_sorts_keys_near_their_places_in_windows, name),
         is(name, "radix") && in_force->params},
        {cmocka_unit_test_prestate(radix_sorts_up_to_a_count_from_the_lowest_digit, name),
         is(name, "radix") && in_force->params},
        {cmocka_unit_test_prestate(radix_leaves_only_even_keys_to_the_msd_sort, name),
         is(name, "radix") && in_force->threads > 8},
        {cmocka_unit_test_prestate(radix_leaves_keys_that_are_nearly_all_alike_to_the_msd_sort,
                                   name),
         is(name, "radix") && in_force->params},
        /* Auto has no kernels of its own. */
        {cmocka_unit_test_prestate(every_gpu_kernel_has_run, name),
         in_force->params && !is(name, "auto")},
    };
    struct CMUnitTest tests[LENGTH(all)];
    size_t count = 0;
    for (size_t i = 0; i < LENGTH(all); i++)
        if (all[i].applies)
            tests[count++] = all[i].test;
    return _cmocka_run_group_tests(name, tests, count, NULL, NULL);
}

int main(int argc, char **argv) {
    for (size_t i = 0; argc > 2 && i < LENGTH(modes); i++)
        in_force = is(argv[1], modes[i].name) ? &modes[i] : in_force;
    more_params = argc > 4 ? argv[4] : more_params;
    sortlab_error error = {SORTLAB_INVALID, "give a mode (cpu, gpu or tiny) and an algorithm"};
    if (!in_force ||
        sortlab_context_open(argc > 3 ? argv[3] : "opencl:0", &context, &error) != SORTLAB_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    cmocka_set_test_filter(getenv("SORTLAB_ONLY"));
    watch_variants(context, &launched);
    const int failed = test_algorithm(argv[2]);
    sortlab_context_close(context);
    return failed != 0;
}
