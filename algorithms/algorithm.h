/* What a sort tells the rest of the library about itself. */
#ifndef SORTLAB_ALGORITHM_H
#define SORTLAB_ALGORITHM_H

#include "algorithms/schedule.h"

typedef struct tile_size {
    uint32_t strips, items, fan_in;
} tile_size;

/* How a row longer than a tile is dealt out to groups. */
typedef struct tiling {
    uint32_t run;           /* keys that a group of the tile stage sorts */
    uint32_t keys_per_tile; /* a row needs at most one group for every so many in any pass, */
    bool rounds_up;         /* once that count is rounded up to a power of two */
} tiling;

struct algorithm {
    const char *name, *description;
    const kernel_source *tile_stage;
    /* Its other kernels whose local memory a tile must leave room for. */
    const kernel_source *passes[3];
    bool reads_digits; /* and so can't take a `less` */

    /* Its best tiles on the architectures that we have measured: Hopper, for items of 4, 8 and more
     * bytes, and CPUs with 512-bit vectors. Each is shrunk until it fits the device. */
    tile_size gpu_tiles[3], cpu_tile;
    /* Suits a GPU's usual tile to short rows and small problems. */
    tile_size (*adapt_tile)(const problem *bounds, tile_size usual);

    tiling (*tiling)(const strategy *chosen);
    /* The tile stage and the passes. */
    void (*sort_long_rows)(schedule *job);
    /* NULL if it is not a merge. */
    void (*merge)(schedule *job);

    /* Its kernel for the first k, with that kernel's least tile on a GPU; or NULL to sort and cut.
     */
    const kernel_source *top_stage;
    tile_size top_tile;
    /* May put a kernel that suits the bounds better in place of the chosen one. */
    void (*adapt_top)(strategy *chosen, const problem *bounds);
};

#endif
