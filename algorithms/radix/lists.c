#include "algorithms/radix/lists.h"

#include "algorithms/radix/kernels.h"

/* Regions are longer than a tile, or after the first level than a bucket, and do not overlap. Each
 * ends in one chunk that is not full, so one that has several fills over half of them. No level
 * gets less than the one before, whose lists it shares. */
uint64_t radix_most_chunks(const schedule *job, const radix_arguments *lists, uint32_t level) {
    const problem *task = job->problem;
    const uint64_t fitting = task->count / tile_slots(&job->tile);
    uint64_t regions = task->kind == PROBLEM_ROWS ? task->rows : fitting;
    for (uint32_t above = 0; above < level; above++)
        regions = max64(regions, min64(regions * DIGITS, task->count / lists->capacity));
    const uint64_t full = task->count / lists->rows.run;
    return min64(full + regions, max64(fitting, 2 * full + 1));
}

/* Think of buckets as the leaves of a binary trie of the sort keys: each has a parent with over
 * `capacity` keys, and few of those fit at one depth. Copies and the runs of merges add two more
 * for so many keys at most. Any digit of a digit table may be a bucket. */
uint64_t radix_most_buckets(const schedule *job, const radix_arguments *lists, uint32_t kind) {
    const uint64_t fitting = job->problem->count / lists->capacity;
    const uint64_t tabled = radix_uses_table(job->strategy) ? job->problem->rows * DIGITS : 0;
    const uint64_t all = tabled + (DIGIT_BITS * (job->tile.key_bytes - 1) + 3) * fitting;
    if (kind == BUCKETS_SHORT)
        return lists->short_limit ? min64(all, job->problem->count / lists->tiny_limit) : 0;
    return kind == BUCKETS_TINY && !lists->tiny_limit ? 0 : all;
}

/* Each merged region is longer than a tile, and has one piece that is not full. */
uint64_t radix_most_merged_pieces(const schedule *job, const radix_arguments *lists) {
    const uint64_t count = job->problem->count;
    return lists->most_runs ? count / lists->piece_keys + count / lists->capacity : 0;
}

uint64_t radix_take_list(schedule *job, uint64_t entries, uint64_t entry_bytes) {
    return take_scratch(job, entries * entry_bytes).byte_offset - job->extra.byte_offset;
}

/* Even and odd levels take turns with two sets of lists, each sized for its deepest. An ordered
 * sort clears no histograms ahead, and so needs only one set of those. */
void radix_take_lists(schedule *job, radix_arguments *lists) {
    const uint32_t last = radix_levels(job->strategy) - 1;
    const uint64_t even = radix_most_chunks(job, lists, last - last % 2);
    const uint64_t odd = last ? radix_most_chunks(job, lists, last - 1 + last % 2) : 0;
    const uint64_t histogram_bytes = DIGITS * (job->strategy->wide ? sizeof(u64) : sizeof(u32));
    job->extra = take_scratch(job, sizeof(radix_counts));
    lists->chunks = radix_take_list(job, even, sizeof(radix_chunk));
    lists->next_chunks = radix_take_list(job, odd, sizeof(radix_chunk));
    const uint64_t buckets = radix_most_buckets(job, lists, BUCKETS_FULL);
    lists->full_buckets = radix_take_list(job, buckets, sizeof(u64));
    lists->tiny_buckets = lists->full_buckets + buckets * sizeof(u64);
    lists->short_buckets =
        radix_take_list(job, radix_most_buckets(job, lists, BUCKETS_SHORT), sizeof(u64));
    lists->merges = radix_take_list(
        job, 1, sizeof(segment_table) + radix_most_merged_pieces(job, lists) * sizeof(row_tile));
    if (radix_uses_table(job->strategy))
        lists->table = radix_take_list(job, 1, sizeof(digit_table));
    if (!radix_is_ordered(job->strategy)) {
        lists->histograms = radix_take_list(job, even, histogram_bytes);
        lists->next_histograms = radix_take_list(job, odd, histogram_bytes);
        return;
    }
    lists->histograms = lists->next_histograms =
        radix_take_list(job, radix_most_chunks(job, lists, last), histogram_bytes);
    if (lists->chunk_tiles > 1)
        lists->partial_histograms = radix_take_list(job, job->problem->count / lists->tile_keys + 1,
                                                    DIGITS * sizeof(uint16_t));
}
