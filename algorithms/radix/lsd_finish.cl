/* Brings the pairs to the output if no pass or window did: from the spare, or from an input that
 * was in order or in reverse order. A thread takes pairs from both ends, so that it can reverse
 * them in place.
 */
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/radix/lsd_route.cl"

INLINE void finish_lsd(arrays io, const radix_arguments *radix, LOCAL no_memory *unused,
                       uint group) {
    GLOBAL const lsd_head *head = head_of(io, radix);
    const uint passes = count_ones(passes_needed(head->findings));
    const bool reverses = passes == 0 && (head->findings & FOUND_FALL);
    const bool is_same_memory =
        io.input.keys == io.output.keys && (!VALUE_BYTES || shares_values(io, radix));
    const bool has_work =
        passes ? is_in_spare(io, radix, passes, passes) : reverses || !is_same_memory;
    if (!lsd_is_chosen(io, radix) || !has_work || needs_windows(head->findings))
        return;

    const pairs from = pairs_after(io, radix, passes, passes);
    const bool makes_indices = radix->makes_indices && passes == 0;
    const uint last = head->length - 1;
    for (uint first = group * TILE + thread_index(); first <= last / 2;
         first += radix->groups * TILE) {
        key_bits keys[2 * ITEMS];
        value_bits values[2 * ITEMS];
        UNROLL
        for (uint i = 0; i < 2 * ITEMS; i++) {
            const uint low = first + i / 2 * THREADS, at = i % 2 ? last - low : low;
            const bool has_value = VALUE_BYTES && !makes_indices && low <= last / 2;
            keys[i] = low <= last / 2 ? from.keys[at] : 0;
            values[i] = has_value ? from.values[at] : (value_bits)at;
        }
        UNROLL
        for (uint i = 0; i < 2 * ITEMS; i++) {
            const uint low = first + i / 2 * THREADS, at = i % 2 != reverses ? last - low : low;
            if (low <= last / 2)
                io.output.keys[at] = keys[i];
            if (low <= last / 2 && VALUE_BYTES > 0)
                io.output.values[at] = values[i];
        }
    }
}

KERNEL(finish_lsd, radix_arguments, no_memory);
