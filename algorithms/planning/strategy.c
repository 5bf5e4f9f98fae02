/* Chooses the algorithm, the item and the tile for a plan. */
#include "algorithms/planning/planning.h"
#include "algorithms/planning/registry.h"
#include "algorithms/shapes/shapes.h"
#include "support/failure.h"

#include <string.h>

enum { FEWEST_STRIPS = 4, FEWEST_ITEMS = 2 };
/* Groups are numbered in 32 bits, and a pass may have several for each tile of keys. */
enum { MOST_TILES = 1 << 27 };

static capabilities limited(capabilities device, const params *set) {
    device.is_gpu |= set->gpu_shape != 0;
    device.max_groups = min32(device.max_groups, set->max_groups ? set->max_groups : UINT32_MAX);
    device.max_threads =
        min32(device.max_threads, set->max_threads ? set->max_threads : UINT32_MAX);
    device.local_bytes =
        min32(device.local_bytes, set->local_bytes ? set->local_bytes : UINT32_MAX);
    device.subgroup_width = set->subgroup_width ? set->subgroup_width : device.subgroup_width;
    return device;
}

/* A group that has a compute unit to itself leaves it idle at every barrier. So unless the caller
 * sets the tile, a group takes half of a unit's local memory at most. Only where it has been
 * measured may a kernel that hides its own waits take all. */
static void leave_room_for_two_groups(strategy *chosen, const params *set) {
    capabilities *device = &chosen->device;
    const unit_limits *unit = &device->unit;
    const uint32_t all = device->local_bytes;
    if (unit->local_bytes && !set->threads && !set->items)
        device->local_bytes = min32(all, unit->local_bytes / 2 - unit->reserved_bytes);
    chosen->lone_group_bytes = unit->is_measured ? all : device->local_bytes;
}

/* Equal integers can't be told apart, so a stable sort of them alone needs no tags. */
static kernel_spec item_for(const problem *bounds) {
    kernel_spec item = {
        .less = bounds->less,
        .record_bytes = bounds->record_bytes,
        .reversed = bounds->less && bounds->descending,
        .key_bytes = key_bytes_of(bounds),
        .value_bytes = value_bytes_of(bounds),
        .bit_range = bounds->end_bit > 0,
        .unlike_ties = bounds->stable && (is_float_key(bounds->key) || bounds->end_bit > 0),
    };
    item.tags = makes_indices(bounds->value)                        ? TAGS_INDEX
                : item.value_bytes || item.unlike_ties || item.less ? TAGS_SLOT
                                                                    : TAGS_NONE;
    return item;
}

/* The most that any kernel with this tile takes: it may hold values or positions. */
static uint32_t most_local_bytes(const strategy *chosen, const kernel_spec *tile) {
    const kernel_source *const *passes = chosen->algorithm->passes;
    const kernel_source *const sources[] = {tile->source, passes[0], passes[1], passes[2]};
    uint32_t most = 0;
    if (chosen->selects)
        return kernel_local_bytes(tile);
    for (size_t i = 0; i < sizeof sources / sizeof(kernel_source *) && sources[i]; i++) {
        kernel_spec spec = kernel_like(tile, sources[i]);
        spec.access = ACCESS_COLUMNS;
        spec.fan_in = chosen->fan_in;
        spec.wide = chosen->wide;
        spec.tags = spec.tags == TAGS_NONE ? TAGS_NONE : TAGS_SLOT;
        most = max32(most, kernel_local_bytes(&spec));
        spec.tags = TAGS_POSITION;
        spec.value_bytes = chosen->position_bytes;
        most = max32(most, chosen->position_bytes ? kernel_local_bytes(&spec) : 0);
    }
    return most;
}

/* Gives `tile` this size, or the nearest smaller one that the device can run. */
static sortlab_status fit_tile(strategy *chosen, kernel_spec *tile, tile_size size,
                               sortlab_error *error) {
    const capabilities *device = &chosen->device;
    for (;;) {
        tile->strips = size.strips;
        tile->items = size.items;
        tile->threads = device->is_gpu && device->max_threads >= FEWEST_STRIPS ? size.strips : 1;
        tile->subgroup_width =
            tile->threads % device->subgroup_width == 0 ? device->subgroup_width : 1;
        while (!chosen->selects && 2 * chosen->fan_in > size.strips)
            chosen->fan_in /= 2;
        const uint32_t bytes = most_local_bytes(chosen, tile);
        if (tile->threads <= device->max_threads && bytes <= device->local_bytes &&
            tile_slots(tile) <= MOST_SLOTS)
            return SORTLAB_OK;

        if (size.strips > FEWEST_STRIPS)
            size.strips = (uint32_t)next_power_of_two(size.strips) / 2;
        else if (size.items > FEWEST_ITEMS)
            size.items = (uint32_t)next_power_of_two(size.items) / 2;
        else
            return fail_with(error, SORTLAB_UNSUPPORTED,
                             "the smallest tile needs %u bytes of local memory, and there are %u",
                             bytes, device->local_bytes);
    }
}

