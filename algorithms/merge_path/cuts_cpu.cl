/* Multi-sequence selection on a CPU, one step at a time. */
#pragma once

#include "algorithms/merge_path/cuts.h"
#include "algorithms/primitives/core/order.cl"
#include "algorithms/shapes/merge_passes.cl"

typedef struct searcher {
    GLOBAL const key_bits *run;
    position length, cut;
    key_bits seen;
    bool sees; /* a whole stride is left */
} searcher;

/* Each look misses the cache, so the two that may follow are asked for now. */
INLINE void look_ahead(searcher *own, const key_order *order, position stride) {
    own->sees = stride <= own->length - own->cut;
    fetch_line(own->run + own->cut + stride / 2 - 1);
    fetch_line(own->run + own->cut + 2 * stride - 1);
    if (own->sees)
        own->seen = sort_key_of(order, own->run[own->cut + stride - 1]);
}

/* Some run always sees, since more keys are wanted than could lie short of every stride. */
INLINE searcher *sees_smallest(searcher all[FAN_IN], lookups in, uint ways) {
    uint best = 0;
    while (!all[best].sees)
        best++;
    key_bits smallest = all[best].seen;
    for (uint run = best + 1; run < ways; run++) {
        const bool may_compare = all[run].sees || !BY_LESS;
        const bool is_better =
            all[run].sees & (may_compare && precedes(in, all[run].seen, smallest, false));
        best = is_better ? run : best;
        smallest = pick_key(is_better, all[run].seen, smallest);
    }
    return &all[best];
}

INLINE void cut_piece(arrays io, const merge_arguments *pass, uint piece) {
    const merge_job job = job_of(io, pass, piece);
    if (job.total == 0)
        return;

    searcher all[FAN_IN];
    for (uint run = 0; run < FAN_IN; run++) {
        all[run].run = run_start(&job, run).keys;
        all[run].length = (position)run_length(&job, run);
        all[run].cut = 0;
        all[run].seen = padding_key(&pass->rows.order);
    }
    ulong wanted = (ulong)job.piece * pass->share;
    for (position stride = (position)1 << ceil_log2(wanted / job.ways); stride; stride /= 2) {
        for (uint run = 0; run < job.ways; run++)
            look_ahead(&all[run], &pass->rows.order, stride);
        for (; wanted > (ulong)job.ways * (stride - 1); wanted -= stride) {
            searcher *taker = sees_smallest(all, io.lookups, job.ways);
            taker->cut += stride;
            look_ahead(taker, &pass->rows.order, stride);
        }
    }
    for (uint run = 0; run < FAN_IN; run++)
        cuts_of(io, piece)[run] = all[run].cut;
}

INLINE void cut_runs(arrays io, const merge_arguments *pass, LOCAL cuts_memory *unused,
                     uint group) {
    const uint pieces = TILE / pass->ways, first = group * pieces;
    for (uint piece = first; piece < min(first + pieces, pass->groups); piece++)
        cut_piece(io, pass, piece);
}
