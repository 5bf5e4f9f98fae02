/* The first half of a region's plan: its counts become the cursors that the scatter writes at. */

typedef struct workspace {
    summand numbers[DIGITS], block_sums[SCAN_BLOCKS(DIGITS)];
    summand starts[DIGITS + 1];
    uint first_chunks[DIGITS];
    uint first_copy, first_chunk; /* of those that the group has claimed */
    uint needed_bits;             /* of the digit, from the top */
} workspace;

/* A column is one digit's counts in a region's tallies. It is read in batches, so that the loads
 * overlap. A region with one tally skips that. */
#define BATCH (CPU_SHAPE ? 1 : 32)

/* Replaces each count with the sum of those before it, and returns the sum of all. */
INLINE summand scan_column(GLOBAL tally *column, uint rows) {
    if (rows == 1)
        return *column;
    summand total = 0;
    for (uint first = 0; first < rows; first += BATCH, column += BATCH * DIGITS) {
        uint counts[BATCH];
        UNROLL
        for (uint i = 0; i < BATCH; i++)
            counts[i] = first + i < rows ? (uint)column[i * DIGITS] : 0;
        UNROLL
        for (uint i = 0; i < BATCH; i++) {
            if (first + i < rows)
                column[i * DIGITS] = total;
            total += counts[i];
        }
    }
    return total;
}

/* No chunk comes before the first, so its tally is free to say where each digit starts. */
INLINE void make_cursors(GLOBAL tally *tallies, uint rows, LOCAL workspace *work) {
    FOR_EACH_SLOT (digit, DIGITS)
        work->numbers[digit] = scan_column(tallies + digit, rows);
    sum_blocks(work->numbers, work->block_sums, DIGITS);

    FOR_EACH_SLOT (digit, DIGITS) {
        const summand start = sum_before(work->numbers, work->block_sums, DIGITS, digit);
        tallies[digit] = work->starts[digit] = start;
        if (digit == DIGITS - 1)
            work->starts[DIGITS] = start + work->numbers[digit];
    }
    sync_group();
}
