#include "tests/algorithms/radix_cases.h"

#include "tests/algorithms/kernel_cases.h"

static void sorts_every_pattern(sortlab_options options, uint64_t count) {
    const unsigned cases = in_force->threads == 8 ? 3 : 2 * KEY_PATTERN_COUNT + 4;
    for (unsigned seed = 0; seed < cases; seed++) {
        const uint64_t rows = 1 + seed % 2;
        sort_case given = {.options = options,
                           .shape = rows_shape(rows, count / rows - seed),
                           .separate_keys = seed % 4 == 0,
                           .pattern = seed < 2 || seed >= 2 * KEY_PATTERN_COUNT
                                          ? KEYS_CLUSTERED
                                          : (key_pattern)((seed / 2 + 1) % KEY_PATTERN_COUNT),
                           .seed = seed};
        given.options.order = seed % 3 ? SORTLAB_DESCENDING : SORTLAB_ASCENDING;
        assert_true(run_case(context, &given));
    }
}

static uint64_t compute_units(void) {
    sortlab_device_info info = {.size = sizeof info};
    assert_int_equal(sortlab_context_device(context, &info, NULL), SORTLAB_OK);
    return info.compute_units;
}

/* What radix does only on a GPU with long rows: digit tables, ties set apart, short items and
 * merged regions, with several teams in a group. A table needs eight tiles for each compute
 * unit, and the third case has so few keys that a second level must follow it. */
void radix_sorts_long_rows(void **state) {
    static const item_kind kinds[] = {{SORTLAB_F32, SORTLAB_VALUE_NONE, SORTLAB_STABLE},
                                      {SORTLAB_F64, SORTLAB_VALUE_NONE, SORTLAB_UNSTABLE},
                                      {SORTLAB_F32, SORTLAB_VALUE_INDEX, SORTLAB_STABLE},
                                      {SORTLAB_I64, SORTLAB_VALUE_U32, SORTLAB_STABLE}};
    const unsigned threads = max32(in_force->threads, 64), items = 2;
    const uint64_t count =
        (in_force->threads == 8 ? 20 : 200 + 20 * compute_units()) * threads * items;
    for (size_t kind = 0; kind < LENGTH(kinds); kind++) {
        const sortlab_options options =
            tiled(*state, kinds[kind], threads, items, kind % 2 ? "fan_in=4" : "fan_in=2");
        sorts_every_pattern(options, count);
        assert_true(
            run_case(context, &(sort_case){options, flat_shape(count), .pattern = KEYS_SPARSE}));
    }
}

/* A chunk is eight tiles at most, and over 128 of them are added up in blocks. */
void radix_adds_up_blocks_of_chunks(void **state) {
    const sortlab_options options = options_of(*state, 1);
    const uint64_t chunk = 8 * in_force->threads * (in_force->items + 1);
    sorts_rows(options, 1, 160 * chunk + 1);
    sorts_rows(options, 2, 133 * chunk - 7);
    sort_case counted = {options, flat_shape(160 * chunk), .offsets = &(uint64_t){70 * chunk + 3}};
    counted.shape.count_bytes = 8;
    assert_true(gives_work_to(context, &counted, "radix_blocks"));
}

