#include "algorithms/radix/lsd_kernels.h"

#include "algorithms/radix/kernels.h"
#include "algorithms/radix/lsd.h"
#include "algorithms/radix/lsd_sort.h"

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

bool lsd_takes_nine_bits(const strategy *chosen) {
    return 8 * lsd_passes(chosen) < chosen->key_bits;
}

static kernel_spec lsd_kernel(const strategy *chosen, const kernel_source *source, uint32_t threads,
                              uint32_t items) {
    kernel_spec spec = radix_kernel(chosen, source, threads);
    spec.items = items;
    spec.value_bytes = chosen->tile.value_bytes;
    spec.switches = lsd_takes_nine_bits(chosen) ? RADIX_NINE_BITS : 0;
    spec.wide = false;
    return spec;
}

/* A kernel that moves keys compares none, so it reads a bit range's digits where they lie. */
static kernel_spec moving_kernel(const strategy *chosen, const kernel_source *source,
                                 uint32_t threads, uint32_t items) {
    kernel_spec spec = lsd_kernel(chosen, source, threads, items);
    spec.unlike_ties &= !spec.bit_range;
    spec.bit_range = false;
    return spec;
}

kernel_spec lsd_one_tile_kernel(const strategy *chosen) {
    const uint32_t threads = 2 * radix_level_threads(chosen);
    const uint64_t items =
        min64(round_up(ceil_div(chosen->most_keys, threads), 2), 2 * chosen->tile.items - 2);
    return radix_fitted(chosen, moving_kernel(chosen, &one_tile, threads, (uint32_t)items),
                        chosen->lone_group_bytes);
}

/* More bits take more passes than a tile takes rounds of merges. */
bool lsd_takes_one_tile(const strategy *chosen) {
    if (chosen->radix_orders || chosen->is_counted || chosen->key_bits > 32)
        return false;
    const kernel_spec spec = lsd_one_tile_kernel(chosen);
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
    enum { THREADS_PER_UNIT = 512, STEP = 4, CLASHING = 16 };
    const uint32_t words =
        (uint32_t)ceil_div(chosen->tile.key_bytes, 4) + chosen->tile.value_bytes / 4;
    const uint32_t registers = chosen->device.unit.is_measured ? 84 : 48;
    const uint32_t room = min32(registers / words / STEP * STEP, 64);
    const uint32_t most = room % CLASHING ? room : room - 1;
    const uint64_t each =
        ceil_div(chosen->most_keys, (uint64_t)THREADS_PER_UNIT * chosen->device.compute_units);
    const uint32_t needed = (uint32_t)ceil_div(each, ceil_div(each, most));
    const uint32_t items = (uint32_t)round_up(needed, STEP);
    /* Keys that count upwards give all digits as many slots, which must not start in one bank. */
    return items % CLASHING ? items : needed | 1;
}

static kernel_spec pass_kernel(const strategy *chosen, uint32_t threads) {
    const uint32_t items = chosen->tile.items < 4 ? chosen->tile.items : items_for(chosen);
    const bool is_lone = has_lone_groups(chosen);
    return radix_fitted(chosen, moving_kernel(chosen, &passer, threads << is_lone, items),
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
    if (!(radix_orders(chosen) & RADIX_MSD))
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

/* With few keys, to look for strays and launch windows would cost other inputs too much. */
static void add_window_kernels(const strategy *chosen, uint32_t threads, lsd_kernels *found) {
    if (chosen->most_keys / tile_slots(&chosen->tile) < 8 * chosen->device.compute_units)
        return;
    const uint32_t most_items = chosen->has_floats ? 8 : 16; /* their ties take registers */
    const uint32_t items = min32(max32(chosen->tile.items - 1, 1), most_items);
    found->window = found->seam = radix_fitted(
        chosen, moving_kernel(chosen, &windower, threads, items), chosen->device.local_bytes);
    /* A window across a seam reaches three gaps to each side. */
    found->seam.items = (uint32_t)ceil_div(found->window.items, 6);
    found->post_gap = (uint32_t)next_power_of_two(tile_slots(&found->seam) / 6 + 1) / 2;
}

lsd_kernels lsd_kernels_of(const strategy *chosen) {
    const uint32_t threads = radix_level_threads(chosen);
    lsd_kernels found = {.start = start_kernel(chosen, threads),
                         .count = count_kernel(chosen, threads),
                         .pass = pass_kernel(chosen, threads),
                         .finish = lsd_kernel(chosen, &finisher, threads, 4),
                         .has_lone_groups = has_lone_groups(chosen)};
    add_window_kernels(chosen, threads, &found);
    return found;
}
