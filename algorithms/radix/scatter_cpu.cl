/* A CPU moves each key straight to its digit's cursor. Its cache can't follow so many streams, so
 * each write asks for the next line of its own. */
#pragma once

#include "algorithms/radix/scatter_job.cl"

#define LINE_BYTES 64

INLINE void scatter_keys(const scatter_job *job, const key_order *order, LOCAL scatter_memory *work,
                         uint count) {
    const key_order in_registers = *order;
    for (uint digit = 0; digit < DIGITS; digit++)
        work->to_region[digit] = ordered_cursor(job, digit);
    for (uint nth = 0; nth < count; nth++) {
        const key_bits key = job->from.keys[nth];
        const position at =
            work->to_region[digit_of(&job->rule, order, sort_key_of(&in_registers, key))]++;
        job->to.keys[at] = key;
        prepare_to_write(job->to.keys + at + LINE_BYTES / KEY_BYTES);
        if (VALUE_BYTES > 0) {
            job->to.values[at] =
                job->makes_indices ? (value_bits)(job->first_index + nth) : job->from.values[nth];
            prepare_to_write(job->to.values + at + LINE_BYTES / sizeof(value_bits));
        }
    }
}
