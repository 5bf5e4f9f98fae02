/* The conformance matrix. Each kernel variant costs a compilation and each case next to nothing, so
 * it crosses few variants with many shapes, and deals out distributions and orders in turn. */
#include "harness/sweep/matrix.h"

#include "datasets/generate.h"
#include "support/arithmetic.h"
#include "support/failure.h"
#include "support/hash.h"
#include <stdlib.h>
#include <string.h>

typedef struct variant {
    const char *key, *value;
    bool stable;
    size_t every; /* it gets one in this many of the shapes */
} variant;

/* The quick preset's. Its second variant gets flat arrays alone, which need the fewest kernels. */
static const variant quick_variants[] = {{"u32", "none", false, 1}, {"f64", "index", true, 2}};

static const variant full_variants[] = {
    {"u32", "none", false, 1},    {"i32", "none", false, 5},  {"f32", "none", false, 5},
    {"u32", "u32", true, 1},      {"f32", "index", true, 2},  {"i32", "index", true, 5},
    {"u32", "u32", false, 4},     {"f32", "none", true, 4},   {"u64", "none", false, 2},
    {"f64", "none", false, 5},    {"i64", "u64", false, 4},   {"u64", "u32", true, 4},
    {"f64", "index64", true, 4},  {"u8", "u32", true, 4},     {"i8", "index", true, 5},
    {"i8", "none", false, 4},     {"u16", "index", false, 4}, {"f16", "u64", true, 4},
    {"bf16", "index64", true, 5}, {"i16", "none", false, 4},  {"f16", "none", false, 5},
};

/* The full matrix has these too, for the sorters that heed what they need. Each range starts and
 * ends inside a byte. A k is cut to the length of the row. */
typedef struct later_variant {
    variant types;
    axis about;
    const char *needs; /* a field of the sorter's entry in the inventory */
    const char *bits;
    uint64_t top;
} later_variant;

static const later_variant later_variants[] = {
    {{"u32", "none", false, 7}, AXIS_BITS, "heeds_bit_range", .bits = "5:19"},
    {{"u64", "index", true, 7}, AXIS_BITS, "heeds_bit_range", .bits = "27:38"},
    {{"f32", "index", true, 5}, AXIS_TOP, "heeds_top", .top = 50},
    {{"u32", "none", false, 11}, AXIS_TOP, "heeds_top", .top = 2000},
    {{"record:pair", "none", true, 11}, AXIS_KEY, .needs = "heeds_records"},
    {{"record:fields", "u32", true, 11}, AXIS_KEY, .needs = "heeds_records"},
    {{"u32", "bytes:20", true, 11}, AXIS_VALUE, .needs = "heeds_wide_values"},
};

/* Flat arrays also take every power of two up to 2^17, and its neighbours. */
enum { LARGEST_POWER = 17 };
static const uint64_t odd_sizes[] = {0,    1,    2,    6,     100,   1000,   3841,
                                     4353, 7936, 7937, 12289, 50257, 100003, 300007};
static const matrix_shape batches[] = {
    {"rows:1", 3000},          {"rows:2", 480000},
    {"rows:3", 20000},         {"rows:8", 20000},
    {"rows:9", 20000},         {"rows:17", 20000},
    {"rows:31", 20000},        {"rows:32", 20000},
    {"rows:33", 20000},        {"rows:100", 20000},
    {"rows:128", 20000},       {"rows:129", 20000},
    {"rows:500", 20000},       {"rows:1000", 21000},
    {"rows:1024", 22000},      {"rows:1025", 22000},
    {"rows:4096", 21000},      {"rows:4097", 21000},
    {"rows:8193", 25000},      {"rows:20011", 61000},
    {"rows:70001", 211000},    {"rows:64", 0},
    {"columns:2", 10001},      {"columns:5", 20000},
    {"columns:100", 20100},    {"columns:1024", 35000},
    {"columns:1025", 7200},    {"columns:9001", 46000},
    {"segments:1", 20000},     {"segments:3", 100},
    {"segments:16", 50000},    {"segments:256", 60000},
    {"segments:4096", 100000}, {"segments:30000", 200000},
    {"segments:16", 0},
};

size_t list_shapes(matrix_shape shapes[MOST_SHAPES]) {
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(odd_sizes); i++)
        shapes[count++] = (matrix_shape){"flat", odd_sizes[i]};
    for (uint64_t power = 4; power <= UINT64_C(1) << LARGEST_POWER; power *= 2)
        for (uint64_t size = power - 1; size <= power + 1; size++)
            shapes[count++] = (matrix_shape){"flat", size};
    for (size_t i = 0; i < COUNT_OF(batches); i++)
        shapes[count++] = batches[i];
    return count;
}

/* Two cases in three take the inputs that find most faults: random keys, many ties, and extremes.
 * The third goes through every distribution. */
const char *deal_distribution(size_t turn) {
    static const char *const sharpest[] = {"uniform", "specials", "few-unique"};
    if (turn % 3)
        return sharpest[(turn - turn / 3) % COUNT_OF(sharpest)];
    size_t count = 1;
    while (distribution_name_at(count))
        count++;
    return typical_distribution(turn / 3 % count);
}

unsigned given_axes(const job *work) {
    unsigned given = 0;
    for (axis which = AXIS_SIZE; which < AXIS_COUNT; which++)
        if (work->axes.values[which].count)
            given |= AXIS_BIT(which);
    return given;
}

