/* The state of one schedule as it is made. */
#ifndef SORTLAB_SCHEDULE_H
#define SORTLAB_SCHEDULE_H

#include "algorithms/primitives/core/order.h"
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
    place data, records;   /* the lookups of a `less` */
    place segment_table;   /* once the offsets have been checked */
    kernel_spec tile;      /* of the tile stage */
    kernel_spec pass_item; /* the same tile, with the tags that passes use */
    key_order order;
} schedule;

place take_scratch(schedule *job, uint64_t bytes);
/* The same from `start` on, over whatever was taken there and is not in use at the same time. */
place reuse_scratch(schedule *job, uint64_t start, uint64_t bytes);
/* Room for all the keys, and for values of this size. */
pair_places take_pairs(schedule *job, uint32_t value_bytes);

/* Joins a count of crossings, for a launch that even keys leave idle. The first word of its work
 * list is then 0. */
enum { UNLIKELY = 1 << 16 };

/* Adds a launch whose keys and values cross the memory bus so many times, as a model has it. */
void add_launch(schedule *job, kernel_spec kernel, uint64_t groups, const void *arguments,
                size_t argument_bytes, unsigned crossings);

/* The same for a list of at most `most_pieces`, whose real length only the device knows. Even a
 * group that only leaves takes time, so no more than `groups_per_unit` take turns at it. */
void add_list_launch(schedule *job, kernel_spec kernel, uint64_t most_pieces,
                     uint32_t groups_per_unit, const void *arguments, size_t argument_bytes,
                     unsigned crossings);

/* A kernel that holds no tile: `threads` threads, or fewer, share `slots` pieces of work. */
kernel_spec plain_kernel(const strategy *chosen, const kernel_source *source, uint32_t threads,
                         uint32_t slots);

#endif
