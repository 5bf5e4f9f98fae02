/* A CPU first looks over a stretch of keys with vectors, and counts only if their digits differ. */
#pragma once

#include "algorithms/radix/batch_cpu.cl"
#include "algorithms/radix/memory.h"

#define HISTOGRAMS 4 /* so that a run of one digit does not wait on one counter */

INLINE key_bits count_keys(LOCAL count_memory *work, const key_order *given_order,
                           GLOBAL const key_bits *keys, uint count, const digit_rule *rule,
                           key_bits reference, bool is_last, bool *falls) {
    const key_order order = *given_order;
    const key_bits last = sort_key_of(&order, keys[count - 1]);
    key_bits spread = 0, fall = !is_last && sort_key_of(&order, keys[count]) < last;
    for (size_t i = 0; i < count - 1; i++) {
        const key_bits sort_key = sort_key_of(&order, keys[i]);
        spread |= sort_key ^ last;
        fall |= sort_key_of(&order, keys[i + 1]) < sort_key;
    }
    *falls |= fall != 0;
    if (spread == 0 || (!USES_TABLE && spread >> rule->shift == 0)) {
        work->counts[digit_of(rule, &order, last)] += count;
        return spread | (last ^ reference);
    }

    uint counts[HISTOGRAMS][DIGITS] = {{0}};
    for (uint first = 0; first < count; first += BATCH_KEYS) {
        const uint batch = min(count - first, (uint)BATCH_KEYS);
        uchar digits[BATCH_KEYS];
        find_digits(keys + first, batch, rule, &order, digits);
        uint i = 0;
        for (; i + HISTOGRAMS <= batch; i += HISTOGRAMS) {
            UNROLL
            for (uint nth = 0; nth < HISTOGRAMS; nth++)
                counts[nth][digits[i + nth]]++;
        }
        for (; i < batch; i++)
            counts[0][digits[i]]++;
    }
    for (uint nth = 0; nth < HISTOGRAMS; nth++)
        for (uint digit = 0; digit < DIGITS; digit++)
            work->counts[digit] += counts[nth][digit];
    return spread | (last ^ reference);
}
