/* Fails each of the library's calls to a driver in turn. It is built once for each backend: DEVICE
 * names the device, and `watch` comes from that backend's stand-in. */
#include "tests/library/faults.h"

#include "tests/library/testing.h"

enum { COUNT = 100, MANY = 100000 };

static sortlab_error error;

static sortlab_options pairs(void) {
    return options_for("merge-path", SORTLAB_U32, SORTLAB_VALUE_U32);
}

/* Closing a context, freeing and caching have no status, so their calls may fail unreported. */
static bool may_pass_unnoticed(const char *call) {
    static const char *const calls[] = {"clFinish", "cuStreamSynchronize", "malloc", "calloc",
                                        "an optional question"};
    for (size_t i = 0; i < LENGTH(calls); i++)
        if (strcmp(call, calls[i]) == 0)
            return true;
    return false;
}

static void fail_each_call(sortlab_context *context, sortlab_status (*use)(sortlab_context *)) {
    assert_ok(use(context)); /* what is made only once is made now */
    long live_objects = watch.live_objects;
    for (long call = 1;; call++) {
        error = (sortlab_error){0};
        watch = (driver_watch){.failing_call = call, .live_objects = live_objects};
        sortlab_status status = use(context);
        watch.failing_call = 0;
        if (!watch.failed) {
            assert_true(status == SORTLAB_OK && call > 3);
            return;
        }
        if (status == SORTLAB_OK ? !may_pass_unnoticed(watch.failed) : !error.message[0])
            fail_msg("call %ld, %s, failed without a word", call, watch.failed);
        if (watch.live_objects != live_objects)
            fail_msg("call %ld, %s, failed and %ld objects leaked", call, watch.failed,
                     watch.live_objects - live_objects);
    }
}

static sortlab_status open_and_plan(sortlab_context *unused) {
    (void)unused;
    sortlab_options options = pairs();
    sortlab_shape shape = flat_shape(COUNT);
    sortlab_context *context;
    sortlab_plan *plan = NULL;
    sortlab_status status = sortlab_context_open(DEVICE, &context, &error);
    if (status == SORTLAB_OK)
        status = sortlab_plan_create(context, &options, &shape, &plan, &error);
    sortlab_plan_destroy(plan);
    sortlab_context_close(context);
    return status;
}

static sortlab_status borrow_and_time(sortlab_context *owner) {
    sortlab_device_info info = {.size = sizeof info};
    sortlab_context *context = NULL;
    void *memory = NULL;
    double milliseconds;
    bool failed =
        sortlab_context_device(owner, &info, &error) ||
        sortlab_context_borrow(info.backend, sortlab_context_queue(owner), &context, &error) ||
        sortlab_alloc(context, 16, &memory, &error) || sortlab_timer_start(context, &error) ||
        sortlab_copy(context, memory, 8, memory, 0, 8, &error) ||
        sortlab_timer_stop(context, &milliseconds, &error);
    sortlab_free(context, memory);
    sortlab_context_close(context);
    return failed ? error.status : SORTLAB_OK;
}

static sortlab_status sort_segments(sortlab_context *context) {
    uint32_t arrays[2][COUNT];
    uint32_t before[2][COUNT];
    for (uint32_t i = 0; i < COUNT; i++)
        arrays[0][i] = arrays[1][i] = COUNT - i;
    memcpy(before, arrays, sizeof arrays);
    sortlab_options options = pairs();
    sortlab_shape shape = segments_shape(COUNT, 2, 4);
    sortlab_buffers buffers = buffers_for(arrays[0], arrays[1]);
    buffers.offsets.memory = (uint32_t[]){0, 30, COUNT};
    sortlab_status status = sortlab_sort_host(context, &options, &shape, &buffers, &error);

    /* Only a failure in the very last transfer can leave anything changed, unless a CPU has begun
     * to sort the arrays where they lie. */
    if (status != SORTLAB_OK && strcmp(watch.failed, "cuStreamSynchronize") != 0 &&
        !(RUNS_KERNELS && watch.launches))
        assert_memory_equal(arrays, before, sizeof arrays);
    return status;
}

static void while_opening_and_planning(void **state) {
    fail_each_call(*state, open_and_plan);
}

static void while_borrowing_and_timing(void **state) {
    fail_each_call(*state, borrow_and_time);
}

static void while_sorting_host_arrays(void **state) {
    fail_each_call(*state, sort_segments);
}

static void a_second_host_sort_copies_nothing_to_a_cpu_and_allocates_no_scratch(void **state) {
    if (!RUNS_KERNELS)
        skip();
    sortlab_options options = options_for("merge-path", SORTLAB_U32, SORTLAB_VALUE_NONE);
    const sortlab_shape shape = flat_shape(MANY);
    const sortlab_buffers buffers = buffers_for(zeroed(MANY, 4), NULL);
    for (int call = 0; call < 2; call++) {
        watch = (driver_watch){.live_objects = watch.live_objects};
        assert_ok(sortlab_sort_host(*state, &options, &shape, &buffers, &error));
    }
    assert_int_equal(watch.buffers, 0);
    assert_int_equal(watch.waits, 1);
    free(buffers.keys.memory);
}

