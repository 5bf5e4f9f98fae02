/* Prefix sums of a few hundred numbers in local memory. */
#pragma once

#include "algorithms/primitives/core/arrays.cl"
#include "algorithms/primitives/core/group.cl"

/* The whole group calls this once it has written `numbers`. */
INLINE void sum_blocks(LOCAL const position *numbers, LOCAL position *block_sums,
                       const uint count) {
    sync_group();
    FOR_EACH_SLOT (block, SCAN_BLOCKS(count)) {
        position sum = 0;
        UNROLL
        for (int i = 0; i < SCAN_BLOCK; i++) {
            /* Each thread starts at another place in its block, and so in another bank. */
            const uint nth = block * SCAN_BLOCK + (block % SCAN_BLOCK ^ i);
            sum += numbers[nth] * (count % SCAN_BLOCK == 0 || nth < count);
        }
        block_sums[block] = sum;
    }
    sync_group();
}

/* The sum of the numbers before `nth`. Their array must fill its last block. A compiler may widen
 * these reads, so if threads are writing the words beside an array, align it to 16 bytes. */
INLINE position sum_before(LOCAL const position *numbers, LOCAL const position *block_sums,
                           const uint count, uint nth) {
    position sum = 0;
    UNROLL
    for (uint block = 0; block < SCAN_BLOCKS(count); block++)
        sum += block_sums[block] * (block < nth / SCAN_BLOCK);
    numbers += nth / SCAN_BLOCK * SCAN_BLOCK;
    UNROLL
    for (uint i = 0; i < SCAN_BLOCK - 1; i++)
        sum += numbers[i] * (i < nth % SCAN_BLOCK);
    return sum;
}
