/* Numbers and inputs as a reader would say them. The text is raw: escape it where it is written. */
#ifndef HARNESS_REPORT_WORDS_H
#define HARNESS_REPORT_WORDS_H

#include "harness/report/cells.h"

/* Three significant digits, with no exponent. */
const char *say_number(pool *memory, double number);
/* "1.52×", or a dash for NaN. */
const char *say_ratio(pool *memory, double ratio);
/* "2²⁰" for powers of two from 2¹⁰ up, and else decimal. */
const char *say_size(pool *memory, uint64_t size);
/* "2⁵", for any power of two. */
const char *say_power(pool *memory, uint64_t size);
extern const char *const raised_digits[10];
/* "300k", "1.05M". */
const char *say_roughly(pool *memory, uint64_t size);
/* "1 cell", "2 cells". */
const char *say_count(pool *memory, size_t count, const char *noun);

typedef struct rate_unit {
    double keys_per_second;
    const char *name;
} rate_unit;

rate_unit unit_for(double keys_per_second);
/* "24.1 Gkeys/s". */
const char *say_rate(pool *memory, const cell *timed);

/* "2²⁰ u32 keys, u32 values, stable, rows of 1024, zipf", less the `omitted` AXIS_BITs. */
const char *say_input(pool *memory, const cell *one, unsigned omitted);

/* Its label and terms, with its device unless that is `here`, and marked if it is a plug-in. */
const char *say_sorter(pool *memory, const cell *one, const char *here);
/* "vqsort (19), boost-compute (1)": how many of the cells each has, most first. */
const char *say_tally(pool *memory, cell_list cells, const char *here);

/* At most `most` characters, with an ellipsis for the middle of a longer text. */
const char *shortened(pool *memory, const char *text, size_t most);
size_t character_count(const char *text);

#endif
