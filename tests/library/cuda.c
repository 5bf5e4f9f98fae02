/* The CUDA backend on the mock driver: contexts, and that NVRTC compiles every algorithm. */
#include "tests/library/faults.h"
#include "tests/library/testing.h"

#include <cuda.h>

static sortlab_error error;

static CUcontext current_context(void) {
    CUcontext current;
    assert_int_equal(cuCtxGetCurrent(&current), CUDA_SUCCESS);
    return current;
}

static void assert_device_is(sortlab_context *context, const char *id) {
    sortlab_device_info info = {.size = sizeof info};
    assert_ok(sortlab_context_device(context, &info, &error));
    assert_string_equal(info.id, id);
    assert_int_equal(info.cache_bytes, 50 << 20);
    assert_int_equal(info.local_bytes, 232448);
}

static void a_thread_keeps_its_own_context(void **state) {
    (void)state;
    sortlab_context *first;
    sortlab_context *second;
    sortlab_context *borrowed;
    assert_ok(sortlab_context_open(NULL, &first, &error));
    assert_device_is(first, "cuda:0");
    CUcontext adopted = current_context();
    assert_non_null(adopted);

    assert_ok(sortlab_context_open("cuda:1", &second, &error));
    assert_ok(
        sortlab_context_borrow(SORTLAB_CUDA, sortlab_context_queue(second), &borrowed, &error));
    assert_device_is(borrowed, "cuda:1");
    void *memory = on_device(borrowed, "data", 4);
    assert_device_holds(second, memory, "data", 4);
    sortlab_free(second, memory);
    sortlab_context_close(borrowed);
    sortlab_context_close(second);
    assert_ptr_equal(current_context(), adopted);

    sortlab_context_close(first);
    assert_null(current_context());
    assert_int_equal(watch.live_objects, 0);
}

static void the_default_stream_can_be_borrowed(void **state) {
    (void)state;
    sortlab_context *borrowed;
    assert_ok(sortlab_context_borrow(SORTLAB_CUDA, NULL, &borrowed, &error));
    assert_device_is(borrowed, "cuda:0");
    assert_ok(sortlab_finish(borrowed, &error));
    sortlab_context_close(borrowed);
    assert_int_equal(watch.live_objects, 0);
}

static void pointers_are_checked(void **state) {
    (void)state;
    sortlab_context *context;
    assert_ok(sortlab_context_open("cuda:0", &context, &error));
    sortlab_options options = options_for("merge-path", SORTLAB_U32, SORTLAB_VALUE_U32);
    sortlab_plan *plan = plan_for(context, options, flat_shape(100));
    static uint32_t words[201];
    sortlab_buffers buffers = buffers_for(words, words + 99);
    assert_refused(sortlab_run(plan, NULL, &buffers, &error), SORTLAB_INVALID, "overlaps");
    buffers.values.memory = (char *)(words + 100) + 2;
    assert_refused(sortlab_run(plan, NULL, &buffers, &error), SORTLAB_INVALID, "multiple of 4");
    sortlab_plan_destroy(plan);
    sortlab_context_close(context);
}

static void assert_plans(sortlab_context *context, sortlab_options options, sortlab_shape shape) {
    sortlab_plan *plan = plan_for(context, options, shape);
    assert_true(describe(plan).launches > 0);
    sortlab_plan_destroy(plan);
}

static void every_algorithm_compiles(void **state) {
    (void)state;
    sortlab_context *context;
    assert_ok(sortlab_context_open("cuda:0", &context, &error));
    FOR_EACH_ALGORITHM (name) {
        sortlab_options options = options_for(name, SORTLAB_U32, SORTLAB_VALUE_NONE);
        options.ties = SORTLAB_UNSTABLE;
        assert_plans(context, options, flat_shape(1 << 24));
    }
    sortlab_options options = options_for(NULL, SORTLAB_F16, SORTLAB_VALUE_INDEX64);
    sortlab_shape columns = rows_shape(100, 100);
    columns.axis = 0;
    assert_plans(context, options, columns);
    assert_plans(context, options, segments_shape(1 << 20, 1000, 4));
    sortlab_context_close(context);
}

