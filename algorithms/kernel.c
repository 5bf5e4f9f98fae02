#include "algorithms/kernel.h"

#include "algorithms/arithmetic.h"

#include <stdio.h>
#include <stdlib.h>

extern const char embedded_arguments_h[];
KERNEL_FILE(primitives_basics);
KERNEL_FILE(primitives_order);
KERNEL_FILE(primitives_long_rows);
KERNEL_FILE(primitives_items);
KERNEL_FILE(primitives_tile);
KERNEL_FILE(primitives_vectors);
KERNEL_FILE(primitives_lane_sort);
KERNEL_FILE(primitives_window);
KERNEL_FILE(primitives_entry);

static bool has(const kernel_spec *spec, kernel_trait trait) {
    return (spec->source->traits & trait) != 0;
}

static bool is_skewed(const kernel_spec *spec) {
    return has(spec, SKEWED) && spec->lanes == spec->threads;
}

static uint32_t shelves(const kernel_spec *spec) {
    const bool on_cpu = spec->lanes > spec->threads;
    return has(spec, TWO_SHELVES) || (on_cpu && has(spec, MERGES_IN_ROUNDS)) ? 2 : 1;
}

static uint32_t tag_bytes(const kernel_spec *spec) {
    return spec->tags == TAGS_NONE ? 0 : spec->tags == TAGS_POSITION ? spec->value_bytes : 2;
}

uint32_t item_bytes(const kernel_spec *spec) {
    if (spec->source && has(spec, SHORT_ITEMS))
        return 4;
    const uint32_t bytes = spec->key_bytes + tag_bytes(spec);
    return (uint32_t)ceil_div(bytes, 4) * 4;
}

uint32_t rows_per_tile(const kernel_spec *spec, uint64_t length) {
    const uint64_t keys = length > 2 ? length : 2;
    const uint64_t pitch = has(spec, POWER_OF_TWO_PITCH)
                               ? next_power_of_two(keys)
                               : ceil_div(keys, spec->items) * spec->items;
    return (uint32_t)(tile_slots(spec) / pitch);
}

uint32_t stripe_bits(const kernel_spec *spec) {
    enum { LINE_BYTES = 128 };
    return min32(ceil_log2(LINE_BYTES / spec->key_bytes), (ceil_log2(tile_slots(spec)) - 2) / 2);
}

/* An upper bound on the workspace of tile.cl and slice_map.cl, which entry.cl checks. */
static uint32_t tile_bytes(const kernel_spec *spec) {
    enum { SLICE_BYTES = 52, ALIGNMENT_BYTES = 64 };
    const uint32_t slots = tile_slots(spec);
    const uint32_t item = item_bytes(spec);
    const uint32_t period = max32(spec->items, item == 4 ? 32 : 16);
    const uint32_t spots =
        slots + (is_skewed(spec) ? slots / period + 2 * slots / (period * period) : 0);
    const uint32_t shelf = spots * (item > 8 ? spec->key_bytes + tag_bytes(spec) : item);
    const uint32_t values = spec->tags == TAGS_SLOT ? spec->value_bytes : 0;
    const uint32_t keys = spec->float_ties && spec->tags != TAGS_POSITION ? spec->key_bytes : 0;
    return shelves(spec) * shelf + slots * (values + keys) + (spec->variant + 2) * SLICE_BYTES +
           ALIGNMENT_BYTES;
}

kernel_spec tile_kernel(const kernel_source *source, const kernel_spec *like, uint32_t variant) {
    kernel_spec spec = *like;
    spec.source = source;
    spec.variant = variant;
    spec.local_bytes = tile_bytes(&spec);
    return spec;
}

const char *kernel_name(const kernel_spec *spec) {
    return spec->source->name;
}

/* How many groups should fit on a compute unit. It makes the compiler spend on registers no more
 * than a lane's items and the room that the kernel asks for. */
