#include "datasets/formats/survey.h"

#include "datasets/building.h"
#include "datasets/formats/cell.h"
#include "datasets/formats/sample.h"

#include <inttypes.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define NONE SIZE_MAX

typedef struct column_tally {
    size_t values, texts;
    bool proves_point, proves_comma;
} column_tally;

typedef struct surveyor {
    const input *in;
    sample sample;
    size_t needed_width;
    column_tally *tallies;
    size_t numeric_columns;
    const char *name; /* of the column asked for, or NULL */
    size_t number;    /* or its number from 1, or 0 */
    size_t header;    /* these two are records of the sample; there may be no header */
    size_t first_data;
    size_t column;
} surveyor;

static bool fits(const surveyor *s, const record *row) {
    return row->width >= s->needed_width && row->filled <= s->sample.width;
}

static bool is_numeric(const surveyor *s, size_t column) {
    return s->tallies[column].values > 0 && s->tallies[column].values >= s->tallies[column].texts;
}

/* ---- Columns ---- */

static void find_needed_width(surveyor *s) {
    s->needed_width = 1;
    for (size_t i = 0; i < s->sample.count; i++) {
        const record *row = &s->sample.rows[i];
        if (row->filled > s->needed_width && row->filled <= s->sample.width && !row->is_comment)
            s->needed_width = row->filled;
    }
}

static void tally_record(surveyor *s, const record *row) {
    const char *text = row->cells;
    for (size_t column = 0; column < s->needed_width; column++, text = cell_after(text)) {
        column_tally *tally = &s->tallies[column];
        char mark = cell_proves_mark(text);
        tally->values += is_value(text);
        tally->texts += tally->values > 0 && cell_kind_of(text) == CELL_TEXT;
        tally->proves_point |= mark == '.';
        tally->proves_comma |= mark == ',';
    }
}

/* Text above a column's first value is not held against it: that may be a title or a header. */
static void tally_columns(surveyor *s) {
    for (size_t i = 0; i < s->sample.count; i++)
        if (fits(s, &s->sample.rows[i]) && !s->sample.rows[i].is_comment)
            tally_record(s, &s->sample.rows[i]);
    for (size_t column = 0; column < s->needed_width; column++)
        s->numeric_columns += is_numeric(s, column);
}

static char mark_elsewhere(const surveyor *s) {
    bool point = false, comma = false;
    for (size_t column = 0; column < s->needed_width; column++) {
        bool counts = column != s->column && is_numeric(s, column);
        point |= counts && s->tallies[column].proves_point;
        comma |= counts && s->tallies[column].proves_comma;
    }
    return (char)(point == comma ? 0 : point ? '.' : ',');
}

/* ---- The header ---- */

typedef struct record_traits {
    bool has_value, has_text; /* in the numeric columns */
} record_traits;

static record_traits traits_of(const surveyor *s, const record *row) {
    record_traits traits = {false, row->is_comment};
    bool counts_all = !fits(s, row) || s->numeric_columns == 0;
    const char *text = row->cells;
    for (size_t i = 0; i < row->filled && !row->is_comment; i++, text = cell_after(text)) {
        if (counts_all || (i < s->needed_width && is_numeric(s, i))) {
            traits.has_value |= is_value(text);
            traits.has_text |= cell_kind_of(text) == CELL_TEXT;
        }
    }
    return traits;
}

/* numpy.savetxt writes its header as a comment: "# x y". */
static const char *first_name(const surveyor *s, const record *row, size_t *names) {
    const char *text = row->cells;
    *names = row->width;
    if (!row->is_comment || (strcmp(text, "#") == 0 && row->width == s->sample.width))
        return text;
    text += strspn(text, "# ");
    if (*text || s->sample.delimiter != ' ')
        return text;
    --*names;
    return text + 1;
}

static bool can_be_header(const surveyor *s, const record *row) {
    size_t names;
    (void)first_name(s, row, &names);
    return row->is_comment ? names == s->sample.width : fits(s, row);
}

static const char *name_in(const surveyor *s, const record *row, size_t column) {
    size_t names;
    const char *text = first_name(s, row, &names);
    while (column-- > 0)
        text = cell_after(text);
    return text;
}

