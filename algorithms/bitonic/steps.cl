/* The bitonic network in a tile. Level l merges sorted blocks into blocks of 2^l keys. Its first
 * step compares each key with its mirror image in the block, and the rest compare keys 2^(l-2),
 * ..., 2, 1 apart. A step is named by the bit of a slot's number in which its partners differ. */
#pragma once

#include "algorithms/bitonic/slot_range.cl"

/* Runs the steps on bits top_bit - 1 down to end_bit, in windows laid down from `ceiling`. If they
 * open a level, the first is the mirror step, and top_bit is the ceiling. */
INLINE void run_steps(LOCAL item_buffer *items, slot_range slots, uint ceiling, uint top_bit,
                      uint end_bit, bool opens);

#if HAS_VECTORS
#include "algorithms/bitonic/steps_vectors.cl"
#else
#include "algorithms/bitonic/steps_scalar.cl"
#endif
