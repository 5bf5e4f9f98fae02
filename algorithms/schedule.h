/* The state of one schedule as it is made, and the steps that the sorts share. */
#ifndef SORTLAB_SCHEDULE_H
#define SORTLAB_SCHEDULE_H

#include "algorithms/arithmetic.h"
#include "algorithms/kernel.h"
#include "algorithms/strategy.h"

typedef struct pair_places {
    place keys, values;
} pair_places;

typedef struct schedule {
    const strategy *strategy;
    const problem *problem;
    launch_sink *sink;
    void *sink_state;
    uint64_t scratch_bytes;

    /* What the next launches work on. A step that wraps others points these elsewhere. */
    pair_places input, output, spare;
    place work_list, extra;
    kernel_spec tile;      /* of the tile stage */
    kernel_spec pass_item; /* the same tile, with the tags that passes use */
    key_order order;
} schedule;

static inline bool makes_indices(const problem *task) {
    return task->value == SORTLAB_VALUE_INDEX || task->value == SORTLAB_VALUE_INDEX64;
}

static inline uint64_t mean_segment(const problem *task) {
    return task->count / (task->segments + 1);
}

/* ---- schedule.c ---- */

place take_scratch(schedule *job, uint64_t bytes);
/* Room for all the keys, and for values of this size. */
pair_places take_pairs(schedule *job, uint32_t value_bytes);

/* Adds a launch whose keys and values cross the memory bus so many times, as a model has it. */
void add_launch(schedule *job, kernel_spec kernel, uint64_t groups, const void *arguments,
                size_t argument_bytes, unsigned crossings);

/* The same for a list of at most `most_pieces`, whose real length only the device knows. Even a
 * group that only leaves takes time, so no more than `groups_per_unit` take turns at it. */
void add_walk(schedule *job, kernel_spec kernel, uint64_t most_pieces, uint32_t groups_per_unit,
              const void *arguments, size_t argument_bytes, unsigned crossings);

/* A kernel that holds no tile: `threads` threads, or fewer, share `slots` pieces of work. */
kernel_spec plain_kernel(const strategy *chosen, const kernel_source *source, uint32_t threads,
                         uint32_t slots, uint32_t local_bytes);

/* ---- rows.c ---- */

/* Describes the long rows to a launch that needs `tiles_per_row` groups for the longest. */
long_rows long_rows_of(const schedule *job, uint64_t tiles_per_row);
uint64_t groups_for(const schedule *job, const long_rows *rows);
/* Adds a launch with a group for each tile of the long rows, which its arguments begin with. */
void add_row_launch(schedule *job, kernel_spec kernel, const long_rows *rows,
                    size_t argument_bytes);
/* How often the tile stage's run must double to cover the longest row. */
uint32_t longest_level(const schedule *job);

/* Sorts each run of the long rows, into the spare for the levels in `to_spare`. */
void add_tile_stage(schedule *job, uint64_t to_spare);
/* Sorts packed rows, or segments once they are listed, that may be longer than a tile. */
void add_long_rows(schedule *job);
void add_packed_rows(schedule *job);

/* The mask of the levels above `level`. Passes that swap buffers each flip the levels that they
 * touch, so the sum of the masks of those still to come says where each level's rows must be. */
static inline uint64_t levels_above(uint32_t level) {
    return ~UINT64_C(1) << level;
}

/* ---- strided.c ---- */

uint32_t access_for(const strategy *chosen, const problem *bounds);
void add_strided_rows(schedule *job);

/* ---- segments.c ---- */

uint64_t most_long_tiles(const schedule *job);
void add_segments(schedule *job);

/* ---- merges.c ---- */

typedef struct merge_kernels {
    const kernel_source *cuts, *pass;
    uint32_t fan_in;
    uint32_t share; /* as in merge_arguments */
} merge_kernels;

void add_merge_sort(schedule *job, const merge_kernels *kernels);
/* Merges each long row of the work list from the spare into the output, in one pass. A row is up to
 * `fan_in` sorted runs of `run` keys, which is a multiple of the share. */
void add_listed_merges(schedule *job, const merge_kernels *kernels, uint32_t run,
                       uint64_t most_pieces);
void add_merge_of_two(schedule *job, const merge_kernels *kernels, uint64_t pieces);

#endif
