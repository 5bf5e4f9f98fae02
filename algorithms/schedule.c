#include "algorithms/schedule.h"

#include <string.h>

enum { SCRATCH_ALIGNMENT = 256 };

place reuse_scratch(schedule *job, uint64_t start, uint64_t bytes) {
    job->scratch_bytes = max64(job->scratch_bytes, start + round_up(bytes, SCRATCH_ALIGNMENT));
    return (place){ROLE_SCRATCH, start};
}

place take_scratch(schedule *job, uint64_t bytes) {
    return reuse_scratch(job, job->scratch_bytes, bytes);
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
                    job->spare.keys, job->spare.values, job->work_list, job->extra, job->data,
                    job->records},
        .modelled_bytes = crossings & UNLIKELY ? 0 : bytes * crossings,
        .most_bytes = bytes * (crossings % UNLIKELY),
    };
    if (kernel.list_mode != LIST_NONE || crossings & UNLIKELY)
        next.work = job->work_list;
    memcpy(next.arguments, arguments, argument_bytes);
    job->sink(job->sink_state, &next);
}

/* Heavy pieces come in short cycles, such as every region's first. A count of groups with no small
 * factor deals each group its share of them. A CPU has too few groups to spare one. */
static uint64_t groups_for_list(const capabilities *device, uint32_t groups_per_unit) {
    uint64_t groups = (uint64_t)groups_per_unit * device->compute_units;
    while (device->is_gpu && groups > 11 && !(groups % 2 && groups % 3 && groups % 5 && groups % 7))
        groups--;
    return groups;
}

void add_list_launch(schedule *job, kernel_spec kernel, uint64_t most_pieces,
                     uint32_t groups_per_unit, const void *arguments, size_t argument_bytes,
                     unsigned crossings) {
    const bool takes_turns = kernel.threads == 1 || !job->strategy->device.breaks_loops_of_barriers;
    const uint64_t few = groups_for_list(&job->strategy->device, groups_per_unit);
    kernel.list_mode = takes_turns ? LIST_IN_TURNS : LIST_ONE_EACH;
    add_launch(job, kernel, takes_turns ? min64(most_pieces, few) : most_pieces, arguments,
               argument_bytes, crossings);
}

kernel_spec plain_kernel(const strategy *chosen, const kernel_source *source, uint32_t threads,
                         uint32_t slots) {
    const capabilities *device = &chosen->device;
    while (threads > (device->is_gpu ? device->max_threads : 1))
        threads /= 2;
    return (kernel_spec){.source = source,
                         .threads = threads,
                         .strips = threads,
                         .items = slots ? slots / threads : 1,
                         .key_bytes = 4,
                         .subgroup_width = 1};
}
