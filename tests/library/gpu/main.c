#include "tests/library/gpu/gpu.h"

#include <string.h>

enum { MAX_COUNT = 300000, SEEDS = 12 };

sortlab_error error;

enum { VARIANTS = 8 };

static sortlab_options variant(const char *algorithm, size_t nth) {
    static sortlab_field fields[SORTLAB_MAX_FIELDS];
    const bool compares = strcmp(algorithm, "radix") != 0;
    sortlab_options all[VARIANTS] = {options_for(algorithm, SORTLAB_I32, SORTLAB_VALUE_NONE),
                                     options_for(algorithm, SORTLAB_F32, SORTLAB_VALUE_INDEX),
                                     options_for(algorithm, SORTLAB_F64, SORTLAB_VALUE_U64),
                                     options_for(algorithm, SORTLAB_F16, SORTLAB_VALUE_U32),
                                     options_by_fields(algorithm, SORTLAB_VALUE_U32, 5, 1, fields),
                                     options_for(algorithm, SORTLAB_F32, SORTLAB_VALUE_INDEX),
                                     options_by_less(algorithm, 16, SORTLAB_VALUE_NONE),
                                     options_by_less(algorithm, 100, SORTLAB_VALUE_U32)};
    all[0].ties = all[3].ties = SORTLAB_UNSTABLE;
    all[5].top = 300;
    return all[nth < 6 || compares ? nth : 5];
}

typedef bool random_case(sortlab_context *, sortlab_options, uint64_t max_count, uint64_t seed);

static void show_random(const test_target *tested, random_case *run, const char *what) {
    int cases = 0;
    int failures = 0;
    for (size_t v = 0; v < VARIANTS; v++) {
        sortlab_options options = variant(tested->algorithm, v);
        if (run == run_random_merge && options.top)
            continue;
        if (run == run_random_merge && options.value == SORTLAB_VALUE_INDEX)
            options.value = SORTLAB_VALUE_U32;
        for (int i = 0; i < SEEDS; i++, cases++)
            failures += !run(tested->context, options, MAX_COUNT, (uint64_t)cases);
    }
    printf("%d of %d random %s are right\n", cases - failures, cases, what);
    DEMAND(failures == 0, "see above");
}

static void show_views(const test_target *tested) {
    show_random(tested, run_random_view, "strided sorts");
}

static void show_segments(const test_target *tested) {
    show_random(tested, run_random_segments, "ragged sorts");
}

static void show_merges(const test_target *tested) {
    if (strcmp(tested->algorithm, "auto") == 0 || strcmp(tested->algorithm, "merge-path") == 0 ||
        strcmp(tested->algorithm, "rank-merge") == 0)
        show_random(tested, run_random_merge, "merges");
}

static const struct {
    const char *name;
    void (*show)(const test_target *);
} parts[] = {{"views", show_views},  {"segments", show_segments},     {"merges", show_merges},
             {"graph", show_graph},  {"cache", show_cached_planning}, {"huge", show_huge},
             {"plan", show_planning}};
enum { PART_COUNT = sizeof parts / sizeof *parts };

static void show(const test_target *tested, const char *name) {
    size_t i = 0;
    while (i < PART_COUNT && strcmp(parts[i].name, name) != 0)
        i++;
    DEMAND(i < PART_COUNT, "there is no such part");
    double start = now_ms();
    parts[i].show(tested);
    printf("-- %s passed on %s with %s in %.1f s\n", name, tested->device, tested->algorithm,
           (now_ms() - start) / 1e3);
}

int main(int count, char **arguments) {
    if (count < 2) {
        printf("usage: %s DEVICE [ALGORITHM [views|segments|merges|graph|cache|huge|plan]...]\n",
               arguments[0]);
        return 2;
    }
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    test_target tested = {arguments[0], arguments[1], count > 2 ? arguments[2] : "auto",
                          .info.size = sizeof tested.info};
    MUST(sortlab_context_open(tested.device, &tested.context, &error));
    MUST(sortlab_context_device(tested.context, &tested.info, &error));
    for (int i = 3; i < count; i++)
        show(&tested, arguments[i]);
    for (size_t i = 0; count <= 3 && parts[i].show != show_planning; i++) /* "cache" runs that */
        show(&tested, parts[i].name);
    sortlab_context_close(tested.context);
    return 0;
}
