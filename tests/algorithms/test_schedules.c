/* What schedules promise, checked on their lists of launches with no device. */
#include "algorithms/radix/arguments.h"
#include "algorithms/radix/lsd_kernels.h"
#include "algorithms/radix/lsd_sort.h"
#include "tests/algorithms/devices.h"
#include "tests/algorithms/variants.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { DEVICES = 4 };

static const capabilities *device_at(size_t index) {
    return &known_devices[index].limits;
}

typedef struct summary {
    const strategy *chosen;
    kernel_spec kernels[24];
    size_t kernel_count;
    uint64_t launches, scratch_bytes;
} summary;

static bool uses(const summary *seen, const kernel_spec *kernel) {
    for (size_t i = 0; i < seen->kernel_count; i++)
        if (memcmp(&seen->kernels[i], kernel, sizeof *kernel) == 0)
            return true;
    return false;
}

/* On a measured device, a launch of the LSD sort may have no second group to leave room for. */
static bool is_alone(const launch *next, const capabilities *device) {
    return device->unit.is_measured && next->groups <= device->compute_units &&
           strncmp(next->kernel.source->name, "lsd_", 4) == 0;
}

/* Every launch of every test must be one that the device can run. */
static void note(void *state, const launch *next) {
    summary *seen = state;
    assert_int_not_equal(next->groups, 0);
    assert_in_range(next->kernel.threads, 1, seen->chosen->device.max_threads);
    const capabilities *device = &seen->chosen->device;
    assert_in_range(kernel_local_bytes(&next->kernel), 1,
                    is_alone(next, device) ? seen->chosen->lone_group_bytes : device->local_bytes);
    seen->launches++;
    if (uses(seen, &next->kernel))
        return;
    assert_true(seen->kernel_count < COUNT_OF(seen->kernels));
    seen->kernels[seen->kernel_count++] = next->kernel;
}

static strategy choose(const char *name, const problem *bounds, const capabilities *device) {
    strategy chosen;
    assert_int_equal(strategy_choose(name, bounds, device, &(params){0}, &chosen, NULL),
                     SORTLAB_OK);
    return chosen;
}

static summary summarize(const strategy *chosen, const problem *task) {
    summary seen = {.chosen = chosen};
    seen.scratch_bytes = strategy_schedule(chosen, task, note, &seen);
    return seen;
}

/* Over every device and type, for 2^28 keys in one row and in many. */
static void assert_scratch_within(const char *name, bool stable, uint64_t percent_of_data) {
    for (size_t device = 0; device < DEVICES; device++)
        for (sortlab_key key = SORTLAB_U8; key <= SORTLAB_F64; key++)
            for (sortlab_value value = SORTLAB_VALUE_NONE; value <= SORTLAB_VALUE_INDEX64; value++)
                for (uint64_t rows = 1; rows <= 1 << 24; rows *= 16) {
                    const problem types = {.key = key, .value = value, .stable = stable};
                    const problem task = rows_of(types, rows, (1 << 28) / rows, false);
                    const strategy chosen = choose(name, &task, device_at(device));
                    const uint64_t data =
                        task.count * (sortlab_key_bytes(key) + sortlab_value_bytes(value));
                    assert_in_range(summarize(&chosen, &task).scratch_bytes, 0,
                                    data * percent_of_data / 100);
                }
}

static void scratch_is_within_bounds(void **state) {
    (void)state;
    assert_scratch_within("bitonic", false, 0);
    assert_scratch_within("odd-even-merge", false, 100);
    for (int stable = 0; stable < 2; stable++) {
        assert_scratch_within("merge-path", stable, 105);
        assert_scratch_within("rank-merge", stable, 105);
    }
}

/* Its lists go by tiles, so they weigh most where a tile holds the fewest bytes. */
static void assert_radix_lists_are_small(const problem *task) {
    const strategy chosen = choose("radix", task, device_at(0));
    const uint64_t pair_bytes = sortlab_key_bytes(task->key) + sortlab_value_bytes(task->value);
    const uint64_t tiles = task->count / chosen.tile.strips / chosen.tile.items;
    const uint64_t data = task->count * pair_bytes,
                   scratch = summarize(&chosen, task).scratch_bytes;

    assert_in_range(scratch, 0, data + 5120 * tiles);
    if (task->rows == 1 || pair_bytes >= 4)
        assert_in_range(scratch, data, data * 115 / 100);
}

