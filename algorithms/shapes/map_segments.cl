/* The map of short segments of one size class, which the work list names. */
#pragma once

#include "algorithms/shapes/row_map.cl"

INLINE tile_map map_rows(arrays io, const tile_arguments *arguments, uint group) {
    GLOBAL const segment_table *table = (GLOBAL const segment_table *)io.work_list;
    tile_map map = {io.input, io.output, 0, 0, 0, 0, 0, 0, 0, 0};
    const uint first_tile = table->first_tile[arguments->first_class];
    const uint band_tiles = table->first_tile[arguments->end_class] - first_tile;
    const ulong tiles_in_all = band_tiles * arguments->bands;
    if (CPU_FORM) {
        /* A core takes a long run of groups, so the idle ones must not all come last. */
        const ulong share = group * tiles_in_all;
        const bool is_idle = share % arguments->groups + tiles_in_all < arguments->groups;
        group = (uint)(is_idle ? tiles_in_all : share / arguments->groups);
    }
    if (group >= tiles_in_all)
        return map;

    /* Neighbouring segments share cache lines but not classes. Each band of groups takes its share
     * of every class, so that it covers one stretch of memory while that is in the cache. */
    const uint band = group / band_tiles, nth = first_tile + band_tiles - 1 - group % band_tiles;
    uint size_class = 0;
    UNROLL
    for (uint other = 1; other < SIZE_CLASSES; other++)
        size_class += table->first_tile[other] <= nth;

    set_pitch(&map, table->pitches[size_class]);
    const uint count = table->counts[size_class], rows = TILE / map.pitch;
    const uint tiles = (count - 1) / rows + 1;
    const uint tile_number =
        (uint)((ulong)band * tiles / arguments->bands) + nth - table->first_tile[size_class];
    if (tile_number >= (ulong)(band + 1) * tiles / arguments->bands)
        return map;
    const uint first = tile_number * rows;
    map.rows = min(count - first, rows);
    map.segments = listed_short_segments(io.work_list, table->long_tiles) +
                   table->first_entry[size_class] + first;
    return map;
}

INLINE span span_in(const tile_map *map, pairs memory, uint base, uint offset, bool is_dense) {
    const uint slot = base + offset;
    const uint row = quotient(slot, map->reciprocal);
    const ulong segment = row < map->rows ? map->segments[row] : 0;
    if (CPU_FORM && row + 2 < map->rows && slot == row * map->pitch) /* it lies somewhere else */
        for (uint nth = 0; nth < min(map->pitch, 256u); nth += ceil_div(LINE_BYTES, KEY_BYTES))
            fetch_line(memory.keys + (map->segments[row + 2] >> SHORT_LENGTH_BITS) + nth);
    const ulong at = (segment >> SHORT_LENGTH_BITS) + (slot - row * map->pitch);
    return span_in_row(map, pairs_from(memory, at), slot, row,
                       (uint)segment % (1 << SHORT_LENGTH_BITS));
}