static size_t count_named(const surveyor *s, const record *row, size_t *column) {
    if (!can_be_header(s, row))
        return 0;
    size_t matches = 0;
    const char *text = name_in(s, row, 0);
    for (size_t i = 0; i < s->needed_width; i++, text = cell_after(text)) {
        if (strcmp(text, s->name) == 0) {
            *column = i;
            matches++;
        }
    }
    return matches;
}

/* pandas heads its index column with nothing, and the others 0, 1, 2 unless they have names. */
static bool is_numbered_header(const record *row) {
    return row->width > 1 && !*row->cells && strcmp(record_cell(row, 1), "0") == 0 &&
           (row->width == 2 || strcmp(record_cell(row, 2), "1") == 0);
}

/* Of another width than the table, only a line of nothing but numbers is data, to be refused. */
static bool is_data(const surveyor *s, const record *row) {
    record_traits traits = traits_of(s, row);
    if (s->header == NONE && fits(s, row) && (traits.has_text || is_numbered_header(row)))
        return false;
    return fits(s, row) ? traits.has_value || !traits.has_text
                        : traits.has_value && !traits.has_text;
}

/* A title may look like data: a year, or a row that a spreadsheet padded with empty cells. It
 * gives itself away by the header that follows. */
static bool is_title(const surveyor *s, const record *row) {
    const record *next = row, *end = s->sample.rows + s->sample.count;
    while (next < end && next->filled < s->needed_width &&
           (fits(s, next) ? !traits_of(s, next).has_value : s->header == NONE))
        next++;
    return next > row && next < end && traits_of(s, next).has_text && !traits_of(s, next).has_value;
}

/* The header is the last record of the table's width above the data. */
static void find_header(surveyor *s) {
    s->header = NONE;
    for (s->first_data = 0; s->first_data < s->sample.count; s->first_data++) {
        const record *row = &s->sample.rows[s->first_data];
        if (is_data(s, row) && !is_title(s, row))
            return;
        if (can_be_header(s, row))
            s->header = s->first_data;
    }
}

/* Names over another number of columns mean that the cells below are not what they seem. */
static sortlab_status check_no_misfit_header(const surveyor *s) {
    if (s->header != NONE || s->first_data == 0 || s->sample.delimiter == ' ')
        return SORTLAB_OK;
    const record *above = &s->sample.rows[s->first_data - 1];
    if (above->filled < 2 || above->is_comment)
        return SORTLAB_OK;
    return input_fail(s->in, above->line, "the header has %zu cells, but the rows below have %zu",
                      above->width, s->sample.width);
}

/* Blank lines end a title, unless the table's own lines are as far apart. */
static bool follows_gap(const surveyor *s, const record *row) {
    const record *header = &s->sample.rows[s->header];
    uint64_t spacing = s->header + 1 < s->sample.count ? header[1].line - header->line : 1;
    return row->line - row[-1].line > (s->needed_width == 1 ? spacing : 1);
}

/* Below another line that could be the header, this one may be a row of data with text in it. */
static sortlab_status check_single_header(const surveyor *s) {
    if (s->header == NONE || !is_numeric(s, s->column))
        return SORTLAB_OK;
    const record *header = &s->sample.rows[s->header];
    for (const record *row = header; row > s->sample.rows; row--) {
        const record *above = row - 1;
        if (follows_gap(s, row) || above->is_comment || !fits(s, above))
            break;
        if (above->filled == s->needed_width)
            return input_fail(s->in, header->line,
                              "either this line or line %" PRIu64
                              " could be the header; give --column the name in the header",
                              above->line);
    }
    return SORTLAB_OK;
}

/* ---- The column ---- */

static void list_columns(const surveyor *s, bool numeric_only, char *list, size_t capacity) {
    char shown[EXCERPT_BYTES];
    for (size_t column = 0; column < s->needed_width; column++) {
        if (numeric_only && !is_numeric(s, column))
            continue;
        if (strlen(list) + 2 * sizeof shown > capacity) {
            text_append(list, capacity, ", ...");
            return;
        }
        text_append(list, capacity, "%s%zu", *list ? ", " : "", column + 1);
        if (s->header != NONE)
            text_append(list, capacity, " '%s'",
                        excerpt(name_in(s, &s->sample.rows[s->header], column), shown));
    }
}

