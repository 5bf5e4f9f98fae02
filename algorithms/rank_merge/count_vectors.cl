/* A CPU ranks 16 keys at once. Their ranks lie between those of the strips on either side, so it
 * counts the other run's keys in that stretch, comparing each with the whole vector. */
#pragma once

#include "algorithms/primitives/tile/vectors.cl"
#include "algorithms/rank_merge/search.cl"

/* Moves each of one run's items to `merged`, plus its place in that run and its rank in the other.
 */
INLINE void scatter_by_rank(LOCAL const item_buffer *from, LOCAL item_buffer *to, uint own_first,
                            uint own_count, uint other_first, uint other_count, uint merged,
                            bool is_right) {
    for (uint done = 0, passed = 0; done < own_count; done += ITEMS) {
        const uint first = own_first + done, count = min(own_count - done, (uint)ITEMS);
        const vector own = vector_from(from, first);
        const item last = item_at(from, first + count - 1);
        vector_mask ranks = (vector_mask)(merged + done + passed);
        for (; passed < other_count &&
               goes_first(item_at(from, other_first + passed), last, is_right);
             passed++) {
            const vector other = repeated(item_at(from, other_first + passed));
            ranks -= is_right ? ~each_before(own, other) : each_before(other, own);
        }
        int places[ITEMS];
        vstore16(convert_int16(ranks), 0, places);
        if (count == ITEMS) {
            UNROLL
            for (uint i = 0; i < ITEMS; i++)
                put_item(to, places[i] + i, item_at(from, first + i));
        } else {
            for (uint i = 0; i < count; i++)
                put_item(to, places[i] + i, item_at(from, first + i));
        }
    }
}
