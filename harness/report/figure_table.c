#include "harness/report/figure_table.h"

#include "harness/report/escape.h"
#include "harness/report/words.h"
#include "support/text.h"
#include <math.h>

typedef struct entry {
    const char *text; /* NULL where there is no value */
    bool is_best;
} entry;

/* Row 0 and column 0 hold the headings. */
typedef struct grid {
    entry *entries;
    size_t rows, columns;
    const char *caption;
} grid;

static entry *entry_at(grid table, size_t row, size_t column) {
    return &table.entries[row * table.columns + column];
}

static grid new_grid(pool *memory, size_t rows, size_t columns) {
    return (grid){pool_array(memory, (rows + 1) * (columns + 1), entry), rows + 1, columns + 1, ""};
}

static const char *full_name(pool *memory, const figure_series *series) {
    return *series->name ? pool_format(memory, "%s%s", series->name, series->terms) : "";
}

static const figure_point *point_in(const figure *plot, size_t series, size_t column) {
    const figure_series *own = &plot->series[series];
    for (const figure_point *point = own->points; point < own->points + own->count; point++)
        if (!plot->positions.count || point->position == plot->positions.tics[column].at)
            return isnan(point->value) ? NULL : point;
    return NULL;
}

static bool is_all_whole(const figure *plot) {
    for (const figure_series *s = plot->series; s < plot->series + plot->count; s++)
        for (const figure_point *p = s->points; p < s->points + s->count; p++)
            if (p->value > floor(p->value))
                return false;
    return !plot->higher_is_better;
}

static const char *say_value(pool *memory, const figure *plot, double value) {
    return is_all_whole(plot) ? pool_format(memory, "%.0f", value) : say_number(memory, value);
}

/* All that read the same as the best are bold. */
static void fill_column(pool *memory, const figure *plot, grid table, size_t column) {
    double best = NAN;
    for (size_t s = 0; s < plot->count; s++)
        if (point_in(plot, s, column) && !plot->series[s].is_yardstick)
            best = (plot->higher_is_better ? fmax : fmin)(best, point_in(plot, s, column)->value);
    const char *best_text = isnan(best) ? "" : say_value(memory, plot, best);
    for (size_t s = 0; s < plot->count; s++) {
        const figure_point *point = point_in(plot, s, column);
        if (!point)
            continue;
        const char *text = say_value(memory, plot, point->value);
        *entry_at(table, s + 1, column + 1) =
            (entry){plot->form == FORM_SPANS ? point->label : text,
                    text_equal(text, best_text) && !plot->series[s].is_yardstick};
    }
}

/* A row for each sorter. Bars and spans have one column. */
static grid table_of_values(pool *memory, const figure *plot) {
    const figure_axis *along = &plot->positions;
    const grid table = new_grid(memory, plot->count, along->count ? along->count : 1);
    entry_at(table, 0, 0)->text = along->count ? along->label : "";
    for (size_t column = 0; column + 1 < table.columns; column++) {
        entry_at(table, 0, column + 1)->text =
            along->count ? along->tics[column].label : plot->values.label;
        fill_column(memory, plot, table, column);
    }
    for (size_t s = 0; s < plot->count; s++)
        entry_at(table, s + 1, 0)->text = full_name(memory, &plot->series[s]);
    return table;
}

static grid table_of_winners(pool *memory, const figure *plot) {
    const grid table = new_grid(memory, plot->values.count, plot->positions.count);
    entry_at(table, 0, 0)->text = plot->positions.label;
    for (size_t column = 0; column < plot->positions.count; column++)
        entry_at(table, 0, column + 1)->text = plot->positions.tics[column].label;
    for (size_t row = 0; row < plot->values.count; row++)
        entry_at(table, row + 1, 0)->text = plot->values.tics[row].label;
    for (const figure_series *s = plot->series; s < plot->series + plot->count; s++)
        for (const figure_point *p = s->points; p < s->points + s->count; p++)
            if (p->position < (double)plot->positions.count)
                entry_at(table, (size_t)p->value + 1, (size_t)p->position + 1)->text =
                    full_name(memory, s);
    return table;
}

static grid table_of(pool *memory, const figure *plot) {
    const bool is_map = plot->form == FORM_MAP;
    grid table = (is_map ? table_of_winners : table_of_values)(memory, plot);
    table.caption = is_map ? "the fastest sort" : plot->values.label;
    const char *const parts[] = {plot->title, plot->subtitle, plot->footnote};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (*parts[i])
            table.caption = pool_format(memory, "%s; %s", table.caption, parts[i]);
    return table;
}

typedef struct syntax {
    void (*put_text)(FILE *out, const char *text);
    const char *row_start, *separator, *row_end, *bold_start, *bold_end;
} syntax;

static void put_row(FILE *out, grid table, size_t row, const syntax *marks) {
    for (size_t column = 0; column < table.columns; column++) {
        const entry *one = entry_at(table, row, column);
        fprintf(out, "%s%s", column ? marks->separator : marks->row_start,
                one->is_best ? marks->bold_start : "");
        marks->put_text(out, one->text ? one->text : "–");
        fputs(one->is_best ? marks->bold_end : "", out);
    }
    fputs(marks->row_end, out);
}

void figure_write_latex(FILE *out, const figure *plot) {
    static const syntax latex = {put_latex, "", " & ", " \\\\\n", "\\textbf{", "}"};
    pool memory = {0};
    const grid table = table_of(&memory, plot);
    fputs("% ", out);
    put_latex(out, table.caption);
    fprintf(out, "\n\\begin{tabular}{l*{%zu}{r}}\n\\toprule\n", table.columns - 1);
    for (size_t row = 0; row < table.rows; row++) {
        put_row(out, table, row, &latex);
        fputs(row ? "" : "\\midrule\n", out);
    }
    fputs("\\bottomrule\n", out);
    if (*plot->footnote) {
        fprintf(out, "\\multicolumn{%zu}{l}{\\footnotesize ", table.columns);
        put_latex(out, plot->footnote);
        fputs("}\n", out);
    }
    fputs("\\end{tabular}\n", out);
    pool_free(&memory);
}

void figure_write_markdown(FILE *out, const figure *plot) {
    static const syntax markdown = {put_markdown, "| ", " | ", " |\n", "**", "**"};
    pool memory = {0};
    const grid table = table_of(&memory, plot);
    put_markdown(out, table.caption);
    fputs("\n\n", out);
    put_row(out, table, 0, &markdown);
    for (size_t column = 0; column < table.columns; column++)
        fputs(column ? "--:|" : "|---|", out);
    fputc('\n', out);
    for (size_t row = 1; row < table.rows; row++)
        put_row(out, table, row, &markdown);
    pool_free(&memory);
}