static void auto_merges_small_pairs_where_local_memory_is_short(void **state) {
    (void)state;
    const problem types = {.key = SORTLAB_U64, .value = SORTLAB_VALUE_U32, .stable = true};
    const problem task = rows_of(types, 1, 8192, false);
    assert_string_equal(choose("auto", &task, device_at(0)).algorithm_name, "radix");
    assert_string_equal(choose("auto", &task, device_at(1)).algorithm_name, "merge-path");
}

static void note_lsd_pass(void *passes, const launch *next) {
    *(unsigned *)passes += strcmp(next->kernel.source->name, "lsd_pass") == 0;
}

static problem counted_row_of(problem types, uint64_t bound) {
    problem task = rows_of(types, 1, bound, false);
    task.kind = PROBLEM_SEGMENTS;
    task.segments = task.is_counted = true;
    task.offset_bytes = 4;
    return task;
}

static void a_count_on_the_device_keeps_the_lsd_sort(void **state) {
    (void)state;
    const problem splats = {
        .key = SORTLAB_U64, .value = SORTLAB_VALUE_U32, .stable = true, .end_bit = 45};
    const problem task = counted_row_of(splats, 3000000);
    for (size_t device = 0; device < DEVICES; device++) {
        const strategy chosen = choose("auto", &task, device_at(device));
        unsigned passes = 0;
        (void)strategy_schedule(&chosen, &task, note_lsd_pass, &passes);
        assert_int_equal(passes, device_at(device)->groups_may_wait ? 6 : 0);
    }
}

/* The LSD sort in one group needs its count from the host, so these keep the tile that merges. */
static void a_small_counted_row_takes_no_passes(void **state) {
    (void)state;
    for (sortlab_key key = SORTLAB_U8; key <= SORTLAB_F64; key++) {
        const problem types = {.key = key,
                               .value = SORTLAB_VALUE_U32,
                               .stable = true,
                               .end_bit = key == SORTLAB_U64 ? 32 : 0};
        const problem task = counted_row_of(types, 4200);
        const strategy chosen = choose("auto", &task, device_at(0));
        assert_in_range(summarize(&chosen, &task).launches, 1, 4);
    }
}

/* Keys that count upwards give each digit an equal share of a tile. */
static void a_pass_over_counting_keys_is_not_confined_to_one_bank(void **state) {
    (void)state;
    enum { BANKS = 32 };
    for (sortlab_value value = SORTLAB_VALUE_NONE; value <= SORTLAB_VALUE_U64; value++)
        for (uint64_t count = 300000; count < 1 << 29; count += count / 32) {
            const problem task =
                rows_of((problem){.key = SORTLAB_U32, .value = value}, 1, count, false);
            const strategy chosen = choose("radix", &task, device_at(0));
            const kernel_spec pass = lsd_kernels_of(&chosen).pass;
            assert_int_not_equal(tile_slots(&pass) / DIGITS % BANKS, 0);
        }
}

