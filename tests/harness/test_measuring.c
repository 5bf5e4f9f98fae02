#include "datasets/generate.h"
#include "harness/measure/batch.h"
#include "tests/harness/unit.h"
#include <string.h>
#include <time.h>

static void sampling_ends_when_settled_or_out_of_time(void **state) {
    (void)state;
    samples steady = {{5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 9}, 11};
    samples erratic = {{1, 9, 2, 8, 3, 7, 4, 6, 5, 1, 9}, 11};
    assert_true(samples_suffice(&steady, 0.1, 1));
    assert_false(samples_suffice(&erratic, 0.1, 1));
    assert_true(samples_suffice(&erratic, 1, 1));
    assert_false(samples_noisy(&steady));
    assert_true(samples_noisy(&erratic));
    assert_true(samples_median(&erratic) == 5 && samples_median(&(samples){{4, 1, 2, 9}, 4}) == 3);
}

/* A short kernel behind a long restore must not be sampled for ever. */
static void the_budget_counts_wall_time(void **state) {
    (void)state;
    samples one_short_time = {{0.001}, 1};
    assert_false(samples_suffice(&one_short_time, 2, 1));
    assert_true(samples_suffice(&one_short_time, 8, 1));
    assert_true(samples_noisy(&one_short_time));
    assert_false(samples_suffice(&(samples){0}, 100, 1));
}

static const record plain_cell = {.algorithm = "a",
                                  .params = "",
                                  .device = "host",
                                  .device_type = "cpu",
                                  .device_name = "",
                                  .key = "u32",
                                  .value = "u32",
                                  .order = "ascending",
                                  .layout = "flat",
                                  .distribution = "uniform",
                                  .seed = "1"};

static void forecasts_grow_with_the_modelled_traffic(void **state) {
    (void)state;
    forecast known = {0};
    record cell = plain_cell;
    cell.count = 1 << 16;
    cell.modelled_bytes = 1000;
    cell.median_ms = 0.5;
    forecast_learn(&known, &cell);
    assert_true(forecast_ms(&known, &cell) < 0.5); /* mere overhead teaches nothing */
    cell.median_ms = 100;
    forecast_learn(&known, &cell);
    cell.count *= 4;
    cell.modelled_bytes *= 16;
    assert_true(forecast_ms(&known, &cell) == 1600);
    cell.algorithm = "b";
    assert_true(forecast_ms(&known, &cell) < 1);
    cell.modelled_bytes = UINT64_C(1) << 50;
    assert_true(forecast_ms(&known, &cell) > 1e6);
    forecast_free(&known);
}

static char turns[256];
static sortlab_sorter real_copy;

static sortlab_status noted_copy(void *state, sortlab_arrays *arrays, sortlab_error *error) {
    turns[strlen(turns)] = *((const sortlab_task *)state)->options->algorithm;
    return real_copy.run(state, arrays, error);
}

static void drop_line(void *context, size_t index, const measurement *run, json_t *line) {
    (void)context, (void)index, (void)run;
    json_decref(line);
}

/* Two copies of 8,000 bytes, each with its spare, on a device whose description is changed. */
static void run_two(const char *selector, bool is_gpu, uint64_t memory,
                    measurement measurements[2]) {
    real_copy = copy_sorter();
    sorter noted = {real_copy, KIND_FLOOR};
    noted.calls.run = noted_copy;
    memset(turns, 0, sizeof turns);
    device dev;
    dataset data;
    host_input input;
    forecast known = {0};
    assert_false(device_open(&dev, selector, NULL));
    dev.info.is_gpu = is_gpu;
    dev.info.memory_bytes = memory;
    assert_false(
        dataset_generate(&(dataset_recipe){.key = SORTLAB_U32, .size = 1000}, &data, NULL));
    assert_true(host_input_create(&input, &data, sortlab_value_name(SORTLAB_VALUE_U32)));
    measurements[0] = measurements[1] = (measurement){.cell = plain_cell, .sorter = &noted};
    measurements[1].cell.algorithm = "b";
    batch_run(&(batch){.items = measurements,
                       .count = 2,
                       .source = {.dev = &dev, .input = &input, .guard_bytes = GUARD_BYTES},
                       .timed = true,
                       .limits = {1000, 1000, 1000},
                       .watch = &(watchdog){0},
                       .forecast = &known,
                       .ended = drop_line});
    assert_int_equal(dev.flush.bytes, is_gpu ? memory / 16 : 0);
    forecast_free(&known);
    host_input_destroy(&input);
    dataset_free(&data);
    device_close(&dev);
}

