/* One piece of a merge pass: a slice of each run comes in, and one stretch of the output goes out.
 * For merges in rounds, each slice is padded to whole strips, and the odd ones are loaded
 * backwards. */
#pragma once

#include "algorithms/primitives/merge/job.cl"
#include "algorithms/primitives/tile/transfer.cl"

struct tile_map {
    LOCAL const slice *next;
    slice current;
};

/* In place of bad cuts, the pieces share out the runs as they lie. */
INLINE stretch uncut(const merge_job *job, uint share, uint run) {
    const ulong start = run * job->run, length = run_length(job, run);
    const ulong first = (ulong)job->piece * share;
    const stretch found = {min(max(first, start) - start, length),
                           min(max(first + share, start) - start, length)};
    return found;
}

INLINE void measure_slice(LOCAL merge_memory *work, const merge_job *job, GLOBAL const ulong *cuts,
                          uint share, uint run) {
    const stretch own = BY_LESS && job->pieces > 1 && *has_bad_cuts(job, cuts)
                            ? uncut(job, share, run)
                            : between_cuts(job, cuts, run);
    work->begins[run] = own.begin;
    work->counts[run] = (uint)min(own.end - min(own.begin, own.end), (ulong)TILE);
    work->slices[run].memory = pairs_from(run_start(job, run), own.begin);
}

INLINE uint slots_for(uint count) {
    return HAS_TRAIT(MERGE_ROUNDS) ? ceil_div(count, ITEMS) * ITEMS : count;
}

INLINE void place_slice(LOCAL merge_memory *work, uint run) {
    uint first = 0;
    UNROLL
    for (uint earlier = 0; earlier < FAN_IN; earlier++)
        first += earlier < run ? slots_for(work->counts[earlier]) : 0;

    LOCAL slice *own = &work->slices[run];
    const bool backwards = HAS_TRAIT(MERGE_ROUNDS) && run % 2;
    own->first = min(first, (uint)TILE);
    own->count = run < FAN_IN ? min(work->counts[run], TILE - own->first) : 0;
    own->end = run < FAN_IN ? own->first + slots_for(own->count) : TILE;
    own->origin = backwards ? own->end - 1 : -own->first;
    own->step = backwards ? -1 : 1;
}

INLINE void place_output(LOCAL merge_memory *work) {
    ulong merged_before = 0;
    uint count = 0;
    UNROLL
    for (uint run = 0; run < FAN_IN; run++) {
        merged_before += work->begins[run];
        count += work->counts[run];
    }
    work->output.memory = pairs_from(work->output.memory, merged_before);
    work->output.count = min(count, (uint)TILE);
}

/* Says whether there is a piece. */
INLINE bool find_slices(arrays io, const merge_arguments *pass, LOCAL merge_memory *work,
                        uint group) {
    FOR_EACH_SLOT (run, FAN_IN) {
        const merge_job job = job_of(io, pass, group);
        if (job.total)
            measure_slice(work, &job, cuts_of(io, group), pass->share, run);
        if (run == 0) {
            work->ways = job.total ? job.ways : 0;
            work->output.memory = work->slices[FAN_IN].memory = job.merged;
        }
    }
    sync_group();
    if (work->ways == 0)
        return false;
    FOR_EACH_SLOT (run, FAN_IN + 1)
        place_slice(work, run);
    if (thread_index() == THREADS - 1)
        place_output(work);
    sync_group();
    return true;
}

INLINE tile_map map_from(LOCAL const slice *first) {
    tile_map map = {first + 1, *first};
    return map;
}

INLINE bool is_dense_tile(const tile_map *map) {
    return false;
}

/* Slots are asked for in rising order, so the map goes through the slices once. */
INLINE span span_to_load(tile_map *map, uint base, uint offset, bool is_dense) {
    const uint slot = base + offset;
    while (slot >= map->current.end)
        map->current = *map->next++;
    const slice *in = &map->current;
    const uint nth = in->origin + slot * in->step;
    const uint turning_point = in->step < 0 ? in->end - in->count : in->first + in->count;
    span found = span_of(pairs_from(in->memory, nth), slot, nth < in->count,
                         (slot < turning_point ? turning_point : in->end) - slot);
    found.step = in->step;
    found.tag = in->first + nth;
    return found;
}

INLINE span span_to_store(tile_map *map, uint base, uint offset, bool is_dense) {
    const uint keys = map->current.count;
    const bool is_real = (int)offset < (int)(keys - base);
    return span_of(pairs_from(pairs_from(map->current.memory, base), offset), base + offset,
                   is_real, (is_real ? keys : TILE) - offset);
}

/* Returns the buffer with the merged items. A kernel includes or writes the definition. */
INLINE LOCAL item_buffer *merge_slices(LOCAL item_buffer *buffers, LOCAL const slice *slices,
                                       uint ways);

/* Puts the tags of the slices' records end to end. */
INLINE void join_unmerged(LOCAL item_buffer *tags, LOCAL const slice *slices) {
    for (uint run = 0, slot = 0; run < FAN_IN; run++)
        for (uint nth = 0; nth < slices[run].count; nth++)
            tags->words[slot++] = slices[run].first + nth;
}

INLINE void merge_piece(arrays io, const merge_arguments *pass, LOCAL merge_memory *work,
                        uint group) {
    if (!find_slices(io, pass, work, group))
        return;
    tile_map from = map_from(work->slices);
    load_tile(&work->tile, &pass->rows.order, io.lookups, &from);
    LOCAL item_buffer *merged = merge_slices(work->tile.buffers, work->slices, work->ways);
    sync_group();
    tile_map to = map_from(&work->output);
#if MAY_LOSE_ITEMS
    if (has_lost_items(&work->tile, merged, &to) && thread_index() == 0)
        join_unmerged(merged, work->slices);
    sync_group();
#endif
    store_tile(&work->tile, merged, &pass->rows.order, &to);
}
