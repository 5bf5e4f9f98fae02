#include "algorithms/radix/lsd_sort.h"

#include "algorithms/radix/kernels.h"
#include "algorithms/radix/lsd.h"

#include <stddef.h>

static const kernel_source starter = {"lsd_start", "algorithms/radix/lsd_start.cl",
                                      lay_out_lsd_choice_memory, 0, 0};
static const kernel_source counter = {"lsd_count", "algorithms/radix/lsd_count.cl",
                                      lay_out_lsd_count_memory, 0, 30};
static const kernel_source passer = {"lsd_pass", "algorithms/radix/lsd_pass.cl",
                                     lay_out_lsd_pass_memory, 0, 60};
static const kernel_source finisher = {"lsd_finish", "algorithms/radix/lsd_finish.cl", NULL, 0, 0};

/* A ninth bit makes a pass slower, so it must save one, and leave no copy back to make. */
static bool takes_nine_bits(uint32_t key_bits) {
    const uint64_t passes = ceil_div(key_bits, 9);
    return passes < ceil_div(key_bits, 8) && (passes <= 2 || passes == 4);
}

static bool is_bare(const strategy *chosen) {
    const kernel_spec *spec = &chosen->tile;
    return !VALUE_BYTES && !BIT_RANGE && !chosen->keeps_ties;
}

/* From how many keys it pays to choose on the device, which costs the launches of both sorts. The
 * MSD sort gains most on bare words, and on keys that would take many passes. */
static uint64_t keys_to_choose(const strategy *chosen) {
    if (is_bare(chosen) && chosen->key_bits == 32)
        return !chosen->has_floats ? (1 << 19) + 1 : radix_uses_table(chosen) ? 0 : MANY_KEYS;
    return chosen->key_bits > 56 ? 1 << 21 : MANY_KEYS;
}

uint32_t radix_orders(const strategy *chosen) {
    enum { LEAST_LOCAL_BYTES = 20 << 10, MOST_TILES = 1 << 20 };
    const bool is_one_row = chosen->longest_row == chosen->most_keys;
    if (!is_one_row || chosen->most_keys > STATUS_COUNT ||
        chosen->most_keys / tile_slots(&chosen->tile) > MOST_TILES || chosen->tile.threads == 1 ||
        chosen->device.local_bytes < LEAST_LOCAL_BYTES)
        return RADIX_MSD;
    if (chosen->radix_orders)
        return chosen->radix_orders;
    if (!chosen->device.groups_may_wait)
        return RADIX_MSD;
    if (chosen->most_keys < keys_to_choose(chosen))
        return RADIX_LSD;
    if (chosen->key_bits >= 32)
        return RADIX_MSD | RADIX_LSD;
    if (is_bare(chosen))
        return chosen->key_bits == 8 ? RADIX_LSD : RADIX_MSD;
    const bool needs_copy_back =
        ceil_div(chosen->key_bits, takes_nine_bits(chosen->key_bits) ? 9 : 8) % 2;
    return needs_copy_back ? RADIX_MSD : RADIX_LSD;
}

/* Even keys leave a top byte under two tiles, which are merged. */
bool radix_counts_to_choose(const strategy *chosen) {
    return radix_orders(chosen) == (RADIX_MSD | RADIX_LSD) && is_bare(chosen) &&
           chosen->key_bits == 32 && !radix_uses_table(chosen) &&
           chosen->most_keys <= UINT64_C(440) * tile_slots(&chosen->tile);
}

static kernel_spec lsd_kernel(const strategy *chosen, const kernel_source *source, uint32_t threads,
                              uint32_t items) {
    kernel_spec spec = radix_kernel(chosen, source, threads);
    spec.items = items;
    spec.value_bytes = chosen->tile.value_bytes;
    spec.switches = takes_nine_bits(chosen->key_bits) ? RADIX_NINE_BITS : 0;
    spec.wide = false;
    return spec;
}

/* As long a strip as registers hold, since that sets the length of the runs that a pass writes,
 * unless there would then be too few tiles to fill the device. */
static uint32_t items_for(const strategy *chosen) {
    const uint32_t words =
        (uint32_t)ceil_div(chosen->tile.key_bytes, 4) + chosen->tile.value_bytes / 4;
    const uint32_t most = min32(40, (chosen->device.unit.is_measured ? 84 : 60) / (words + 1));
    const uint64_t filling =
        next_power_of_two(chosen->most_keys / (UINT64_C(512) * chosen->device.compute_units));
    return (uint32_t)min64(most, max64(filling, 4));
}

