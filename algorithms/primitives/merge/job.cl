/* A pass merges each `ways` neighbouring runs into one, and cuts that merge into pieces that a
 * group can hold. A piece's cuts say where it starts in each run. FAN_IN is the largest `ways`. */
#pragma once

#include "algorithms/primitives/core/arrays.cl"
#include "algorithms/primitives/merge/pass.h"

typedef struct merge_job {
    pairs first_run, later_runs, merged;
    ulong run, total; /* a total of 0 means that there is no such piece */
    uint ways;
    uint piece, pieces;
} merge_job;

INLINE ulong run_length(const merge_job *job, uint run) {
    const ulong rest = job->total - min(job->total, run * job->run);
    return run >= job->ways ? 0 : run + 1 == job->ways ? rest : min(rest, job->run);
}

INLINE pairs run_start(const merge_job *job, uint run) {
    return either(run == 0, job->first_run, pairs_from(job->later_runs, (run - 1) * job->run));
}

INLINE GLOBAL ulong *cuts_of(arrays io, uint group) {
    return (GLOBAL ulong *)io.extra + (ulong)group * FAN_IN;
}

/* The keys of a run that lie between a piece's cuts. Runs that are not sorted can give any cuts at
 * all, so both ends are kept inside the run. */
typedef struct stretch {
    ulong begin, end;
} stretch;

INLINE stretch between_cuts(const merge_job *job, GLOBAL const ulong *cuts, uint run) {
    const ulong length = run_length(job, run);
    const stretch found = {job->piece == 0 ? 0 : min(cuts[run], length),
                           job->piece + 1 == job->pieces ? length
                                                         : min(cuts[FAN_IN + run], length)};
    return found;
}

/* A merge's very first cut is 0. check_cuts.cl sets it if the others would lose records. */
INLINE GLOBAL uint *has_bad_cuts(const merge_job *job, GLOBAL const ulong *cuts) {
    return (GLOBAL uint *)(cuts - (ulong)job->piece * FAN_IN);
}

/* Which piece of which merge a group has. A kernel includes or writes the definition. */
INLINE merge_job job_of(arrays io, const merge_arguments *pass, uint group);
