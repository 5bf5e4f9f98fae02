/* A comparison as an aligned table, or as Markdown for a pull request. */
#include "harness/compare/comparison.h"
#include "harness/report/escape.h"
#include "harness/report/words.h"
#include <math.h>

/* GitHub refuses a comment of more than 65,536 characters. */
enum { MOST_MARKDOWN_ROWS = 100 };

enum { VERDICT, CHANGE, OLD, NEW, SORTER, INPUT, DEVICE, COLUMNS };

typedef struct row {
    const char *cells[COLUMNS];
} row;

static const row headings = {
    {"verdict", "time", "old ms", "new ms", "algorithm", "input", "device"}};

static bool is_number_column(int column) {
    return column >= CHANGE && column <= NEW;
}

static const char *say_time(pool *memory, side one) {
    if (!one.cell)
        return "-";
    return is_ok(one.cell)
               ? say_number(memory, one.cell->record->median_ms > 0 ? exp(mean_of(one.runs)) : 0)
               : cell_status_name(one.cell->record->status);
}

static const char *say_either(pool *memory, const char *before, const char *after) {
    return text_equal(before, after) ? before : pool_format(memory, "%s → %s", before, after);
}

static const char *say_name(pool *memory, const cell *one) {
    const char *caveat = one->record->caveat;
    return *caveat ? pool_format(memory, "%s (%s)", one->sorter, caveat) : one->sorter;
}

static row row_for(pool *memory, const pairing *pair) {
    const cell *before = pair->any;
    const cell *after = pair->after.cell ? pair->after.cell : before;
    double percent = 100 * expm1(mean_of(pair->after.runs) - mean_of(pair->before.runs));
    const char *input = say_input(memory, before, 0);
    if (has_failed(after))
        input = pool_format(memory, "%s: %s", input, shortened(memory, after->record->reason, 120));
    return (row){{verdict_name(pair->verdict),
                  isfinite(percent) && before->record->median_ms > 0
                      ? pool_format(memory, "%+.1f%%", percent)
                      : "-",
                  say_time(memory, pair->before), say_time(memory, pair->after),
                  say_either(memory, say_name(memory, before), say_name(memory, after)), input,
                  say_either(memory, before->device, after->device)}};
}

/* In order of verdict. */
static row *rows_for(pool *memory, const comparison *result) {
    row *rows = pool_array(memory, result->count, row), *next = rows;
    for (verdict which = 0; which < VERDICT_COUNT; which++)
        for (size_t i = 0; i < result->count; i++)
            if (result->pairs[i].verdict == which)
                *next++ = row_for(memory, &result->pairs[i]);
    return rows;
}

static void print_summary(FILE *out, pool *memory, const comparison *result) {
    fputs(say_count(memory, result->count, "cell"), out);
    const char *separator = ": ";
    for (verdict which = 0; which < VERDICT_COUNT; which++) {
        if (result->totals[which]) {
            fprintf(out, "%s%zu %s", separator, result->totals[which], verdict_name(which));
            separator = ", ";
        }
    }
    fprintf(out, " (threshold %g%%).", 100 * result->threshold);
    if (result->whole_count)
        fprintf(out, " As a whole: %s, %+.1f%% as a geometric mean.",
                verdict_name(result->whole.verdict), 100 * expm1(result->whole.change.log_ratio));
    fputc('\n', out);
}

static void print_aligned(FILE *out, const row *line, const size_t *widths, int columns) {
    for (int column = 0; column < columns; column++) {
        int padding = (int)(widths[column] - character_count(line->cells[column]));
        fprintf(out, "%*s", is_number_column(column) ? padding : 0, "");
        put_plain(out, line->cells[column]);
        if (column + 1 < columns)
            fprintf(out, "%*s", 2 + (is_number_column(column) ? 0 : padding), "");
    }
    fputc('\n', out);
}

void print_comparison(FILE *out, const comparison *result) {
    pool memory = {0};
    const row *rows = rows_for(&memory, result);
    size_t widths[COLUMNS];
    for (int column = 0; column < COLUMNS; column++) {
        widths[column] = character_count(headings.cells[column]);
        for (size_t i = 0; i < result->count; i++) {
            size_t width = character_count(rows[i].cells[column]);
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }
    bool one_device = true;
    for (size_t i = 0; i < result->count; i++)
        one_device &= text_equal(rows[i].cells[DEVICE], rows[0].cells[DEVICE]);
    int columns = one_device ? DEVICE : COLUMNS;
    print_aligned(out, &headings, widths, columns);
    for (size_t i = 0; i < result->count; i++)
        print_aligned(out, &rows[i], widths, columns);
    fputc('\n', out);
    if (one_device) {
        put_plain(out, rows[0].cells[DEVICE]);
        fputs(", ", out);
    }
    print_summary(out, &memory, result);
    pool_free(&memory);
}

static void print_markdown_row(FILE *out, const row *line) {
    for (int column = 0; column < COLUMNS; column++) {
        fputs("| ", out);
        put_markdown(out, line->cells[column]);
        fputc(' ', out);
    }
    fputs("|\n", out);
}

static void print_markdown_table(FILE *out, const row *rows, size_t count) {
    fputc('\n', out);
    print_markdown_row(out, &headings);
    for (int column = 0; column < COLUMNS; column++)
        fputs(is_number_column(column) ? "|---:" : "|---", out);
    fputs("|\n", out);
    for (size_t i = 0; i < count && i < MOST_MARKDOWN_ROWS; i++)
        print_markdown_row(out, &rows[i]);
    if (count > MOST_MARKDOWN_ROWS)
        fprintf(out, "\n%zu more rows are printed without `--markdown`.\n",
                count - MOST_MARKDOWN_ROWS);
}

static const char *headline(const comparison *result) {
    if (has_regression(result))
        return "regressions found";
    size_t decided = result->totals[VERDICT_SAME] + result->totals[VERDICT_FASTER];
    return result->totals[VERDICT_NOISY] > decided ? "mostly too noisy to say"
                                                   : "no regression found";
}

void print_comparison_markdown(FILE *out, const comparison *result) {
    pool memory = {0};
    const row *rows = rows_for(&memory, result);
    size_t changed = 0;
    for (verdict which = 0; which < VERDICT_NOISY; which++)
        changed += result->totals[which];
    fprintf(out, "### sortlab: %s\n\n", headline(result));
    print_summary(out, &memory, result);
    if (changed > 0)
        print_markdown_table(out, rows, changed);
    if (changed < result->count) {
        fprintf(out, "\n<details><summary>%s</summary>\n",
                say_count(&memory, result->count - changed, changed ? "other cell" : "cell"));
        print_markdown_table(out, rows + changed, result->count - changed);
        fputs("\n</details>\n", out);
    }
    pool_free(&memory);
}
