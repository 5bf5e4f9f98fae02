/* What the CUB module must do without a GPU: load, name its peers, and decline with a reason. */
#include <dlfcn.h>
#include <setjmp.h>
#include <sortlab/sorter.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { MERGE, RADIX, SEGMENTED, SEGMENTED_RADIX, BLOCK, TOP, PEERS };

static const sortlab_sorter *(*sorter_at)(size_t index);

static int load(void **state) {
    *state = dlopen(getenv("CUB_MODULE"), RTLD_NOW);
    *(void **)&sorter_at = *state ? dlsym(*state, "sortlab_sorter_at") : NULL;
    return sorter_at == NULL;
}

static void names_its_cuda_peers(void **state) {
    (void)state;
    const char *names[] = {"cub-merge",           "cub-radix", "cub-segmented",
                           "cub-segmented-radix", "cub-block", "cub-topk"};
    for (size_t i = 0; i < PEERS; i++) {
        assert_string_equal(sorter_at(i)->name, names[i]);
        assert_int_equal(sorter_at(i)->platforms, SORTLAB_ON_CUDA);
        assert_memory_equal(sorter_at(i)->version, "CUB ", 4);
    }
    assert_null(sorter_at(PEERS));
}

static void records_the_version_that_it_was_given(void **state) {
    (void)state;
    const char *given = getenv("GIVEN_CUB_VERSION");
    long number = given ? strtol(given, NULL, 10) : 0;
    if (!number)
        skip();
    char version[64];
    (void)snprintf(version, sizeof version, "CUB %ld.%ld.%ld", number / 100000, number / 100 % 1000,
                   number % 100);
    assert_string_equal(sorter_at(RADIX)->version, version);
}

static void assert_declines(size_t peer, sortlab_options options, sortlab_layout layout,
                            uint64_t count, const char *reason) {
    options.size = sizeof options;
    const sortlab_shape shape = {.size = sizeof shape, .rank = 1, .extents = {count}};
    const sortlab_task task = {.size = sizeof task,
                               .platform = SORTLAB_ON_CUDA,
                               .options = &options,
                               .layout = layout,
                               .count = count,
                               .length = count,
                               .shape = &shape};
    sortlab_prepared prepared = {.size = sizeof prepared};
    sortlab_error error;
    assert_int_equal(sorter_at(peer)->prepare(&task, &prepared, &error), SORTLAB_UNSUPPORTED);
    assert_non_null(strstr(error.message, reason));
}

static void declines_with_a_reason(void **state) {
    (void)state;
    const sortlab_options plain = {.key = SORTLAB_U32}, ranged = {.key = SORTLAB_U32, .end_bit = 9};
    assert_declines(MERGE, plain, SORTLAB_ROWS, 100, "only flat");
    assert_declines(SEGMENTED, plain, SORTLAB_COLUMNS, 100, "only rows and segments");
    assert_declines(SEGMENTED_RADIX, plain, SORTLAB_ROWS, UINT32_MAX, "fewer than 2^31");
    assert_declines(BLOCK, plain, SORTLAB_SEGMENTS, 100, "only rows");
    assert_declines(SEGMENTED, ranged, SORTLAB_ROWS, 100, "bit range");
    assert_declines(BLOCK, ranged, SORTLAB_ROWS, 100, "bit range");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(names_its_cuda_peers),
                                       cmocka_unit_test(records_the_version_that_it_was_given),
                                       cmocka_unit_test(declines_with_a_reason)};
    return cmocka_run_group_tests(tests, load, NULL);
}