static void samples_interleave_where_they_fit(void **state) {
    (void)state;
    measurement measurements[2];
    run_two("host", false, 50000, measurements);
    assert_memory_equal(turns, "abababab", 8);
    run_two("host", false, 30000, measurements);
    assert_true(strstr(turns, "aabb") && !strstr(turns, "ba"));
    assert_int_equal(measurements[1].cell.status, CELL_OK);
    run_two("host", false, 20000, measurements);
    assert_int_equal(measurements[0].cell.status, CELL_SKIPPED);
    assert_string_equal(measurements[0].reason,
                        "it needs 16000 bytes, and the device has room for 10000");
}

static void a_gpu_is_flushed_and_timed_on_both_clocks(void **state) {
    (void)state;
    measurement measurements[2];
    run_two("opencl:0", true, 16 << 20, measurements);
    assert_int_equal(measurements[0].cell.status, CELL_OK);
    assert_true(measurements[0].cell.median_ms > 0 && measurements[0].cell.wall_ms > 0);
    assert_true(measurements[0].runs > 1 + measurements[0].device_times.count);
}

static sortlab_status slow_copy(void *state, sortlab_arrays *arrays, sortlab_error *error) {
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    return real_copy.run(state, arrays, error);
}

static sortlab_status swap_two(void *state, sortlab_arrays *arrays, sortlab_error *error) {
    (void)state, (void)error;
    uint32_t *keys = arrays->keys, first = keys[0];
    if (keys[1] < first)
        keys[0] = keys[1], keys[1] = first;
    return SORTLAB_OK;
}

static void a_sort_need_not_read_the_indices_that_copy_reads(void **state) {
    (void)state;
    host_input input = {.value = SORTLAB_VALUE_U32, .key_bytes = 4, .value_bytes = 4};
    assert_true(host_input_share_of_copy(&input) == 1);
    input.value = SORTLAB_VALUE_INDEX;
    assert_true(host_input_share_of_copy(&input) == 0.75);
}

static void a_sort_that_beats_copy_on_unsorted_keys_is_flagged(void **state) {
    (void)state;
    real_copy = copy_sorter();
    sorter floor = {real_copy, KIND_FLOOR}, quick = {real_copy, KIND_PLUGIN};
    floor.calls.run = slow_copy;
    quick.calls.run = swap_two;
    for (uint32_t first = 1; first <= 3; first += 2) {
        dataset data = {SORTLAB_U32,   .keys = (uint32_t[]){first, 2}, 2, 2, .rank = 1,
                        .extents = {2}};
        measurement both[] = {{plain_cell, .sorter = &quick}, {plain_cell, .sorter = &floor}};
        device dev;
        host_input input;
        forecast known = {0};
        assert_false(device_open(&dev, "host", NULL));
        assert_true(host_input_create(&input, &data, sortlab_value_name(SORTLAB_VALUE_NONE)));
        batch_run(&(batch){both,
                           2,
                           {&dev, &input, .guard_bytes = GUARD_BYTES},
                           true,
                           .limits = {1000, 0.05, 1000},
                           &(watchdog){0},
                           &known,
                           .ended = drop_line});
        assert_int_equal(both[0].cell.status, CELL_OK);
        assert_int_equal(both[0].cell.beats_copy, first > 2);
        assert_false(both[1].cell.beats_copy);
        forecast_free(&known);
        host_input_destroy(&input);
    }
}

static void the_flush_outgrows_a_cache_that_is_understated(void **state) {
    (void)state;
    const uint64_t mib = 1 << 20;
    sortlab_device_info gpu = {.cache_bytes = 4 * mib, .memory_bytes = 80000 * mib};
    assert_true(flush_bytes(&gpu) >= 4 * (50 * mib));
    gpu.cache_bytes = 256 * mib;
    assert_true(flush_bytes(&gpu) >= 4 * gpu.cache_bytes);
    gpu.memory_bytes = 1024 * mib;
    assert_int_equal(flush_bytes(&gpu), 64 * mib);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sampling_ends_when_settled_or_out_of_time),
        cmocka_unit_test(the_budget_counts_wall_time),
        cmocka_unit_test(forecasts_grow_with_the_modelled_traffic),
        cmocka_unit_test(samples_interleave_where_they_fit),
        cmocka_unit_test(a_gpu_is_flushed_and_timed_on_both_clocks),
        cmocka_unit_test(a_sort_need_not_read_the_indices_that_copy_reads),
        cmocka_unit_test(a_sort_that_beats_copy_on_unsorted_keys_is_flagged),
        cmocka_unit_test(the_flush_outgrows_a_cache_that_is_understated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