/* A name overrules the guess at the header. */
static sortlab_status choose_by_name(surveyor *s) {
    const record *rows = s->sample.rows;
    size_t matches = s->header != NONE ? count_named(s, &rows[s->header], &s->column) : 0;
    size_t end =
        is_value(s->name) && s->first_data < s->sample.count ? s->first_data + 1 : s->sample.count;
    for (size_t i = 0; !matches && i < end; i++) {
        matches = count_named(s, &rows[i], &s->column);
        if (matches) {
            s->header = i;
            s->first_data = i + 1;
        }
    }
    if (matches > 1)
        return input_fail(s->in, rows[s->header].line,
                          "%zu columns are named '%s'; give --column a number", matches, s->name);
    if (matches == 1)
        return SORTLAB_OK;
    char list[600] = "";
    list_columns(s, false, list, sizeof list);
    return input_fail(s->in, 0, "there is no column '%s'; %sits columns are %s", s->name,
                      s->header == NONE ? "it has no header, and " : "", list);
}

static sortlab_status choose_only_numeric(surveyor *s) {
    for (size_t column = 0; column < s->needed_width; column++)
        if (is_numeric(s, column))
            s->column = column;
    if (s->numeric_columns == 1 || s->needed_width == 1)
        return SORTLAB_OK;
    if (s->numeric_columns == 0)
        return input_fail(s->in, 0, "no column of numbers was found");
    char list[600] = "";
    list_columns(s, true, list, sizeof list);
    bool may_be_decimals = s->header == NONE && s->sample.delimiter == ',' && s->sample.width == 2;
    return input_fail(
        s->in, s->sample.rows[0].line,
        "several columns hold numbers; choose one with --column: %s%s", list,
        may_be_decimals ? ". If these are decimal commas, put a header line above them" : "");
}

static bool has_letter(const char *text) {
    for (; *text; text++)
        if ((*text & 0x80) || ((*text | 0x20) >= 'a' && (*text | 0x20) <= 'z'))
            return true;
    return false;
}

/* A comment with a number for the column's name is no header. It can't be data either if the rows
 * below start with numbers, and it starts with a # that stands alone. */
static sortlab_status check_comment_is_no_data(surveyor *s) {
    if (s->header == NONE || !s->sample.rows[s->header].is_comment)
        return SORTLAB_OK;
    const record *row = &s->sample.rows[s->header];
    const char *name = name_in(s, row, s->column);
    if (!is_value(name) && (*name || s->column == 0))
        return SORTLAB_OK;
    s->header = NONE;
    if (is_numeric(s, 0) && has_lone_hash(row))
        return SORTLAB_OK;
    return input_fail(s->in, row->line,
                      "this line could be a comment or a row of data; put a header above the "
                      "first row of data, and give --column the name in it");
}

/* With no other cell to show that its line is a header, "12 kg" is more likely a slip. */
static bool looks_like_data(const surveyor *s, const char *name) {
    if (is_formula_error(name) || (s->needed_width == 1 && *name >= '0' && *name <= '9'))
        return true;
    return strpbrk(name, "0123456789") && (!has_letter(name) || is_value(name));
}

/* Unless the user named it, a header's cell that looks like data must not be dropped. */
static sortlab_status check_header_is_no_data(const surveyor *s) {
    if (s->header == NONE || s->sample.rows[s->header].is_comment)
        return SORTLAB_OK;
    const record *row = &s->sample.rows[s->header];
    const char *name = name_in(s, row, s->column);
    char shown[EXCERPT_BYTES];
    if (is_numbered_header(row) || !looks_like_data(s, name))
        return SORTLAB_OK;
    return input_fail(
        s->in, row->line, "'%s' %s; if this line is the header, give --column that name",
        excerpt(name, shown), is_value(name) ? "could be a number or a name" : "is not a number");
}

static bool is_year(const char *text) {
    return strlen(text) == 4 && strspn(text, "0123456789") == 4 && strcmp(text, "1800") >= 0 &&
           strcmp(text, "2100") <= 0;
}

/* Years are the numbers that people head columns with: "land,2019,2020". */
static bool looks_like_years(const surveyor *s, const record *row) {
    if (s->needed_width == 1 || !fits(s, row) || !is_year(record_cell(row, s->column)))
        return false;
    const char *text = row->cells;
    for (size_t column = 0; column < s->needed_width; column++, text = cell_after(text))
        if (is_value(text) && !is_year(text))
            return false;
    return true;
}