/* These rows are longer than the tile that merges, and fit in the one that makes passes. */
void radix_sorts_one_tile_by_digits(void **state) {
    static const struct {
        item_kind kind;
        uint32_t begin_bit, end_bit;
    } cases[] = {{{SORTLAB_F32, SORTLAB_VALUE_INDEX, SORTLAB_STABLE}, 0, 0},
                 {{SORTLAB_F16, SORTLAB_VALUE_NONE, SORTLAB_STABLE}, 0, 0},
                 {{SORTLAB_U32, SORTLAB_VALUE_U64, SORTLAB_STABLE}, 0, 17},
                 {{SORTLAB_U64, SORTLAB_VALUE_NONE, SORTLAB_UNSTABLE}, 52, 64},
                 {{SORTLAB_U64, SORTLAB_VALUE_U32, SORTLAB_STABLE}, 13, 45}};
    for (uint64_t seed = 0; seed < LENGTH(cases) * 2 * KEY_PATTERN_COUNT; seed++) {
        sort_case given = {.options =
                               tiled(*state, cases[seed % LENGTH(cases)].kind, 32, 3, "fan_in=2"),
                           .shape = flat_shape(256 - seed),
                           .separate_keys = seed % 4 == 0,
                           .pattern = (key_pattern)(seed / LENGTH(cases) / 2),
                           .seed = seed};
        given.options.begin_bit = cases[seed % LENGTH(cases)].begin_bit;
        given.options.end_bit = cases[seed % LENGTH(cases)].end_bit;
        given.options.order = seed % 2 ? SORTLAB_DESCENDING : SORTLAB_ASCENDING;
        assert_true(run_case(context, &given));
    }
}

/* Lengths are odd and even, and ranges leave an odd or an even number of passes. */
void radix_sorts_from_the_lowest_digit(void **state) {
    static const struct {
        item_kind kind;
        uint32_t begin_bit, end_bit;
        const char *orders;
        uint64_t count; /* 54,000 bare words need merges, and 69,000 a second level */
    } cases[] = {
        {{SORTLAB_F32, SORTLAB_VALUE_U32, SORTLAB_STABLE}, 0, 0, "radix_orders=2", 9000},
        {{SORTLAB_U32, SORTLAB_VALUE_INDEX, SORTLAB_STABLE}, 3, 20, "radix_orders=2", 9000},
        {{SORTLAB_U64, SORTLAB_VALUE_U64, SORTLAB_UNSTABLE}, 9, 30, "radix_orders=2", 9000},
        {{SORTLAB_U32, SORTLAB_VALUE_NONE, SORTLAB_UNSTABLE}, 0, 0, "radix_orders=3", 9000},
        {{SORTLAB_I32, SORTLAB_VALUE_NONE, SORTLAB_STABLE}, 0, 0, "radix_orders=3", 54000},
        {{SORTLAB_U32, SORTLAB_VALUE_NONE, SORTLAB_STABLE}, 0, 0, "radix_orders=3", 69000},
        {{SORTLAB_U64, SORTLAB_VALUE_NONE, SORTLAB_UNSTABLE}, 0, 0, "radix_orders=3", 9000},
        {{SORTLAB_I64, SORTLAB_VALUE_U32, SORTLAB_STABLE}, 0, 0, "radix_orders=3", 9000},
        {{SORTLAB_F32, SORTLAB_VALUE_NONE, SORTLAB_STABLE}, 0, 0, "radix_orders=3", 9000},
        {{SORTLAB_F32, SORTLAB_VALUE_NONE, SORTLAB_UNSTABLE}, 0, 0, "radix_orders=3", 9000},
        {{SORTLAB_F32, SORTLAB_VALUE_INDEX, SORTLAB_STABLE}, 0, 0, "radix_orders=3", 9000}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        sortlab_options options =
            tiled(*state, cases[i].kind, max32(in_force->threads, 64), 2, cases[i].orders);
        options.begin_bit = cases[i].begin_bit;
        options.end_bit = cases[i].end_bit;
        for (uint64_t seed = 0; seed < (in_force->threads == 8 ? 3 : 3 * KEY_PATTERN_COUNT);
             seed++) {
            /* A tile for each group, several, and enough for the count to keep copies. */
            const uint64_t counts[] = {400, cases[i].count,
                                       cases[i].count + 2048 * compute_units()};
            const uint64_t count =
                in_force->threads == 8 ? 400 + 850 * seed : counts[seed / KEY_PATTERN_COUNT];
            sort_case given = {.options = options,
                               .shape = flat_shape(count + seed * 37),
                               .separate_keys = seed % 3 == 0,
                               .separate_values = seed % 5 < 2,
                               .pattern = (key_pattern)(seed % KEY_PATTERN_COUNT),
                               .seed = seed};
            given.options.order =
                (seed + seed / KEY_PATTERN_COUNT) % 2 ? SORTLAB_DESCENDING : SORTLAB_ASCENDING;
            assert_true(run_case(context, &given));
        }
    }
}

