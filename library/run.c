/* Running a plan: checking the request, then handing its launches to the backend. */
#include "library/binding.h"
#include "library/explain.h"
#include "library/plan.h"
#include "library/sized.h"

#include <inttypes.h>
#include <string.h>

typedef struct running {
    const sortlab_plan *plan;
    const strategy *strategy;
    const binding *bound;
    sortlab_status status;
    sortlab_error *error;
} running;

static void look_for_kernel(void *state, const launch *next) {
    running *run = state;
    if (!plan_kernel(run->plan, &next->kernel))
        run->status = SORTLAB_UNSUPPORTED;
}

static void enqueue(void *state, const launch *next) {
    running *run = state;
    device *owner = run->bound->device;
    const kernel *built = plan_kernel(run->plan, &next->kernel);

    launch_block block;
    kernel_arguments arguments = {
        .block = &block, .block_bytes = sizeof block, .queue = run->bound->queue};
    for (int i = 0; i < LAUNCH_BUFFERS; i++) {
        place wanted = next->buffers[i];
        arguments.buffers[i] = run->bound->memory[wanted.role];
        block.byte_offsets[i] = run->bound->byte_offset[wanted.role] + wanted.byte_offset;
    }
    memcpy(block.arguments, next->arguments, sizeof block.arguments);

    uint32_t limit = grid_limit(run->strategy, built);
    for (block.end_group = 0; block.end_group < next->groups && run->status == SORTLAB_OK;) {
        uint32_t left = next->groups - block.end_group;
        uint32_t groups = left < limit ? left : limit;
        block.first_group = block.end_group;
        block.end_group += groups;
        note_work(owner);
        run->status = owner->backend->launch(owner, built, groups, &arguments, run->error);
    }
    if (run->status == SORTLAB_OK && next->groups)
        show_launch(run->plan->context, next, built, run->bound);
}

/* A dry run comes first, so that a refusal leaves the data as it was. */
static sortlab_status run_problem(const sortlab_plan *plan, const problem *task, binding *bound,
                                  sortlab_buffer scratch, uint64_t scratch_bytes,
                                  sortlab_error *error) {
    running run = {plan, &plan->direct.strategy, bound, SORTLAB_UNSUPPORTED, error};
    if (plan->has_detour && !strategy_reaches(run.strategy, task))
        run.strategy = &plan->detour.strategy;
    uint64_t needed = 0;
    if (strategy_reaches(run.strategy, task)) {
        run.status = SORTLAB_OK;
        needed = strategy_schedule(run.strategy, task, look_for_kernel, &run);
    }
    if (run.status != SORTLAB_OK)
        return fail_with(error, run.status,
                         "the plan was made for rows laid out more simply than these: "
                         "make one with these extents and strides");
    TRY(bind_scratch(bound, scratch, scratch_bytes, needed, error));

    (void)pthread_mutex_lock(&plan->context->lock);
    (void)strategy_schedule(run.strategy, task, enqueue, &run);
    (void)pthread_mutex_unlock(&plan->context->lock);
    return run.status;
}

static sortlab_status check_bound(const char *what, uint64_t asked, uint64_t bound,
                                  sortlab_error *error) {
    if (asked > bound)
        return fail_with(error, SORTLAB_UNSUPPORTED,
                         "%s is %" PRIu64 ", and the plan was made for %" PRIu64 " at most", what,
                         asked, bound);
    return SORTLAB_OK;
}

static sortlab_status check_within(const layout *shape, const layout *bounds,
                                   sortlab_error *error) {
    if (shape->is_counted != bounds->is_counted)
        return fail_with(error, SORTLAB_UNSUPPORTED, "the plan was made for a shape %s count_bytes",
                         bounds->is_counted ? "with" : "without");
    if (shape->dimensions != bounds->dimensions || shape->axis != bounds->axis ||
        shape->offset_bytes != bounds->offset_bytes)
        return fail_with(error, SORTLAB_UNSUPPORTED,
                         "the plan was made for rank %" PRIu32 ", axis %" PRIu32
                         " and offset_bytes %" PRIu32 ", not %" PRIu32 ", %" PRIu32 " and %" PRIu32,
                         bounds->dimensions, bounds->axis, bounds->offset_bytes, shape->dimensions,
                         shape->axis, shape->offset_bytes);
    for (uint32_t d = 0; d < shape->dimensions; d++)
        TRY(check_bound("an extent", shape->extents[d], bounds->extents[d], error));
    TRY(check_bound("the number of segments", shape->segments, bounds->segments, error));
    return check_bound("the longest possible segment", shape->length, bounds->length, error);
}

sortlab_status sortlab_run(sortlab_plan *plan, const sortlab_shape *shape,
                           const sortlab_buffers *buffers, sortlab_error *error) {
    TRY(require(plan, "plan", error));
    TRY(refuse_inherited_driver(error));
    if (plan->direct.bounds.kind == PROBLEM_MERGE)
        return fail_with(error, SORTLAB_INVALID, "this plan merges: run it with sortlab_merge");
    sortlab_buffers given;
    TRY(sized_read(&sized_buffers, &given, buffers, error));
    layout asked = plan->shape;
    if (shape) {
        TRY(read_shape(shape, &plan->options, &asked, error));
        TRY(check_within(&asked, &plan->shape, error));
    }
    place_outputs(&asked, plan->options.value, &given);
    problem task = sort_problem(&plan->options, &asked);
    task.has_keys_out = given.keys_out.memory != NULL;
    task.has_values_out = given.values_out.memory != NULL;
    if (is_empty(&task))
        return SORTLAB_OK;

    binding bound;
    start_binding(&bound, plan->context->device);
    bound.queue = given.queue;
    TRY(bind_sort(&bound, &plan->options, &asked, &given, error));
    return run_problem(plan, &task, &bound, given.scratch, given.scratch_bytes, error);
}

sortlab_status sortlab_merge(sortlab_plan *plan, const sortlab_merge_buffers *buffers,
                             sortlab_error *error) {
    TRY(require(plan, "plan", error));
    TRY(refuse_inherited_driver(error));
    if (plan->direct.bounds.kind != PROBLEM_MERGE)
        return fail_with(error, SORTLAB_INVALID, "this plan sorts: run it with sortlab_run");
    sortlab_merge_buffers given;
    TRY(sized_read(&sized_merge_buffers, &given, buffers, error));
    TRY(check_bound("left_count", given.left_count, plan->direct.bounds.count, error));
    TRY(check_bound("right_count", given.right_count, plan->direct.bounds.count, error));
    problem task = merge_problem(&plan->options, given.left_count, given.right_count);
    TRY(check_bound("the sum of the counts", task.count, plan->direct.bounds.count, error));
    if (is_empty(&task))
        return SORTLAB_OK;

    binding bound;
    start_binding(&bound, plan->context->device);
    bound.queue = given.queue;
    TRY(bind_merge(&bound, &plan->options, &given, error));
    return run_problem(plan, &task, &bound, given.scratch, given.scratch_bytes, error);
}
