#include "tests/algorithms/kernel_cases.h"

const mode *in_force;
const char *more_params = "max_threads=1024";
sortlab_context *context;

/* One of each kind of item. */
static const item_kind item_kinds[] = {
    {SORTLAB_U32, SORTLAB_VALUE_NONE, SORTLAB_UNSTABLE},
    {SORTLAB_F32, SORTLAB_VALUE_U32, SORTLAB_STABLE},
    {SORTLAB_I64, SORTLAB_VALUE_U64, SORTLAB_UNSTABLE},
    {SORTLAB_F64, SORTLAB_VALUE_INDEX64, SORTLAB_STABLE},
    {SORTLAB_I8, SORTLAB_VALUE_INDEX, SORTLAB_STABLE},
    {SORTLAB_F16, SORTLAB_VALUE_NONE, SORTLAB_STABLE},
};

bool is(const char *sort, const char *name) {
    return strcmp(sort, name) == 0;
}

sortlab_options tiled(const char *sort, item_kind of, unsigned threads, unsigned items,
                      const char *also) {
    static char text[256];
    sortlab_options options = options_for(sort, of.key, of.value);
    (void)snprintf(text, sizeof text, "%s,threads=%u,items=%u,%s,%s",
                   in_force->params ? in_force->params : "", threads, items, more_params, also);
    options.ties = of.ties;
    options.params = in_force->params ? text : NULL;
    return options;
}

sortlab_options options_of(const char *sort, size_t kind) {
    const bool takes_odd =
        is(sort, "radix") || is(sort, "merge-path") || is(sort, "odd-even-transposition");
    const unsigned odd = in_force->threads > 8 ? in_force->items + 1 : in_force->items - 1;
    return tiled(sort, item_kinds[kind], in_force->threads, takes_odd ? odd : in_force->items,
                 kind == 3 || kind == 4 ? "fan_in=4,wide_index=1"
                 : kind == 1            ? "fan_in=2"
                                        : "fan_in=4");
}

void sorts_rows(sortlab_options options, uint64_t rows, uint64_t length) {
    const uint64_t seed = rows * 1000003 + length;
    sort_case given = {.options = options,
                       .shape = rows_shape(rows, length),
                       .separate_keys = seed % 3 == 0,
                       .separate_values = seed % 5 == 0,
                       .pattern = (key_pattern)(seed % KEY_PATTERN_COUNT),
                       .seed = seed};
    given.options.order = seed % 7 < 3 ? SORTLAB_DESCENDING : SORTLAB_ASCENDING;
    assert_true(run_case(context, &given));
}

sortlab_options with_tile(sortlab_options options, sortlab_options like) {
    options.params = like.params;
    options.ties = like.ties;
    return options;
}
