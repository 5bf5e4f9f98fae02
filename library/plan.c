/* Making a plan: choosing a strategy, and building every kernel that it launches. */
#include "library/plan.h"

#include "library/sized.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const kernel *plan_kernel(const sortlab_plan *plan, const kernel_spec *spec) {
    for (size_t i = 0; i < plan->kernel_count; i++)
        if (memcmp(&plan->kernels[i]->spec, spec, sizeof *spec) == 0)
            return &plan->kernels[i]->kernel;
    return NULL;
}

static sortlab_status check_room(const sortlab_device_info *info, const route *way,
                                 sortlab_error *error) {
    const problem *bounds = &way->bounds;
    uint64_t keys = bounds->count * key_bytes_of(bounds);
    uint64_t values = bounds->count * value_bytes_of(bounds);
    uint64_t largest = keys > values ? keys : values;
    largest = way->scratch_bytes > largest ? way->scratch_bytes : largest;
    if (largest > info->largest_buffer_bytes)
        return fail_with(error, SORTLAB_OUT_OF_MEMORY,
                         "%" PRIu64 " keys need a buffer of %" PRIu64
                         " bytes, and the largest on %s has %" PRIu64 " bytes",
                         bounds->count, largest, info->name, info->largest_buffer_bytes);
    uint64_t copies = bounds->kind == PROBLEM_MERGE ? 2 : 1;
    uint64_t total = copies * (keys + values) + way->scratch_bytes;
    if (total > info->memory_bytes)
        return fail_with(error, SORTLAB_OUT_OF_MEMORY,
                         "%" PRIu64 " keys need %" PRIu64 " bytes in all, and %s has %" PRIu64
                         " bytes",
                         bounds->count, total, info->name, info->memory_bytes);
    return SORTLAB_OK;
}

/* The caller's params go over the stored ones, which give way if the two can't be combined. */
static sortlab_status choose(route *way, const sortlab_options *options, const char *stored,
                             const capabilities *limits, sortlab_error *error) {
    params own = {0};
    params tuned = {0};
    TRY(params_parse(options->params, &own, error));
    if (stored[0] && params_parse(stored, &tuned, NULL) == SORTLAB_OK &&
        params_parse(options->params, &tuned, NULL) == SORTLAB_OK &&
        memcmp(&tuned, &own, sizeof own) != 0 &&
        strategy_choose(options->algorithm, &way->bounds, limits, &tuned, &way->strategy, NULL) ==
            SORTLAB_OK) {
        (void)snprintf(way->tuning, sizeof way->tuning, "stored:%s", stored);
        return SORTLAB_OK;
    }
    (void)snprintf(way->tuning, sizeof way->tuning, "built-in");
    return strategy_choose(options->algorithm, &way->bounds, limits, &own, &way->strategy, error);
}

/* A dry run of the schedule that builds its kernels, and stops at one that is over its limits. */
typedef struct gathering {
    sortlab_plan *plan;
    route *way;
    sortlab_status status;
    sortlab_error *error;
    const built_kernel *misfit;
} gathering;

static sortlab_status add_kernel(gathering *state, const kernel_spec *spec) {
    sortlab_plan *plan = state->plan;
    const built_kernel *built;
    TRY(context_kernel(plan->context, spec, &built, state->error));
    if (!kernel_fits(&built->kernel)) {
        state->misfit = built;
        return SORTLAB_OK;
    }
    const built_kernel **grown =
        realloc(plan->kernels, (plan->kernel_count + 1) * sizeof(built_kernel *));
    if (!grown)
        return out_of_host_memory(state->error);
    plan->kernels = grown;
    plan->kernels[plan->kernel_count++] = built;
    return SORTLAB_OK;
}

static void gather(void *gathered, const launch *next) {
    gathering *state = gathered;
    if (state->status == SORTLAB_OK && !state->misfit && !plan_kernel(state->plan, &next->kernel))
        state->status = add_kernel(state, &next->kernel);
    const kernel *built = plan_kernel(state->plan, &next->kernel);
    if (!built)
        return;
    uint64_t limit = grid_limit(&state->way->strategy, built);
    state->way->launches += (next->groups + limit - 1) / limit;
    state->way->modelled_bytes += next->modelled_bytes;
}

