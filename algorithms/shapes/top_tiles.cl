/* The first k by merging. A tile holds several short rows, or takes a long piece a stretch at a
 * time, with the first k so far at its head. */
#pragma once

#include "algorithms/shapes/top_pieces.cl"

/* Each sort defines this. Each of `rows` rows, `pitch` slots apart, is some whole runs. It leaves a
 * row's first run sorted and holding its lowest items, and returns the buffer in which they end. */
INLINE LOCAL item_buffer *keep_first_run(LOCAL item_buffer *buffers, uint rows, uint pitch,
                                         uint run);

INLINE void top_of_tile(arrays io, const top_arguments *top, LOCAL tile *work, uint group) {
    const uint first_row = group / top->groups_per_row * top->rows_per_group;
    const uint rows = min(top->rows - first_row, top->rows_per_group);
    const piece first = piece_of(io, top, first_row, group % top->groups_per_row);
    uint pitch = top->pitch;
    while (pitch / 2 >= first.count && pitch % (2 * top->run) == 0)
        pitch /= 2;
    const uint reciprocal = reciprocal_of(pitch);

    LOCAL item_buffer *best = work->buffers;
    uint kept = 0;
    for (tag_bits done = 0; done < first.count; done += pitch - kept, kept = top->run) {
        FOR_EACH_SLOT (slot, rows * pitch) {
            const uint row = quotient(slot, reciprocal), column = slot - row * pitch;
            piece own = first;
            if (row > 0)
                own.keys = io.input.keys + places_of(io, top, first_row + row).keys_in;
            const tag_bits nth = done + column - kept;
            item x = padding_item();
            if (column < kept)
                set_item(&x, item_at(best, skewed(slot)));
            else if (nth < own.count)
                set_item(&x, item_in(top, &own, nth));
            put_item(work->buffers, skewed(slot), x);
        }
        sync_group();
        best = keep_first_run(work->buffers, rows, pitch, top->run);
        sync_group();
    }

    const uint wanted = (uint)min(first.count, (tag_bits)top->top);
    FOR_EACH_SLOT (nth, rows * wanted) {
        const row_places row = places_of(io, top, first_row + nth / wanted);
        put_result(io, top, &first, group, &row, nth % wanted,
                   item_at(best, skewed(nth / wanted * pitch + nth % wanted)));
    }
}
