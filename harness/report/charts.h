/* Which plots a report has, and what each shows. */
#ifndef HARNESS_REPORT_CHARTS_H
#define HARNESS_REPORT_CHARTS_H

#include "harness/report/figure.h"
#include "harness/report/report.h"
#include "harness/report/standings.h"

typedef struct chart {
    figure figure;
    const char *caption;        /* what could not be drawn; may be empty */
    const char *baseline_terms; /* of a speed-up */
    bool leads;                 /* it is one of the few that the page shows unfolded */
} chart;

typedef struct chart_section {
    const char *name, *question, *explanation;
    chart *charts;
    size_t count;
    size_t left_out; /* slices that would have made a plot, but for the limit */
} chart_section;

typedef struct gallery {
    chart_section *sections;
    size_t count;
} gallery;

/* The NEW of "OLD=NEW" if `name` is its OLD, and else NULL. Either may hold an equals sign. */
const char *renaming_of(const char *renaming, const char *name);

/* The number of plots is bounded, whatever the number of cells. */
gallery plan_charts(const standings *all, const wording *words);

#endif