static void a_run_makes_the_stated_launches_and_nothing_else(void **state) {
    sortlab_options options = pairs();
    options.params = "max_groups=5";
    sortlab_plan *plan = plan_for(*state, options, flat_shape(MANY));
    void *zeros = zeroed(MANY, 4);
    sortlab_buffers buffers =
        buffers_for(on_device(*state, zeros, 4 * MANY), on_device(*state, zeros, 4 * MANY));
    buffers.scratch_bytes = sortlab_plan_scratch_bytes(plan);
    assert_ok(sortlab_alloc(*state, buffers.scratch_bytes, &buffers.scratch.memory, &error));

    watch = (driver_watch){.live_objects = watch.live_objects};
    assert_ok(sortlab_run(plan, NULL, &buffers, &error));
    assert_int_equal(watch.launches, describe(plan).launches);
    assert_int_equal(watch.allocations + watch.waits + watch.compilations, 0);

    sortlab_free(*state, buffers.keys.memory);
    sortlab_free(*state, buffers.values.memory);
    sortlab_free(*state, buffers.scratch.memory);
    sortlab_plan_destroy(plan);
    free(zeros);
}

static int open_device(void **state) {
    return sortlab_context_open(DEVICE, (sortlab_context **)state, &error) == SORTLAB_OK ? 0 : -1;
}

static void a_kernel_limited_below_its_device_gets_a_smaller_tile(void **state) {
    (void)state;
    sortlab_context *context;
    sort_case tried = {options_for("merge-path", SORTLAB_U32, SORTLAB_VALUE_NONE),
                       .shape = flat_shape(1000)};
    tried.options.params = "gpu_shape=1,items=4";
    assert_ok(sortlab_context_open(DEVICE, &context, &error));
    watch = (driver_watch){.kernel_threads = 32, .live_objects = watch.live_objects};
    tried.plan = plan_for(context, tried.options, tried.shape);
    assert_int_equal(watch.most_threads, 32);
    if (RUNS_KERNELS)
        assert_true(run_case(context, &tried));
    watch.kernel_threads = 0;
    sortlab_plan_destroy(tried.plan);
    sortlab_context_close(context);
}

static sortlab_status time_a_copy(sortlab_context *context, uint64_t bytes, double *milliseconds) {
    void *memory = on_device(context, "12345678", 8);
    assert_ok(sortlab_timer_start(context, &error));
    assert_ok(sortlab_copy(context, memory, 4, memory, 0, bytes, &error));
    sortlab_status status = sortlab_timer_stop(context, milliseconds, &error);
    sortlab_free(context, memory);
    return status;
}

static void a_time_that_the_host_contradicts_is_an_error(void **state) {
    const int64_t an_hour = INT64_C(3600000000000);
    double milliseconds = 7;
    watch.fakes_time = true;
    watch.fake_nanoseconds = -1000;
    assert_refused(time_a_copy(*state, 4, &milliseconds), SORTLAB_DEVICE_FAILED,
                   "before the start");
    watch.fake_nanoseconds = an_hour;
    assert_refused(time_a_copy(*state, 4, &milliseconds), SORTLAB_DEVICE_FAILED, "longer than");
    watch.fake_nanoseconds = 0;
    assert_refused(time_a_copy(*state, 4, &milliseconds), SORTLAB_DEVICE_FAILED, "no time");
    assert_true(milliseconds == 7);
    assert_ok(time_a_copy(*state, 0, &milliseconds));
    assert_true(milliseconds == 0);
    watch.fakes_time = false;
}

/* On drivers that we know, the timer launches nothing. */
static void only_an_unknown_driver_is_timed_with_kernels(void **state) {
    double milliseconds = 0;
    watch = (driver_watch){.live_objects = watch.live_objects};
    assert_ok(time_a_copy(*state, 4, &milliseconds));
    assert_int_equal(watch.launches, 0);

    sortlab_context *context;
    const long live_objects = watch.live_objects;
    watch.is_stranger = true;
    assert_ok(sortlab_context_open(DEVICE, &context, &error));
    assert_ok(time_a_copy(context, 4, &milliseconds));
    assert_true(milliseconds > 0);
    sortlab_context_close(context);
    watch.is_stranger = false;
    assert_int_equal(watch.live_objects, live_objects);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(while_opening_and_planning),
        cmocka_unit_test(while_borrowing_and_timing),
        cmocka_unit_test(while_sorting_host_arrays),
        cmocka_unit_test(a_time_that_the_host_contradicts_is_an_error),
        cmocka_unit_test(only_an_unknown_driver_is_timed_with_kernels),
        cmocka_unit_test(a_second_host_sort_copies_nothing_to_a_cpu_and_allocates_no_scratch),
        cmocka_unit_test(a_run_makes_the_stated_launches_and_nothing_else),
        cmocka_unit_test(a_kernel_limited_below_its_device_gets_a_smaller_tile)};
    return cmocka_run_group_tests(tests, open_device, close_context);
}
