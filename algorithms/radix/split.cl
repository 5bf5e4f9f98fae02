/* A group for each region lists what its digits become: buckets, merged regions, or regions of the
 * next level. */
#include "algorithms/primitives/core/kernel.cl"
#include "algorithms/primitives/core/subgroup.cl"
#include "algorithms/radix/buckets.cl"
#include "algorithms/radix/cursors.cl"
#include "algorithms/radix/memory.h"
#include "algorithms/shapes/long_rows.cl"

/* The bits in which the sort keys with this digit may still differ. */
INLINE uint bits_below(arrays io, const radix_arguments *radix, radix_chunk region, uint digit) {
    if (!USES_TABLE)
        return min(region.shift, region.unequal_bits);
    GLOBAL const digit_table *table = table_of(io, radix);
    return min(table->bits_left[digit], digit == table->zero_digit ? region.unequal_bits : 64);
}

/* With one digit left only a short merge beats a level. With none a level moves nothing. */
INLINE bool needs_level(const radix_arguments *radix, position count, uint bits_left) {
    const uint most_runs = bits_left > 0 ? radix->most_runs >> (bits_left <= DIGIT_BITS) : 0;
    return count > max(radix->capacity, most_runs * radix->run_keys);
}

/* Numbers the chunks of the next level's regions, and returns how many there are. */
INLINE uint number_chunks(arrays io, const radix_arguments *radix, LOCAL split_memory *work,
                          radix_chunk region, bool is_sorted) {
    FOR_EACH_SLOT (digit, DIGITS) {
        const position count = work->starts[digit + 1] - work->starts[digit];
        const bool goes_on =
            !is_sorted && needs_level(radix, count, bits_below(io, radix, region, digit));
        work->numbers[digit] = goes_on ? chunks_for(radix, count) : 0;
    }
    sum_blocks(work->numbers, work->block_sums, DIGITS);
    FOR_EACH_SLOT (digit, DIGITS)
        work->first_chunks[digit] =
            (uint)sum_before(work->numbers, work->block_sums, DIGITS, digit);
    sync_group();
    return work->first_chunks[DIGITS - 1] + (uint)work->numbers[DIGITS - 1];
}

INLINE uint digit_of_chunk(LOCAL const split_memory *work, uint nth) {
    uint digit = 0;
    for (uint step = DIGITS / 2; step > 0; step /= 2)
        digit += work->first_chunks[digit + step] <= nth ? step : 0;
    return digit;
}

typedef struct digit_range {
    uint first, end;
} digit_range;

INLINE position keys_with(LOCAL const split_memory *work, digit_range digits) {
    return work->starts[digits.end] - work->starts[digits.first];
}

INLINE digit_range block_around(uint digit, uint bits) {
    const digit_range block = {digit >> bits << bits, ((digit >> bits) + 1) << bits};
    return block;
}

/* All the digits between the regions on either side of this one. */
INLINE digit_range gap_around(LOCAL const split_memory *work, uint digit, uint chunks) {
    const uint next = work->first_chunks[digit];
    const digit_range gap = {next > 0 ? digit_of_chunk(work, next - 1) + 1 : 0,
                             next < chunks ? digit_of_chunk(work, next) : DIGITS};
    return gap;
}

/* A digit's bucket is the widest aligned block of digits round it that fits in a tile. That would
 * cut a few strays beside a region into many buckets, so those stay together. A digit table's
 * digits are not aligned, but are sized to stand alone. */
INLINE digit_range bucket_around(LOCAL const split_memory *work, uint digit, uint chunks,
                                 uint capacity) {
    if (!USES_TABLE && chunks > 0 && work->numbers[digit] == 0) {
        const digit_range gap = gap_around(work, digit, chunks);
        if (keys_with(work, gap) <= capacity / 2)
            return gap;
    }
    uint bits = 0;
    UNROLL
    for (uint wider = 1; wider < (USES_TABLE ? 0 : DIGIT_BITS); wider++)
        bits += keys_with(work, block_around(digit, wider)) <= capacity;
    return block_around(digit, bits);
}

/* Lists a bucket for each run of `whole`, and the pieces of their merge. */
INLINE void list_merge(arrays io, const radix_arguments *radix, bucket whole) {
    for (uint done = 0; done < whole.count; done += radix->run_keys) {
        const bucket run = {whole.start + done, min(whole.count - done, radix->run_keys),
                            whole.unequal_bits, whole.home, true};
        add_bucket(io, radix, run);
    }
    const uint pieces = ceil_div(whole.count, radix->piece_keys);
    const uint first_piece = add_global(merged_pieces(io, radix), pieces);
    for (uint nth = 0; nth < pieces; nth++) {
        const row_tile piece = {whole.start, whole.count, nth, 0};
        listed_tiles(io.extra + radix->merges)[first_piece + nth] = piece;
    }
}

