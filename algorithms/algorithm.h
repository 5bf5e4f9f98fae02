/* What a sort tells the rest of the library about itself. */
#ifndef SORTLAB_ALGORITHM_H
#define SORTLAB_ALGORITHM_H

#include "algorithms/schedule.h"

typedef struct tile_shape {
    uint32_t lanes, items, fan_in;
} tile_shape;

/* How a row longer than a tile is dealt out to groups. */
typedef struct tiling {
    uint32_t run;           /* keys that a group of the tile stage sorts */
    uint32_t keys_per_tile; /* a row needs at most one group for every so many in any pass, */
    bool rounds_up;         /* once that count is rounded up to a power of two */
} tiling;

struct algorithm {
    const char *name, *description;
    const kernel_source *tile_stage;
    /* It forgets the order of ties between tiles, so a stable sort carries positions. */
    bool is_network;

    /* Its best tiles on the architectures that we have measured: Hopper, for items of 4, 8 and more
     * bytes, and CPUs with 512-bit vectors. Other devices start from these, within their limits. */
    tile_shape hopper_tiles[3], cpu_tile;
    /* Suits a GPU's usual tile to short rows and small problems. */
    tile_shape (*adapt_tile)(const problem *bounds, tile_shape usual);

    /* Local memory that its kernels need beside a tile of so many lanes, or NULL for none. */
    uint32_t (*more_local_bytes)(uint32_t lanes);

    tiling (*tiling)(const strategy *chosen);
    /* The tile stage and the passes. */
    void (*sort_long_rows)(schedule *job);
    /* NULL if it is not a merge. */
    void (*merge)(schedule *job);
};

extern const algorithm bitonic, odd_even_merge, odd_even_transposition, rank_merge, merge_path,
    radix;

/* Radix finishes short rows and regions with these too. */
extern const kernel_source merge_path_tiles;
merge_kernels merge_path_passes(const kernel_spec *tile, uint32_t fan_in);

/* The registered algorithm of that name, or NULL with the valid names in the error. */
const algorithm *algorithm_named(const char *name, sortlab_error *error);

/* The algorithm that "auto" stands for. */
const algorithm *best_algorithm(const problem *bounds, const capabilities *device,
                                uint32_t item_bytes);

/* The tile that a sort would like on a GPU. */
tile_shape gpu_tile(const algorithm *sort, const problem *bounds, uint32_t item_bytes);
/* adapt_tile for sorts whose rows take a power of two of slots, and whole lanes. */
tile_shape power_of_two_tile(const problem *bounds, tile_shape usual);
tile_shape whole_lane_tile(const problem *bounds, tile_shape usual);

#endif