static void ignore(void *state, const launch *next) {
    (void)state, (void)next;
}

/* A sort of long rows may have no use for the kernel that shorter ones need. */
static void gather_for_short_rows(gathering *state) {
    route shortest = *state->way, *planned = state->way;
    if (shortest.bounds.kind != PROBLEM_ROWS)
        return;
    shortest.bounds.length = 1;
    shortest.bounds.top = min64(shortest.bounds.top, 1);
    shortest.bounds.count = shortest.bounds.rows;
    state->way = &shortest;
    (void)strategy_schedule(&shortest.strategy, &shortest.bounds, gather, state);
    state->way = planned;
}

/* Lowers the limits to a kernel's own. False if that changes nothing. */
static bool lower_limits(capabilities *limits, const kernel *misfit) {
    capabilities before = *limits;
    if (misfit->threads > misfit->max_threads && misfit->max_threads < limits->max_threads)
        limits->max_threads = misfit->max_threads;
    if (misfit->local_bytes > misfit->max_local_bytes &&
        misfit->max_local_bytes < limits->local_bytes)
        limits->local_bytes = misfit->max_local_bytes;
    return limits->max_threads != before.max_threads || limits->local_bytes != before.local_bytes;
}

static sortlab_status refuse_misfit(const built_kernel *misfit, sortlab_error *error) {
    const kernel *built = &misfit->kernel;
    return fail_with(error, SORTLAB_UNSUPPORTED,
                     "kernel %s needs %" PRIu32 " threads and %" PRIu32 " bytes of local memory, "
                     "and the device gives it %" PRIu32 " and %" PRIu32,
                     misfit->spec.source->name, built->threads, built->local_bytes,
                     built->max_threads, built->max_local_bytes);
}

static sortlab_status prepare_route(sortlab_plan *plan, route *way, const sortlab_options *options,
                                    sortlab_error *error) {
    const device *owner = plan->context->device;
    char stored[TUNING_PARAMS_BYTES] = "";
    TRY(check_room(&owner->info, way, error));
    if (is_tunable(&way->bounds))
        TRY(tuning_find(&owner->info, options->algorithm, &way->bounds, stored, error));

    capabilities limits = owner->capabilities;
    for (;;) {
        TRY(choose(way, options, stored, &limits, error));
        if (is_empty(&way->bounds))
            return SORTLAB_OK;
        way->scratch_bytes = strategy_schedule(&way->strategy, &way->bounds, ignore, NULL);
        TRY(check_room(&owner->info, way, error));

        gathering state = {plan, way, SORTLAB_OK, error, NULL};
        way->launches = way->modelled_bytes = 0;
        (void)strategy_schedule(&way->strategy, &way->bounds, gather, &state);
        gather_for_short_rows(&state);
        if (state.status != SORTLAB_OK || !state.misfit)
            return state.status;
        if (!lower_limits(&limits, &state.misfit->kernel))
            return refuse_misfit(state.misfit, error);
    }
}

static sortlab_status prepare(sortlab_plan *plan, const sortlab_options *options,
                              sortlab_error *error) {
    TRY(context_text(plan->context, options->less, &plan->options.less, error));
    for (uint64_t nth = 0; nth < options->field_count; nth++)
        plan->fields[nth] = options->fields[nth];
    plan->direct.bounds.less = plan->options.less;
    plan->direct.bounds.fields = plan->options.fields = plan->fields;
    TRY(prepare_route(plan, &plan->direct, options, error));
    if (!plan->shape.has_own_strides || plan->direct.bounds.rows == 1)
        return SORTLAB_OK;
    plan->detour.bounds = irregular_problem(plan->direct.bounds);
    plan->has_detour = !strategy_reaches(&plan->direct.strategy, &plan->detour.bounds);
    return plan->has_detour ? prepare_route(plan, &plan->detour, options, error) : SORTLAB_OK;
}