/* The keys drift as far as the count lets them, and then further. */
void radix_sorts_keys_near_their_places_in_windows(void **state) {
    static const struct {
        item_kind kind;
        uint32_t begin_bit, end_bit, items, post_gap;
    } cases[] = {{{SORTLAB_F32, SORTLAB_VALUE_INDEX, SORTLAB_STABLE}, 0, 0, 3, 8},
                 {{SORTLAB_U32, SORTLAB_VALUE_U32, SORTLAB_STABLE}, 3, 20, 15, 32},
                 {{SORTLAB_I64, SORTLAB_VALUE_NONE, SORTLAB_UNSTABLE}, 0, 0, 3, 8}};
    const uint64_t rounds = in_force->threads == 8 ? 1 : 2 * KEY_PATTERN_COUNT;
    for (uint64_t seed = 0; seed < LENGTH(cases) * rounds; seed++) {
        const uint64_t nth = seed % LENGTH(cases), round = seed / LENGTH(cases);
        const bool is_near = round % 2 == 0;
        sort_case given = {
            .options = tiled(*state, cases[nth].kind, 64, cases[nth].items, "radix_orders=2"),
            .shape = flat_shape(UINT64_C(512) * cases[nth].items * compute_units() + seed * 37),
            .separate_keys = seed % 4 == 0,
            .separate_values = seed % 5 < 2,
            .pattern = (key_pattern)(round / 2),
            .drift = cases[nth].post_gap << !is_near,
            .seed = seed};
        given.options.begin_bit = cases[nth].begin_bit;
        given.options.end_bit = cases[nth].end_bit;
        given.options.order = seed % 7 < 3 ? SORTLAB_DESCENDING : SORTLAB_ASCENDING;
        const bool has_windows = gives_work_to(context, &given, "lsd_windows");
        if (given.pattern <= KEYS_ANY_BITS)
            assert_int_equal(has_windows, is_near);
    }
}

