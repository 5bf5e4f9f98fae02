/* Starts a schedule on the caller's buffers. */
#include "algorithms/planning/planning.h"
#include "algorithms/shapes/shapes.h"

bool strategy_reaches(const strategy *chosen, const problem *task) {
    const problem inner =
        chosen->inner_position_bytes ? inner_problem(task, chosen->inner_position_bytes) : *task;
    return chosen->selects || access_reaches(chosen, &inner);
}

uint64_t strategy_schedule(const strategy *chosen, const problem *task, launch_sink *sink,
                           void *state) {
    if (task->count == 0)
        return 0;
    const bool has_values = task->value != SORTLAB_VALUE_NONE;
    const bool reads_values = has_values && !makes_indices(task->value);
    schedule job = {
        .strategy = chosen,
        .problem = task,
        .sink = sink,
        .sink_state = state,
        .input = {{ROLE_KEYS_IN, 0}, {reads_values ? ROLE_VALUES_IN : ROLE_NONE, 0}},
        .output = {{ROLE_KEYS_OUT, 0}, {has_values ? ROLE_VALUES_OUT : ROLE_NONE, 0}},
        .data = {ROLE_DATA, 0},
    };
    if (task->kind == PROBLEM_MERGE)
        job.spare =
            (pair_places){{ROLE_RIGHT_KEYS, 0}, {has_values ? ROLE_RIGHT_VALUES : ROLE_NONE, 0}};
    (chosen->inner_position_bytes ? add_by_positions : add_sort)(&job);
    return job.scratch_bytes;
}
