/* Turns a slice of cells into a figure. */
#ifndef HARNESS_REPORT_DRAWING_H
#define HARNESS_REPORT_DRAWING_H

#include "harness/report/charts.h"

typedef struct metric {
    const char *label; /* a rate's unit is added to it */
    /* The value and its spread for a timed cell; the value is NaN where there is none. */
    figure_point (*of)(const cell *timed);
    const char *absence;    /* why a timed cell may have none, for the caption */
    bool is_rate, is_ratio; /* of both, more is better */
    bool logarithmic;       /* bars never are */
} metric;

/* A sorter's caveat goes into the figure itself, which may be shown alone. */
void note_caveat(pool *memory, figure *plot, const cell *one);

/* Each gives a figure with no series if there is nothing to show. The caller names the figure. */

/* A series for each sorter, along AXIS_SIZE, AXIS_LAYOUT or AXIS_DISTRIBUTION. */
chart draw_along(pool *memory, cell_list slice, axis along, const metric *what);
/* A row for each sorter of one contest, fastest first, as FORM_BARS or FORM_SPANS. */
chart draw_rows(pool *memory, const contest *race, figure_form form, const metric *what);
/* The winner at each size and distribution. */
chart draw_map(pool *memory, cell_list slice);

#endif
