/* What the CUB module must do without a GPU: load, name its peers, and decline with a reason. */
#include <dlfcn.h>
#include <setjmp.h>
#include <sortlab/sorter.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { MERGE, RADIX, SEGMENTED, SEGMENTED_RADIX, BLOCK, PEERS };

static const sortlab_sorter *(*sorter_at)(size_t index);

static int load(void **state) {
    *state = dlopen(getenv("CUB_MODULE"), RTLD_NOW);
    *(void **)&sorter_at = *state ? dlsym(*state, "sortlab_sorter_at") : NULL;
    return sorter_at == NULL;
}

static void names_five_cuda_peers(void **state) {
    (void)state;
    const char *names[] = {"cub-merge", "cub-radix", "cub-segmented", "cub-segmented-radix",
                           "cub-block"};
    for (size_t i = 0; i < PEERS; i++) {
        assert_string_equal(sorter_at(i)->name, names[i]);
        assert_int_equal(sorter_at(i)->platforms, SORTLAB_ON_CUDA);
        assert_memory_equal(sorter_at(i)->version, "CUB ", 4);
    }
    assert_null(sorter_at(PEERS));
}

static void assert_declines(size_t peer, sortlab_key key, sortlab_layout layout, uint64_t count,
                            const char *reason) {
    const sortlab_options options = {
        .size = sizeof options, .key = key, .value = SORTLAB_VALUE_U32};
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
    assert_declines(MERGE, SORTLAB_U32, SORTLAB_ROWS, 100, "only flat");
    assert_declines(RADIX, SORTLAB_F16, SORTLAB_FLAT, 100, "keys of this type");
    assert_declines(SEGMENTED, SORTLAB_U32, SORTLAB_COLUMNS, 100, "only rows and segments");
    assert_declines(SEGMENTED_RADIX, SORTLAB_U32, SORTLAB_ROWS, UINT32_MAX, "fewer than 2^31");
    assert_declines(BLOCK, SORTLAB_U32, SORTLAB_SEGMENTS, 100, "only rows");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(names_five_cuda_peers),
                                       cmocka_unit_test(declines_with_a_reason)};
    return cmocka_run_group_tests(tests, load, NULL);
}
