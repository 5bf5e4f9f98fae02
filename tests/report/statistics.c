/* Student's tail against tables, and how often comparisons err on simulated machines. */
#include "harness/compare/comparison.h"
#include "tests/harness/unit.h"
#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 10, REPETITIONS = 300 };

static void tails_match_the_tables(void **state) {
    (void)state;
    const struct {
        size_t freedom; /* four more are borrowed, unless there are none */
        double t, chance;
    } table[] = {{0, 1.645, 0.05}, {0, 3.090, 0.001}, {1, 3.365, 0.01},
                 {4, 1.860, 0.05}, {4, 4.501, 0.001}, {16, 2.528, 0.01}};
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        double chance = chance_of((change){0, 2, 2, table[i].freedom}, 2 * table[i].t);
        assert_true(fabs(chance / table[i].chance - 1) < 0.05);
    }
}

static void cells_that_agree_need_less_evidence(void **state) {
    (void)state;
    assert_true(significance_level((double[]){0.9, 0.01, 0.5}, 3) < 0);
    assert_true(significance_level((double[]){0.9, 0.004, 0.5}, 3) == 0.004);
    assert_true(significance_level((double[]){0.014, 0.01, 0.012}, 3) == 0.014);
}

/* Deviations of a time's logarithm: from sample to sample, and from run to run. */
typedef struct machine {
    double sample, run;
} machine;

static const machine quiet = {0.01, 0}, busy = {0.1, 0.17};
static unsigned short seed[3];

static double normal(void) {
    double radius = sqrt(-2 * log(1 - erand48(seed)));
    return radius * cos(2 * M_PI * erand48(seed));
}

/* A third of the variance between runs is a load that all the cells share. */
static cell_list simulate(pool *memory, machine noise, size_t cells, size_t repeats, double ms) {
    results all = {.records = pool_array(memory, cells * repeats, record)};
    for (size_t run = 0; run < repeats; run++) {
        double load = 0.6 * normal();
        for (size_t size = 1; size <= cells; size++) {
            double median = ms * exp(noise.run * (load + 0.8 * normal()));
            double *samples = pool_array(memory, SAMPLES, double);
            for (size_t i = 0; i < SAMPLES; i++)
                samples[i] = median * exp(noise.sample * normal());
            all.records[all.count++] = (record){"a",
                                                "host",
                                                "cpu",
                                                "",
                                                "u32",
                                                "none",
                                                "",
                                                "flat",
                                                "uniform",
                                                "1",
                                                "",
                                                "",
                                                size,
                                                .params = "",
                                                "",
                                                size,
                                                .picked = "",
                                                .caveat = "",
                                                .median_ms = median,
                                                .samples_ms = samples,
                                                .sample_count = SAMPLES};
        }
    }
    return cells_from(memory, &all);
}

typedef struct shares {
    double failed, same; /* of the comparisons, and of the cells */
} shares;

static shares compare_often(machine noise, size_t cells, size_t repeats, double ratio) {
    shares found = {0};
    seed[0] = seed[1] = seed[2] = 1;
    for (int i = 0; i < REPETITIONS; i++) {
        pool memory = {0};
        cell_list before = simulate(&memory, noise, cells, repeats, 1);
        cell_list after = simulate(&memory, noise, cells, repeats, ratio);
        comparison forward = compare_sides(&memory, before, after, 0, 0.05);
        found.failed += has_regression(&forward) / (double)REPETITIONS;
        found.same += (double)forward.totals[VERDICT_SAME] / (double)(cells * REPETITIONS);
        for (size_t c = 0; c < after.count; c++)
            after.items[c]->is_new = false;
        comparison mirror = compare_sides(&memory, /* before */ after, /* after */ before, 0, 0.05);
        assert_int_equal(forward.totals[VERDICT_SLOWER], mirror.totals[VERDICT_FASTER]);
        assert_int_equal(forward.totals[VERDICT_SAME], mirror.totals[VERDICT_SAME]);
        pool_free(&memory);
    }
    return found;
}

static void identical_builds_rarely_fail_however_many_cells(void **state) {
    (void)state;
    for (size_t cells = 1; cells <= 36; cells *= 6)
        assert_true(compare_often(busy, cells, 3, 1).failed <= 0.05);
    assert_true(compare_often(quiet, 10, 1, 1).failed == 0);
    assert_true(compare_often(quiet, 10, 1, 1).same >= 0.99);
    assert_true(compare_often((machine){0.3, 0}, 10, 1, 1).same <= 0.01);
}

static void real_changes_are_found(void **state) {
    (void)state;
    assert_true(compare_often(quiet, 1, 1, 1.1).failed >= 0.99);
    assert_true(compare_often(quiet, 1, 3, 1.03).same >= 0.99);
    assert_true(compare_often(busy, 6, 3, 2).failed >= 0.95);
}

static void more_runs_see_more(void **state) {
    (void)state;
    const machine machines[] = {{0.05, 0}, {0.05, 0.05}, {0.15, 0.05}, {0.15, 0.15}};
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        double found = 0;
        for (size_t repeats = 1; repeats <= 5; repeats++) {
            double now = compare_often(machines[i], 3, repeats, 1.3).failed;
            assert_true(now >= found);
            found = now;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tails_match_the_tables),
        cmocka_unit_test(cells_that_agree_need_less_evidence),
        cmocka_unit_test(identical_builds_rarely_fail_however_many_cells),
        cmocka_unit_test(real_changes_are_found),
        cmocka_unit_test(more_runs_see_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
