/* The arguments and the local memory of a merge pass. */
#pragma once

#include "algorithms/primitives/core/long_rows.h"
#include "algorithms/primitives/tile/tile.h"

typedef struct merge_arguments {
    long_rows rows;
    u64 run;        /* keys in each run that the pass reads */
    u32 ways;       /* runs merged into one */
    u32 share;      /* most keys that a group takes, or takes from each run in a rank merge */
    u32 pieces;     /* groups that make one merged run */
    u32 two_inputs; /* a merge call: the runs are the input and the spare */
    u32 groups;     /* of the pass that the cuts are for */
    u32 phase;      /* of a transposition */
    u32 capacity;   /* the most keys that a piece may have */
    u32 unused;
} merge_arguments;

/* The keys that a piece takes from one run, and the slots that they fill. */
LOCAL_STRUCT(slice) {
    FIELD(pairs, memory);
    FIELD(uint, first);
    FIELD(uint, end);
    FIELD(uint, count);
    FIELD(uint, origin); /* slot s holds key number origin + s * step */
    FIELD(int, step);
};

LOCAL_STRUCT(merge_memory) {
    FIELD(tile, tile);
    ARRAY(slice, slices, FAN_IN + 1); /* one for each run, then the tile's unused slots */
    FIELD(slice, output);
    ARRAY(ulong, begins, FAN_IN);
    ARRAY(uint, counts, FAN_IN);
    FIELD(uint, ways); /* 0 if the group has nothing to do */
};
