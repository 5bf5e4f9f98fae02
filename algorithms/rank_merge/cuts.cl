/* Every `share`th key of each run is a sample. A thread ranks one sample in the other run, which
 * gives a cut through both runs, and also the sample's place among all samples. Between two
 * neighbouring cuts lie at most `share` keys of each run. */
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/primitives/core/order.cl"
#include "algorithms/shapes/merge_passes.cl"

INLINE ulong rank_in_run(const key_order *order, lookups in, GLOBAL const key_bits *run,
                         ulong count, key_bits own, bool own_is_right) {
    ulong low = 0, high = count;
    while (low < high) {
        const ulong probe = (low + high) / 2;
        if (precedes(in, sort_key_of(order, run[probe]), own, own_is_right))
            low = probe + 1;
        else
            high = probe;
    }
    return low;
}

INLINE void rank_samples(arrays io, const merge_arguments *pass, LOCAL no_memory *unused,
                         uint group) {
    const uint piece = group * THREADS + thread_index();
    if (piece >= pass->groups)
        return;
    const merge_job job = job_of(io, pass, piece);
    if (job.total == 0)
        return;

    const key_order *order = &pass->rows.order;
    const uint left_samples = (uint)((run_length(&job, 0) + pass->share - 1) / pass->share);
    const uint side = job.piece >= left_samples;
    const uint sample = job.piece - side * left_samples;
    const ulong own_cut = (ulong)sample * pass->share;
    const key_bits own = sort_key_of(order, run_start(&job, side).keys[own_cut]);
    const ulong other_cut = rank_in_run(order, io.lookups, run_start(&job, 1 - side).keys,
                                        run_length(&job, 1 - side), own, side);

    const uint samples_before = sample + (uint)((other_cut + pass->share - 1) / pass->share);
    GLOBAL ulong *cuts = cuts_of(io, piece - job.piece + samples_before);
    cuts[side] = own_cut;
    cuts[1 - side] = other_cut;
}

KERNEL(rank_samples, merge_arguments, no_memory);
