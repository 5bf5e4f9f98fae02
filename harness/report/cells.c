#include "harness/report/cells.h"

#include "datasets/generate.h"
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int first_difference(const int *orders, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (orders[i])
            return orders[i];
    return 0;
}

/* The default leads, and the rest follow by name. */
static int compare_with_default(const char *a, const char *b, const char *leader) {
    int order = text_equal(b, leader) - text_equal(a, leader);
    return order ? order : strcmp(a, b);
}

static int compare_sorters(const record *a, const record *b) {
    int order = compare_algorithms(a->algorithm, b->algorithm);
    return order ? order : strcmp(a->params, b->params);
}

static int compare_cells(const void *left, const void *right) {
    const cell *one = *(cell *const *)left, *other = *(cell *const *)right;
    const record *a = one->record, *b = other->record;
    const int orders[] = {
        compare_with_default(a->device_type, b->device_type, "gpu"),
        text_equal(a->device, "host") - text_equal(b->device, "host"),
        strcmp(one->device, other->device),
        ORDER(one->layout.kind, other->layout.kind),
        compare_with_default(a->key, b->key, "u32"),
        compare_with_default(a->value, b->value, "none"),
        strcmp(a->order, b->order),
        ORDER(a->stable, b->stable),
        strcmp(one->bits, other->bits),
        ORDER(a->top, b->top),
        ORDER(one->layout.length, other->layout.length),
        ORDER(one->distribution_order, other->distribution_order),
        strcmp(one->distribution, other->distribution),
        strcmp(a->seed, b->seed),
        ORDER(a->size, b->size),
    };
    int order = first_difference(orders, COUNT_OF(orders));
    if (order == 0)
        order = compare_sorters(a, b);
    return order ? order : ORDER(a, b);
}

static const char *device_label(pool *memory, const record *source) {
    const char *backend = source->device;
    if (text_after(backend, "cuda:"))
        backend = "CUDA";
    else if (text_after(backend, "opencl:"))
        backend = "OpenCL";
    return pool_format(memory, "%s (%.*s)", source->device_name, (int)strcspn(backend, ":"),
                       backend);
}

static cell cell_from(pool *memory, const record *source) {
    cell made = {.record = source,
                 .sorter = pool_keep(memory, record_sorter_name(source)),
                 .terms = pool_keep(memory, record_terms(source)),
                 .device = device_label(memory, source),
                 .distribution = pool_keep(memory, record_input_name(source)),
                 .bits = record_chosen_bits(source),
                 .role = role_of(source->algorithm),
                 .distribution_order = UINT_MAX};
    made.label = picked_another(&made)
                     ? pool_format(memory, "%s (picked %s)", made.sorter, source->picked)
                     : made.sorter;

    /* Names that a later release adds are still reported, in the place of the unknown. */
    sortlab_error unknown;
    distribution drawn;
    if (distribution_parse(source->distribution, &drawn, &unknown) == SORTLAB_OK)
        made.distribution_order = drawn.index << 16 | drawn.parameter;
    if (layout_parse(source->layout, &made.layout, &unknown) != SORTLAB_OK)
        made.layout = (layout){0};

    size_t count = source->sample_count ? source->sample_count : 1;
    double *times = pool_array(memory, count, double);
    memcpy(times, source->sample_count ? source->samples_ms : &source->median_ms,
           count * sizeof *times);
    made.samples = timings_in_order(times, count);
    made.low_ms = fmin(source->median_ms, quantile(made.samples, 0.25));
    made.high_ms = fmax(source->median_ms, quantile(made.samples, 0.75));
    return made;
}

cell_list cells_new(pool *memory, size_t most) {
    return (cell_list){pool_array(memory, most, cell *), 0};
}

cell_list cells_from(pool *memory, const results *all) {
    cell *storage = pool_array(memory, all->count, cell);
    cell_list cells = cells_new(memory, all->count);
    for (; cells.count < all->count; cells.count++) {
        storage[cells.count] = cell_from(memory, &all->records[cells.count]);
        cells.items[cells.count] = &storage[cells.count];
    }
    qsort(cells.items, cells.count, sizeof(cell *), compare_cells);
    return cells;
}

/* A counting sort: the groups are stretches of one array. */
static cell_groups distribute(pool *memory, cell_list cells, const size_t *place_of, size_t count) {
    cell_groups groups = {pool_array(memory, count, cell_list), count};
    for (size_t i = 0; i < cells.count; i++)
        groups.items[place_of[i]].count++;
    cell **end = cells_new(memory, cells.count).items;
    for (size_t g = 0; g < count; g++) {
        end += groups.items[g].count;
        groups.items[g].items = end;
    }
    for (size_t i = cells.count; i-- > 0;)
        *--groups.items[place_of[i]].items = cells.items[i];
    return groups;
}

/* Cells with one name form a group. The caller frees each name. */
typedef char *namer(const cell *one, unsigned free_axes);

static cell_groups group_by(pool *memory, cell_list cells, namer *name_of, unsigned free_axes) {
    json_t *places = json_object();
    size_t *place_of = allocate(cells.count, sizeof *place_of);
    for (size_t i = 0; i < cells.count; i++)
        place_of[i] = json_number_name(places, name_of(cells.items[i], free_axes));
    cell_groups groups = distribute(memory, cells, place_of, json_object_size(places));
    free(place_of);
    json_decref(places);
    return groups;
}

static char *identity_of(const cell *one, unsigned free_axes) {
    return record_identity(one->record, free_axes);
}

static char *label_of(const cell *one, unsigned free_axes) {
    (void)free_axes;
    return text_copy(one->label);
}

cell_groups cells_group(pool *memory, cell_list cells, unsigned free_axes) {
    return group_by(memory, cells, identity_of, free_axes);
}

cell_groups cells_by_device(pool *memory, cell_list cells) {
    return cells_group(memory, cells, ALL_AXES & ~AXIS_BIT(AXIS_DEVICE));
}

static int compare_sorter_groups(const void *left, const void *right) {
    const cell_list *a = left, *b = right;
    int order = compare_sorters(a->items[0]->record, b->items[0]->record);
    return order ? order : strcmp(a->items[0]->label, b->items[0]->label);
}

cell_groups cells_by_sorter(pool *memory, cell_list cells) {
    cell_groups groups = cells_group(memory, cells, ALL_AXES & ~AXIS_BIT(AXIS_ALGORITHM));
    qsort(groups.items, groups.count, sizeof(cell_list), compare_sorter_groups);
    return groups;
}

cell_groups cells_by_label(pool *memory, cell_list cells) {
    cell_groups groups = group_by(memory, cells, label_of, 0);
    qsort(groups.items, groups.count, sizeof(cell_list), compare_sorter_groups);
    return groups;
}

const cell *any_timed(cell_list cells) {
    for (size_t i = 0; i < cells.count; i++)
        if (is_ok(cells.items[i]))
            return cells.items[i];
    return cells.items[0];
}

cell *representative(cell_list repeats) {
    static const int weight[CELL_STATUS_COUNT] = {
        [CELL_OK] = 1, [CELL_ERROR] = 2, [CELL_WRONG] = 3};
    cell *chosen = repeats.items[0];
    for (size_t i = 1; i < repeats.count; i++)
        if (weight[repeats.items[i]->record->status] >= weight[chosen->record->status])
            chosen = repeats.items[i];
    return chosen;
}
