/* The levels of a search for the first k, which top.h describes. */
#include "algorithms/shapes/top.h"
#include "algorithms/shapes/shapes.h"

/* Beside the k so far, there must be room for well over k more. */
uint64_t slots_for_top(uint64_t top, uint32_t items) {
    return top * 5 / 2 + 2 * (uint64_t)items;
}

static uint32_t groups_to_fill(const strategy *chosen) {
    enum { THREADS_PER_UNIT = 1024 };
    const uint32_t threads = chosen->tile.threads;
    return chosen->device.compute_units *
           (threads == 1 ? 2 : min32(max32(THREADS_PER_UNIT / threads, 1), 8));
}

/* Short rows share a tile, each in whole runs of k or a little more. */
static void lay_out_rows(const schedule *job, top_arguments *top) {
    const kernel_spec *spec = &job->tile;
    const bool doubles = HAS_TRAIT(POWER_OF_TWO);
    const uint64_t length = max64(top->length, top->top);
    top->run =
        (uint32_t)(doubles ? next_power_of_two(max32(top->top, 2)) : round_up(top->top, ITEMS));
    const uint64_t wanted = round_up(doubles ? next_power_of_two(length) : length, top->run);
    top->pitch = (uint32_t)min64(wanted, TILE - TILE % top->run);
    top->rows_per_group = HAS_TRAIT(WHOLE_ROWS)                             ? THREADS / FAN_IN
                          : HAS_TRAIT(ROWS_SHARE) && !top->offsets.segments ? TILE / top->pitch
                                                                            : 1;
}

/* Threads that hold a piece in registers need it short. Other groups take any length, so there a
 * cut must save more than the launch that it adds. */
static void size_pieces(const schedule *job, top_arguments *top) {
    const kernel_spec *spec = &job->tile;
    if (HAS_TRAIT(WHOLE_ROWS)) {
        top->most_uncut = top->piece_keys = 2 * FAN_IN * ITEMS;
        top->most_pieces = UINT32_MAX / top->piece_keys;
    } else {
        top->piece_keys = max32(3 * TILE, job->strategy->fan_in * top->top);
        top->most_uncut = 4 * top->piece_keys;
        top->most_pieces = max32(groups_to_fill(job->strategy) / top->rows, 1);
    }
}

/* Even and odd levels take turns with two stretches of lists. Returns where the second starts. No
 * smaller shape needs more. */
static uint32_t take_lists(schedule *job, const top_arguments *top) {
    const uint64_t pieces = min64(
        job->tile.source->traits & TRAIT_WHOLE_ROWS ? UINT32_MAX : groups_to_fill(job->strategy),
        top->rows * ceil_div(top->length, top->piece_keys));
    const uint64_t first = top->length > top->most_uncut ? pieces * top->top : 0;
    const uint64_t items = first + 2 * first / top->piece_keys * top->top;
    job->spare.keys = take_scratch(job, items * job->tile.key_bytes);
    job->spare.values = take_scratch(job, items * job->tile.value_bytes);
    return (uint32_t)first;
}

void add_top(schedule *job) {
    const problem *task = job->problem;
    const uint32_t rows = (uint32_t)rows_or_segments(task);
    top_arguments top = {.order = job->order,
                         .offsets = offsets_of(task),
                         .batch = batch_of(task),
                         .keys_in = strides_of(task, &task->keys_in),
                         .keys_out = strides_of(task, &task->keys_out),
                         .values_in = strides_of(task, &task->values_in),
                         .values_out = strides_of(task, &task->values_out),
                         .length = task->length,
                         .rows = rows,
                         .top = (uint32_t)task->top,
                         .value_bytes = value_bytes_of(task),
                         .makes_indices = makes_indices(task->value)};
    if (task->kind == PROBLEM_SEGMENTS)
        add_offsets_check(job);
    lay_out_rows(job, &top);
    size_pieces(job, &top);
    const uint32_t odd_lists = take_lists(job, &top);

    kernel_spec kernel = job->tile;
    schedule step = *job;
    for (uint64_t keys = task->length; top.groups_per_row != 1;
         keys = top.read_stride, top.level++) {
        top.groups_per_row = pieces_for(&top, keys);
        top.lists_to_read = top.lists_to_write;
        top.lists_to_write = top.level % 2 * odd_lists;
        /* The first level reads no positions. */
        const uint64_t pair_bytes = kernel.key_bytes + kernel.value_bytes;
        step.problem = &(problem){.count = top.level ? rows * keys
                                                     : task->count * kernel.key_bytes / pair_bytes};
        add_launch(&step, kernel, ceil_div(rows, top.rows_per_group) * top.groups_per_row, &top,
                   sizeof top, 1);
        top.read_stride = top.groups_per_row * top.top;
    }
}
