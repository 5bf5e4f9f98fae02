/* A plot as plain data, and its gnuplot script. Nothing here knows about sorting. */
#ifndef HARNESS_REPORT_FIGURE_H
#define HARNESS_REPORT_FIGURE_H

#include "harness/report/palette.h"
#include "harness/report/pool.h"

#include <stdbool.h>
#include <stdio.h>

typedef enum figure_form {
    FORM_LINES, /* value against a logarithmic position */
    FORM_DOTS,  /* value for each of the categories at positions 0, 1, ... */
    FORM_BARS,  /* a bar for each series, whose one point has the series' number as position */
    FORM_SPANS, /* a line from `value` to `high` for each series, likewise */
    FORM_MAP    /* a tile at each point, in column `position` and row `value` */
} figure_form;

typedef struct figure_point {
    double position;
    double value;      /* NaN leaves a gap */
    double low, high;  /* the spread */
    const char *label; /* beside a bar or span, or in a tile; may be NULL */
} figure_point;

typedef struct figure_series {
    const char *name;  /* may be empty */
    const char *terms; /* follow the name */
    bool is_yardstick; /* and so never the best */
    look look;
    figure_point *points;
    size_t count;
} figure_series;

typedef struct figure_tic {
    double at;
    const char *label;
    const char *brief; /* on the axis, which may round a number or leave it out */
} figure_tic;

typedef struct figure_axis {
    const char *label;
    figure_tic *tics; /* in increasing order; values have none unless they are a map's rows */
    size_t count;
} figure_axis;

typedef struct figure {
    const char *name; /* of its files, without the extension: only letters, digits and hyphens */
    const char *title, *subtitle, *footnote; /* each may be empty */
    figure_form form;
    figure_axis positions, values;
    bool logarithmic; /* the values */
    bool higher_is_better;
    bool marks_one; /* a rule at the value 1 */
    figure_series *series;
    size_t count;
} figure;

/* As the legend has it. */
const char *figure_series_name(pool *memory, const figure_series *series);

/* A block of tab-separated numbers for each series. */
void figure_write_data(FILE *out, const figure *plot);

/* A script that reads NAME.dat and writes NAME.svg, NAME.png and, given a width, NAME.pdf. */
void figure_write_script(FILE *out, const figure *plot, double pdf_width_cm);

#endif