/* Fits a sort's tile, of this size unless the caller has set another. */
static sortlab_status set_tile(strategy *chosen, tile_size size, const params *set,
                               sortlab_error *error) {
    size.strips = set->threads ? set->threads : size.strips;
    size.items = set->items ? set->items : size.items;
    chosen->fan_in = set->fan_in ? set->fan_in : size.fan_in;
    if ((chosen->tile.source->traits & TRAIT_POWER_OF_TWO) &&
        !(is_power_of_two(size.strips) && is_power_of_two(size.items)))
        return fail_with(error, SORTLAB_UNSUPPORTED,
                         "%s needs threads and items to be powers of two, not %u and %u",
                         chosen->algorithm->name, size.strips, size.items);
    chosen->strips_wanted = size.strips;
    return fit_tile(chosen, &chosen->tile, size, error);
}

static tile_size usual_tile(const strategy *chosen, const problem *bounds) {
    if (!chosen->device.is_gpu)
        return chosen->algorithm->cpu_tile;
    tile_size size = gpu_tile(chosen->algorithm, bounds, item_bytes(&chosen->tile));
    /* Strips this long fit half of a unit's registers only where that has been measured. */
    if (chosen->device.unit.registers && !chosen->device.unit.is_measured &&
        size.items * item_bytes(&chosen->tile) >= 128)
        size.strips = min32(size.strips, 128);
    return size;
}

/* A tile for the first k grows until it has enough room. A sample's bound wants more. The
 * fewer groups share a very long row, the fewer lists they leave to the next level. */
static tile_size top_tile(const strategy *chosen, const problem *bounds) {
    enum { AMPLE_STRIPS = 512, MOST_STRIPS = 1024, VECTOR_ITEMS = 16, VERY_LONG = 1 << 24 };
    const uint64_t top = bounds->top;
    tile_size size = chosen->algorithm->top_tile;
    if (chosen->device.unit.is_measured && chosen->algorithm->reads_digits &&
        bounds->kind == PROBLEM_ROWS && bounds->length >= VERY_LONG)
        size.strips = MOST_STRIPS;
    size.items = chosen->device.is_gpu ? size.items : VECTOR_ITEMS;
    while (size.strips < MOST_STRIPS &&
           (uint64_t)size.strips * size.items <
               slots_for_top(size.strips < AMPLE_STRIPS && chosen->algorithm->reads_digits ? 2 * top
                                                                                           : top,
                             size.items))
        size.strips *= 2;
    return size;
}

/* A strip of a merge is too long for the shortest segments, which a network packs closely. */
static sortlab_status add_small_tile(strategy *chosen, const problem *bounds,
                                     sortlab_error *error) {
    problem small = *bounds;
    small.length = !chosen->device.is_gpu ? 1024 : item_bytes(&chosen->tile) == 4 ? 128 : 32;
    chosen->small_tile = chosen->tile;
    chosen->small_tile.source = bitonic.tile_stage;
    const tile_size size = chosen->device.is_gpu
                               ? gpu_tile(&bitonic, &small, item_bytes(&chosen->tile))
                               : bitonic.cpu_tile;
    const sortlab_status status = fit_tile(chosen, &chosen->small_tile, size, error);
    const uint32_t slots = min32(tile_slots(&chosen->small_tile), tile_slots(&chosen->tile) / 2);
    chosen->small_limit = min32((uint32_t)small.length, (uint32_t)next_power_of_two(slots + 1) / 2);
    return status;
}

/* A network forgets the order of ties between tiles, so a stable sort carries positions. */
static uint32_t position_bytes_for(const strategy *chosen, const problem *bounds) {
    if (!(chosen->algorithm->tile_stage->traits & TRAIT_NETWORK) || !chosen->keeps_ties)
        return 0;
    if (makes_indices(bounds->value))
        return chosen->tile.value_bytes;
    return chosen->wide ? 8 : 4;
}

