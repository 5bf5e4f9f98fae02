#include "datasets/generate.h"
#include "datasets/keys.h"
#include "tests/datasets/scratch.h"

#include <inttypes.h>
#include <math.h>

static dataset generate(const char *name, sortlab_key key, uint64_t size, const char *cut) {
    dataset_recipe recipe = {.key = key, .size = size, .seed = 1};
    dataset data;
    assert_false(distribution_parse(name, &recipe.distribution, NULL));
    assert_false(layout_parse(cut, &recipe.layout, NULL));
    assert_false(dataset_generate(&recipe, &data, NULL));
    return data;
}

static uint64_t hash_of(const char *name, sortlab_key key, uint64_t size, const char *cut) {
    dataset data = generate(name, key, size, cut);
    uint64_t hash = data.hash;
    dataset_free(&data);
    return hash;
}

/* Stored results are matched by these hashes. If one changes, the change is the fault. */
static void test_golden_hashes(void **state) {
    (void)state;
    static const struct {
        const char *name;
        uint64_t hash;
    } golden[] = {
        {"uniform", 0xd94fdbedc5a2d899},       {"gaussian", 0x397296ab5a458525},
        {"zipf", 0xb1d1989138da3b58},          {"exponential", 0x5914e5cda058353d},
        {"entropy:5", 0x715e3ed4ce19f6a4},     {"constant", 0xda68f826feb25cd2},
        {"few-unique", 0xffb096ed190d7293},    {"root-dup", 0xdcf2640416e15444},
        {"two-dup", 0x5ad3cc21dc8f9308},       {"eight-dup", 0xbc024968197f9b27},
        {"sorted", 0xb1cf0882cdf0cad2},        {"reversed", 0x2f996c98ba55ab1e},
        {"almost-sorted", 0x9f84a78f8805874e}, {"sawtooth", 0xe2801eec567aaa5a},
        {"organ-pipe", 0x467dd0a4d491e41b},    {"bucket", 0x9f17de16c6d1e4e5},
        {"staggered", 0x81ec8762d79a6399},     {"specials", 0x6736f53934e45233},
        {"radix-deep:5", 0x38c3ef77bcafb125},  {"radix-crowded:5", 0xff2c572f8624b672},
        {"masked", 0x1b5549f8abbadfe9},        {"last-bits", 0x0145b547143915db},
    };
    assert_null(distribution_name_at(COUNT_OF(golden)));
    size_t changed = 0;
    for (size_t i = 0; i < COUNT_OF(golden); i++) {
        uint64_t hash = hash_of(golden[i].name, SORTLAB_U32, 200000, "segments:2");
        for (sortlab_key key = SORTLAB_U8; key <= SORTLAB_F64; key++)
            hash += hash_of(golden[i].name, key, 70001, "flat") +
                    hash_of(golden[i].name, key, 100, key % 2 ? "rows:7" : "columns:7");
        if (hash != golden[i].hash) {
            print_error("{\"%s\", 0x%016" PRIx64 "}\n", golden[i].name, hash);
            changed++;
        }
    }
    assert_int_equal(changed, 0);
}

static void test_workloads(void **state) {
    (void)state;
    static const struct {
        const char *name;
        sortlab_key key;
        uint32_t end_bit;
        uint64_t hash;
    } golden[] = {
        {"splats", SORTLAB_U64, 45, 0x8763d10d463553c2},
        {"morton", SORTLAB_U32, 30, 0x18fcf2b52f45a3a8},
        {"edges", SORTLAB_U64, 54, 0x8cac7f42908bfdf6},
        {"cells", SORTLAB_U32, 15, 0x10f062bbdddb093f},
        {"tokens", SORTLAB_U32, 17, 0xb88f6ee9e40e98c3},
        {"relu", SORTLAB_F32, 0, 0x9117e9c78ba01b07},
    };
    assert_null(workload_name_at(COUNT_OF(golden)));
    for (size_t i = 0; i < COUNT_OF(golden); i++) {
        dataset_recipe recipe = {.key = SORTLAB_I32, .size = 200000};
        dataset data;
        assert_string_equal(workload_name_at(i), golden[i].name);
        assert_false(distribution_parse(golden[i].name, &recipe.distribution, NULL));
        assert_int_equal(dataset_generate(&recipe, &data, NULL), SORTLAB_UNSUPPORTED);
        assert_int_equal(workload_key(recipe.distribution), golden[i].key);
        bit_range bits = workload_bits(recipe.distribution, recipe.size);
        assert_true(bits.begin == 0 && bits.end == golden[i].end_bit);

        data = generate(golden[i].name, golden[i].key, recipe.size, "flat");
        uint64_t used = 0;
        for (uint64_t k = 0; k < data.count; k++)
            used |= key_get(data.keys, sortlab_key_bytes(data.key), k);
        assert_true(bits.end == 0 || used >> (bits.end - 1) == 1);
        assert_int_equal(data.hash, golden[i].hash);
        dataset_free(&data);
    }
}