INLINE void list_bucket(arrays io, const radix_arguments *radix, LOCAL split_memory *work,
                        radix_chunk region, uint digit, uint chunks) {
    const digit_range digits = bucket_around(work, digit, chunks, radix->capacity);
    const position count = keys_with(work, digits);
    if (digit != digits.first || count == 0)
        return;
    const uint bits = 32 - leading_zeros32(digits.first ^ (digits.end - 1));
    raise_local(&work->needed_bits, DIGIT_BITS - bits);
    const bucket whole = {region.start + work->starts[digit], (uint)count,
                          bits_below(io, radix, region, digit) + bits, region.home, false};
    if (count <= radix->capacity)
        add_bucket(io, radix, whole);
    else if (work->numbers[digit] == 0)
        list_merge(io, radix, whole);
}

/* Keys that are in order need only reach the output, as buckets that differ in no bit. */
INLINE void list_copies(arrays io, const radix_arguments *radix, LOCAL split_memory *work,
                        radix_chunk region, bool is_sorted) {
    const pairs home = buffer_of(io, region.home);
    const bool is_there =
        home.keys == io.output.keys && (!radix->has_values || home.values == io.output.values);
    const position keys = is_sorted && !is_there ? (position)region.length : 0;
    const uint copies = (uint)(keys / radix->capacity), rest = (uint)(keys % radix->capacity);
    bucket copy = {region.start, radix->capacity, 0, region.home, false};
    if (thread_index() == 0 && copies > 0)
        work->first_copy = claim_buckets(io, kind_of(radix, copy), copies);
    if (thread_index() == 0 && rest > 0) {
        const bucket last = {region.start + keys - rest, rest, 0, region.home, false};
        add_bucket(io, radix, last);
    }
    sync_group();
    FOR_EACH_SLOT (nth, copies) {
        copy.start = region.start + (ulong)nth * radix->capacity;
        put_bucket(io, radix, kind_of(radix, copy), work->first_copy + nth, copy);
    }
}

INLINE void list_regions(arrays io, const radix_arguments *radix, LOCAL split_memory *work,
                         radix_chunk parent, uint chunks) {
    if (thread_index() == 0)
        work->first_chunk = chunks ? claim_chunks(io, radix, radix->level + 1, chunks) : 0;
    sync_group();
    const uint first = work->first_chunk;

    FOR_EACH_SLOT (nth, chunks) {
        const uint digit = digit_of_chunk(work, nth);
        const uint bits_left = bits_below(io, radix, parent, digit);
        const radix_chunk chunk = {parent.start + work->starts[digit],
                                   work->starts[digit + 1] - work->starts[digit],
                                   nth - work->first_chunks[digit],
                                   bits_left - min(bits_left, (uint)DIGIT_BITS),
                                   parent.home,
                                   bits_left == 0,
                                   0,
                                   0,
                                   0};
        chunks_at(io, radix->next_chunks)[first + nth] = chunk;
    }
#if !ORDERED
    /* Each team clears whole histograms. */
    for (uint digit = team_index(); chunks && digit < DIGITS; digit += THREADS / TEAM)
        if (work->numbers[digit])
            for (uint each = lane_index(); each < DIGITS; each += TEAM)
                histogram_at(io, radix->next_histograms, first + work->first_chunks[digit])[each] =
                    0;
#endif
}

INLINE void split_region(arrays io, const radix_arguments *radix, LOCAL split_memory *work,
                         uint nth) {
    radix_chunk region = chunks_at(io, radix->chunks)[nth];
    if (region.index != 0)
        return;
    if (thread_index() == 0)
        work->needed_bits = 0;
    const bool moves = must_move(region);
    const bool is_sorted =
        !region.has_fall || (!USES_TABLE && (region.unequal_bits == 0 || region.shift == 0));
    /* Keys that are in order and stay where they are need no true cursors. */
    const uint rows =
        ORDERED && (moves || !is_sorted) ? chunks_for(radix, (position)region.length) : 1;
    make_cursors(histogram_at(io, radix->histograms, nth), rows, radix->in_blocks, work);

    region.home = moves ? home_after_scatter(region.home) : region.home;
    list_copies(io, radix, work, region, is_sorted);
    const uint chunks = number_chunks(io, radix, work, region, is_sorted);
    FOR_EACH_SLOT (digit, is_sorted ? 0 : DIGITS)
        list_bucket(io, radix, work, region, digit, chunks);
    list_regions(io, radix, work, region, chunks);

    /* With fewer digits the scatter writes longer runs. A shared histogram serves as it is. */
    if (!ORDERED && !is_sorted && thread_index() == 0)
        chunks_at(io, radix->chunks)[nth].idle_bits = DIGIT_BITS - work->needed_bits;
    rejoin();
}

KERNEL(split_region, radix_arguments, split_memory);