/* `draft` has its context and bounds. */
static sortlab_status make_plan(const sortlab_plan *draft, const sortlab_options *options,
                                sortlab_plan **plan, sortlab_error *error) {
    sortlab_plan *made = malloc(sizeof *made);
    if (!made)
        return out_of_host_memory(error);
    *made = *draft;
    made->options = *options;
    made->options.algorithm = made->options.params = NULL;

    (void)pthread_mutex_lock(&draft->context->lock);
    sortlab_status status = prepare(made, options, error);
    (void)pthread_mutex_unlock(&draft->context->lock);
    if (status == SORTLAB_OK)
        *plan = made;
    else
        sortlab_plan_destroy(made);
    return status;
}

sortlab_status plan_sort(sortlab_context *context, const sortlab_options *options,
                         const layout *shape, sortlab_plan **plan, sortlab_error *error) {
    if (options->value == SORTLAB_VALUE_INDEX && shape->length > (uint64_t)UINT32_MAX + 1)
        return fail_with(error, SORTLAB_INVALID,
                         "positions among %" PRIu64 " keys do not fit 32-bit indices: use index64",
                         shape->length);
    sortlab_plan draft = {.context = context, .shape = *shape};
    draft.direct.bounds = sort_problem(options, shape);
    return make_plan(&draft, options, plan, error);
}

static sortlab_status read_arguments(const sortlab_context *context, const sortlab_options *given,
                                     sortlab_options *options, sortlab_plan **plan,
                                     sortlab_error *error) {
    TRY(require(plan, "plan", error));
    *plan = NULL;
    TRY(require_driver(context, error));
    return read_options(given, options, error);
}

sortlab_status sortlab_plan_create(sortlab_context *context, const sortlab_options *options,
                                   const sortlab_shape *bounds, sortlab_plan **plan,
                                   sortlab_error *error) {
    sortlab_options checked;
    layout shape;
    TRY(read_arguments(context, options, &checked, plan, error));
    TRY(read_shape(bounds, &checked, &shape, error));
    return plan_sort(context, &checked, &shape, plan, error);
}

sortlab_status sortlab_merge_plan_create(sortlab_context *context, const sortlab_options *options,
                                         uint64_t max_count, sortlab_plan **plan,
                                         sortlab_error *error) {
    sortlab_options checked;
    TRY(read_arguments(context, options, &checked, plan, error));
    if (makes_indices(checked.value))
        return fail_with(error, SORTLAB_UNSUPPORTED,
                         "a merge makes no indices: its values are none, u32, u64 or bytes");
    if (checked.top)
        return fail_with(error, SORTLAB_UNSUPPORTED, "a merge keeps all its keys: top must be 0");
    if (max_count >= element_limit(&checked))
        return fail_with(error, SORTLAB_INVALID, "max_count overflows: 2^%u keys or more",
                         ceil_log2(element_limit(&checked)));
    sortlab_plan draft = {.context = context};
    draft.direct.bounds = merge_problem(&checked, max_count / 2, max_count - max_count / 2);
    return make_plan(&draft, &checked, plan, error);
}

void sortlab_plan_destroy(sortlab_plan *plan) {
    if (plan)
        free(plan->kernels);
    free(plan);
}

uint64_t sortlab_plan_scratch_bytes(const sortlab_plan *plan) {
    if (!plan)
        return 0;
    uint64_t direct = plan->direct.scratch_bytes;
    return direct > plan->detour.scratch_bytes ? direct : plan->detour.scratch_bytes;
}

sortlab_status sortlab_plan_describe(const sortlab_plan *plan, sortlab_plan_info *info,
                                     sortlab_error *error) {
    TRY(require(plan, "plan", error));
    sortlab_plan_info described = {.algorithm = plan->direct.strategy.algorithm_name,
                                   .tuning = plan->direct.tuning,
                                   .scratch_bytes = sortlab_plan_scratch_bytes(plan),
                                   .launches = plan->direct.launches,
                                   .modelled_bytes = plan->direct.modelled_bytes,
                                   .threads = plan->direct.strategy.tile.strips,
                                   .items = plan->direct.strategy.tile.items,
                                   .fan_in = plan->direct.strategy.fan_in};
    return sized_write(&sized_plan_info, info, &described, error);
}