/* One plan meets counts that a tile holds, and counts that take passes or windows. */
void radix_sorts_up_to_a_count_from_the_lowest_digit(void **state) {
    static const struct {
        item_kind kind;
        uint32_t end_bit;
        const char *orders;
    } cases[] = {{{SORTLAB_U32, SORTLAB_VALUE_INDEX, SORTLAB_STABLE}, 20, "radix_orders=2"},
                 {{SORTLAB_U32, SORTLAB_VALUE_NONE, SORTLAB_UNSTABLE}, 0, "radix_orders=2"},
                 {{SORTLAB_U32, SORTLAB_VALUE_NONE, SORTLAB_UNSTABLE}, 0, "radix_orders=3"},
                 {{SORTLAB_I64, SORTLAB_VALUE_U32, SORTLAB_STABLE}, 0, "radix_orders=3"}};
    const uint64_t tile = 128, sample = 512, bound = 8 * tile * compute_units() + 77;
    const uint64_t counts[] = {bound / 3, 0, tile + 1, UINT32_MAX, tile, bound - 1, 1};
    const uint64_t rounds = in_force->threads == 8 ? 4 : LENGTH(counts) * KEY_PATTERN_COUNT;
    for (size_t i = 0; i < LENGTH(cases); i++) {
        sort_case given = {.options = tiled(*state, cases[i].kind, 64, 2, cases[i].orders),
                           .shape = flat_shape(bound)};
        given.options.end_bit = cases[i].end_bit;
        given.shape.count_bytes = i % 2 ? 8 : 4;
        assert_int_equal(
            sortlab_plan_create(context, &given.options, &given.shape, &given.plan, NULL),
            SORTLAB_OK);
        for (given.seed = 0; given.seed < rounds; given.seed++) {
            given.offsets = &counts[given.seed % LENGTH(counts)];
            given.pattern = (key_pattern)(given.seed / LENGTH(counts));
            given.drift = given.seed % 5 == 3;
            given.separate_keys = given.seed % 3 == 0;
            const bool has_work = gives_work_to(context, &given, "lsd_count");
            /* Only a plan that chooses reports an idle count. It gives the LSD sort rows too short
             * to sample, and keys that take one pass. */
            if (i >= 2 && (*given.offsets <= sample || given.pattern == KEYS_FEW))
                assert_int_equal(has_work, *given.offsets > tile);
        }
        given.offsets = &counts[0];
        given.pattern = KEYS_ANY_BITS;
        given.drift = 8;
        if (i < 2) /* where no sample chooses */
            assert_true(gives_work_to(context, &given, "lsd_windows"));
        given.pattern = KEYS_NEARLY_ALIKE;
        given.offsets = &bound;
        given.drift = 0;
        assert_true(run_case(context, &given));
        sortlab_plan_destroy(given.plan);
    }

    /* Fields that fill several words take one sort after another. */
    sortlab_field fields[SORTLAB_MAX_FIELDS];
    sort_case given = {with_tile(options_by_fields(*state, SORTLAB_VALUE_INDEX, 9, 1, fields),
                                 tiled(*state, cases[0].kind, 64, 2, cases[0].orders)),
                       flat_shape(bound), .offsets = counts};
    given.shape.count_bytes = 4;
    assert_true(gives_work_to(context, &given, "lsd_count"));
}

void radix_leaves_only_even_keys_to_the_msd_sort(void **state) {
    const item_kind kind = {SORTLAB_I64, SORTLAB_VALUE_U32, SORTLAB_STABLE};
    sort_case given = {.options = tiled(*state, kind, 64, 2, "radix_orders=3"),
                       .shape = flat_shape(9000),
                       .pattern = KEYS_ANY_BITS};
    assert_true(gives_work_to(context, &given, "radix_scatter"));
    given.pattern = KEYS_FEW;
    assert_false(gives_work_to(context, &given, "radix_scatter"));
    given.pattern = KEYS_ANY_BITS;
    given.drift = 1;
    assert_false(gives_work_to(context, &given, "radix_scatter"));
    given.drift = 0;
    given.shape = flat_shape(400); /* too few to sample */
    assert_false(gives_work_to(context, &given, "radix_scatter"));
}

/* Many of these samples hold only the common key, and so look like keys that need no pass. */
void radix_leaves_keys_that_are_nearly_all_alike_to_the_msd_sort(void **state) {
    static const item_kind kinds[] = {{SORTLAB_I64, SORTLAB_VALUE_U32, SORTLAB_STABLE},
                                      {SORTLAB_U32, SORTLAB_VALUE_NONE, SORTLAB_UNSTABLE},
                                      {SORTLAB_F32, SORTLAB_VALUE_NONE, SORTLAB_STABLE}};
    for (uint64_t seed = 0; seed < LENGTH(kinds) * (in_force->threads == 8 ? 1 : 8); seed++) {
        sort_case given = {tiled(*state, kinds[seed % LENGTH(kinds)], 64, 2, "radix_orders=3"),
                           flat_shape(9000), .pattern = KEYS_NEARLY_ALIKE, .seed = seed};
        assert_true(gives_work_to(context, &given, "radix_count"));
        given.pattern = KEYS_GREATEST;
        assert_false(gives_work_to(context, &given, "radix_count"));
        if (given.options.key == SORTLAB_U32) {
            given.pattern = KEYS_NEARLY_ALIKE;
            given.options.end_bit = 16; /* two passes */
            assert_false(gives_work_to(context, &given, "radix_count"));
        }
    }
}
