/* The kernels and launches of the LSD sort. */
#include "algorithms/radix/lsd_sort.h"

#include "algorithms/radix/kernels.h"
#include "algorithms/radix/lists.h"
#include "algorithms/radix/lsd.h"

#include <stddef.h>

static const kernel_source starter = {"lsd_start", "algorithms/radix/lsd_start.cl",
                                      lay_out_lsd_choice_memory, 0, 0};
static const kernel_source counter = {"lsd_count", "algorithms/radix/lsd_count.cl",
                                      lay_out_lsd_count_memory, 0, 30};
static const kernel_source passer = {"lsd_pass", "algorithms/radix/lsd_pass.cl",
                                     lay_out_lsd_pass_memory, 0, 48};
static const kernel_source finisher = {"lsd_finish", "algorithms/radix/lsd_finish.cl", NULL, 0, 0};
static const kernel_source one_tile = {"lsd_one_tile", "algorithms/radix/lsd_one_tile.cl",
                                       lay_out_lsd_pass_memory, 0, 0};
static const kernel_source windower = {"lsd_windows", "algorithms/radix/lsd_windows.cl",
                                       lay_out_lsd_pass_memory, 0, 40};

static bool takes_nine_bits(const strategy *chosen) {
    return 8 * lsd_passes(chosen) < chosen->key_bits;
}

static kernel_spec lsd_kernel(const strategy *chosen, const kernel_source *source, uint32_t threads,
                              uint32_t items) {
    kernel_spec spec = radix_kernel(chosen, source, threads);
    spec.items = items;
    spec.value_bytes = chosen->tile.value_bytes;
    spec.switches = takes_nine_bits(chosen) ? RADIX_NINE_BITS : 0;
    spec.wide = false;
    return spec;
}

static kernel_spec one_tile_kernel(const strategy *chosen) {
    const uint32_t threads = 2 * radix_level_threads(chosen);
    const uint64_t items =
        min64(round_up(ceil_div(chosen->most_keys, threads), 2), 2 * chosen->tile.items - 2);
    return radix_fitted(chosen, lsd_kernel(chosen, &one_tile, threads, (uint32_t)items),
                        chosen->lone_group_bytes);
}

/* Wider keys take more passes than a tile takes rounds of merges. */
bool lsd_takes_one_tile(const strategy *chosen) {
    if (chosen->radix_orders || chosen->tile.key_bytes > 4)
        return false;
    const kernel_spec spec = one_tile_kernel(chosen);
    return chosen->most_keys <= tile_slots(&spec);
}

/* Whether each compute unit gets one group, with a tile as large as it can hold. Few
 * keys are sorted sooner in more and smaller tiles. */
static bool has_lone_groups(const strategy *chosen) {
    const capabilities *device = &chosen->device;
    return device->unit.is_measured && chosen->lone_group_bytes >= 200 << 10 &&
           device->max_threads >= 1024 &&
           chosen->most_keys > UINT64_C(2048) * device->compute_units;
}

static uint32_t local_bytes_for(const strategy *chosen, bool is_lone) {
    return is_lone ? chosen->lone_group_bytes : chosen->device.local_bytes;
}

/* As long a strip as registers hold, since that sets the length of the runs that a pass writes. It
 * then shrinks to share the keys evenly among the rounds of tiles that they need. */
static uint32_t items_for(const strategy *chosen) {
    enum { THREADS_PER_UNIT = 512, STEP = 4 };
    const uint32_t words =
        (uint32_t)ceil_div(chosen->tile.key_bytes, 4) + chosen->tile.value_bytes / 4;
    const uint32_t registers = chosen->device.unit.is_measured ? 84 : 48;
    const uint32_t most = min32(registers / words / STEP * STEP, 48);
    const uint64_t each =
        ceil_div(chosen->most_keys, (uint64_t)THREADS_PER_UNIT * chosen->device.compute_units);
    return (uint32_t)round_up(ceil_div(each, ceil_div(each, most)), STEP);
}

static kernel_spec pass_kernel(const strategy *chosen, uint32_t threads) {
    const uint32_t items = chosen->tile.items < 4 ? chosen->tile.items : items_for(chosen);
    const bool is_lone = has_lone_groups(chosen);
    return radix_fitted(chosen, lsd_kernel(chosen, &passer, threads << is_lone, items),
                        local_bytes_for(chosen, is_lone));
}

/* It keeps as many copies of the counts as fit, if there are keys enough to pay for adding them up.
 */
static kernel_spec count_kernel(const strategy *chosen, uint32_t threads) {
    const bool has_copies =
        chosen->most_keys / tile_slots(&chosen->tile) >= 16 * chosen->device.compute_units;
    const bool is_lone = has_copies && has_lone_groups(chosen);
    kernel_spec spec = lsd_kernel(chosen, &counter, 2 * threads << is_lone,
                                  is_lone && chosen->tile.key_bytes <= 4 ? 16 : 8);
    spec.switches |= chosen->keeps_ties ? RADIX_ORDERED : 0;
    spec.value_bytes = 0;
    spec.fan_in = has_copies ? 32 : 1;
    while (spec.fan_in > 1 && kernel_local_bytes(&spec) > local_bytes_for(chosen, is_lone))
        spec.fan_in /= 2;
    return spec;
}

