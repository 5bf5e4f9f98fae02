/* Where the pairs lie before and after each pass that the keys turn out to need. */
#pragma once

#include "algorithms/radix/lsd_digits.cl"

/* An array of pairs. The first `packed` are words: `in_keys` of them in the keys' memory, and the
 * rest in the values'. */
typedef struct stop {
    pairs memory;
    uint packed, in_keys;
    bool makes_indices; /* it has no values yet */
} stop;

typedef struct pair {
    key_bits key;
    value_bits value;
} pair;

INLINE ulong word_of(pair both) {
#if PACKS_PAIRS
    return (ulong)both.value << 32 | both.key;
#else
    return 0;
#endif
}

INLINE pair pair_of(ulong word) {
    const pair both = {(key_bits)word, (value_bits)(word >> 32)};
    return both;
}

INLINE GLOBAL ulong *word_at(stop array, uint at) {
    GLOBAL ulong *word =
        (at < array.in_keys ? (GLOBAL ulong *)array.memory.keys
                            : (GLOBAL ulong *)array.memory.values - array.in_keys) +
        at;
    assume_global(word);
    return word;
}

INLINE pair load_pair(stop from, uint at) {
    if (PACKS_PAIRS && at < from.packed)
        return pair_of(*word_at(from, at));
    const pair both = {from.memory.keys[at], !VALUE_BYTES || from.makes_indices
                                                 ? (value_bits)at
                                                 : from.memory.values[at]};
    return both;
}

INLINE void store_pair(stop to, uint at, pair both) {
    if (PACKS_PAIRS && at < to.packed) {
        *word_at(to, at) = word_of(both);
        return;
    }
    assume_global(to.memory.keys);
    to.memory.keys[at] = both.key;
    if (VALUE_BYTES > 0) {
        assume_global(to.memory.values);
        to.memory.values[at] = both.value;
    }
}

INLINE bool shares_values(arrays io, const radix_arguments *radix) {
    return VALUE_BYTES > 0 && !radix->makes_indices && io.input.values == io.output.values;
}

/* After `done` of `passes` passes. They take turns at the spare and the output, and end in the
 * output unless that would make the first write over its own input. */
INLINE bool is_in_spare(arrays io, const radix_arguments *radix, uint done, uint passes) {
    const bool is_in_place = io.input.keys == io.output.keys || shares_values(io, radix);
    return done > 0 && (is_in_place ? done : passes - done) % 2;
}

/* The spare's values follow its keys in scratch, so there all the words fit in one run. */
INLINE stop stop_after(arrays io, const radix_arguments *radix, uint done, uint passes) {
    const uint count = (uint)radix->rows.length;
    const bool in_spare = is_in_spare(io, radix, done, passes);
    const bool is_aligned = ((ulong)io.output.keys | (ulong)io.output.values) % 8 == 0;
    const uint half_count = done > 0 && done < passes && is_aligned ? count / 2 : 0;
    const stop found = {either(in_spare, io.spare, either(done > 0, io.output, io.input)),
                        in_spare ? count : 2 * half_count, in_spare ? count : half_count,
                        done == 0 && radix->makes_indices};
    return found;
}
