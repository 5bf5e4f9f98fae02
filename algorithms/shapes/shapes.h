/* The steps of a schedule that every sort shares: rows, segments, merges and the rest. */
#ifndef SORTLAB_SHAPES_H
#define SORTLAB_SHAPES_H

#include "algorithms/algorithm.h"
#include "algorithms/shapes/arguments.h"

/* ---- shapes.c ---- */

/* The whole of the job's problem, between the job's places. */
void add_sort(schedule *job);

/* ---- tile_sizes.c ---- */

/* A slot's number must fit in a 16-bit tag, below the padding's. */
enum { MOST_SLOTS = 1 << 15 };

/* The bytes of registers that one item takes. */
uint32_t item_bytes(const kernel_spec *spec);
/* How many rows of this length the tile stage puts in a tile; 0 if one is too long. */
uint32_t rows_per_tile(const kernel_spec *spec, uint64_t length);
/* The shortest burst of a network's pass that reads memory in whole lines, as a logarithm. */
uint32_t least_burst_bits(const kernel_spec *spec);

/* The tile that a sort would like on a GPU. */
tile_size gpu_tile(const algorithm *sort, const problem *bounds, uint32_t item_bytes);
/* adapt_tile for sorts whose rows take a power of two of slots, and whole strips. */
tile_size power_of_two_tile(const problem *bounds, tile_size usual);
tile_size whole_strip_tile(const problem *bounds, tile_size usual);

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

row_strides packed_strides(const problem *task);
/* The forms that kernels read. */
batch batch_of(const problem *task);
strides strides_of(const problem *task, const row_strides *array);

uint32_t access_for(const strategy *chosen, const problem *bounds);
bool access_reaches(const strategy *chosen, const problem *task);
void add_strided_rows(schedule *job);

/* ---- segments.c ---- */

uint64_t most_long_tiles(const schedule *job);
offset_list offsets_of(const problem *task);
/* Only leaves a table, as the work list, that says whether any offset is bad. */
void add_offsets_check(schedule *job);
void add_segments(schedule *job);

/* ---- top.c ---- */

/* The slots that a tile needs to keep the first k. */
uint64_t slots_for_top(uint64_t top, uint32_t items);
void add_top(schedule *job);

/* ---- positions.c ---- */

/* Whether the keys or values are more than an item can hold. */
bool needs_positions(const problem *task);
/* The sort that moves positions in their place. */
problem inner_problem(const problem *task, uint32_t position_bytes);
void add_by_positions(schedule *job);

/* ---- fields.c ---- */

/* The fields are packed into so many unsigned words, which all have one type. */
uint32_t field_words(const problem *task);
sortlab_key field_word_type(const problem *task);
/* Writes one word of each key, `stride` words apart. Keys come in the order of `positions`, unless
 * that is ROLE_NONE. */
void add_field_word(schedule *job, uint32_t word, place to, uint32_t stride, place positions);

/* ---- merge_passes.c ---- */

typedef struct merge_kernels {
    const kernel_source *cuts, *pass;
    uint32_t fan_in;
    uint32_t share, capacity; /* as in merge_arguments */
} merge_kernels;

void add_merge_sort(schedule *job, const merge_kernels *kernels);
/* Merges each long row of the work list from the spare into the output, in one pass. A row is up to
 * `fan_in` sorted runs of `run` keys, which is a multiple of the share. The cuts go in the
 * scratch from `free_from` on. */
void add_listed_merges(schedule *job, const merge_kernels *kernels, uint32_t run,
                       uint64_t most_pieces, uint64_t free_from);
/* The right input is the spare. */
void add_merge_of_two(schedule *job, const merge_kernels *kernels, uint64_t pieces);

#endif
