/* Usage: test_checksum DEVICE [TURNS]. A checksum must accept what the full verification accepts
 * and nothing else, and be the same on a device as on the host. */
#include "datasets/generate.h"
#include "harness/measure/device.h"
#include "harness/measure/host_input.h"
#include "harness/results/bits.h"
#include "harness/verify/finding.h"
#include "harness/verify/keys.h"
#include "support/text.h"
#include "tests/harness/unit.h"
#include <stdio.h>
#include <stdlib.h>

static device dev;
static uint64_t draws;

static uint64_t below(uint64_t limit) {
    return scramble(++draws) % limit;
}

static buffer uploaded(const void *host, uint64_t bytes) {
    buffer memory = buffer_create(&dev, bytes, 0);
    buffer_upload(&dev, &memory, host);
    return memory;
}

static checksum sum_everywhere(const host_input *input, pairs arrays, sortlab_order order,
                               bool is_input) {
    const dataset *data = input->data;
    checksum_request request = {data,
                                arrays,
                                data->offsets,
                                input->value_bytes,
                                data->offsets ? 8 : 0,
                                order,
                                is_input && is_index(input->value),
                                input->expected_ignoring};
    checksum on_host;
    assert_false(checksum_take(&(checksummer){0}, &request, &on_host, NULL));
    buffer buffers[] = {uploaded(arrays.keys, data->stored * input->key_bytes),
                        uploaded(arrays.values, data->stored * input->value_bytes),
                        uploaded(data->offsets, (data->segments + 1) * request.offset_bytes)};
    request.arrays = (pairs){buffers[0].view, buffers[1].view};
    request.offsets = buffers[2].view;
    dev.sums.team = below(2) ? 32 : 1; /* as on a GPU, and on a CPU */
    dev.sums.most_threads = 1 + below(100);
    checksum on_device = device_checksum(&dev, &request);
    assert_false(dev.error.status);
    assert_true(on_device.is_in_order == on_host.is_in_order && on_device.pairs == on_host.pairs &&
                on_device.places == on_host.places);
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(&dev, &buffers[i]);
    return on_host;
}

static void swap(void *array, size_t bytes, uint64_t i, uint64_t j) {
    uint64_t kept = load_bits(array, bytes, i);
    store_bits(array, bytes, i, load_bits(array, bytes, j));
    store_bits(array, bytes, j, kept);
}

/* Swaps two pairs, which may tie, or just their values, or flips a bit of a key. */
static void disturb(host_input *input) {
    uint64_t count = input->data->stored, i = below(count), way = below(4);
    uint64_t j = way % 2 ? below(count) : (i + rows_of(input->data).stride) % count;
    pairs out = input->output;
    if (way == 3)
        store_bits(out.keys, input->key_bytes, i,
                   load_bits(out.keys, input->key_bytes, i) ^ UINT64_C(1)
                                                                  << below(8 * input->key_bytes));
    if (way < 2)
        swap(out.keys, input->key_bytes, i, j);
    if (way < 3)
        swap(out.values, input->value_bytes, i, j);
}

static dataset draw_input(sortlab_key key) {
    static const char *const layouts[] = {"flat",      "rows:1",     "rows:7",
                                          "columns:9", "segments:2", "segments:40"};
    static const char *const distributions[] = {"specials", "few-unique", "uniform", "constant"};
    dataset_recipe recipe = {.key = key, .size = 30 + below(200), .seed = draws};
    dataset data;
    assert_false(layout_parse(layouts[below(COUNT_OF(layouts))], &recipe.layout, NULL));
    assert_false(distribution_parse(distributions[below(4)], &recipe.distribution, NULL));
    assert_false(dataset_generate(&recipe, &data, NULL));
    if (data.segments > 4 && below(2)) { /* an empty segment, and keys outside at both ends */
        data.offsets[0] = data.offsets[1];
        data.count = data.offsets[--data.segments] - data.offsets[0];
    }
    return data;
}