/* To choose costs the other sort's launches, so it is only done where the MSD sort gains more. */
static void the_device_chooses_only_for_many_or_wide_keys(void **state) {
    (void)state;
    static const struct {
        sortlab_key key;
        uint64_t most_for_lsd_alone, least_to_choose;
    } cases[] = {{SORTLAB_U32, (1 << 25) - 1, 1 << 25},
                 {SORTLAB_F32, (1 << 25) - 1, 1 << 25},
                 {SORTLAB_U64, (1 << 21) - 1, 1 << 21},
                 {SORTLAB_F64, 4500000, 4600000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const problem types = {.key = cases[i].key};
        const problem fewer = rows_of(types, 1, cases[i].most_for_lsd_alone, false);
        const problem more = rows_of(types, 1, cases[i].least_to_choose, false);
        strategy chosen = choose("radix", &fewer, device_at(0));
        assert_int_equal(radix_orders(&chosen), RADIX_LSD);
        chosen = choose("radix", &more, device_at(0));
        assert_int_equal(radix_orders(&chosen), RADIX_MSD | RADIX_LSD);
    }
}

static void auto_sorts_one_row_of_stable_floats_by_digits_where_groups_may_wait(void **state) {
    (void)state;
    const problem task = rows_of((problem){.key = SORTLAB_F32, .stable = true}, 1, 40000, false);
    for (size_t device = 0; device < DEVICES; device++)
        if (device_at(device)->is_gpu)
            assert_string_equal(choose("auto", &task, device_at(device)).algorithm_name,
                                device_at(device)->groups_may_wait ? "radix" : "bitonic");
}

static void assert_first_kernel(const problem *types, uint64_t count, const char *name) {
    const problem task = rows_of(*types, 1, count, false);
    const strategy chosen = choose("auto", &task, device_at(0));
    assert_string_equal(summarize(&chosen, &task).kernels[0].source->name, name);
}

static void auto_sorts_one_row_with_a_narrow_range_by_its_digits(void **state) {
    (void)state;
    static const uint32_t most_bits[] = {
        [SORTLAB_U16] = 15, [SORTLAB_U32] = 24, [SORTLAB_U64] = 40};
    for (sortlab_key key = 0; key < COUNT_OF(most_bits); key++)
        for (sortlab_value value = SORTLAB_VALUE_NONE; value <= SORTLAB_VALUE_INDEX64; value++)
            for (uint32_t bits = 1; bits <= most_bits[key]; bits++)
                for (int stable = 0; stable < 2; stable++) {
                    const problem types = {.key = key,
                                           .value = value,
                                           .stable = stable,
                                           .begin_bit = 1,
                                           .end_bit = 1 + bits};
                    for (uint64_t count = 4096; count <= 8192 && bits <= 32; count += 2048)
                        assert_first_kernel(&types, count, "lsd_one_tile");
                    for (uint64_t count = 1 << 14; count <= 1 << 18; count *= 2)
                        assert_first_kernel(&types, count, "lsd_start");
                }
}

static void flat_radix_scratch_is_as_documented_on_every_device(void **state) {
    (void)state;
    const uint64_t thousandths[COUNT_OF(known_devices)] = {1100, 1151, 1500, 1100, 1250,
                                                           1250, 1250, 1250, 1250};
    for (size_t device = 0; device < COUNT_OF(known_devices); device++)
        for (sortlab_key key = SORTLAB_U8; key <= SORTLAB_F64; key++)
            for (sortlab_value value = SORTLAB_VALUE_NONE; value <= SORTLAB_VALUE_INDEX64; value++)
                for (uint32_t bits = 0; bits < 8 * sortlab_key_bytes(key); bits++) {
                    const problem types = {
                        .key = key, .value = value, .stable = true, .end_bit = bits};
                    const problem task = rows_of(types, 1, 1 << 28, false);
                    const strategy chosen = choose("radix", &task, device_at(device));
                    const uint64_t data =
                        task.count * (sortlab_key_bytes(key) + sortlab_value_bytes(value));
                    assert_in_range(summarize(&chosen, &task).scratch_bytes, data,
                                    data * thousandths[device] / 1000);
                }
}

static void radix_scratch_is_within_bounds(void **state) {
    (void)state;
    for (sortlab_key key = SORTLAB_U8; key <= SORTLAB_F64; key++)
        for (sortlab_value value = SORTLAB_VALUE_NONE; value <= SORTLAB_VALUE_INDEX64; value++)
            for (unsigned turn = 0; turn < 8; turn++) {
                const problem types = {.key = key, .value = value, .stable = turn % 2};
                const uint64_t rows = UINT64_C(1) << turn / 2 * 4;
                const problem task = rows_of(types, rows, (1 << 28) / rows, false);
                assert_radix_lists_are_small(&task);
            }
}

static uint64_t below(uint64_t *seed, uint64_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (*seed >> 24) % bound;
}

/* From 1 to `most`, with every order of magnitude as likely as the next. */
static uint64_t up_to(uint64_t *seed, uint64_t most) {
    const uint64_t halvings = below(seed, 64 - (uint64_t)__builtin_clzll(most));
    return (most >> halvings) - below(seed, (most >> halvings) / 2 + 1) % (most >> halvings);
}

static problem random_within(uint64_t *seed, problem most, bool as_columns) {
    if (most.kind == PROBLEM_ROWS) {
        const uint64_t rows = up_to(seed, most.rows);
        return rows_of(most, rows, up_to(seed, most.length), as_columns);
    }
    most.count = up_to(seed, most.count);
    most.segments = up_to(seed, most.segments);
    most.left_count = below(seed, most.count + 1);
    most.length =
        most.kind == PROBLEM_MERGE || most.is_counted ? most.count : up_to(seed, most.length);
    most.length = most.length < most.count ? most.length : most.count;
    return most;
}

static problem largest_for(uint64_t *seed, const char *name) {
    const bool merges = strcmp(name, "merge-path") == 0 || strcmp(name, "rank-merge") == 0;
    const uint64_t length = strcmp(name, "odd-even-transposition") ? UINT64_C(1) << 33 : 1 << 18;
    problem most = {.count = length, .length = length, .segments = 1 << 24, .offset_bytes = 8};
    most.kind = (problem_kind)below(seed, merges ? 3 : 2);
    most.key = (sortlab_key)(1 + below(seed, SORTLAB_F64));
    most.value = (sortlab_value)below(seed, most.kind == PROBLEM_MERGE ? 3 : 5);
    most.stable = below(seed, 2);
    most.is_counted = most.kind == PROBLEM_SEGMENTS && below(seed, 3) == 0;
    most.segments = most.is_counted ? 1 : most.segments;
    most.rows = up_to(seed, length);
    most.length /= most.kind == PROBLEM_ROWS ? most.rows : 1;
    return most;
}

/* A plan builds the kernels of its bounds, and those of rows of one key. */
static summary summarize_plan(const strategy *chosen, problem bounds) {
    summary seen = summarize(chosen, &bounds);
    bounds.length = 1;
    bounds.count = bounds.rows;
    if (bounds.kind == PROBLEM_ROWS)
        (void)strategy_schedule(chosen, &bounds, note, &seen);
    return seen;
}

static void smaller_shapes_need_nothing_new(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (size_t each = 0; sortlab_algorithm_name(each); each++)
        for (size_t turn = 0; turn < 4000; turn++) {
            const char *name = sortlab_algorithm_name(each);
            const bool as_columns = below(&seed, 3) == 0;
            const problem bounds = random_within(&seed, largest_for(&seed, name), as_columns);
            const problem task = random_within(&seed, bounds, as_columns);
            const strategy chosen = choose(name, &bounds, device_at(turn % DEVICES));
            assert_true(strategy_reaches(&chosen, &task));
            const summary planned = summarize_plan(&chosen, bounds),
                          run = summarize(&chosen, &task);
            assert_in_range(run.scratch_bytes, 0, planned.scratch_bytes);
            for (size_t i = 0; i < run.kernel_count; i++)
                if (!uses(&planned, &run.kernels[i]))
                    fail_msg("%s, turn %zu: %s is new", name, turn, run.kernels[i].source->name);
        }
}

static void more_rows_take_no_more_launches(void **state) {
    (void)state;
    const problem types = {.key = SORTLAB_F32, .value = SORTLAB_VALUE_U32, .stable = true};
    for (size_t each = 0; sortlab_algorithm_name(each); each++)
        for (size_t device = 0; device < DEVICES; device++)
            for (uint64_t length = 3; length < 1 << 18; length *= 7) {
                const problem few = rows_of(types, 2, length, false);
                const problem many = rows_of(types, 5000, length, false);
                const strategy chosen =
                    choose(sortlab_algorithm_name(each), &many, device_at(device));
                assert_int_equal(summarize(&chosen, &many).launches,
                                 summarize(&chosen, &few).launches);
            }
}

static void less_local_memory_gives_a_smaller_tile(void **state) {
    (void)state;
    const problem types = {.key = SORTLAB_U64, .value = SORTLAB_VALUE_U64};
    const problem task = rows_of(types, 1, 1 << 20, false);
    capabilities cramped = *device_at(0);
    cramped.local_bytes = 16 << 10;
    for (size_t each = 0; sortlab_algorithm_name(each); each++) {
        const strategy roomy = choose(sortlab_algorithm_name(each), &task, device_at(0));
        const strategy small = choose(sortlab_algorithm_name(each), &task, &cramped);
        assert_true(small.tile.strips * small.tile.items < roomy.tile.strips * roomy.tile.items);
        assert_true(summarize(&small, &task).launches >= summarize(&roomy, &task).launches);
    }
}

/* Its buckets may then be larger than the whole problem. */
static void a_large_radix_plan_finishes_any_short_row(void **state) {
    (void)state;
    const problem types = {.key = SORTLAB_F32, .stable = true};
    const problem bounds = rows_of(types, 1, 1 << 24, false);
    for (size_t device = 0; device < DEVICES; device++) {
        const strategy chosen = choose("radix", &bounds, device_at(device));
        for (uint64_t length = 1; length < 20000; length += 97) {
            const problem task = rows_of(types, 1, length, false);
            assert_int_not_equal(summarize(&chosen, &task).launches, 0);
        }
    }
}

static void note_list_launch(void *state, const launch *next) {
    note(state, next);
    for (uint32_t cycle = 2; next->kernel.list_mode && cycle <= 8; cycle++)
        assert_true(next->groups <= DIGITS || next->groups % cycle != 0);
}

/* Or the same few groups would get the full tile of every short region. */
static void list_launches_are_out_of_step_with_short_cycles(void **state) {
    (void)state;
    const problem types = {.key = SORTLAB_U64, .value = SORTLAB_VALUE_U32, .stable = true};
    const problem task = rows_of(types, 1 << 10, 1 << 22, false);
    const strategy chosen = choose("radix", &task, device_at(0));
    summary seen = {.chosen = &chosen};
    (void)strategy_schedule(&chosen, &task, note_list_launch, &seen);
    assert_int_not_equal(seen.launches, 0);
}

static void radix_kernels_fit_whatever_the_params(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (size_t turn = 0; turn < 20000; turn++) {
        const problem task = random_within(&seed, largest_for(&seed, "radix"), false);
        const params set = {.threads = 2 + 2 * (uint32_t)up_to(&seed, 1023),
                            .items = 1 + (uint32_t)up_to(&seed, 63),
                            .fan_in = 2U << below(&seed, 5),
                            .max_threads = turn % 3 ? 0 : (uint32_t)up_to(&seed, 1024),
                            .local_bytes = turn % 2 ? 0 : 4096 + (uint32_t)up_to(&seed, 1 << 17)};
        strategy chosen;
        const capabilities *device = device_at(below(&seed, DEVICES));
        if (strategy_choose("radix", &task, device, &set, &chosen, NULL) == SORTLAB_OK)
            assert_int_not_equal(summarize(&chosen, &task).launches, 0);
    }
}

static void note_room(void *device, const launch *next) {
    const unit_limits *unit = &((const capabilities *)device)->unit;
    const uint32_t groups = is_alone(next, device) ? 1 : 2;
    assert_in_range(groups * (kernel_local_bytes(&next->kernel) + unit->reserved_bytes), 0,
                    unit->local_bytes);
}

static void every_gpu_has_room_for_two_groups(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (size_t each = 0; sortlab_algorithm_name(each); each++)
        for (size_t turn = 0; turn < 2000; turn++) {
            const char *name = sortlab_algorithm_name(each);
            capabilities device = *device_at(turn % COUNT_OF(known_devices));
            const problem task = random_within(&seed, largest_for(&seed, name), turn % 4 == 0);
            const strategy chosen = choose(name, &task, &device);
            if (device.is_gpu)
                (void)strategy_schedule(&chosen, &task, note_room, &device);
        }
}

static void a_driver_that_miscompiles_is_refused_by_name(void **state) {
    (void)state;
    const problem task = rows_of((problem){.key = SORTLAB_U32}, 1, 1000, false);
    capabilities cpu = *device_at(3);
    cpu.miscompiling_driver = "Rusticl";
    strategy chosen;
    sortlab_error error;
    assert_int_equal(strategy_choose("auto", &task, &cpu, &(params){0}, &chosen, NULL), SORTLAB_OK);
    assert_int_equal(
        strategy_choose("auto", &task, &cpu, &(params){.gpu_shape = 1}, &chosen, &error),
        SORTLAB_UNSUPPORTED);
    assert_non_null(strstr(error.message, "Rusticl"));
    const problem in_structs =
        rows_of((problem){.key = SORTLAB_F64, .value = SORTLAB_VALUE_INDEX}, 1, 1000, false);
    assert_int_equal(strategy_choose("auto", &in_structs, &cpu, &(params){0}, &chosen, NULL),
                     SORTLAB_UNSUPPORTED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_driver_that_miscompiles_is_refused_by_name),
        cmocka_unit_test(every_gpu_has_room_for_two_groups),
        cmocka_unit_test(scratch_is_within_bounds),
        cmocka_unit_test(auto_merges_small_pairs_where_local_memory_is_short),
        cmocka_unit_test(a_count_on_the_device_keeps_the_lsd_sort),
        cmocka_unit_test(a_small_counted_row_takes_no_passes),
        cmocka_unit_test(a_pass_over_counting_keys_is_not_confined_to_one_bank),
        cmocka_unit_test(the_device_chooses_only_for_many_or_wide_keys),
        cmocka_unit_test(auto_sorts_one_row_of_stable_floats_by_digits_where_groups_may_wait),
        cmocka_unit_test(auto_sorts_one_row_with_a_narrow_range_by_its_digits),
        cmocka_unit_test(flat_radix_scratch_is_as_documented_on_every_device),
        cmocka_unit_test(radix_scratch_is_within_bounds),
        cmocka_unit_test(smaller_shapes_need_nothing_new),
        cmocka_unit_test(a_large_radix_plan_finishes_any_short_row),
        cmocka_unit_test(list_launches_are_out_of_step_with_short_cycles),
        cmocka_unit_test(radix_kernels_fit_whatever_the_params),
        cmocka_unit_test(more_rows_take_no_more_launches),
        cmocka_unit_test(less_local_memory_gives_a_smaller_tile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