/* A line of years is data only if most of the lines below are like it. */
static sortlab_status check_data_is_no_header(const surveyor *s) {
    const record *first = &s->sample.rows[s->first_data], *end = s->sample.rows + s->sample.count;
    if (s->header != NONE || first == end || !looks_like_years(s, first))
        return SORTLAB_OK;
    if (first + 1 < end && fits(s, first + 1) &&
        cell_kind_of(record_cell(first + 1, s->column)) == CELL_TEXT)
        return SORTLAB_OK; /* reading refuses that text, which is the better message */
    ptrdiff_t alike = 0;
    for (const record *row = first + 1; row < end; row++)
        alike += looks_like_years(s, row);
    if (2 * alike >= end - first - 1)
        return SORTLAB_OK;
    return input_fail(s->in, first->line,
                      "'%s' could be a number or a name; if this line is the header, give --column "
                      "that name, and if not, put a header above it",
                      record_cell(first, s->column));
}

static sortlab_status choose_column(surveyor *s) {
    sortlab_status status = check_no_misfit_header(s);
    if (status || s->name)
        return status ? status : choose_by_name(s);
    if (s->number)
        s->column = s->number - 1;
    else
        status = choose_only_numeric(s);
    if (!status)
        status = check_comment_is_no_data(s);
    if (!status)
        status = check_single_header(s);
    if (!status)
        status = check_data_is_no_header(s);
    return status ? status : check_header_is_no_data(s);
}

/* Digits are a column's number if the table has so many, and else a name such as 2024. */
static void read_request(surveyor *s, const char *column) {
    bool is_digits = column && *column && !column[strspn(column, "0123456789")];
    unsigned long long number = is_digits ? strtoull(column, NULL, 10) : 0;
    s->number = number <= s->needed_width ? (size_t)number : 0;
    s->name = s->number ? NULL : column;
}

static void note_assumptions(const surveyor *s, dataset *data) {
    size_t titles = s->header != NONE ? s->header : s->first_data;
    char shown[EXCERPT_BYTES];
    if (titles > 0)
        DATASET_NOTE(data, "skipped %zu line%s above the table\n", titles, plural(titles));
    if (s->header != NONE && !s->name) {
        const record *row = &s->sample.rows[s->header];
        DATASET_NOTE(data, "line %" PRIu64 " is the header; read column %zu, '%s'\n", row->line,
                     s->column + 1, excerpt(name_in(s, row, s->column), shown));
    } else if (s->header == NONE && s->needed_width > 1) {
        DATASET_NOTE(data,
                     "no header was found, so the first row is data; read column %zu of %zu\n",
                     s->column + 1, s->needed_width);
    }
    data->is_extract = s->first_data > 0 || s->needed_width > 1;
}

static sortlab_status survey_sample(surveyor *s, table_survey *survey, dataset *data) {
    find_needed_width(s);
    s->tallies = calloc(s->needed_width, sizeof *s->tallies);
    if (!s->tallies)
        return input_out_of_memory(s->in);
    tally_columns(s);
    find_header(s);
    read_request(s, s->in->source->column);
    sortlab_status status = choose_column(s);
    if (status)
        return status;

    /* With no number in sight, all but one line of text must fail as data. */
    if (!s->name && !is_numeric(s, s->column) && s->first_data == s->sample.count &&
        s->first_data > 1) {
        s->header = NONE;
        s->first_data = 1;
    }
    note_assumptions(s, data);
    size_t above = s->header != NONE ? s->header + 1 : s->first_data;
    *survey = (table_survey){
        .delimiter = s->sample.delimiter,
        .width = s->sample.width,
        .needed_width = s->needed_width,
        .column = s->column,
        .first_line = 1 + (above ? s->sample.rows[above - 1].line : s->sample.declaration_lines),
        .mark_elsewhere = mark_elsewhere(s)};
    return SORTLAB_OK;
}

sortlab_status table_survey_make(const input *in, table_survey *survey, dataset *data) {
    surveyor s = {.in = in};
    sortlab_status status = sample_take(in, &s.sample);
    if (!status)
        status = survey_sample(&s, survey, data);
    sample_free(&s.sample);
    free(s.tallies);
    return status;
}
