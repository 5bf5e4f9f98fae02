/* A CPU moves each key straight to its digit's cursor. Its cache can't follow so many streams, so
 * each write asks for the next line of its own. */
#pragma once

#include "algorithms/radix/batch_cpu.cl"
#include "algorithms/radix/scatter_job.cl"

INLINE void scatter_keys(const scatter_job *job, const key_order *order, LOCAL scatter_memory *work,
                         uint count) {
    const pairs to = job->to;
    for (uint digit = 0; digit < DIGITS; digit++)
        work->to_region[digit] = ordered_cursor(job, digit);
    for (uint first = 0; first < count; first += BATCH_KEYS) {
        const uint batch = min(count - first, (uint)BATCH_KEYS);
        const pairs from = pairs_from(job->from, first);
        uchar digits[BATCH_KEYS];
        find_digits(from.keys, batch, &job->rule, order, digits);
        fetch_ahead(from.keys, BATCH_KEYS * KEY_BYTES, 1);
        fetch_ahead(from.values, job->makes_indices ? 0 : BATCH_KEYS * VALUE_BYTES, 1);
        UNROLL_EIGHT
        for (size_t i = 0; i < batch; i++) {
            const size_t at = work->to_region[digits[i]]++;
            to.keys[at] = from.keys[i];
            fetch_line(to.keys + at + LINE_BYTES / KEY_BYTES);
            if (VALUE_BYTES > 0) {
                to.values[at] = job->makes_indices ? (value_bits)(job->first_index + first + i)
                                                   : from.values[i];
                fetch_line(to.values + at + LINE_BYTES / sizeof(value_bits));
            }
        }
    }
}
