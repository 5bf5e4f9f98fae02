/* A CPU finds the digits of a batch of keys in a loop of its own, which the compiler turns into
 * vectors. What then goes key by key has little left to do. */
#pragma once

#include "algorithms/radix/regions.cl"

#define BATCH_KEYS 256

INLINE void find_digits(GLOBAL const key_bits *keys, uint count, const digit_rule *rule,
                        const key_order *order, uchar digits[BATCH_KEYS]) {
    const key_order order_held = *order;
    const digit_rule rule_held = *rule;
    for (uint i = 0; i < count; i++)
        digits[i] = digit_of(&rule_held, &order_held, sort_key_of(&order_held, keys[i]));
}
