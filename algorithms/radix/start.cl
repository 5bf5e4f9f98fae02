/* Makes each long row a region. A group lists THREADS chunks, and clears their histograms. */
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/radix/lsd_digits.cl"
#include "algorithms/radix/regions.cl"
#include "algorithms/shapes/long_rows.cl"

INLINE void start_regions(arrays io, const radix_arguments *radix, LOCAL no_memory *unused,
                          uint group) {
    const bool is_left_to_lsd = radix->lsd_head && lsd_is_chosen(io, radix);
    const uint chunks = is_left_to_lsd ? 0
                        : radix->rows.length
                            ? radix->first_chunks
                            : ((GLOBAL const segment_table *)io.work_list)->long_tiles;
    if (group == 0)
        FOR_EACH_SLOT (word, sizeof(radix_counts) / 4)
            ((GLOBAL uint *)io.extra)[word] = 0;
    sync_group();
    if (group == 0 && thread_index() == 0) {
        claim_chunks(io, radix, 0, chunks);
        *merged_pieces(io, radix) = 0;
    }

    const uint nth = group * THREADS + thread_index();
    if (nth >= chunks)
        return;
    const row_tile row = locate(io, &radix->rows, nth);
    const radix_chunk chunk = {
        row.start, row.length, row.index, 8 * KEY_BYTES - DIGIT_BITS, HOME_INPUT, false, 0, 0, 0};
    chunks_at(io, radix->chunks)[nth] = chunk;
    for (uint digit = 0; !ORDERED && row.index == 0 && digit < DIGITS; digit++)
        histogram_at(io, radix->histograms, nth)[digit] = 0;
}

KERNEL(start_regions, radix_arguments, no_memory);
