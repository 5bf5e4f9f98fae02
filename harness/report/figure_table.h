/* A figure's numbers as a table for a paper, with the best of each input in bold. */
#ifndef HARNESS_REPORT_FIGURE_TABLE_H
#define HARNESS_REPORT_FIGURE_TABLE_H

#include "harness/report/figure.h"

/* A bare `tabular` that needs the booktabs package. */
void figure_write_latex(FILE *out, const figure *plot);
void figure_write_markdown(FILE *out, const figure *plot);

#endif
