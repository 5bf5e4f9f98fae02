/* The first k by merges that stop once they have made one run's worth. */
#include "algorithms/merge_path/block_sort.cl"
#include "algorithms/shapes/top_tiles.cl"

/* One strip of the merge of two rising runs, from `diagonal` on. It stays within a run's worth, so
 * neither run can end first. */
INLINE void merge_strip(LOCAL const item_buffer *items, uint left, uint right, uint diagonal,
                        item held[ITEMS]) {
    uint low = 0, high = diagonal;
    while (low < high) {
        const uint probe = (low + high) / 2;
        if (before(item_at(items, right + diagonal - 1 - probe), item_at(items, left + probe)))
            high = probe;
        else
            low = probe + 1;
    }
    left += low;
    right += diagonal - low;
    UNROLL
    for (uint i = 0; i < ITEMS; i++) {
        const item a = item_at(items, left), b = item_at(items, right);
        const bool takes_right = before(b, a);
        set_item(&held[i], pick(takes_right, b, a));
        left += !takes_right;
        right += takes_right;
    }
}

INLINE LOCAL item_buffer *keep_first_run(LOCAL item_buffer *buffers, uint rows, uint pitch,
                                         uint run) {
    LOCAL item_buffer *items = sort_rows(buffers, rows * pitch / run, run);
    const uint run_strips = run / ITEMS;
    for (uint gap = run; gap < pitch; gap *= 2) {
        const uint merges = ceil_div(pitch - gap, 2 * gap); /* in a row */
        sync_group();
        FOR_EACH_STRIP (worker) {
            /* A CPU's one thread writes over the left run, so it takes the strips from the end. */
            const uint merge = worker / run_strips,
                       diagonal = (run_strips - 1 - worker % run_strips) * ITEMS;
            const uint left = merge / merges * pitch + merge % merges * 2 * gap;
            item held[ITEMS];
            if (merge < rows * merges)
                merge_strip(items, left, left + gap, diagonal, held);
            sync_group();
            if (merge < rows * merges)
                write_strip(items, (left + diagonal) / ITEMS, held, false);
        }
    }
    return items;
}

KERNEL(top_of_tile, top_arguments, tile);
