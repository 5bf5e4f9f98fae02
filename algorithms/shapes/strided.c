/* Rows that are not packed. Short ones that lie side by side are sorted where they are. Any others
 * are packed into scratch, sorted there, and moved to the output. */
#include "algorithms/shapes/shapes.h"

#include <stdlib.h>
#include <string.h>

static const kernel_source mover = {"move", "algorithms/shapes/move.cl", lay_out_move_memory, 0, 0};

row_strides packed_strides(const problem *task) {
    row_strides packed = {.along = 1};
    int64_t stride = (int64_t)task->length;
    for (uint32_t dimension = task->batch_dimensions; dimension-- > 0;) {
        packed.across[dimension] = stride;
        stride *= (int64_t)task->batch_extents[dimension];
    }
    return packed;
}

batch batch_of(const problem *task) {
    batch found;
    for (uint32_t nth = 0; nth < BATCH_DIMENSIONS; nth++)
        found.extents[nth] = nth < task->batch_dimensions
                                 ? task->batch_extents[task->batch_dimensions - 1 - nth]
                                 : 1;
    if (task->kind == PROBLEM_SEGMENTS)
        found.extents[0] = task->segments;
    return found;
}

strides strides_of(const problem *task, const row_strides *array) {
    strides found = {array->along, {task->kind == PROBLEM_SEGMENTS ? array->across[0] : 0}};
    for (uint32_t nth = 0; nth < task->batch_dimensions; nth++)
        found.across[nth] = array->across[task->batch_dimensions - 1 - nth];
    return found;
}

static bool same_strides(const problem *task, const row_strides *a, const row_strides *b) {
    return (a->along == b->along || task->length < 2) &&
           memcmp(a->across, b->across, task->batch_dimensions * sizeof *a->across) == 0;
}

static bool all_have(const problem *task, const row_strides *wanted) {
    return same_strides(task, &task->keys_in, wanted) &&
           same_strides(task, &task->keys_out, wanted) &&
           same_strides(task, &task->values_in, wanted) &&
           same_strides(task, &task->values_out, wanted);
}

static bool is_packed(const problem *task) {
    const row_strides packed = packed_strides(task);
    return task->kind != PROBLEM_ROWS || task->count == 0 || all_have(task, &packed);
}

static bool rows_are_closer_than_keys(const problem *task, const row_strides *array) {
    return task->batch_dimensions > 0 &&
           llabs(array->across[task->batch_dimensions - 1]) < llabs(array->along);
}

static bool fits_as_columns(const strategy *chosen, const problem *task, uint32_t fewest) {
    return task->batch_dimensions <= 2 && all_have(task, &task->keys_out) &&
           rows_per_tile(&chosen->tile, task->length) >= fewest;
}

uint32_t access_for(const strategy *chosen, const problem *bounds) {
    enum { SECTOR_BYTES = 32 }; /* the least that is worth reading at once */
    if (is_packed(bounds))
        return ACCESS_PACKED;
    const bool as_columns =
        chosen->device.is_gpu && rows_are_closer_than_keys(bounds, &bounds->keys_out) &&
        fits_as_columns(chosen, bounds, SECTOR_BYTES / max32(chosen->tile.key_bytes, 4));
    return as_columns ? ACCESS_COLUMNS : ACCESS_STAGED;
}

bool access_reaches(const strategy *chosen, const problem *task) {
    if (chosen->access == ACCESS_COLUMNS)
        return task->count == 0 || fits_as_columns(chosen, task, 2);
    return chosen->access == ACCESS_STAGED || is_packed(task);
}

static void add_columns(schedule *job) {
    const problem *task = job->problem;
    const uint32_t dimensions = task->batch_dimensions;
    const uint64_t columns = dimensions ? task->batch_extents[dimensions - 1] : 1;
    const uint64_t tiles = ceil_div(columns, rows_per_tile(&job->tile, task->length));
    const tile_arguments arguments = {.rows = long_rows_of(job, tiles),
                                      .columns = columns,
                                      .along = task->keys_out.along,
                                      .across =
                                          dimensions ? task->keys_out.across[dimensions - 1] : 0,
                                      .between = dimensions == 2 ? task->keys_out.across[0] : 0};
    kernel_spec kernel = job->tile;
    kernel.access = ACCESS_COLUMNS;
    add_launch(job, kernel, task->rows / columns * tiles, &arguments, sizeof arguments, 2);
}

typedef struct view {
    place place;
    const row_strides *strides;
} view;

static void add_move(schedule *job, uint32_t element_bytes, view from, view to) {
    const problem *task = job->problem;
    kernel_spec kernel;
    uint32_t slots = 4096;
    do {
        slots /= 2;
        kernel = plain_kernel(job->strategy, &mover, min32(256, slots), slots);
        kernel.key_bytes = element_bytes;
    } while (kernel_local_bytes(&kernel) > job->strategy->device.local_bytes);

    move_arguments move = {.rows = task->rows,
                           .length = task->length,
                           .batch = batch_of(task),
                           .from = strides_of(task, from.strides),
                           .to = strides_of(task, to.strides),
                           .reads_across = rows_are_closer_than_keys(task, from.strides),
                           .writes_across = rows_are_closer_than_keys(task, to.strides)};

    /* Up to 32 rows a tile if they are read across, and as many as short rows leave room for. */
    const uint32_t slot_bits = ceil_log2(slots);
    const uint32_t row_bits =
        move.reads_across || move.writes_across ? min32(ceil_log2(move.rows), slot_bits / 2) : 0;
    move.column_bits = max32(min32(ceil_log2(move.length), slot_bits - row_bits), 2);
    move.tiles_per_row = (uint32_t)ceil_div(move.length, UINT64_C(1) << move.column_bits);

    job->input = (pair_places){from.place, {ROLE_NONE, 0}};
    job->output = (pair_places){to.place, {ROLE_NONE, 0}};
    add_launch(job, kernel, ceil_div(move.rows, slots >> move.column_bits) * move.tiles_per_row,
               &move, sizeof move, 2);
}

static void add_staged(schedule *job) {
    const problem *task = job->problem;
    const uint32_t key_bytes = job->tile.key_bytes, value_bytes = job->tile.value_bytes;
    const pair_places input = job->input, output = job->output;
    const pair_places staged = take_pairs(job, value_bytes);
    const row_strides packed = packed_strides(task);
    const view keys = {staged.keys, &packed}, values = {staged.values, &packed};

    add_move(job, key_bytes, (view){input.keys, &task->keys_in}, keys);
    if (input.values.role != ROLE_NONE)
        add_move(job, value_bytes, (view){input.values, &task->values_in}, values);
    job->input = job->output = staged;
    add_packed_rows(job);
    add_move(job, key_bytes, keys, (view){output.keys, &task->keys_out});
    if (value_bytes)
        add_move(job, value_bytes, values, (view){output.values, &task->values_out});
}

void add_strided_rows(schedule *job) {
    if (job->strategy->access == ACCESS_COLUMNS)
        add_columns(job);
    else
        add_staged(job);
}
