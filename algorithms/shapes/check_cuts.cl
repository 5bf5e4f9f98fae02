/* A `less` that is no strict weak order can give cuts that cross, or that leave a piece too many
 * records. A thread checks one piece, and marks its merge if so. */
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/shapes/merge_passes.cl"

INLINE void check_piece(arrays io, const merge_arguments *pass, LOCAL no_memory *unused,
                        uint group) {
    const uint piece = group * THREADS + thread_index();
    if (piece >= pass->groups)
        return;
    const merge_job job = job_of(io, pass, piece);
    ulong count = 0;
    bool crosses = false;
    for (uint run = 0; job.total && run < job.ways; run++) {
        const stretch own = between_cuts(&job, cuts_of(io, piece), run);
        crosses |= own.end < own.begin;
        count += own.end - own.begin;
    }
    if (crosses || count > pass->capacity)
        or_global(has_bad_cuts(&job, cuts_of(io, piece)), 1u);
}

KERNEL(check_piece, merge_arguments, no_memory);
