/* The launches of the LSD sort. */
#include "algorithms/radix/lsd_sort.h"

#include "algorithms/radix/kernels.h"
#include "algorithms/radix/lists.h"
#include "algorithms/radix/lsd.h"
#include "algorithms/radix/lsd_kernels.h"

#include <stddef.h>

/* For the kernels that move keys, which leave a bit range where it lies. */
static radix_arguments unrotated(const strategy *chosen, radix_arguments lists) {
    key_order *order = &lists.rows.order;
    lists.lowest_bit -= order->rotation;
    order->is_identity |= chosen->tile.bit_range && !order->complement;
    return lists;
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

static void add_windows(schedule *job, radix_arguments lists, kernel_spec window,
                        kernel_spec seam) {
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
    const lsd_kernels kernels = lsd_kernels_of(chosen);
    const kernel_spec *spec = &kernels.pass;
    lists->lsd_tiles = (uint32_t)ceil_div(job->problem->count, TILE);
    /* Only one sort runs, so the statuses lie over the histograms, which are the last lists. */
    lists->statuses = lists->histograms;
    reuse_scratch(job, job->extra.byte_offset + lists->statuses,
                  sizeof(u32) * lists->lsd_tiles * LSD_DIGITS);
    /* With large tiles, four passes over float pairs beat two levels and their digit table. */
    lists->needs_frequent_key =
        kernels.has_lone_groups && chosen->has_floats && KEY_BYTES == 4 && VALUE_BYTES == 4;
    lists->post_gap = kernels.post_gap;
    lists->lsd_head = radix_take_list(job, 1, sizeof(lsd_head));

    add_launch(job, kernels.start, 1, lists, sizeof *lists, 0);
    const place segments = job->work_list;
    const uint64_t head = job->extra.byte_offset + lists->lsd_head;
    job->work_list = (place){ROLE_SCRATCH, head};
    add_sweep(job, lists, kernels.count,
              kernels.count.threads > 2 * radix_level_threads(chosen) ? 1 : 3, 1);
    /* Groups that share a unit fill each other's waits, and do best with one tile each. */
    radix_arguments moves = unrotated(chosen, *lists);
    for (; moves.level < moves.passes; moves.level++) {
        take_tickets_at(job, &moves);
        add_sweep(job, &moves, kernels.pass, kernels.has_lone_groups ? 1 : UINT32_MAX, 2);
    }
    if (moves.post_gap)
        add_windows(job, moves, kernels.window, kernels.seam);
    job->work_list.byte_offset = head;
    add_sweep(job, lists, kernels.finish, 6, 2 * (lists->passes % 2));
    job->work_list = segments;
}

void add_lsd_sort(schedule *job, radix_arguments *lists) {
    const strategy *chosen = job->strategy;
    lists->passes = lsd_passes(chosen);
    lists->lowest_bit = 8 * chosen->tile.key_bytes - chosen->key_bits;
    const uint32_t spare_bits =
        (8 + lsd_takes_nine_bits(chosen)) * lists->passes - chosen->key_bits;
    lists->short_digits = min32(spare_bits, lists->passes - 1);
    lists->top_spare_bits = spare_bits - lists->short_digits;
    if (lsd_takes_one_tile(chosen)) {
        const radix_arguments moves = unrotated(chosen, *lists);
        add_launch(job, lsd_one_tile_kernel(chosen), 1, &moves, sizeof moves, 2);
    } else {
        add_sweeps(job, lists);
    }
}
