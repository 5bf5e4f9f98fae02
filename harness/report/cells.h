/* Records made ready for comparing: in a fixed order, and gathered into groups. */
#ifndef HARNESS_REPORT_CELLS_H
#define HARNESS_REPORT_CELLS_H

#include "datasets/layout.h"
#include "harness/report/palette.h"
#include "harness/report/pool.h"
#include "harness/results/quantile.h"
#include "harness/results/results.h"

typedef struct cell {
    const record *record;
    const char *sorter;       /* the algorithm with its params: "merge-path (fan_in=2)" */
    const char *label;        /* the same, with any pick: "auto (picked radix)" */
    const char *terms;        /* to follow either beside its times: " (2 threads)" */
    const char *device;       /* "NVIDIA H100 (CUDA)" */
    const char *distribution; /* with any column */
    const char *bits;         /* "" for the distribution's default */
    sorter_role role;
    layout layout;
    unsigned distribution_order; /* uniform is 0, and files come last */
    timings samples;             /* or just the median, if the record lists none */
    double low_ms, high_ms;      /* the quartiles of the samples */

    /* Filled in by standings_of. */
    look look;
    struct contest *contest;
    bool is_duplicate; /* of the sort that it picked, and so no rival */

    bool is_new; /* its side of a comparison */
} cell;

typedef struct cell_list {
    cell **items;
    size_t count;
} cell_list;

typedef struct cell_groups {
    cell_list *items;
    size_t count;
} cell_groups;

/* A cell for each record: by device, then input, then size, then sorter. Repeats stay as read. */
cell_list cells_from(pool *memory, const results *all);

/* An empty list with room for `most` cells. */
cell_list cells_new(pool *memory, size_t most);

static inline void cells_add(cell_list *cells, const cell *one) {
    cells->items[cells->count++] = (cell *)one;
}

/* Gathers the cells that differ only on the `free_axes`, a set of AXIS_BITs. Both the groups and
 * their cells keep the order in which they came. */
cell_groups cells_group(pool *memory, cell_list cells, unsigned free_axes);
cell_groups cells_by_device(pool *memory, cell_list cells);
/* By algorithm and params, in the order of legends. */
cell_groups cells_by_sorter(pool *memory, cell_list cells);
/* The same, but `auto` has a group for each algorithm that it picked. */
cell_groups cells_by_label(pool *memory, cell_list cells);

/* The first that has a time, or else the first. Only such a cell knows its sorter's terms. */
const cell *any_timed(cell_list cells);

/* Of several records of one cell: a failure if there is one, or else the last that has a time. */
cell *representative(cell_list repeats);

static inline bool is_ok(const cell *one) {
    return one->record->status == CELL_OK;
}

static inline bool has_failed(const cell *one) {
    return one->record->status == CELL_WRONG || one->record->status == CELL_ERROR;
}

/* Whether it is a name such as `auto`, behind which another algorithm ran. */
static inline bool picked_another(const cell *one) {
    return *one->record->picked && !text_equal(one->record->picked, one->record->algorithm);
}

/* An empty input, or a time below the clock's tick, gives no rate and no ratio. */
static inline bool is_timed(const cell *one) {
    return is_ok(one) && one->record->count > 0 && one->record->median_ms > 0;
}

static inline double keys_per_second(const cell *one) {
    return 1e3 * (double)one->record->count / one->record->median_ms;
}

#endif