/* The radix sort's guide, a stable network's gather, the moves of long columns, and merges. */
static void the_rarer_kernels_compile(void **state) {
    (void)state;
    sortlab_context *context;
    assert_ok(sortlab_context_open("cuda:0", &context, &error));
    assert_plans(context, options_for("radix", SORTLAB_F32, SORTLAB_VALUE_NONE),
                 flat_shape(1 << 26));
    sortlab_shape columns = rows_shape(100000, 4);
    columns.axis = 0;
    assert_plans(context, options_for("bitonic", SORTLAB_U32, SORTLAB_VALUE_U32), columns);
    for (int i = 0; i < 2; i++) {
        sortlab_options options =
            options_for(i ? "rank-merge" : "merge-path", SORTLAB_U32, SORTLAB_VALUE_U32);
        sortlab_plan *plan;
        assert_ok(sortlab_merge_plan_create(context, &options, 1 << 20, &plan, &error));
        assert_true(describe(plan).launches > 0);
        sortlab_plan_destroy(plan);
    }
    sortlab_context_close(context);
}

static void records_and_the_first_k_compile(void **state) {
    (void)state;
    sortlab_context *context;
    assert_ok(sortlab_context_open("cuda:0", &context, &error));
    FOR_EACH_ALGORITHM (name) {
        sortlab_options options = options_for(name, SORTLAB_F32, SORTLAB_VALUE_INDEX);
        options.top = 8;
        assert_plans(context, options, rows_shape(64, strcmp(name, "auto") ? 1 << 14 : 256));
        if (strcmp(name, "radix") != 0)
            assert_plans(context,
                         options_by_less(name, strcmp(name, "auto") ? 16 : 100, SORTLAB_VALUE_NONE),
                         flat_shape(1 << 16));
    }
    sortlab_field fields[SORTLAB_MAX_FIELDS];
    assert_plans(context, options_by_fields(NULL, SORTLAB_VALUE_INDEX, 4, 1, fields),
                 flat_shape(99));

    sortlab_options widest = options_for(NULL, SORTLAB_U64, SORTLAB_VALUE_BYTES);
    widest.value_bytes = 16;
    assert_plans(context, widest, flat_shape(1 << 26));

    sortlab_options broken = options_by_less(NULL, 4, SORTLAB_VALUE_NONE);
    broken.less = "typedef uint32_t record;\n\nbool less(record a, record b, GLOBAL const void "
                  "*data) { return a < c; }";
    const sortlab_shape shape = flat_shape(99);
    sortlab_plan *plan;
    assert_refused(sortlab_plan_create(context, &broken, &shape, &plan, &error),
                   SORTLAB_BUILD_FAILED, "less(3)");
    broken.less = CLASHING_LESS;
    assert_plans(context, broken, shape);
    sortlab_context_close(context);
}

enum { TOO_OLD = 35, TOO_NEW = 990 };

static void a_gpu_newer_than_nvrtc_gets_ptx(void **state) {
    (void)state;
    sortlab_context *context;
    watch.architectures[0] = TOO_NEW;
    assert_ok(sortlab_context_open(NULL, &context, &error));
    assert_device_is(context, "cuda:0");
    assert_plans(context, options_for("bitonic", SORTLAB_U32, SORTLAB_VALUE_NONE), flat_shape(8));
    sortlab_context_close(context);
    watch.architectures[0] = 0;
}

static void a_gpu_older_than_nvrtc_is_passed_over(void **state) {
    (void)state;
    sortlab_context *context;
    watch.architectures[0] = TOO_OLD;
    assert_ok(sortlab_context_open(NULL, &context, &error));
    assert_device_is(context, "cuda:1");
    sortlab_context_close(context);

    uint32_t keys[] = {2, 1};
    sortlab_options options = options_for(NULL, SORTLAB_U32, SORTLAB_VALUE_NONE);
    watch.architectures[1] = TOO_OLD;
    assert_ok(sortlab_sort(&options, keys, NULL, 2, &error));
    assert_int_equal(keys[0], 1); /* so OpenCL sorted them */

    sortlab_shape shape = flat_shape(2);
    sortlab_plan *plan;
    assert_ok(sortlab_context_open("cuda:0", &context, &error));
    assert_refused(sortlab_plan_create(context, &options, &shape, &plan, &error),
                   SORTLAB_UNSUPPORTED, "opencl:gpu, or build sortlab with an older CUDA Toolkit");
    sortlab_context_close(context);
    watch.architectures[0] = watch.architectures[1] = 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_thread_keeps_its_own_context),
                                       cmocka_unit_test(the_default_stream_can_be_borrowed),
                                       cmocka_unit_test(pointers_are_checked),
                                       cmocka_unit_test(a_gpu_newer_than_nvrtc_gets_ptx),
                                       cmocka_unit_test(a_gpu_older_than_nvrtc_is_passed_over),
                                       cmocka_unit_test(every_algorithm_compiles),
                                       cmocka_unit_test(the_rarer_kernels_compile),
                                       cmocka_unit_test(records_and_the_first_k_compile)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
