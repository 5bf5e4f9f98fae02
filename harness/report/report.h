/* The report: index.html, results.csv and plots, made from the records of sweeps. */
#ifndef HARNESS_REPORT_REPORT_H
#define HARNESS_REPORT_REPORT_H

#include "harness/results/results.h"

/* What the user would have plots and their tables say. An empty text drops the words. */
typedef struct wording {
    const char *title, *subtitle; /* NULL leaves them */
    text_list renamings;          /* each "OLD=NEW", of a device or a sorter */
} wording;

typedef struct report_options {
    const char *folder;   /* is made if need be */
    const char *baseline; /* as record_sorter_name gives it; NULL for the best peer */
    double pdf_width_cm;  /* 0 for no PDF */
    wording words;
} report_options;

/* Returns false, after saying why, if it could not be written. Having no gnuplot is no failure. */
bool report_write(const results *all, const report_options *options);

/* The same for the results in `folder`, into that folder. Says on standard error where it is. */
bool report_sweep(const char *folder);

#endif
