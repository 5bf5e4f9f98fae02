#include "algorithms/algorithm.h"
#include "algorithms/key_order.h"

#include <string.h>

enum { SCRATCH_ALIGNMENT = 256 };

place take_scratch(schedule *job, uint64_t bytes) {
    const place taken = {ROLE_SCRATCH, job->scratch_bytes};
    job->scratch_bytes += ceil_div(bytes, SCRATCH_ALIGNMENT) * SCRATCH_ALIGNMENT;
    return taken;
}

pair_places take_pairs(schedule *job, uint32_t value_bytes) {
    const uint64_t count = job->problem->count;
    pair_places taken = {take_scratch(job, count * job->tile.key_bytes), {ROLE_NONE, 0}};
    if (value_bytes)
        taken.values = take_scratch(job, count * value_bytes);
    return taken;
}

void add_launch(schedule *job, kernel_spec kernel, uint64_t groups, const void *arguments,
                size_t argument_bytes, unsigned crossings) {
    const uint64_t bytes = job->problem->count * (kernel.key_bytes + kernel.value_bytes);
    launch next = {
        .kernel = kernel,
        .groups = (uint32_t)groups,
        .buffers = {job->input.keys, job->input.values, job->output.keys, job->output.values,
                    job->spare.keys, job->spare.values, job->work_list, job->extra},
        .modelled_bytes = bytes * crossings,
    };
    memcpy(next.arguments, arguments, argument_bytes);
    job->sink(job->sink_state, &next);
}

/* Heavy pieces come in short cycles, such as every region's first. A count of groups with no small
 * factor deals each group its share of them. A CPU has too few groups to spare one. */
static uint64_t walking_groups(const capabilities *device, uint32_t groups_per_unit) {
    uint64_t groups = (uint64_t)groups_per_unit * device->compute_units;
    while (device->is_gpu && groups > 11 && !(groups % 2 && groups % 3 && groups % 5 && groups % 7))
        groups--;
    return groups;
}

void add_walk(schedule *job, kernel_spec kernel, uint64_t most_pieces, uint32_t groups_per_unit,
              const void *arguments, size_t argument_bytes, unsigned crossings) {
    /* PoCL 3.1 miscompiles a loop round barriers that some of its turns leave early. */
    const bool takes_turns = !job->strategy->emulates_gpu;
    const uint64_t few = walking_groups(&job->strategy->device, groups_per_unit);
    kernel.walks = takes_turns ? WALKS_IN_TURNS : WALKS_ONE_EACH;
    add_launch(job, kernel, takes_turns ? min64(most_pieces, few) : most_pieces, arguments,
               argument_bytes, crossings);
}

kernel_spec plain_kernel(const strategy *chosen, const kernel_source *source, uint32_t threads,
                         uint32_t slots, uint32_t local_bytes) {
    const capabilities *device = &chosen->device;
    while (threads > (device->is_gpu ? device->max_threads : 1))
        threads /= 2;
    return (kernel_spec){.source = source,
                         .threads = threads,
                         .local_bytes = local_bytes,
                         .lanes = threads,
                         .items = slots ? slots / threads : 1,
                         .key_bytes = 4,
                         .warp_width = 1};
}

uint64_t strategy_schedule(const strategy *chosen, const problem *task, launch_sink *sink,
                           void *state) {
    if (task->count == 0)
        return 0;
    const bool has_values = task->value != SORTLAB_VALUE_NONE;
    const bool reads_values = has_values && !makes_indices(task);
    schedule job = {
        .strategy = chosen,
        .problem = task,
        .sink = sink,
        .sink_state = state,
        .input = {{ROLE_KEYS_IN, 0}, {reads_values ? ROLE_VALUES_IN : ROLE_NONE, 0}},
        .output = {{ROLE_KEYS_OUT, 0}, {has_values ? ROLE_VALUES_OUT : ROLE_NONE, 0}},
        .tile = chosen->tile,
        .pass_item = chosen->tile,
        .order = key_order_of(task->key, task->descending),
    };
    if (job.pass_item.tags == TAGS_INDEX)
        job.pass_item.tags = TAGS_SLOT;

    if (task->kind == PROBLEM_MERGE)
        chosen->algorithm->merge(&job);
    else if (task->kind == PROBLEM_SEGMENTS)
        add_segments(&job);
    else if (chosen->access == ACCESS_PACKED)
        add_packed_rows(&job);
    else
        add_strided_rows(&job);
    return job.scratch_bytes;
}
