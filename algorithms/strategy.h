/* The choices that hold for a whole plan. */
#ifndef SORTLAB_STRATEGY_H
#define SORTLAB_STRATEGY_H

#include "algorithms/launch.h"
#include "support/capabilities.h"

typedef struct algorithm algorithm;

typedef struct strategy {
    const algorithm *algorithm;
    const char *algorithm_name; /* never "auto" */
    capabilities device;        /* after the params' limits; launches are cut at its max_groups */
    kernel_spec tile;           /* of the tile stage; the other kernels derive from it */
    kernel_spec small_tile;     /* for segments up to `small_limit`, if that is not 0 */
    uint32_t small_limit;
    uint32_t lone_group_bytes;       /* of local memory, for a launch with one group on each unit */
    uint32_t strips_wanted;          /* before the tile was shrunk to fit the device */
    uint64_t most_keys, longest_row; /* the second is 0 for ragged segments */
    bool has_floats;
    bool is_counted;               /* only the device knows the row's length */
    bool keeps_ties;               /* it is stable, and that can be told */
    bool wide;                     /* positions in a row may need 64 bits */
    uint32_t key_bits;             /* that set the order */
    uint32_t fan_in, radix_orders; /* the second is 0 unless a param sets it */
    uint32_t access;               /* an ACCESS_ value */
    uint32_t position_bytes;       /* not 0 if long rows must carry positions to stay stable */
    /* Not 0 if the rest is for the inner problem of positions.c, whose positions have this size. */
    uint32_t inner_position_bytes;
    bool selects; /* `tile` is a kernel that keeps the first k */
} strategy;

#endif
