#include "algorithms/radix/top.h"

#include "algorithms/radix/memory.h"

const kernel_source radix_top = {"radix_top", "algorithms/radix/top.cl", lay_out_select_memory,
                                 TRAIT_TILE | TRAIT_MERGE_ROUNDS, 30};
static const kernel_source short_top = {"radix_short_top", "algorithms/radix/top_short.cl",
                                        lay_out_short_top_memory, TRAIT_WHOLE_ROWS, 16};

/* With twice k lanes, under half as many again as k pass the bound. */
void radix_adapt_top(strategy *chosen, const problem *bounds) {
    enum { MOST_LANES = 64, MOST_THREADS = 128 };
    const uint32_t most_items = min32((uint32_t)next_power_of_two(chosen->tile.items), 16);
    const uint64_t lanes =
        next_power_of_two(max64(2 * bounds->top, ceil_div(bounds->length, most_items)));
    kernel_spec tile = kernel_like(&chosen->tile, &short_top);
    tile.strips = tile.threads =
        min32((uint32_t)next_power_of_two(tile.threads + 1) / 2, MOST_THREADS);
    if (bounds->kind != PROBLEM_ROWS || lanes > min32(tile.threads, MOST_LANES))
        return;
    tile.fan_in = (uint32_t)lanes;
    tile.items = (uint32_t)next_power_of_two(ceil_div(bounds->length, lanes));
    tile.subgroup_width = tile.threads % tile.subgroup_width ? 1 : tile.subgroup_width;
    if (kernel_local_bytes(&tile) <= chosen->device.local_bytes)
        chosen->tile = tile;
}
