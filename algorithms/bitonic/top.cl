/* The first k by bitonic merges that drop their upper half. The mirror step leaves the lower items
 * of two sorted runs in the first, so the later steps need only sort that one. */
#include "algorithms/bitonic/block_sort.cl"
#include "algorithms/shapes/top_tiles.cl"

/* The slot of the nth item among the runs that start every `spacing` slots. */
INLINE uint slot_in_runs(uint nth, uint run, uint spacing) {
    return (nth & -run) * (spacing / run) + (nth & (run - 1));
}

INLINE void exchange(LOCAL item_buffer *items, uint low, uint high) {
    item a = item_at(items, skewed(low)), b = item_at(items, skewed(high));
    order_pair(&a, &b);
    put_item(items, skewed(low), a);
    put_item(items, skewed(high), b);
}

INLINE LOCAL item_buffer *keep_first_run(LOCAL item_buffer *items, uint rows, uint pitch,
                                         uint run) {
    sort_rows(items, rows * pitch / run, run);
    for (uint gap = run; gap < pitch; gap *= 2) {
        const uint survivors = rows * pitch / (2 * gap) * run;
        sync_group();
        FOR_EACH_SLOT (nth, survivors) {
            const uint low = slot_in_runs(nth, run, 2 * gap);
            exchange(items, low, (low ^ (run - 1)) + gap);
        }
        for (uint distance = run / 2; distance > 0; distance /= 2) {
            sync_group();
            FOR_EACH_SLOT (nth, survivors / 2) {
                const uint low = slot_in_runs(nth + (nth & -distance), run, 2 * gap);
                exchange(items, low, low + distance);
            }
        }
    }
    return items;
}

KERNEL(top_of_tile, top_arguments, tile);