static void checksums_agree_with_the_full_verification(void **state) {
    size_t seen[BROKE_STABILITY + 1] = {0};
    for (unsigned turn = 0; turn < *(unsigned *)*state; turn++) {
        dataset data = draw_input(SORTLAB_U8 + turn % 12);
        sortlab_order order = (sortlab_order)below(2);
        uint32_t end = 1 + (uint32_t)below(8 * sortlab_key_bytes(data.key));
        bit_range bits = {(uint32_t)below(end), end};
        uint64_t ignored =
            below(2) && !bits_check_key(bits, data.key, NULL) ? bits_outside(bits) : 0;
        host_input input;
        assert_true(
            host_input_create(&input, &data, sortlab_value_name((sortlab_value)(turn % 5))));
        assert_true(host_input_solve(&input, order, ignored));
        checksum before = sum_everywhere(&input, input.input, order, true);
        checksum right = sum_everywhere(&input, input.expected, order, false);
        assert_true(right.is_in_order && right.pairs == before.pairs);
        for (int i = 0; i < 3; i++) {
            copy_bytes(input.output.keys, input.expected.keys, data.stored * input.key_bytes);
            copy_bytes(input.output.values, input.expected.values, data.stored * input.value_bytes);
            disturb(&input);
            checksum found = sum_everywhere(&input, input.output, order, false);
            broken_property broken =
                judge_output(&(output_pair){&data, input.value_bytes, true, input.expected,
                                            input.output, ignored, false})
                    .broken;
            assert_int_equal(found.is_in_order && found.pairs == before.pairs,
                             broken == BROKE_NOTHING || broken == BROKE_STABILITY);
            assert_int_equal(found.places == right.places, broken == BROKE_NOTHING);
            seen[broken]++;
        }
        host_input_destroy(&input);
        dataset_free(&data);
    }
    for (broken_property broken = BROKE_PERMUTATION; broken <= BROKE_STABILITY; broken++)
        assert_true(seen[broken] > 0);
}

/* More threads than PoCL takes in one launch, and not a whole number of groups. */
static void a_kernel_runs_once_for_each_thread(void **state) {
    enum { MOST = 70001 };
    static uint32_t counts[MOST + 1];
    uint64_t threads = *(unsigned *)*state > 100 ? MOST : 101;
    sortlab_kernel *kernel = NULL;
    assert_false(sortlab_kernel_create(
        dev.context,
        "INLINE void run(ulong thread, GLOBAL void *const *buffers, const ulong *numbers) {\n"
        "    add_global((GLOBAL uint *)buffers[7] + thread, (uint)numbers[15]);\n"
        "}",
        &kernel, NULL));
    buffer memory = uploaded(counts, sizeof counts);
    void *buffers[SORTLAB_KERNEL_BUFFERS] = {[7] = memory.view};
    const uint64_t numbers[SORTLAB_KERNEL_NUMBERS] = {[15] = 3};
    assert_false(sortlab_kernel_run(kernel, threads, buffers, numbers, NULL));
    assert_false(sortlab_kernel_run(kernel, 0, buffers, numbers, NULL));
    assert_int_equal(sortlab_kernel_run(NULL, 1, buffers, numbers, NULL), SORTLAB_INVALID);
    buffer_download(&dev, counts, &memory);
    for (size_t i = 0; i <= MOST; i++)
        assert_int_equal(counts[i], i < threads ? 3 : 0);
    sortlab_kernel_destroy(kernel);
    buffer_destroy(&dev, &memory);
}

static void a_mistake_in_a_kernel_is_named(void **state) {
    (void)state;
    sortlab_kernel *kernel = NULL;
    sortlab_error error;
    assert_int_equal(sortlab_kernel_create(dev.context, "\n\nnonsense x;", &kernel, &error),
                     SORTLAB_BUILD_FAILED);
    assert_null(kernel);
    assert_true(strstr(error.message, "nonsense"));
}

int main(int argc, char **argv) {
    unsigned turns = argc > 2 ? (unsigned)strtoul(argv[2], NULL, 10) : 600;
    if (argc < 2 || device_open(&dev, argv[1], &dev.error) ||
        (device_select(&dev), dev.error.status)) {
        puts(dev.error.message);
        return 1;
    }
    const struct CMUnitTest compiling[] = {cmocka_unit_test(a_mistake_in_a_kernel_is_named)};
    const struct CMUnitTest running[] = {
        cmocka_unit_test_prestate(checksums_agree_with_the_full_verification, &turns),
        cmocka_unit_test_prestate(a_kernel_runs_once_for_each_thread, &turns),
    };
    int failures = cmocka_run_group_tests(compiling, NULL, NULL);
    failures += turns ? cmocka_run_group_tests(running, NULL, NULL) : 0;
    device_close(&dev);
    return failures;
}
