/* A CPU first looks over each batch of keys with vectors, and counts only if their digits differ.
 */
#pragma once

#include "algorithms/radix/batch_cpu.cl"
#include "algorithms/radix/memory.h"

#define HISTOGRAMS 4 /* so that a run of one digit does not wait on one counter */

INLINE bool are_all_alike(GLOBAL const key_bits *keys, uint count) {
    key_bits differences = keys[0] ^ keys[count - 1];
    for (size_t i = differences ? count : 0; i < count; i++)
        differences |= keys[i] ^ keys[0];
    return differences == 0;
}

INLINE void count_batch(uint counts[HISTOGRAMS][DIGITS], const uchar digits[BATCH_KEYS],
                        uint batch) {
    size_t i = 0;
    for (; i + HISTOGRAMS <= batch; i += HISTOGRAMS) {
        UNROLL
        for (uint nth = 0; nth < HISTOGRAMS; nth++)
            counts[nth][digits[i + nth]]++;
    }
    for (; i < batch; i++)
        counts[0][digits[i]]++;
}

INLINE key_bits count_keys(LOCAL count_memory *work, const key_order *given_order,
                           GLOBAL const key_bits *keys, uint count, const digit_rule *rule,
                           key_bits reference, bool is_last, bool *falls) {
    const key_order order = *given_order;
    uint counts[HISTOGRAMS][DIGITS] = {{0}};
    key_bits differences = USES_TABLE ? ~(key_bits)0 : 0;
    for (uint first = 0; first < count; first += BATCH_KEYS, keys += BATCH_KEYS) {
        const uint batch = min(count - first, (uint)BATCH_KEYS);
        const uint neighbours = batch - (is_last && first + batch == count);
        const key_bits leader = sort_key_of(&order, keys[0]);
        /* Once the digits are known to differ, no other bit matters. */
        key_bits spread = leader ^ sort_key_of(&order, keys[batch - 1]), fall = 0;
        const bool is_known = USES_TABLE ? spread != 0 : spread >> rule->shift != 0;
        fetch_ahead(keys, BATCH_KEYS * KEY_BYTES, 1);
        for (size_t i = is_known || are_all_alike(keys, batch) ? batch : 0; i < batch; i++)
            spread |= sort_key_of(&order, keys[i]) ^ leader;
        differences |= spread | (leader ^ reference);
        for (size_t i = spread ? 0 : batch - 1, end = *falls ? 0 : neighbours; i < end; i++)
            fall |= sort_key_of(&order, keys[i + 1]) < sort_key_of(&order, keys[i]);
        *falls |= fall != 0;

        if (spread == 0 || (!USES_TABLE && spread >> rule->shift == 0)) {
            counts[0][digit_of(rule, &order, leader)] += batch;
        } else {
            uchar digits[BATCH_KEYS];
            find_digits(keys, batch, rule, &order, digits);
            count_batch(counts, digits, batch);
        }
    }
    for (uint nth = 0; nth < HISTOGRAMS; nth++)
        for (uint digit = 0; digit < DIGITS; digit++)
            work->counts[digit] += counts[nth][digit];
    return differences;
}
