/* The LSD sort of a row that one group can hold. */
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/radix/lsd_local.cl"

INLINE void sort_one_tile(arrays io, const radix_arguments *radix, LOCAL lsd_pass_memory *work,
                          uint group) {
    const share own = share_of(radix, io.input, 0, (uint)radix->rows.length, true);
    held_pairs held;
    load_pairs(&held, own);
    complete_pairs(&held, own, radix);
    sort_share(&held, own, io.output, radix, (1u << radix->passes) - 1, work);
}

KERNEL(sort_one_tile, radix_arguments, lsd_pass_memory);
