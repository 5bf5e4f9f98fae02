#pragma once

#include "algorithms/primitives/tile/tile.cl"

/* The part of a tile that a CPU works on. A step reaches past its end only into padding, or into
 * slots that are still to come. A GPU always works on the whole tile. */
typedef struct slot_range {
    uint first, end;
} slot_range;

/* So many slots fit in a CPU's first cache. */
#define CACHED_BITS (WORD_BYTES == 4 ? 13 : ITEM_IS_WORD ? 12 : 11)
