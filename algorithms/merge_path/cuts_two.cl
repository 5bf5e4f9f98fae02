/* The cuts through two runs: the merge path's diagonal search, in device memory. */
#pragma once

#include "algorithms/merge_path/cuts.h"
#include "algorithms/primitives/core/order.cl"
#include "algorithms/shapes/merge_passes.cl"

/* A GPU waits as long for one load as for a few. */
#define PROBES (CPU_FORM ? 1 : 3)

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
        const position step = (high - low) / (PROBES + 1) + 1;
        key_bits lefts[PROBES], rights[PROBES];
        UNROLL
        for (uint i = 0; i < PROBES; i++) {
            const position probe = min(low + (i + 1) * step, high) - 1;
            lefts[i] = sort_key_of(order, left[probe]);
            rights[i] = sort_key_of(order, right[wanted - 1 - probe]);
        }
        uint passed = 0;
        UNROLL
        for (uint i = 0; i < PROBES; i++)
            passed +=
                (i + 1) * step <= high - low && !precedes(io.lookups, rights[i], lefts[i], false);
        low += passed * step;
        high = min(high, low + step - 1);
    }
    cuts_of(io, piece)[0] = low;
    cuts_of(io, piece)[1] = wanted - low;
}