static kernel_spec start_kernel(const strategy *chosen, uint32_t threads) {
    if (!(radix_orders(chosen) & RADIX_MSD) || radix_counts_to_choose(chosen))
        return lsd_kernel(chosen, &starter, min32(threads, 128), 1);
    /* The samples that a choice needs grow as the root of the keys. */
    const uint32_t samples = chosen->most_keys < MANY_KEYS / 4   ? 2
                             : chosen->most_keys < MANY_KEYS * 4 ? 8
                             : chosen->tile.key_bytes == 8       ? 12
                                                                 : 24;
    kernel_spec start = lsd_kernel(chosen, &starter, 4 * threads, samples);
    start.switches |= RADIX_CHOOSES | (chosen->keeps_ties ? RADIX_ORDERED : 0) |
                      (radix_uses_table(chosen) ? radix_sampler(chosen).switches : 0);
    while (kernel_local_bytes(&start) > chosen->device.local_bytes)
        start.items /= 2;
    return start;
}

/* So many groups for each compute unit take turns at the tiles. */
static void add_sweep(schedule *job, radix_arguments *lists, kernel_spec kernel,
                      uint64_t groups_per_unit, unsigned crossings) {
    const capabilities *device = &job->strategy->device;
    const uint64_t tiles = ceil_div(job->problem->count, tile_slots(&kernel));
    lists->groups =
        (uint32_t)min64(min64(tiles, device->max_groups), groups_per_unit * device->compute_units);
    add_launch(job, kernel, lists->groups, lists, sizeof *lists,
               radix_orders(job->strategy) == RADIX_LSD ? crossings : crossings | UNLIKELY);
}

static void take_tickets_at(schedule *job, const radix_arguments *lists) {
    job->work_list.byte_offset = job->extra.byte_offset + lists->lsd_head +
                                 offsetof(lsd_head, tickets) + lists->level * sizeof(u32);
}

/* The ties of floats take registers. */
static kernel_spec window_kernel(const strategy *chosen) {
    const uint32_t items = min32(max32(chosen->tile.items - 1, 1), chosen->has_floats ? 8 : 16);
    return radix_fitted(chosen, lsd_kernel(chosen, &windower, radix_level_threads(chosen), items),
                        chosen->device.local_bytes);
}

static kernel_spec seam_kernel(const strategy *chosen) {
    kernel_spec seam = window_kernel(chosen);
    seam.items = (uint32_t)ceil_div(seam.items, 6);
    return seam;
}

/* A window across a seam reaches three gaps between posts to each side. With few keys, to look for
 * strays and launch the windows would cost other inputs too much, and there are no posts. */
static uint32_t post_gap_for(const strategy *chosen) {
    const kernel_spec seam = seam_kernel(chosen);
    const bool are_many =
        chosen->most_keys / tile_slots(&chosen->tile) >= 8 * chosen->device.compute_units;
    return are_many ? (uint32_t)next_power_of_two(tile_slots(&seam) / 6 + 1) / 2 : 0;
}

static void add_windows(schedule *job, radix_arguments lists) {
    const kernel_spec window = window_kernel(job->strategy), seam = seam_kernel(job->strategy);
    lists.window_step = tile_slots(&window);
    take_tickets_at(job, &lists);
    add_sweep(job, &lists, window, 4, 2 | UNLIKELY);

    lists.level++;
    lists.first_window = lists.window_step - tile_slots(&seam) / 2;
    lists.makes_indices = false;
    take_tickets_at(job, &lists);
    add_sweep(job, &lists, seam, 6, UNLIKELY);
}

static void add_sweeps(schedule *job, radix_arguments *lists) {
    const strategy *chosen = job->strategy;
    const uint32_t threads = radix_level_threads(chosen);
    const kernel_spec count = count_kernel(chosen, threads);
    const kernel_spec pass = pass_kernel(chosen, threads), *spec = &pass;
    lists->lsd_tiles = (uint32_t)ceil_div(job->problem->count, TILE);
    /* Only one sort runs, so the statuses lie over the histograms, which are the last lists. */
    const uint64_t taken = job->scratch_bytes - job->extra.byte_offset;
    const uint64_t bytes = sizeof(u32) * lists->lsd_tiles * LSD_DIGITS;
    lists->statuses = lists->histograms;
    take_scratch(job, max64(lists->statuses + bytes, taken) - taken);
    /* With large tiles, four passes over float pairs beat two levels and their digit table. */
    lists->needs_frequent_key =
        has_lone_groups(chosen) && chosen->has_floats && KEY_BYTES == 4 && VALUE_BYTES == 4;
    lists->post_gap = post_gap_for(chosen);
    lists->lsd_head = radix_take_list(job, 1, sizeof(lsd_head));

    add_launch(job, start_kernel(chosen, threads), 1, lists, sizeof *lists, 0);
    const uint64_t head = job->extra.byte_offset + lists->lsd_head;
    job->work_list = (place){ROLE_SCRATCH, head};
    add_sweep(job, lists, count, count.threads > 2 * threads ? 1 : 3, 1);
    /* Groups that share a unit fill each other's waits, and do best with one tile each. */
    for (lists->level = 0; lists->level < lists->passes; lists->level++) {
        take_tickets_at(job, lists);
        add_sweep(job, lists, pass, has_lone_groups(chosen) ? 1 : UINT32_MAX, 2);
    }
    if (lists->post_gap)
        add_windows(job, *lists);
    lists->level = 0;
    job->work_list.byte_offset = head;
    add_sweep(job, lists, lsd_kernel(chosen, &finisher, threads, 4), 6, 2 * (lists->passes % 2));
}

void add_lsd_sort(schedule *job, radix_arguments *lists) {
    const strategy *chosen = job->strategy;
    lists->passes = lsd_passes(chosen);
    lists->lowest_bit = 8 * chosen->tile.key_bytes - chosen->key_bits;
    lists->spare_bits = (8 + takes_nine_bits(chosen)) * lists->passes - chosen->key_bits;
    if (lsd_takes_one_tile(chosen))
        add_launch(job, one_tile_kernel(chosen), 1, lists, sizeof *lists, 2);
    else
        add_sweeps(job, lists);
}