static kernel_spec pass_kernel(const strategy *chosen) {
    const uint32_t items = chosen->tile.items < 4 ? chosen->tile.items : items_for(chosen);
    for (uint32_t threads = min32(radix_level_threads(chosen), 256);; threads /= 2) {
        kernel_spec spec = lsd_kernel(chosen, &passer, threads, items);
        spec.subgroup_width =
            spec.threads % chosen->device.subgroup_width ? 1 : chosen->device.subgroup_width;
        for (; spec.items > 0; spec.items--)
            if (kernel_local_bytes(&spec) <= chosen->device.local_bytes)
                return spec;
    }
}

static void add_start(schedule *job, const radix_arguments *lists, uint32_t threads) {
    const strategy *chosen = job->strategy;
    /* The samples that a choice needs grow as the root of the keys. */
    const uint32_t samples = chosen->most_keys < MANY_KEYS ? 2
                             : chosen->tile.key_bytes == 8 ? 12
                                                           : 24;
    kernel_spec start = lsd_kernel(chosen, &starter, 4 * threads, samples);
    if (radix_orders(chosen) & RADIX_MSD && !radix_counts_to_choose(chosen))
        start.switches |= RADIX_CHOOSES | (chosen->keeps_ties ? RADIX_ORDERED : 0) |
                          (radix_uses_table(chosen) ? radix_sampler(chosen).switches : 0);
    else
        start = lsd_kernel(chosen, &starter, min32(threads, 128), 1);
    while (kernel_local_bytes(&start) > chosen->device.local_bytes)
        start.items /= 2;
    add_launch(job, start, 1, lists, sizeof *lists, 0);
}

/* A few groups for each compute unit take turns at the tiles. */
static void add_sweep(schedule *job, radix_arguments *lists, kernel_spec kernel,
                      uint32_t groups_per_unit, unsigned crossings) {
    const capabilities *device = &job->strategy->device;
    const uint64_t tiles = ceil_div(job->problem->count, tile_slots(&kernel));
    lists->groups = (uint32_t)min64(tiles, groups_per_unit * device->compute_units);
    add_launch(job, kernel, lists->groups, lists, sizeof *lists,
               radix_orders(job->strategy) == RADIX_LSD ? crossings : crossings | UNLIKELY);
}

void add_lsd_sort(schedule *job, radix_arguments *lists) {
    const strategy *chosen = job->strategy;
    const kernel_spec pass = pass_kernel(chosen), *spec = &pass;
    lists->passes = (uint32_t)ceil_div(chosen->key_bits, LSD_BITS);
    lists->lowest_bit = 8 * KEY_BYTES - chosen->key_bits;
    lists->lsd_tiles = (uint32_t)ceil_div(job->problem->count, TILE);
    /* Only one sort runs, so the statuses lie over the histograms, which are the last lists. */
    const uint64_t taken = job->scratch_bytes - job->extra.byte_offset;
    const uint64_t bytes = sizeof(u32) * min32(lists->passes, 2) * lists->lsd_tiles * LSD_DIGITS;
    lists->statuses = lists->histograms;
    take_scratch(job, max64(lists->statuses + bytes, taken) - taken);
    lists->lsd_head = take_scratch(job, sizeof(lsd_head)).byte_offset - job->extra.byte_offset;

    add_start(job, lists, THREADS);
    const uint64_t head = job->extra.byte_offset + lists->lsd_head;
    job->work_list = (place){ROLE_SCRATCH, head};
    kernel_spec count = lsd_kernel(chosen, &counter, 2 * THREADS, 8);
    count.switches |= chosen->keeps_ties ? RADIX_ORDERED : 0;
    count.value_bytes = 0;
    add_sweep(job, lists, count, 3, 1);
    for (lists->level = 0; lists->level < lists->passes; lists->level++) {
        job->work_list.byte_offset =
            head + offsetof(lsd_head, tickets) + lists->level * sizeof(u32);
        add_sweep(job, lists, pass, ITEMS > 16 ? 2 : 4, 2);
    }
    lists->level = 0;
    job->work_list.byte_offset = head;
    add_sweep(job, lists, lsd_kernel(chosen, &finisher, THREADS, 4), 6, 2 * (lists->passes % 2));
}