/* `chosen` has its device, and `named` is NULL for auto. */
static sortlab_status choose_sort(const algorithm *named, const problem *bounds, const params *set,
                                  strategy *chosen, sortlab_error *error) {
    chosen->tile = item_for(bounds);
    chosen->most_keys = bounds->count;
    chosen->longest_row = bounds->kind == PROBLEM_ROWS || bounds->is_counted ? bounds->length : 0;
    chosen->is_counted = bounds->is_counted;
    chosen->key_bits = key_bits_of(bounds);
    chosen->radix_orders = set->radix_orders;
    chosen->has_floats = is_float_key(bounds->key);
    chosen->wide = set->wide_index || bounds->length > INT32_MAX;
    chosen->keeps_ties = bounds->stable && chosen->tile.tags != TAGS_NONE;
    chosen->algorithm =
        named ? named : best_algorithm(bounds, &chosen->device, item_bytes(&chosen->tile));
    chosen->tile.source = chosen->algorithm->tile_stage;
    if (bounds->kind == PROBLEM_MERGE && !chosen->algorithm->merge)
        return fail_with(error, SORTLAB_UNSUPPORTED,
                         "%s can't merge two inputs; rank-merge and merge-path can",
                         chosen->algorithm->name);
    if (bounds->less && chosen->algorithm->reads_digits)
        return fail_with(error, SORTLAB_UNSUPPORTED,
                         "%s makes no comparisons, so it can't take a `less`: give fields, or "
                         "choose another algorithm",
                         chosen->algorithm->name);

    chosen->position_bytes = position_bytes_for(chosen, bounds);
    TRY(set_tile(chosen, usual_tile(chosen, bounds), set, error));
    /* On a GPU the small tile's launch pays only if the shortest segments hold many of the keys. */
    if (!named && bounds->kind == PROBLEM_SEGMENTS && !bounds->is_counted &&
        chosen->algorithm != &bitonic && (!chosen->device.is_gpu || mean_segment(bounds) < 32))
        TRY(add_small_tile(chosen, bounds, error));

    if (bounds->count >= (uint64_t)MOST_TILES * tile_slots(&chosen->tile))
        return fail_with(error, SORTLAB_UNSUPPORTED,
                         "a tile of %u keys is too small for so many keys",
                         tile_slots(&chosen->tile));
    if (bounds->length <= tile_slots(&chosen->tile))
        chosen->position_bytes = 0;
    chosen->access = access_for(chosen, bounds);
    return SORTLAB_OK;
}

/* False if the rows are better sorted and cut: k is large, or a group would have next to no keys.
 */
static bool choose_top(const algorithm *sort, const problem *bounds, const params *set,
                       strategy *chosen) {
    enum { LEAST_FILLING = 32 };
    if (!sort->top_stage || bounds->key == SORTLAB_RECORD || rows_or_segments(bounds) > INT32_MAX)
        return false;
    strategy tried = *chosen;
    tried.algorithm = sort;
    tried.selects = true;
    tried.tile = item_for(bounds);
    tried.tile.source = sort->top_stage;
    tried.tile.tags = TAGS_POSITION;
    tried.tile.value_bytes = set->wide_index || bounds->length > INT32_MAX ? 8 : 4;
    if (set_tile(&tried, top_tile(&tried, bounds), set, NULL) != SORTLAB_OK)
        return false;
    const uint32_t slots = tile_slots(&tried.tile);
    if (slots < slots_for_top(bounds->top, tried.tile.items) ||
        (bounds->kind == PROBLEM_SEGMENTS && mean_segment(bounds) < slots / LEAST_FILLING))
        return false;
    if (sort->adapt_top)
        sort->adapt_top(&tried, bounds);
    *chosen = tried;
    return true;
}

/* Selection is the fastest, except where a whole group would have one short row. */
static bool choose_best_top(const problem *bounds, const params *set, strategy *chosen) {
    enum { SHORT_ROW = 512 };
    if (!choose_top(&radix, bounds, set, chosen))
        return false;
    if (bounds->kind == PROBLEM_ROWS && bounds->length <= SHORT_ROW &&
        chosen->tile.source == radix.top_stage)
        (void)choose_top(&bitonic, bounds, set, chosen);
    return true;
}

sortlab_status strategy_choose(const char *name, const problem *bounds, const capabilities *device,
                               const params *set, strategy *chosen, sortlab_error *error) {
    *chosen = (strategy){.device = limited(*device, set)};
    if (set->subgroup_width > 1 &&
        !(is_power_of_two(set->subgroup_width) && (device->subgroup_widths & set->subgroup_width)))
        return fail_with(error, SORTLAB_UNSUPPORTED, "the device has no subgroups of %u lanes",
                         set->subgroup_width);
    leave_room_for_two_groups(chosen, set);
    const bool is_auto = !name || strcmp(name, "auto") == 0;
    const algorithm *named = is_auto ? NULL : algorithm_named(name, error);
    if (!is_auto && !named)
        return SORTLAB_INVALID;

    if (!bounds->top ||
        !(named ? choose_top(named, bounds, set, chosen) : choose_best_top(bounds, set, chosen))) {
        problem inner = *bounds;
        if (bounds->top || needs_positions(bounds)) {
            chosen->inner_position_bytes = set->wide_index || bounds->count > INT32_MAX ? 8 : 4;
            inner = inner_problem(bounds, chosen->inner_position_bytes);
        }
        TRY(choose_sort(named, &inner, set, chosen, error));
    }
    const kernel_spec *spec = &chosen->tile;
    if (device->miscompiling_driver && (chosen->device.is_gpu || !ITEM_IS_WORD))
        return fail_with(error, SORTLAB_UNSUPPORTED,
                         "%s compiles the kernels for this sort wrongly, and they would lose keys: "
                         "use another OpenCL driver",
                         device->miscompiling_driver);
    chosen->algorithm_name = chosen->algorithm->name;
    return SORTLAB_OK;
}
