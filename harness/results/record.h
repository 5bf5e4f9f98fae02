/* The result of one cell: a line of results.jsonl. docs/results.md describes the fields. */
#ifndef HARNESS_RESULTS_RECORD_H
#define HARNESS_RESULTS_RECORD_H

#include "harness/results/axes.h"
#include "harness/results/json.h"

enum { RESULTS_FORMAT = 1 };

typedef enum cell_status {
    CELL_OK,
    CELL_WRONG,
    CELL_ERROR,
    CELL_UNSUPPORTED,
    CELL_SKIPPED,
    CELL_STATUS_COUNT
} cell_status;

const char *cell_status_name(cell_status status);

/* In a record that was read, no string is NULL: one that the line lacks is "", and a number 0. */
typedef struct record {
    const char *algorithm;
    const char *device, *device_type, *device_name;
    const char *key, *value, *order, *layout, *distribution, *seed;
    const char *bits;   /* "LO:HI", or "" for all; NULL in a case that is yet to get its default */
    const char *column; /* of a table, as --column gave it */
    uint64_t size;
    uint64_t top;       /* 0 for whole rows */
    const char *params; /* "a=1,b=2" in order of name, or "" */
    const char *input_hash;
    uint64_t count;
    uint64_t threads; /* of a CPU that it ran on; 0 if unknown */
    const char *tuning, *version, *picked, *tile;
    const char *caveat; /* what its sorter asks to have said beside its times */

    bool stable;
    bool noisy;
    bool beats_copy; /* on unsorted input, which is too good to be true */
    cell_status status;
    const char *reason;

    double median_ms, wall_ms, transfer_ms, build_ms;
    double *samples_ms;
    size_t sample_count;
    uint64_t scratch_bytes, launches, modelled_bytes; /* the last two are 0 if unknown */

    json_t *source; /* owns the strings of a record that was read */
    size_t run;     /* its place in results.runs */
} record;

json_t *record_to_json(const record *cell);
/* Refuses a newer format. On success the record shares `json` until record_free. */
sortlab_status record_from_json(json_t *json, record *cell, sortlab_error *error);
/* The JSON that a record was read from, unknown fields included. */
json_t *record_source(const record *cell);
void record_free(record *cell);

/* The record's value on an axis, spelt as in `axes`. Sizes and k are written into `number`. */
const char *record_axis(const record *cell, axis which, char number[NUMBER_TEXT_BYTES]);
/* The distribution, with any column: "file:a.csv (column b)". The caller frees it. */
char *record_input_name(const record *cell);
/* The bits that its keys are ordered by without --bits: a workload's own, and else all. */
bit_range record_default_bits(const record *cell);
/* Its value on AXIS_BITS, or "" if that is the default. A workload's own bits may change with its
 * size, so this is what cells are grouped by. */
const char *record_chosen_bits(const record *cell);
/* The algorithm with its params: "merge-path (fan_in=2)". The caller frees it. */
char *record_sorter_name(const record *cell);
/* What follows a sorter's name wherever its times are shown: " ‡ (2 threads)", with the mark if it
 * has a caveat. The caller frees it. */
#define CAVEAT_MARK "‡"
char *record_terms(const record *cell);
/* "flat, values none, ascending, stable, seed 1", with these bits. The caller frees it. */
char *record_sort_words(const record *cell, const char *bits);
/* The cell as words for a person. The caller frees them. */
char *cell_label(const record *cell);
/* Sets the `varied` axes to combination number `n` of the product, in which the last axis changes
 * fastest and one without values stays as it is. Returns false past the last combination. */
bool record_choose(record *cell, const axes *product, unsigned varied, uint64_t n);
/* Whether the record lies on every axis that is given. */
bool record_matches(const record *cell, const axes *filter);

/* Text that is equal for records of the same cell: their axes, params and input hash, with the
 * backend and the device's name in place of its number. `ignored` holds the AXIS_BIT of each axis
 * to leave out; AXIS_ALGORITHM takes the params with it. The caller frees the text. */
char *record_identity(const record *cell, unsigned ignored);

#endif
