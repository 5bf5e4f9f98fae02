/* The odd-even merge network in a tile. Level l merges sorted blocks into blocks of 2^l keys. Its
 * first step compares the two halves key for key. Each later step halves the distance d, and
 * compares every odd stretch of d keys with the even stretch after it, inside the block. */
#pragma once

#include "algorithms/primitives/tile/tile.cl"

/* One later step. Blocks start wherever slot + phase is a multiple of `block`. Slots from `used` on
 * hold padding, which the vector form skips. */
INLINE void later_step(LOCAL item_buffer *items, uint used, uint bit, uint block, uint phase);
/* A level's steps, from its first down to the one on end_bit. */
INLINE void open_level(LOCAL item_buffer *items, uint used, uint level, uint end_bit);

#if HAS_VECTORS
#include "algorithms/odd_even_merge/steps_vectors.cl"
#else
#include "algorithms/odd_even_merge/steps_scalar.cl"
#endif
