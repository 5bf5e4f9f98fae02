/* Hands a problem to the step for its shape. */
#include "algorithms/shapes/shapes.h"

static key_order order_of(const problem *task) {
    if (task->less)
        return (key_order){.is_identity = true};
    key_order order = key_order_of(task->key, task->descending);
    if (task->end_bit)
        narrow_order(&order, task->key, task->begin_bit, task->end_bit);
    return order;
}

void add_sort(schedule *job) {
    const strategy *chosen = job->strategy;
    job->order = order_of(job->problem);
    job->tile = job->pass_item = chosen->tile;
    if (job->pass_item.tags == TAGS_INDEX)
        job->pass_item.tags = TAGS_SLOT;

    if (chosen->selects)
        add_top(job);
    else if (job->problem->kind == PROBLEM_MERGE)
        chosen->algorithm->merge(job);
    else if (job->problem->kind == PROBLEM_SEGMENTS)
        add_segments(job);
    else if (chosen->access == ACCESS_PACKED)
        add_packed_rows(job);
    else
        add_strided_rows(job);
}