static void test_the_bits_of_cells_grow_with_their_count(void **state) {
    (void)state;
    static const uint64_t cases[][2] = {{0, 1},    {7, 1},    {8, 2},
                                        {1015, 7}, {1016, 8}, {50000000, 23}};
    dataset_recipe recipe = {.key = SORTLAB_U32, .size = UINT64_C(1) << 35};
    assert_false(distribution_parse("cells", &recipe.distribution, NULL));
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(workload_bits(recipe.distribution, cases[i][0]).end, cases[i][1]);
    assert_int_equal(dataset_generate(&recipe, &(dataset){0}, NULL), SORTLAB_UNSUPPORTED);
    assert_int_equal(workload_bits((distribution){0}, 100).end, 0);
}

static double value_at(const dataset *data, uint64_t index) {
    key_format format = key_format_of(data->key);
    uint64_t bits = key_get(data->keys, format.bits / 8, index);
    if (format.kind == 'f')
        return float_decode(format, bits);
    return format.kind == 'i' ? (double)signed_decode(format, bits) : (double)bits;
}

static void test_patterns_keep_their_order_in_every_type(void **state) {
    (void)state;
    static const uint64_t sizes[] = {2, 128, 129, 256, 257, 2049, 2050, 32769, 65536, 65537};
    for (sortlab_key key = SORTLAB_U8; key <= SORTLAB_F64; key++) {
        for (size_t s = 0; s < COUNT_OF(sizes); s++) {
            dataset data = generate("sorted", key, sizes[s], "flat");
            uint64_t distinct = 1, room = UINT64_C(1) << (key_format_of(key).bits - 3);
            for (uint64_t i = 1; i < data.count; i++) {
                assert_true(value_at(&data, i - 1) <= value_at(&data, i));
                distinct += value_at(&data, i - 1) < value_at(&data, i);
            }
            assert_true(isfinite(value_at(&data, data.count - 1)));
            assert_true(distinct == data.count || distinct > room);
            dataset_free(&data);
        }
    }
}

static void test_tiny_sizes_in_every_layout(void **state) {
    (void)state;
    static const char *const cuts[] = {"flat", "rows:2", "columns:3", "segments:1",
                                       "segments:2^63"};
    for (size_t d = 0; distribution_name_at(d); d++) {
        char name[DISTRIBUTION_NAME_BYTES];
        distribution_name((distribution){(uint32_t)d, strchr(distribution_name_at(d), ':') ? 2 : 0},
                          name);
        for (uint64_t size = 0; size < 5; size++) {
            uint64_t counts[] = {size, size / 2 * 2, size / 3 * 3, size, size};
            for (size_t c = 0; c < COUNT_OF(cuts); c++) {
                dataset data = generate(name, SORTLAB_F16, size, cuts[c]);
                assert_int_equal(data.count, counts[c]);
                assert_int_equal(data.stored, counts[c]);
                dataset_free(&data);
            }
        }
    }
}

static void test_names(void **state) {
    (void)state;
    static const struct {
        const char *text;
        uint64_t count;
    } counts[] = {{"0", 0},
                  {"1e6", 1000000},
                  {"2.5E+03", 2500},
                  {"2^63", UINT64_C(1) << 63},
                  {"18446744073709551615", UINT64_MAX}};
    static const char *const bad_counts[] = {"",     "-1", "1.5", "2^64",
                                             "1e20", "2^", "1 ",  "18446744073709551616"};
    uint64_t count;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        assert_false(count_parse("size", counts[i].text, &count, NULL));
        assert_int_equal(count, counts[i].count);
    }
    for (size_t i = 0; i < COUNT_OF(bad_counts); i++)
        assert_true(count_parse("size", bad_counts[i], &count, NULL));

    static const char *const bad_names[] = {"entropy",    "entropy:K", "entropy:0",
                                            "entropy:65", "zipf:2",    "rows:0",
                                            "rows",       "flat:1",    ""};
    layout cut;
    distribution drawn;
    for (size_t i = 0; i < COUNT_OF(bad_names); i++)
        assert_true(distribution_parse(bad_names[i], &drawn, NULL) &&
                    layout_parse(bad_names[i], &cut, NULL));

    char name[LAYOUT_NAME_BYTES];
    assert_false(layout_parse("rows:2^10", &cut, NULL));
    assert_string_equal(layout_name(cut, name), "rows:1024");
    assert_false(distribution_parse("entropy:05", &drawn, NULL));
    assert_string_equal(distribution_name(drawn, name), "entropy:5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_golden_hashes),
        cmocka_unit_test(test_workloads),
        cmocka_unit_test(test_the_bits_of_cells_grow_with_their_count),
        cmocka_unit_test(test_patterns_keep_their_order_in_every_type),
        cmocka_unit_test(test_tiny_sizes_in_every_layout),
        cmocka_unit_test(test_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
