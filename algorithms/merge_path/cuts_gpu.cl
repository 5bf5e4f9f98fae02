/* Multi-sequence selection on a GPU, with a thread for each run. Each looks LOOKAHEAD strides
 * ahead, which settles many of the steps that cuts.cl describes at once. */
#pragma once

#include "algorithms/merge_path/cuts.h"
#include "algorithms/primitives/core/order.cl"
#include "algorithms/shapes/merge_passes.cl"

#define SEARCHERS (TILE / THREADS)

typedef struct searcher {
    GLOBAL const key_bits *run;
    position length, cut, wanted, stride;
    uint ways;
} searcher;

INLINE void start_searcher(searcher *own, arrays io, const merge_arguments *pass, uint piece,
                           uint run) {
    own->run = 0;
    own->length = own->cut = own->wanted = 0;
    own->stride = own->ways = 1;
    if (piece < pass->groups) {
        const merge_job job = job_of(io, pass, piece);
        own->run = run_start(&job, run).keys;
        own->length = (position)run_length(&job, run);
        own->wanted = job.total ? (position)job.piece * pass->share : 0;
        own->stride = (position)1 << ceil_log2(own->wanted / pass->ways + 1);
        own->ways = job.ways;
    }
}

INLINE void look_ahead(searcher *own, const key_order *order, LOCAL cuts_memory *work, uint slot) {
    while (own->stride > 1 && own->wanted / 3 * 2 <= own->ways * (own->stride - 1))
        own->stride /= 2;
    key_bits keys[LOOKAHEAD];
    uint seen_counts = 0;
    UNROLL
    for (uint nth = 0; nth < LOOKAHEAD; nth++) {
        const position reach = (nth + 1) * own->stride;
        const bool is_seen = own->wanted > 0 && reach <= own->length - own->cut;
        keys[nth] = padding_key(order);
        if (is_seen)
            keys[nth] = own->run[own->cut + reach - 1];
        seen_counts += is_seen;
    }
    UNROLL
    for (uint nth = 0; nth < LOOKAHEAD; nth++)
        work->seen[slot * LOOKAHEAD + nth] = sort_key_of(order, keys[nth]);
    work->seen_counts[slot] = seen_counts;
}

/* A stride is taken if its turn comes while enough keys are wanted, and no other run's view ends
 * before it. */
INLINE uint strides_to_take(const searcher *own, lookups in, LOCAL const cuts_memory *work,
                            uint slot, uint runs) {
    key_bits sort_keys[LOOKAHEAD];
    uint turns[LOOKAHEAD], sure = work->seen_counts[slot];
    UNROLL
    for (uint nth = 0; nth < LOOKAHEAD; nth++) {
        sort_keys[nth] = work->seen[slot * LOOKAHEAD + nth];
        turns[nth] = nth;
    }
    for (uint step = 1; step < runs; step++) {
        const uint other = slot ^ step;
        UNROLL
        for (uint nth = 0; nth < LOOKAHEAD; nth++) {
            uint earlier = 0;
            UNROLL
            for (uint each = 0; each < LOOKAHEAD; each++)
                if (!BY_LESS || (nth < sure && each < work->seen_counts[other]))
                    earlier += precedes(in, work->seen[other * LOOKAHEAD + each], sort_keys[nth],
                                        other < slot);
            earlier = min(earlier, work->seen_counts[other]);
            turns[nth] += earlier;
            sure = earlier == LOOKAHEAD ? min(sure, nth) : sure;
        }
    }
    uint taken = 0;
    UNROLL
    for (uint nth = 0; nth < LOOKAHEAD; nth++)
        taken += (nth < sure) &
                 ((ulong)(turns[nth] + own->ways) * own->stride - own->ways < own->wanted);
    return taken;
}

INLINE void advance(searcher *own, LOCAL const cuts_memory *work, uint slot, uint runs) {
    uint taken = 0;
    for (uint step = 0; step < runs; step++)
        taken += work->taken[slot ^ step];
    own->cut += work->taken[slot] * own->stride;
    own->wanted -= min(own->wanted, taken * own->stride); /* a faulty `less` takes too many */
}

#define FOR_EACH_SEARCHER(nth, slot)                                                               \
    for (uint nth = 0, slot = thread_index(); nth < SEARCHERS; nth++, slot += THREADS)

INLINE void cut_runs(arrays io, const merge_arguments *pass, LOCAL cuts_memory *work, uint group) {
    const uint runs = pass->ways, first_piece = group * (TILE / runs);
    searcher own[SEARCHERS];
    FOR_EACH_SEARCHER (nth, slot)
        start_searcher(&own[nth], io, pass, first_piece + slot / runs, slot % runs);

    for (uint any_taken = 1; any_taken;) {
        FOR_EACH_SEARCHER (nth, slot)
            look_ahead(&own[nth], &pass->rows.order, work, slot);
        sync_group();
        FOR_EACH_SEARCHER (nth, slot)
            work->taken[slot] = strides_to_take(&own[nth], io.lookups, work, slot, runs);
        sync_group();
        FOR_EACH_SEARCHER (nth, slot)
            advance(&own[nth], work, slot, runs);
        any_taken = 0;
        UNROLL
        for (uint slot = 0; slot < TILE; slot++)
            any_taken |= work->taken[slot];
    }
    FOR_EACH_SEARCHER (nth, slot)
        if (first_piece + slot / runs < pass->groups)
            cuts_of(io, first_piece + slot / runs)[slot % runs] = own[nth].cut;
}
