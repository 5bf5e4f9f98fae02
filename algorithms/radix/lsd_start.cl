/* Clears the LSD sort's head, and leaves there the length of the row if that sort may run. Only the
 * device may know that length.
 *
 * The MSD sort is faster if a few levels cut the keys into buckets. To tell if they will, one group
 * samples the keys and counts the pairs of samples that those levels would leave together. Either
 * choice sorts rightly. */
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/radix/lsd_digits.cl"
#include "algorithms/radix/regions.cl"
#include "algorithms/shapes/long_rows.cl"

#define SLOTS (sizeof work->slots / 4)
#define BARE_WORDS (KEY_BYTES == 4 && !VALUE_BYTES)

INLINE key_bits sample_at(arrays io, const radix_arguments *radix, uint length, uint nth) {
    const uint gap = (length - 1) / TILE;
    return sort_key_of(&radix->rows.order, io.input.keys[sample_place(nth, gap)]);
}

/* The levels that, with the local sort, take no longer than so many passes. */
INLINE uint affordable_levels(LOCAL const lsd_choice_memory *work) {
    const uint passes = count_ones(passes_needed(work->findings));
    if (passes <= FEW_PASSES)
        return 0;
    /* With few keys, a level's three launches count for more. */
    return work->length < MANY_KEYS / 4 ? 2 : max((passes - 2) * 2 / 3, 2u);
}

/* The low bits in which the keys of one region may still differ after the levels. */
INLINE uint bits_left_after(arrays io, const radix_arguments *radix, LOCAL lsd_choice_memory *work,
                            key_bits sort_key) {
    const uint levels = affordable_levels(work);
    uint bits = work->unequal_bits + DIGIT_BITS - 1 & -DIGIT_BITS;
    if (USES_TABLE) {
        const digit_rule rule = {0, 0, table_of(io, radix)};
        bits = rule.table->bits_left[digit_of(&rule, &radix->rows.order, sort_key)] + DIGIT_BITS;
    }
    return min(bits - min(bits, levels * DIGIT_BITS), 8u * KEY_BYTES - 1);
}

/* The slots make two hash tables. */
INLINE LOCAL uint *slot_of(LOCAL lsd_choice_memory *work, uint table, ulong number) {
    number *= 0x9E3779B97F4A7C15ul;
    const uint hash = (uint)((number ^ number >> 32) * 0xBF58476D1CE4E5B9ul >> 40);
    return &work->slots[hash % (SLOTS / 2) * 2 + table];
}

INLINE bool is_frequent(uint samples) {
    return samples > TILE / 8;
}

INLINE void study_sample(arrays io, const radix_arguments *radix, LOCAL lsd_choice_memory *work,
                         uint length) {
    const key_bits reference = sample_at(io, radix, length, 0);
    key_bits held[ITEMS], differences = 0;
    uint findings = FOUND_STRAY; /* samples are far apart, so any fall is a stray */
    UNROLL
    for (uint i = 0; i < ITEMS; i++)
        held[i] = sample_at(io, radix, length, thread_index() * ITEMS + i);
    FOR_EACH_SLOT (slot, SLOTS)
        work->slots[slot] = 0;
    if (thread_index() == 0) {
        work->findings = work->unequal_bits = work->collisions = work->most_alike = 0;
        work->length = length;
    }
    sync_group();

    UNROLL
    for (uint i = 0; i < ITEMS; i++) {
        differences |= held[i] ^ reference;
        findings |= i ? order_found(held[i - 1], held[i]) : 0;
        add_local(slot_of(work, 0, held[i]), 1u);
    }
    or_local(&work->findings, findings | passes_with(radix, differences));
    raise_local(&work->unequal_bits, 64 - leading_zeros64(differences));
    sync_group();

    raise_local(&work->most_alike, *slot_of(work, 0, held[0]));

    /* A very frequent key soon has a region to itself, which then costs little. So its samples are
     * hashed by their own numbers, which collide only by chance. */
    uint collisions = 0;
    UNROLL
    for (uint i = 0; i < ITEMS; i++) {
        const ulong region = is_frequent(*slot_of(work, 0, held[i]))
                                 ? ~(ulong)(thread_index() * ITEMS + i)
                                 : held[i] >> bits_left_after(io, radix, work, held[i]);
        collisions += add_local(slot_of(work, 1, region), 1u);
    }
    add_local(&work->collisions, collisions);
    sync_group();
}

/* How many keys the average key may be left with. Strays from a cluster lower that average, so it
 * is well under a bucket, unless even keys come near that. Only bare words gain by merged regions.
 */
INLINE ulong tolerable_region(const radix_arguments *radix, ulong length) {
    const ulong twice_even = length >> (2 * DIGIT_BITS - 1 - USES_TABLE);
    const ulong most = max((ulong)(radix->capacity / 4), twice_even);
    return BARE_WORDS ? most : min(most, (ulong)(radix->capacity * 4 / 3));
}

INLINE bool is_uneven(const radix_arguments *radix, LOCAL const lsd_choice_memory *work) {
    const ulong length = work->length;
    const ulong couples = TILE * (TILE - 1ul) / 2;
    const ulong by_chance = couples / (SLOTS / 2);
    const ulong most = by_chance + couples * tolerable_region(radix, length) / length;
    return work->collisions > most;
}

INLINE bool favours_lsd(const radix_arguments *radix, LOCAL const lsd_choice_memory *work) {
    return affordable_levels(work) == 0 || is_uneven(radix, work) ||
           (radix->needs_frequent_key && !is_frequent(work->most_alike));
}

/* A row no longer than the sample is sampled at its first key alone. */
INLINE bool is_nearly_all_alike(LOCAL const lsd_choice_memory *work) {
    return work->length > TILE && work->most_alike > TILE - TILE / 64;
}

INLINE void start_lsd(arrays io, const radix_arguments *radix, LOCAL lsd_choice_memory *work,
                      uint group) {
    FOR_EACH_SLOT (word, sizeof(lsd_head) / 4 - 1)
        ((GLOBAL uint *)head_of(io, radix))[word + 1] = 0;
    const uint length = (uint)locate(io, &radix->rows, 0).length;
    if (SWITCHES & RADIX_CHOOSES) {
        /* With no long row, it studies the first key alone, which lies within the bound. */
        study_sample(io, radix, work, max(length, 1u));
        if (thread_index() == 0 && is_nearly_all_alike(work))
            head_of(io, radix)->findings = FOUND_ALIKE;
    }
    if (thread_index() == 0)
        head_of(io, radix)->length =
            !(SWITCHES & RADIX_CHOOSES) || favours_lsd(radix, work) ? length : 0;
}

KERNEL(start_lsd, radix_arguments, lsd_choice_memory);
