/* Decoupled look-back (D. Merrill and M. Garland, 2016). A tile publishes how many keys it has with
 * a digit, and adds up its predecessors' counts until it meets one that knows its whole prefix.
 * Tiles are taken by ticket, so a tile waits only for groups that are running already. */
#pragma once

#include "algorithms/radix/lsd_digits.cl"

/* Statuses that are read at once, since each read is a long wait. */
#define LOOK_BACK_BATCH 4

/* A pass leaves every status a prefix. Every other pass inverts that flag in memory, and so finds
 * them all blank without clearing them. */
INLINE uint flip_for(uint passes_done) {
    return passes_done % 2 * STATUS_PREFIX;
}

/* `status` is this tile's for one digit, and the tile is not the first. */
INLINE uint keys_before(GLOBAL uint *status, uint tile, uint flip) {
    uint sum = 0;
    for (;; tile -= LOOK_BACK_BATCH, status -= LOOK_BACK_BATCH * LSD_DIGITS) {
        uint seen[LOOK_BACK_BATCH];
        UNROLL
        for (uint back = 1; back <= LOOK_BACK_BATCH; back++)
            seen[back - 1] = back <= tile ? load_published(status - back * LSD_DIGITS) : 0;
        UNROLL
        for (uint back = 1; back <= LOOK_BACK_BATCH; back++) {
            while ((seen[back - 1] ^ flip) <= STATUS_COUNT)
                seen[back - 1] = load_published(status - back * LSD_DIGITS);
            sum += seen[back - 1] & STATUS_COUNT;
            if ((seen[back - 1] ^ flip) & STATUS_PREFIX)
                return sum;
        }
    }
}
