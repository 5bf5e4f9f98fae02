/* The first kernel of a bitonic sort, which sorts each tile. */
#include "algorithms/bitonic/block_sort.cl"
#include "algorithms/shapes/tile_stage.cl"

KERNEL(sort_tile, tile_arguments, tile);
