/* Floats crowd into a few exponents, so their top byte would part them badly. One group samples
 * the keys and draws up a table of better first digits: a crowded prefix is split on its next
 * bits, and sparse ones share a digit, in aligned blocks. Any digit table is correct; a poor one
 * only costs time. */
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/primitives/core/scan.cl"
#include "algorithms/radix/memory.h"
#include "algorithms/radix/regions.cl"

#define MOST_SPLIT_BITS 7

#define STRETCH (PREFIXES / DIGITS)

INLINE void count_samples(arrays io, const radix_arguments *radix, LOCAL sample_memory *work) {
    FOR_EACH_SLOT (prefix, PREFIXES)
        work->numbers[prefix] = 0;
    sync_group();
    for (uint first = thread_index(); first < radix->samples; first += ITEMS * THREADS) {
        key_bits held[ITEMS];
        UNROLL
        for (uint i = 0; i < ITEMS; i++) {
            const uint nth = min(first + i * THREADS, radix->samples - 1);
            held[i] = io.input.keys[sample_place(nth, radix->sample_gap)];
        }
        UNROLL
        for (uint i = 0; i < ITEMS; i++)
            if (first + i * THREADS < radix->samples)
                add_local(&work->numbers[prefix_of(sort_key_of(&radix->rows.order, held[i]))], 1u);
    }
    sync_group();
}

INLINE void accumulate(LOCAL sample_memory *work, uint samples) {
    FOR_EACH_SLOT (stretch, DIGITS) {
        position total = 0;
        for (uint i = 0; i < STRETCH; i++)
            total += work->numbers[stretch * STRETCH + (i ^ stretch % STRETCH)];
        work->totals[stretch] = total;
    }
    sum_blocks(work->totals, work->block_sums, DIGITS);
    FOR_EACH_SLOT (stretch, DIGITS) {
        position before = sum_before(work->totals, work->block_sums, DIGITS, stretch);
        for (uint prefix = stretch * STRETCH; prefix < (stretch + 1) * STRETCH; prefix++) {
            const position count = work->numbers[prefix];
            work->numbers[prefix] = before;
            before += count;
        }
    }
    if (thread_index() == 0)
        work->numbers[PREFIXES] = samples;
    sync_group();
}

typedef struct allotment {
    uint block_bits, split_bits; /* at most one is not 0 */
    uint digits;                 /* that start at this prefix */
} allotment;

INLINE uint samples_in(LOCAL const sample_memory *work, uint prefix, uint block_bits) {
    const uint first = prefix >> block_bits << block_bits;
    return work->numbers[first + (1 << block_bits)] - work->numbers[first];
}

/* What a prefix gets if a digit should hold at most `load` samples. */
INLINE allotment allotment_of(LOCAL const sample_memory *work, uint prefix, uint load) {
    allotment found = {0, 0, 0};
    const uint own = samples_in(work, prefix, 0);
    UNROLL
    for (uint bits = 0; bits < MOST_SPLIT_BITS; bits++)
        found.split_bits += own > load << bits;
    UNROLL
    for (uint bits = 1; bits < PREFIX_BITS; bits++)
        found.block_bits += samples_in(work, prefix, bits) <= load;
    found.digits = prefix % (1u << found.block_bits) == 0 ? 1u << found.split_bits : 0;
    return found;
}

/* Of the digits that start in a stretch of prefixes, those before its `end`th. */
INLINE uint digits_in(LOCAL const sample_memory *work, uint stretch, uint end) {
    uint digits = 0;
    UNROLL
    for (uint i = 0; i < STRETCH; i++)
        digits += work->digits[stretch * STRETCH + i] * (i < end);
    return digits;
}

INLINE uint digits_needed(LOCAL sample_memory *work, uint load) {
    sync_group();
    FOR_EACH_SLOT (prefix, PREFIXES)
        work->digits[prefix] = allotment_of(work, prefix, load).digits;
    sync_group();
    FOR_EACH_SLOT (stretch, DIGITS)
        work->totals[stretch] = digits_in(work, stretch, STRETCH);
    sum_blocks(work->totals, work->block_sums, DIGITS);
    return sum_before(work->totals, work->block_sums, DIGITS, DIGITS - 1) +
           work->totals[DIGITS - 1];
}

INLINE void write_entries(GLOBAL digit_table *table, LOCAL sample_memory *work, uint load) {
    FOR_EACH_SLOT (prefix, PREFIXES) {
        const allotment own = allotment_of(work, prefix, load);
        const uint next = sum_before(work->totals, work->block_sums, DIGITS, prefix / STRETCH) +
                          digits_in(work, prefix / STRETCH, prefix % STRETCH);
        table->entries[prefix] = (own.digits ? next : next - 1) | own.split_bits << DIGIT_BITS;
        for (uint i = 0; i < own.digits; i++)
            work->bits_left[next + i] =
                8 * KEY_BYTES - PREFIX_BITS + own.block_bits - own.split_bits;
    }
    sync_group();
}

/* The parts of a digit that ties have cut keep its bits, and the ties have none. */
INLINE uint bits_left_in(LOCAL const sample_memory *work, const digit_rule *rule,
                         const key_order *order, uint digit) {
    if (!TIES_APART)
        return work->bits_left[digit];
    const uint lowest = digit_of(rule, order, (key_bits)order->lowest);
    const uint zero = digit_of(rule, order, (key_bits)order->plus_zero);
    const uint highest = digit_of(rule, order, (key_bits)order->highest);
    const bool is_between = digit > lowest && digit != zero && digit < highest;
    return is_between ? work->bits_left[digit - (digit > zero ? 3 : 1)] : 0;
}

INLINE void sample_keys(arrays io, const radix_arguments *radix, LOCAL sample_memory *work,
                        uint group) {
    FOR_EACH_SLOT (digit, DIGITS)
        work->bits_left[digit] = 0;
    count_samples(io, radix, work);
    accumulate(work, radix->samples);
    uint load = radix->least_load;
    while (digits_needed(work, load) > DIGITS - TIE_DIGITS)
        load += load / 8 + 1;

    GLOBAL digit_table *table = table_of(io, radix);
    write_entries(table, work, load);
    const digit_rule rule = {0, 0, table};
    FOR_EACH_SLOT (digit, DIGITS)
        table->bits_left[digit] = bits_left_in(work, &rule, &radix->rows.order, digit);
    if (thread_index() == 0)
        table->zero_digit =
            digit_of(&rule, &radix->rows.order, (key_bits)radix->rows.order.plus_zero);
}

KERNEL(sample_keys, radix_arguments, sample_memory);
