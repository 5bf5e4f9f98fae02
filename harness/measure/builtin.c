#include "harness/measure/builtin.h"

#include "harness/verify/rows.h"
#include "support/text.h"
#include <inttypes.h>
#include <stdlib.h>

#define HEEDS_ALL                                                                                  \
    (SORTLAB_HEEDS_BIT_RANGE | SORTLAB_HEEDS_TOP | SORTLAB_HEEDS_RECORDS |                         \
     SORTLAB_HEEDS_WIDE_VALUES)

typedef struct planned_sort {
    sortlab_plan *plan;
    uint64_t scratch_bytes;
    bool makes_indices, keeps_first_k;
    char *tile;
} planned_sort;

static sortlab_status prepare_sort(const sortlab_task *task, sortlab_prepared *prepared,
                                   sortlab_error *error) {
    sortlab_plan *plan = NULL;
    sortlab_plan_info info = {.size = sizeof info};
    sortlab_status status = sortlab_plan_create(((const builtin_task *)task)->context,
                                                task->options, task->shape, &plan, error);
    if (status)
        return status;
    status = sortlab_plan_describe(plan, &info, error);
    if (status) {
        sortlab_plan_destroy(plan);
        return status;
    }
    planned_sort *sort = allocate(1, sizeof *sort);
    *sort = (planned_sort){plan, info.scratch_bytes, is_index(task->options->value),
                           task->options->top > 0,
                           text_format("threads=%" PRIu64 ",items=%" PRIu64 ",fan_in=%" PRIu64,
                                       info.threads, info.items, info.fan_in)};
    prepared->tile = sort->tile;
    prepared->state = sort;
    prepared->scratch_bytes = info.scratch_bytes;
    prepared->launches = info.launches;
    prepared->modelled_bytes = info.modelled_bytes;
    prepared->picked = text_equal(info.algorithm, task->options->algorithm) ? NULL : info.algorithm;
    prepared->tuning = info.tuning;
    return SORTLAB_OK;
}

static sortlab_status run_sort(void *state, sortlab_arrays *arrays, sortlab_error *error) {
    const planned_sort *sort = state;
    sortlab_buffers buffers = {.size = sizeof buffers,
                               .keys = {arrays->keys, 0},
                               .offsets = {arrays->offsets, 0},
                               .scratch = {arrays->scratch, 0},
                               .scratch_bytes = sort->scratch_bytes,
                               .keys_out = {arrays->keys_out, 0},
                               .data = {arrays->data, 0}};
    (sort->makes_indices ? &buffers.values_out : &buffers.values)->memory = arrays->values;
    if (sort->keeps_first_k)
        buffers.values_out.memory = arrays->values_out;
    return sortlab_run(sort->plan, NULL, &buffers, error);
}

static void release_sort(void *state) {
    sortlab_plan_destroy(((planned_sort *)state)->plan);
    free(((planned_sort *)state)->tile);
    free(state);
}

sortlab_sorter library_sorter(size_t index) {
    return (sortlab_sorter){.size = sizeof(sortlab_sorter),
                            .interface_version = SORTLAB_SORTER_INTERFACE,
                            .platforms = SORTLAB_ON_OPENCL | SORTLAB_ON_CUDA,
                            .name = sortlab_algorithm_name(index),
                            .version = sortlab_version(),
                            .description = sortlab_algorithm_description(index),
                            .prepare = prepare_sort,
                            .run = run_sort,
                            .release = release_sort,
                            .heeds = HEEDS_ALL};
}

static uint64_t all_key_bytes(const sortlab_task *task) {
    return task->count * (task->options->record_bytes + sortlab_key_bytes(task->options->key));
}

static uint64_t all_value_bytes(const sortlab_task *task) {
    return task->count * (task->options->value_bytes + sortlab_value_bytes(task->options->value));
}

static sortlab_status prepare_copy(const sortlab_task *task, sortlab_prepared *prepared,
                                   sortlab_error *error) {
    (void)error;
    prepared->state = (void *)task;
    prepared->needs_spare = 1;
    prepared->launches = task->options->value ? 2 : 1;
    prepared->modelled_bytes = 2 * (all_key_bytes(task) + all_value_bytes(task));
    return SORTLAB_OK;
}

static sortlab_status copy_array(sortlab_context *context, void *to, void *from, uint64_t bytes,
                                 sortlab_error *error) {
    if (context && bytes)
        return sortlab_copy(context, to, 0, from, 0, bytes, error);
    copy_bytes(to, from, bytes);
    return SORTLAB_OK;
}

static sortlab_status run_copy(void *state, sortlab_arrays *arrays, sortlab_error *error) {
    sortlab_context *context = ((const builtin_task *)state)->context;
    const sortlab_task *task = state;
    arrays->result_in_spare = 1;
    sortlab_status status =
        copy_array(context, arrays->spare_keys, arrays->keys, all_key_bytes(task), error);
    if (status)
        return status;
    return copy_array(context, arrays->spare_values, arrays->values, all_value_bytes(task), error);
}

sortlab_sorter copy_sorter(void) {
    return (sortlab_sorter){.size = sizeof(sortlab_sorter),
                            .interface_version = SORTLAB_SORTER_INTERFACE,
                            .platforms = SORTLAB_ON_HOST | SORTLAB_ON_OPENCL | SORTLAB_ON_CUDA,
                            .name = COPY_NAME,
                            .version = sortlab_version(),
                            .description =
                                "one read and one write of the keys and values: the floor",
                            .prepare = prepare_copy,
                            .run = run_copy,
                            .heeds = HEEDS_ALL};
}
