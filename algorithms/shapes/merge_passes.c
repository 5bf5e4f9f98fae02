/* The passes that the two merge sorts share: each finds its cuts, then merges between them. */
#include "algorithms/primitives/merge/pass.h"
#include "algorithms/shapes/shapes.h"

enum { MOST_PASSES = 64 };

static const kernel_source cut_checker = {"check_cuts", "algorithms/shapes/check_cuts.cl", NULL, 0,
                                          0};

static void add_cuts(schedule *job, const merge_kernels *kernels, merge_arguments *pass,
                     uint64_t groups) {
    /* A cut is one long chain of loads, so small groups spread them over the most units. Above two
     * runs it takes a searcher for each. */
    const uint32_t searchers = kernels->fan_in > 2 ? pass->ways : 1;
    kernel_spec cutter = plain_kernel(job->strategy, kernels->cuts, 32, 0);
    cutter.items = kernels->fan_in > 2 ? max32(kernels->fan_in / cutter.threads, 1) : 1;
    order_like(&cutter, &job->pass_item);
    cutter.fan_in = kernels->fan_in;
    cutter.wide = job->strategy->wide;

    pass->share = kernels->share;
    pass->capacity = kernels->capacity;
    pass->groups = (uint32_t)groups;
    add_launch(job, cutter, ceil_div(groups, tile_slots(&cutter) / searchers), pass, sizeof *pass,
               0);
    if (!cutter.less)
        return;
    kernel_spec checker = plain_kernel(job->strategy, &cut_checker, 64, 0);
    checker.fan_in = kernels->fan_in;
    add_launch(job, checker, ceil_div(groups, checker.threads), pass, sizeof *pass, 0);
}

static kernel_spec pass_kernel(const schedule *job, const merge_kernels *kernels) {
    kernel_spec kernel = kernel_like(&job->pass_item, kernels->pass);
    kernel.fan_in = kernels->fan_in;
    return kernel;
}

static void add_pass(schedule *job, const merge_kernels *kernels, merge_arguments *pass,
                     uint64_t groups) {
    add_cuts(job, kernels, pass, groups);
    add_row_launch(job, pass_kernel(job, kernels), &pass->rows, sizeof *pass);
}

/* The level that each pass starts from, and then the last. Rows of one length spread their levels
 * evenly, as memory hides a few rounds. Segments take the most first, as few are very long. */
static uint32_t plan_levels(const schedule *job, uint32_t fan_in,
                            uint32_t starts[MOST_PASSES + 1]) {
    const uint32_t levels = longest_level(job), most = max32(ceil_log2(fan_in), 1);
    const uint32_t passes = (uint32_t)ceil_div(levels, most);
    starts[0] = 0;
    for (uint32_t pass = 1; pass <= passes; pass++)
        starts[pass] = job->problem->kind == PROBLEM_SEGMENTS
                           ? min32(pass * most, levels)
                           : (uint32_t)ceil_div((uint64_t)levels * pass, passes);
    return passes;
}

void add_merge_sort(schedule *job, const merge_kernels *kernels) {
    merge_arguments pass = {.rows =
                                long_rows_of(job, ceil_div(job->problem->length, kernels->share))};
    const uint64_t groups = groups_for(job, &pass.rows);
    job->spare = take_pairs(job, job->pass_item.value_bytes);
    job->extra = take_scratch(job, groups * kernels->fan_in * sizeof(u64));

    uint32_t starts[MOST_PASSES + 1];
    const uint32_t passes = plan_levels(job, kernels->fan_in, starts);
    for (uint32_t nth = 0; nth < passes; nth++)
        pass.rows.to_spare ^= levels_above(starts[nth]);
    add_tile_stage(job, pass.rows.to_spare);

    for (uint32_t nth = 0; nth < passes; nth++) {
        pass.rows.from_spare = pass.rows.to_spare;
        pass.rows.to_spare ^= levels_above(starts[nth]);
        pass.run = (uint64_t)pass.rows.run << starts[nth];
        pass.ways = 1U << (starts[nth + 1] - starts[nth]);
        pass.pieces = (uint32_t)(pass.run * pass.ways / kernels->share);
        add_pass(job, kernels, &pass, groups);
    }
}

void add_listed_merges(schedule *job, const merge_kernels *kernels, uint32_t run,
                       uint64_t most_pieces, uint64_t free_from) {
    enum { LIST_GROUPS_PER_UNIT = 12 };
    job->extra = reuse_scratch(job, free_from, most_pieces * kernels->fan_in * sizeof(u64));
    merge_arguments pass = {.rows = {.order = job->order, .from_spare = UINT64_MAX, .run = run},
                            .run = run,
                            .ways = kernels->fan_in,
                            .pieces = kernels->fan_in * run / kernels->share};
    add_cuts(job, kernels, &pass, most_pieces);
    add_list_launch(job, pass_kernel(job, kernels), most_pieces, LIST_GROUPS_PER_UNIT, &pass,
                    sizeof pass, 2 | UNLIKELY);
}

void add_merge_of_two(schedule *job, const merge_kernels *kernels, uint64_t pieces) {
    const problem *task = job->problem;
    const uint64_t most_pieces = task->count / kernels->share + 2;
    job->extra = take_scratch(job, most_pieces * kernels->fan_in * sizeof(u64));
    merge_arguments pass = {
        .rows = {.order = job->order, .length = task->count, .tiles_per_row = (uint32_t)pieces},
        .run = task->left_count,
        .ways = 2,
        .pieces = (uint32_t)pieces,
        .two_inputs = true};
    add_pass(job, kernels, &pass, pieces);
}
