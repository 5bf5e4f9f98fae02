/* The sizes of tiles. On a GPU short rows get small ones, whose barriers are cheap. */
#include "algorithms/shapes/shapes.h"

/* A GPU's group is a multiple of FEWEST_THREADS, so that its subgroups are mostly full. */
enum { FEWEST_THREADS = 32, COLUMNS = 8 };

uint32_t item_bytes(const kernel_spec *spec) {
    if (BY_LESS)
        return (uint32_t)round_up(max32(KEY_BYTES, 8) + TAG_BYTES, 4);
    return spec->source && HAS_TRAIT(SHORT_ITEMS) ? 4
                                                  : (uint32_t)round_up(KEY_BYTES + TAG_BYTES, 4);
}

uint32_t rows_per_tile(const kernel_spec *spec, uint64_t length) {
    const uint64_t keys = max64(length, 2);
    return (uint32_t)(TILE /
                      (HAS_TRAIT(POWER_OF_TWO) ? next_power_of_two(keys) : round_up(keys, ITEMS)));
}

uint32_t least_burst_bits(const kernel_spec *spec) {
    enum { LINE_BYTES = 128 };
    return min32(ceil_log2(LINE_BYTES / KEY_BYTES), (ceil_log2(TILE) - 2) / 2);
}

/* A tile of columns must be several wide to read whole sectors. */
static uint64_t rows_wanted(const problem *bounds) {
    return bounds->kind == PROBLEM_ROWS && bounds->keys_out.along != 1 ? COLUMNS : 1;
}

tile_size gpu_tile(const algorithm *sort, const problem *bounds, uint32_t item_bytes) {
    return sort->adapt_tile(bounds, sort->gpu_tiles[min32(item_bytes / 4 - 1, 2)]);
}

tile_size power_of_two_tile(const problem *bounds, tile_size usual) {
    const uint64_t strips =
        next_power_of_two(ceil_div(bounds->length, usual.items) * rows_wanted(bounds));
    usual.strips = max32((uint32_t)min64(strips, usual.strips), FEWEST_THREADS);
    return usual;
}

/* Odd counts of items keep the strips of a subgroup in different banks. A row that fits in a tile
 * takes close to a power of two of strips, so that no round of merges is nearly idle. */
tile_size whole_strip_tile(const problem *bounds, tile_size usual) {
    const uint32_t most_items = usual.items + usual.items / 4;
    const uint64_t length = bounds->length > 2 ? bounds->length : 2;
    const uint64_t row_strips = next_power_of_two(ceil_div(length, most_items));
    if (bounds->kind != PROBLEM_ROWS || row_strips > 2 * (uint64_t)usual.strips)
        return usual;

    /* Steps of four keep down the number of kernels that a program builds. */
    const uint32_t items = (uint32_t)ceil_div(ceil_div(length, row_strips) - 1, 4) * 4 + 1;
    const uint64_t rows = row_strips * COLUMNS <= usual.strips ? rows_wanted(bounds) : 1;
    const uint32_t strips = (uint32_t)round_up(ceil_div(length, items) * rows, FEWEST_THREADS);
    return (tile_size){strips, items, usual.fan_in};
}
