/* Writes a user's text into another language so that it stays text. */
#ifndef HARNESS_REPORT_ESCAPE_H
#define HARNESS_REPORT_ESCAPE_H

#include <stdio.h>

/* For element content and for quoted attributes. */
void put_html(FILE *out, const char *text);

/* Writes markup in which each %s is escaped. %zu is the only other conversion. */
__attribute__((format(printf, 2, 3))) void print_html(FILE *out, const char *markup, ...);

/* One quoted field. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
void put_csv(FILE *out, const char *text);

/* A whole quoted string, for a terminal that is not "enhanced". */
void put_gnuplot(FILE *out, const char *text);

/* The same for a tic label, which gnuplot reads as a format. */
void put_gnuplot_tic(FILE *out, const char *text);

/* For a paragraph or a table cell. */
void put_markdown(FILE *out, const char *text);

/* For a cell of a table in LaTeX. */
void put_latex(FILE *out, const char *text);

/* On one line, with no control codes: for terminals and comments. */
void put_plain(FILE *out, const char *text);

#endif
