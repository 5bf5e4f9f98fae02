/* The cuts through two runs: the merge path's diagonal search, in device memory. */
#pragma once

#include "algorithms/merge_path/cuts.h"
#include "algorithms/primitives/core/order.cl"
#include "algorithms/shapes/merge_passes.cl"

/* A thread searches one diagonal. */
INLINE void cut_runs(arrays io, const merge_arguments *pass, LOCAL cuts_memory *unused,
                     uint group) {
    const uint piece = group * THREADS + thread_index();
    if (piece >= pass->groups)
        return;
    const merge_job job = job_of(io, pass, piece);
    if (job.total == 0)
        return;

    const key_order *order = &pass->rows.order;
    GLOBAL const key_bits *left = job.first_run.keys, *right = job.later_runs.keys;
    const position wanted = (position)job.piece * pass->share;
    position low = wanted - min(wanted, (position)run_length(&job, 1));
    position high = min(wanted, (position)run_length(&job, 0));
    while (low < high) {
        const position probe = (low + high) / 2;
        if (precedes(io.lookups, sort_key_of(order, right[wanted - 1 - probe]),
                     sort_key_of(order, left[probe]), false))
            high = probe;
        else
            low = probe + 1;
    }
    cuts_of(io, piece)[0] = low;
    cuts_of(io, piece)[1] = wanted - low;
}
