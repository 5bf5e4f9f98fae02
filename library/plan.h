#ifndef SORTLAB_PLAN_H
#define SORTLAB_PLAN_H

#include "algorithms/planning/planning.h"
#include "library/context.h"
#include "library/request.h"
#include "library/tuning.h"

/* One way to sort, and what it costs at its bounds. */
typedef struct route {
    problem bounds;
    strategy strategy;
    char tuning[sizeof "stored:" + TUNING_PARAMS_BYTES];
    uint64_t scratch_bytes, launches, modelled_bytes;
} route;

struct sortlab_plan {
    sortlab_context *context;
    sortlab_options options; /* without the algorithm and params, which were the caller's */
    sortlab_field fields[SORTLAB_MAX_FIELDS];
    layout shape; /* of a sort */
    route direct;
    /* A corner of an array keeps the array's strides, so it is not packed even if the array is. */
    route detour;
    bool has_detour;
    size_t kernel_count;
    const built_kernel **kernels; /* they belong to the context */
};

/* `options` and `shape` have been checked. */
sortlab_status plan_sort(sortlab_context *context, const sortlab_options *options,
                         const layout *shape, sortlab_plan **plan, sortlab_error *error);

/* NULL if the plan has no such kernel. */
const kernel *plan_kernel(const sortlab_plan *plan, const kernel_spec *spec);

/* A launch of more groups than this goes in parts. */
static inline uint32_t grid_limit(const strategy *chosen, const kernel *built) {
    uint32_t limit = chosen->device.max_groups;
    return built->max_groups < limit ? built->max_groups : limit;
}

#endif
