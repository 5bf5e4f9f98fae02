/* Sorts each tile. Even and odd pairs of neighbours take turns to put themselves in order: keys in
 * a strip, and then the sorted strips of a row, which are merged and split in the middle. */
#include "algorithms/shapes/tile_stage.cl"

#if HAS_VECTORS
#include "algorithms/odd_even_transposition/turns_vectors.cl"
#else
#include "algorithms/odd_even_transposition/turns_scalar.cl"
#endif

INLINE LOCAL item_buffer *sort_rows(LOCAL item_buffer *items, uint rows, uint pitch) {
    const uint row_strips = pitch / ITEMS;
    FOR_EACH_STRIP (strip)
        transpose_strip(items, strip);
    for (uint turn = 0; turn < row_strips && row_strips > 1; turn++) {
        sync_group();
        FOR_EACH_STRIP (strip) {
            const uint in_row = strip % row_strips;
            if (strip < rows * row_strips && in_row % 2 == turn % 2 && in_row + 1 < row_strips)
                merge_split(items, strip);
        }
    }
    return items;
}

KERNEL(sort_tile, tile_arguments, tile);
