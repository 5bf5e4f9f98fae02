/* Ragged segments. The host never sees the offsets, so each launch has groups for the worst case,
 * and reads what there is to do from a work list that segments.cl describes. */
#include "algorithms/shapes/shapes.h"

static const kernel_source binning_steps[] = {
    {"segments_clear", "algorithms/shapes/segments_clear.cl", lay_out_binning_memory, 0, 0},
    {"segments_count", "algorithms/shapes/segments_count.cl", lay_out_binning_memory, 0, 0},
    {"segments_list", "algorithms/shapes/segments_list.cl", lay_out_binning_memory, 0, 0},
};

uint64_t most_long_tiles(const schedule *job) {
    const problem *task = job->problem;
    const uint64_t slots = tile_slots(&job->tile);
    if (task->length <= slots)
        return 0;
    const tiling dealt = job->strategy->algorithm->tiling(job->strategy);
    const uint64_t whole_tiles = task->count / dealt.keys_per_tile;
    return whole_tiles +
           (dealt.rounds_up ? whole_tiles + 1 : min64(task->segments, task->count / slots));
}

/* Adds the size classes above the last one, up to `longest`. Strips go 1, 2, 3, 4, 6, 8, 12, ... */
static uint32_t add_classes(binning_arguments *bins, uint32_t classes, const kernel_spec *tile,
                            uint32_t longest) {
    const bool doubles = (tile->source->traits & TRAIT_POWER_OF_TWO) != 0;
    const uint32_t unit = doubles ? 2 : tile->items;
    for (uint32_t units = 1; classes == 0 || bins->pitches[classes - 1] < longest;) {
        const bool is_last_chance = classes + 1 == SIZE_CLASSES;
        const uint32_t pitch = is_last_chance ? longest : min32(units * unit, longest);
        if (classes == 0 || pitch > bins->pitches[classes - 1]) {
            bins->pitches[classes] = pitch;
            bins->rows_per_tile[classes++] = tile_slots(tile) / pitch;
        }
        units += doubles || units == 1 ? units : (uint32_t)next_power_of_two(units + 1) / 4;
    }
    return classes;
}

/* A segment costs its class's share of a tile, which is at most `base` + `slope` * its length. */
static uint64_t most_short_tiles(const problem *task, const binning_arguments *bins, uint32_t first,
                                 uint32_t end) {
    const double base = first == 0 ? 1.0 / bins->rows_per_tile[0] : 0;
    double slope = 0;
    for (uint32_t each = max32(first, 1); each < end; each++) {
        const double needed =
            (1.0 / bins->rows_per_tile[each] - base) / (bins->pitches[each - 1] + 1);
        slope = needed > slope ? needed : slope;
    }
    const double tiles =
        base * (double)min64(task->segments, task->count) + slope * (double)task->count;
    return (uint64_t)tiles + 1 + (uint64_t)(end - first) * bins->bands;
}

static void add_short_segments(schedule *job, const binning_arguments *bins,
                               const kernel_spec *tile, uint32_t first, uint32_t end) {
    if (first > 0 && job->problem->length <= bins->pitches[first - 1])
        return;
    const tile_arguments arguments = {
        .rows = long_rows_of(job, 0),
        .first_class = first,
        .end_class = end,
        .bands = bins->bands,
        .groups = (uint32_t)most_short_tiles(job->problem, bins, first, end)};
    kernel_spec kernel = *tile;
    kernel.access = ACCESS_SEGMENTS;
    add_launch(job, kernel, arguments.groups, &arguments, sizeof arguments, first == 0 ? 2 : 0);
}

offset_list offsets_of(const problem *task) {
    return (offset_list){task->count, (uint32_t)task->segments, task->offset_bytes,
                         task->is_counted, 0};
}

static void add_binning(schedule *job, const binning_arguments *bins, size_t steps) {
    kernel_spec kernel = plain_kernel(job->strategy, NULL, 256, 0);
    kernel.items = kernel.threads > 1 ? 4 : 512;
    const uint64_t groups = ceil_div(bins->offsets.segments, tile_slots(&kernel));
    job->extra = (place){ROLE_OFFSETS, 0};
    job->segment_table = job->work_list;
    for (size_t step = 0; step < steps; step++) {
        kernel.source = &binning_steps[step];
        add_launch(job, kernel, step == 0 ? 1 : groups, bins, sizeof *bins, 0);
    }
}

void add_offsets_check(schedule *job) {
    const binning_arguments bins = {.offsets = offsets_of(job->problem),
                                    .longest = job->problem->length,
                                    .keys_per_tile = UINT32_MAX};
    job->work_list = take_scratch(job, sizeof(segment_table));
    add_binning(job, &bins, 2);
}

/* Stretches of keys that fit in the cache several times over; map_segments.cl says why. */
static uint32_t bands_for(const schedule *job) {
    enum { BAND_BYTES = 4 << 20, MOST_BANDS = 1024 };
    const uint64_t bytes = job->problem->count * (job->tile.key_bytes + job->tile.value_bytes);
    const uint64_t most = min64(job->strategy->device.max_groups, MOST_BANDS);
    return (uint32_t)min64(ceil_div(bytes, BAND_BYTES), most);
}

void add_segments(schedule *job) {
    const problem *task = job->problem;
    const strategy *chosen = job->strategy;
    if (task->segments == 0)
        return;

    const tiling dealt = chosen->algorithm->tiling(chosen);
    binning_arguments bins = {.offsets = offsets_of(task),
                              .longest = task->length,
                              .keys_per_tile = dealt.keys_per_tile,
                              .rounds_tiles_up = dealt.rounds_up,
                              .bands = bands_for(job)};
    const uint32_t small_classes =
        chosen->small_limit ? add_classes(&bins, 0, &chosen->small_tile, chosen->small_limit) : 0;
    const uint32_t classes = add_classes(&bins, small_classes, &job->tile, tile_slots(&job->tile));
    for (uint32_t unused = classes; unused < SIZE_CLASSES; unused++)
        bins.pitches[unused] = tile_slots(&job->tile);

    const uint64_t long_tiles = most_long_tiles(job);
    job->work_list = take_scratch(job, sizeof(segment_table) + long_tiles * sizeof(row_tile) +
                                           min64(task->segments, task->count) * sizeof(u64));
    add_binning(job, &bins, 3);
    if (small_classes)
        add_short_segments(job, &bins, &chosen->small_tile, 0, small_classes);
    add_short_segments(job, &bins, &job->tile, small_classes, classes);
    if (long_tiles)
        add_long_rows(job);
}
