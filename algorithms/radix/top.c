#include "algorithms/radix/top.h"

#include "algorithms/radix/memory.h"

const kernel_source radix_top = {"radix_top", "algorithms/radix/top.cl", lay_out_select_memory,
                                 TRAIT_TILE | TRAIT_MERGE_ROUNDS, 30};
static const kernel_source short_top = {"radix_short_top", "algorithms/radix/top_short.cl",
                                        lay_out_short_top_memory, TRAIT_WHOLE_ROWS | TRAIT_TILE,
                                        20};

/* With twice k lanes, under half as many again as k pass the bound. Longer rows are cut into such
 * short pieces only while there are few, and so the launches' own delays are the cost. */
void radix_adapt_top(strategy *chosen, const problem *bounds) {
    enum { USUAL_THREADS = 128, MOST_THREADS = 256, FEW_PIECES_PER_UNIT = 16 };
    const uint32_t usual_items =
        min32((uint32_t)next_power_of_two(chosen->tile.items), chosen->tile.key_bytes > 4 ? 8 : 16);
    const uint32_t most_threads =
        min32((uint32_t)next_power_of_two(chosen->tile.threads + 1) / 2, MOST_THREADS);
    const uint32_t longest = most_threads * usual_items;
    const uint64_t length = min64(bounds->length, longest);
    const uint32_t threads = min32(max32(most_threads / 2, 4), USUAL_THREADS);
    const uint64_t lanes =
        next_power_of_two(max64(2 * bounds->top, min64(ceil_div(length, usual_items), threads)));
    if (bounds->kind != PROBLEM_ROWS || lanes > most_threads || most_threads < threads ||
        (length < bounds->length &&
         bounds->count > (uint64_t)longest * FEW_PIECES_PER_UNIT * chosen->device.compute_units))
        return;
    kernel_spec tile = kernel_like(&chosen->tile, &short_top);
    tile.fan_in = (uint32_t)lanes;
    tile.strips = tile.threads = max32(threads, tile.fan_in);
    tile.items = (uint32_t)next_power_of_two(ceil_div(length, 2 * lanes));
    tile.subgroup_width = tile.threads % tile.subgroup_width ? 1 : tile.subgroup_width;
    if (kernel_local_bytes(&tile) <= chosen->device.local_bytes)
        chosen->tile = tile;
}