typedef struct matrix_case {
    record sort;
    const char *needs;
} matrix_case;

/* Segments have no one length. */
static uint64_t largest_top(const record *sort) {
    layout cut = {0};
    (void)layout_parse(sort->layout, &cut, NULL);
    return cut.kind == LAYOUT_SEGMENTS ? UINT64_MAX
           : cut.kind == LAYOUT_FLAT   ? sort->size
                                       : cut.length;
}

/* The cases that still differ when the `replaced` axes are set aside. */
static matrix_case *list_cases(bool is_quick, unsigned replaced, size_t *count) {
    const variant *variants = is_quick ? quick_variants : full_variants;
    size_t first_count = is_quick ? COUNT_OF(quick_variants) : COUNT_OF(full_variants);
    size_t variant_count = first_count + (is_quick ? 0 : COUNT_OF(later_variants));
    matrix_shape shapes[MOST_SHAPES];
    size_t shape_count = list_shapes(shapes);
    matrix_case *cases = allocate(variant_count * shape_count, sizeof *cases);
    json_t *seen = json_object();
    size_t turn = 0;
    for (size_t v = 0; v < variant_count; v++) {
        const later_variant kind = v < first_count ? (later_variant){.types = variants[v]}
                                                   : later_variants[v - first_count];
        if (kind.needs && (replaced & AXIS_BIT(kind.about)))
            continue;
        for (size_t s = v % kind.types.every; s < shape_count; s += kind.types.every, turn++) {
            if (is_quick && v > 0 && !text_equal(shapes[s].layout, "flat"))
                break;
            record sort = {.key = kind.types.key,
                           .value = kind.types.value,
                           .stable = kind.types.stable,
                           .bits = kind.bits,
                           .layout = shapes[s].layout,
                           .size = shapes[s].size,
                           .distribution = deal_distribution(turn),
                           .order = (turn / 2 + v) % 2 ? "descending" : "ascending",
                           .seed = DEFAULT_SEED,
                           .input_hash = ""};
            sort.top = text_after(sort.layout, "segments") ? min64(kind.top, 50) : kind.top;
            char *name = record_identity(&sort, replaced | CONFIGURATION_AXES);
            if (json_number_name(seen, name) == *count)
                cases[(*count)++] = (matrix_case){sort, kind.needs};
        }
    }
    json_decref(seen);
    return cases;
}

/* What the user did not ask for is no reason for --strict to fail a sorter, nor is a k above a
 * length that the matrix chose. */
static void add_case(worklist *cells, matrix_case one, unsigned replaced) {
    if (!(replaced & AXIS_BIT(AXIS_TOP)))
        one.sort.top = min64(one.sort.top, largest_top(&one.sort));
    else if (one.sort.top > largest_top(&one.sort) &&
             (~replaced & (AXIS_BIT(AXIS_SIZE) | AXIS_BIT(AXIS_LAYOUT))))
        return;
    size_t kept = cells->count;
    worklist_add_case(cells, &one.sort);
    for (size_t i = kept; i < cells->count; i++) {
        const record *cell = &cells->cells[i];
        const bool cannot_compare =
            text_equal(cell->algorithm, "radix") && text_equal(cell->key, "record:pair");
        if (!one.needs ||
            (!cannot_compare &&
             json_is_true(json_object_get(worklist_sorter(cells, cell->algorithm), one.needs))))
            cells->cells[kept++] = *cell;
    }
    cells->count = kept;
}

sortlab_status worklist_add_matrix(worklist *cells, bool is_quick, sortlab_error *error) {
    const axes *given = &cells->job->axes;
    unsigned replaced = given_axes(cells->job);
    size_t count = 0;
    matrix_case *cases = list_cases(is_quick, replaced, &count);
    sortlab_status status =
        worklist_check_size(cells, (double)count * axes_product(given, replaced), 1, error);
    for (size_t i = 0; i < count && !status; i++)
        for (size_t n = 0; record_choose(&cases[i].sort, given, replaced, n); n++)
            add_case(cells, cases[i], replaced);
    free(cases);
    /* Of the matrix's own keys, --bits leaves those that can have the range. */
    if (!status && cells->misfit.status && (replaced & AXIS_BIT(AXIS_BITS)) &&
        (cells->job->keys_are_given || !cells->count))
        return fail_with(error, SORTLAB_INVALID, "%s", cells->misfit.message);
    return status;
}

/* Kernels differ by the widths of keys and values, by ties, and by having a bit range or a k. */
static size_t kernel_number(json_t *numbers, const record *cell) {
    char *name =
        text_format("%zu %zu %d %d %d", sortlab_key_bytes(key_named(cell->key)),
                    value_bytes_named(cell->value), cell->stable, *cell->bits != 0, cell->top > 0);
    return json_number_name(numbers, name);
}

/* Each sorter's kernels go round the shards from a start that depends on its name alone. */
void worklist_shard_by_kernel(worklist *cells) {
    json_t *numbers = json_object();
    size_t kept = 0;
    for (size_t i = 0; i < cells->count; i++) {
        const record *cell = &cells->cells[i];
        uint64_t turn = hash_text(cell->algorithm) / 2 + kernel_number(numbers, cell);
        if (turn % cells->job->shard_count == cells->job->shard_index)
            cells->cells[kept++] = *cell;
    }
    cells->count = kept;
    json_decref(numbers);
}
