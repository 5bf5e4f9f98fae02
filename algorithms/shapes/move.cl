/* Copies rows from one set of strides to another. A tile passes through local memory, so that reads
 * and writes can each run in the direction in which their keys are adjacent. */
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/shapes/places.cl"

typedef struct cell {
    uint row, column;
    uint index; /* a gap after each row spreads a column over the banks */
} cell;

INLINE cell cell_at(uint nth, uint column_bits, bool runs_across) {
    const uint row_bits = TILE_BITS - column_bits;
    cell found;
    found.row = runs_across ? nth & ((1u << row_bits) - 1) : nth >> column_bits;
    found.column = runs_across ? nth >> row_bits : nth & ((1u << column_bits) - 1);
    found.index = (found.row << column_bits) + found.row + found.column;
    return found;
}

INLINE void move_rows(arrays io, const move_arguments *move, LOCAL move_memory *work, uint group) {
    const ulong first_row = (ulong)(group / move->tiles_per_row) * (TILE >> move->column_bits);
    const long first_column = (long)(group % move->tiles_per_row) << move->column_bits;
    const uint rows = (uint)min(move->rows - first_row, (ulong)(TILE >> move->column_bits));
    const uint columns = (uint)min(move->length - first_column, (ulong)TILE);

    FOR_EACH_SLOT (row, rows) {
        work->from_rows[row] = row_start(&move->batch, &move->from, first_row + row);
        work->to_rows[row] = row_start(&move->batch, &move->to, first_row + row);
    }
    sync_group();
    UNROLL_ON_GPU
    for (uint turn = 0; turn < TILE / THREADS; turn++) {
        const cell at =
            cell_at(thread_index() + turn * THREADS, move->column_bits, move->reads_across);
        if (at.row < rows && at.column < columns)
            work->keys[at.index] =
                io.input
                    .keys[work->from_rows[at.row] + (first_column + at.column) * move->from.along];
    }
    sync_group();
    FOR_EACH_SLOT (nth, TILE) {
        const cell at = cell_at(nth, move->column_bits, move->writes_across);
        if (at.row < rows && at.column < columns)
            io.output.keys[work->to_rows[at.row] + (first_column + at.column) * move->to.along] =
                work->keys[at.index];
    }
}

KERNEL(move_rows, move_arguments, move_memory);
