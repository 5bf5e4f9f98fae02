#pragma once

#include "algorithms/primitives/core/group.cl"
#include "algorithms/primitives/tile/tile.cl"

/* The comparator of a later step, if any, that ends at a slot of an even stretch. */
INLINE void compare_with_stretch_before(LOCAL item_buffer *items, uint high, uint distance,
                                        uint block, uint phase) {
    if (high >= distance && ((high + phase) & (block - 1)) >= distance) {
        item a = item_at(items, skewed(high - distance)), b = item_at(items, skewed(high));
        order_pair(&a, &b);
        put_item(items, skewed(high - distance), a);
        put_item(items, skewed(high), b);
    }
}