static uint32_t groups_per_unit(const kernel_spec *spec) {
    enum { UNIT_REGISTERS = 65536, UNIT_LOCAL_BYTES = 228 << 10, UNIT_THREADS = 2048, MOST = 32 };
    if (!spec->source->spare_registers)
        return 1;
    const uint32_t threads = (uint32_t)ceil_div(spec->threads, 32) * 32;
    const uint32_t words = has(spec, USES_TILE)
                               ? item_bytes(spec) / 4
                               : (uint32_t)ceil_div(spec->key_bytes, 4) + spec->value_bytes / 4;
    uint32_t registers =
        spec->items * words + spec->source->spare_registers +
        (words > 1 && has(spec, USES_TILE) ? 12U : 0U) +
        (spec->walks || (has(spec, SKEWED) && spec->variant == ACCESS_COLUMNS) ? 12U : 0U);
    /* A merge pass, whose variant is its fan-in, spills wide items with fewer if it walks. */
    if (spec->walks && has(spec, FACING_SLICES) && spec->variant >= 2 && words > 1)
        registers = max32(registers, 112);
    const uint32_t groups =
        min32(UNIT_REGISTERS / (registers * threads), min32(UNIT_THREADS / threads, MOST));
    return max32(1, min32(groups, UNIT_LOCAL_BYTES / (spec->local_bytes + 1024)));
}

static void write_settings(FILE *text, const kernel_spec *spec) {
    const struct {
        const char *name;
        uint32_t value;
    } settings[] = {
        {"ON_DEVICE", 1},
        {"THREADS", spec->threads},
        {"LANES", spec->lanes},
        {"ITEMS", spec->items},
        {"ITEM_BITS", ceil_log2(spec->items)},
        {"LANE_BITS", ceil_log2(spec->lanes)},
        {"TILE_BITS", ceil_log2(tile_slots(spec))},
        {"LOCAL_BYTES", spec->local_bytes},
        {"GROUPS_PER_UNIT", groups_per_unit(spec)},
        {"WARP_WIDTH", spec->warp_width},
        {"KEY_BYTES", spec->key_bytes},
        {"VALUE_BYTES", spec->value_bytes},
        {"TAGS", spec->tags},
        {"FLOAT_TIES", spec->float_ties},
        {"VARIANT", spec->variant},
        {"WALKS", spec->walks},
        {"WIDE", spec->wide},
        {"POWER_OF_TWO_PITCH", has(spec, POWER_OF_TWO_PITCH)},
        {"FACING_SLICES", has(spec, FACING_SLICES)},
        {"SHORT_ITEMS", has(spec, SHORT_ITEMS)},
        {"SKEWED", is_skewed(spec)},
        {"SHELVES", shelves(spec)},
        {"ARGUMENT_BYTES", LAUNCH_ARGUMENT_BYTES},
    };
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        (void)fprintf(text, "#define %s %u\n", settings[i].name, settings[i].value);
    (void)fprintf(text, "#define ENTRY_NAME %s\n#define KERNEL %s\n#define ARGUMENTS %s\n",
                  spec->source->name, spec->source->function, spec->source->arguments);
}

static void write_files(FILE *text, const char *const files[MOST_KERNEL_FILES]) {
    for (size_t i = 0; i < MOST_KERNEL_FILES && files[i]; i++)
        (void)fputs(files[i], text);
}

char *kernel_text(const kernel_spec *spec) {
    static const char *const common[MOST_KERNEL_FILES] = {
        embedded_arguments_h, embedded_primitives_basics_cl, embedded_primitives_order_cl,
        embedded_primitives_long_rows_cl};
    static const char *const tiles[MOST_KERNEL_FILES] = {
        embedded_primitives_items_cl, embedded_primitives_tile_cl, embedded_primitives_vectors_cl,
        embedded_primitives_lane_sort_cl, embedded_primitives_window_cl};

    char *whole = NULL;
    size_t bytes = 0;
    FILE *text = open_memstream(&whole, &bytes);
    if (!text)
        return NULL;
    write_settings(text, spec);
    write_files(text, common);
    if (has(spec, USES_TILE))
        write_files(text, tiles);
    write_files(text, spec->source->files);
    (void)fputs(embedded_primitives_entry_cl, text);

    const bool failed = ferror(text) != 0;
    if (fclose(text) != 0 || failed) {
        free(whole);
        return NULL;
    }
    return whole;
}
