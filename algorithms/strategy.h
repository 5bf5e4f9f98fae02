/* What the library asks of the algorithms. Nothing here touches a device or allocates. */
#ifndef SORTLAB_STRATEGY_H
#define SORTLAB_STRATEGY_H

#include "algorithms/launch.h"
#include "backends/capabilities.h"

/* What a caller or a stored tuning may set. Zero leaves the choice to the algorithm. */
typedef struct params {
    uint32_t threads, items, fan_in;
    uint32_t gpu_shape, wide_index, max_groups, max_threads, local_bytes;
} params;

/* Sets the fields that `text` ("threads=64,items=8", or NULL) names, and keeps the others. */
sortlab_status params_parse(const char *text, params *into, sortlab_error *error);

typedef struct algorithm algorithm;

/* The choices that hold for a whole plan. */
typedef struct strategy {
    const algorithm *algorithm;
    const char *algorithm_name; /* never "auto" */
    capabilities device;        /* after the params' limits; launches are cut at its max_groups */
    kernel_spec tile;           /* of the tile stage; the other kernels derive from it */
    kernel_spec small_tile;     /* for segments up to `small_limit`, if that is not 0 */
    uint32_t small_limit;
    uint32_t lanes_wanted;           /* before the tile was shrunk to fit the device */
    uint64_t most_keys, longest_row; /* the second is 0 for segments */
    bool has_floats;
    bool emulates_gpu; /* a CPU runs groups of many threads */
    bool keeps_ties;   /* it is stable, and that can be told */
    bool wide;         /* positions in a row may need 64 bits */
    uint32_t fan_in;
    uint32_t access;         /* an ACCESS_ value */
    uint32_t position_bytes; /* not 0 if long rows must carry positions to stay stable */
} strategy;

/* `name` is an algorithm's, "auto" or NULL. An unknown one gets the valid ones in its error. */
sortlab_status strategy_choose(const char *name, const problem *bounds, const capabilities *device,
                               const params *set, strategy *chosen, sortlab_error *error);

/* Whether a strategy chosen for other bounds can reach this problem's rows. */
bool strategy_reaches(const strategy *chosen, const problem *task);

typedef void launch_sink(void *state, const launch *next);

/* Hands the problem's launches to `sink` in order, and returns the scratch bytes that they use.
 * A problem within the strategy's bounds needs no more scratch than they do, and no kernel but
 * theirs and that of rows of one key. */
uint64_t strategy_schedule(const strategy *chosen, const problem *task, launch_sink *sink,
                           void *state);

#endif
