#include "harness/report/drawing.h"

#include "harness/report/words.h"
#include "support/arithmetic.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SERIES = 20,
    EASY_SERIES = 12,
    MOST_CATEGORIES = 30,
    MOST_LABELLED_COLUMNS = 10,
    LONGEST_CATEGORY = 28
};

static figure_point measured(const metric *what, const cell *one) {
    figure_point point = is_timed(one) ? what->of(one) : (figure_point){.value = NAN};
    if (!isfinite(point.value))
        return (figure_point){.value = NAN, .low = NAN, .high = NAN};
    point.low = isfinite(point.low) && point.low > 0 ? point.low : point.value;
    point.high = isfinite(point.high) && point.high > 0 ? point.high : point.value;
    return point;
}

static void add_to_caption(pool *memory, chart *made, const char *sentence) {
    made->caption =
        pool_format(memory, "%s%s%s", made->caption, *made->caption ? " " : "", sentence);
}

static chart new_chart(pool *memory, const cell *any, unsigned varying, figure_form form) {
    return (chart){.figure = {.title = any->device,
                              .subtitle = say_input(memory, any, varying),
                              .footnote = "",
                              .form = form},
                   .caption = ""};
}

void note_caveat(pool *memory, figure *plot, const cell *one) {
    const char *note =
        pool_format(memory, CAVEAT_MARK " %s: %s.", one->record->algorithm, one->record->caveat);
    if (*one->record->caveat && !strstr(plot->footnote, note))
        plot->footnote =
            pool_format(memory, "%s%s%s", plot->footnote, *plot->footnote ? " " : "", note);
}

/* For the cells of one sorter. */
static figure_series new_series(pool *memory, figure *plot, cell_list cells) {
    const cell *any = any_timed(cells);
    note_caveat(memory, plot, any);
    return (figure_series){.name = any->sorter,
                           .terms = any->terms,
                           .is_yardstick = any->role == ROLE_COPY || any->is_duplicate,
                           .look = any->look,
                           .points = pool_array(memory, cells.count, figure_point)};
}

/* Says which cells have no time, so that a gap in a line is never a riddle. */
static void caption_gaps(pool *memory, chart *made, cell_groups sorters) {
    for (size_t s = 0; s < sorters.count; s++) {
        cell_list cells = sorters.items[s];
        size_t counts[CELL_STATUS_COUNT] = {0};
        for (size_t i = 0; i < cells.count; i++)
            counts[cells.items[i]->record->status]++;
        for (cell_status status = CELL_WRONG; status < CELL_STATUS_COUNT; status++)
            if (counts[status])
                add_to_caption(memory, made,
                               pool_format(memory, "%s: %zu of %zu %s.", cells.items[0]->sorter,
                                           counts[status], cells.count, cell_status_name(status)));
    }
}

static void caption_cells(pool *memory, chart *made, const char *why, cell_list cells) {
    if (cells.count)
        add_to_caption(
            memory, made,
            pool_format(memory, "%s: %s.", why, say_tally(memory, cells, made->figure.title)));
}

/* The same for cells that have a time, and yet no point. */
static void caption_undrawn(pool *memory, chart *made, cell_list slice, const metric *what) {
    cell_list empty = cells_new(memory, slice.count), absent = cells_new(memory, slice.count);
    for (size_t i = 0; i < slice.count; i++)
        if (is_ok(slice.items[i]) && isnan(measured(what, slice.items[i]).value))
            cells_add(is_timed(slice.items[i]) ? &absent : &empty, slice.items[i]);
    caption_cells(memory, made, "Not drawn, for having no keys or a time of 0", empty);
    caption_cells(memory, made, what->absence, absent);
}

/* In a crowded legend, an algorithm that ran as it comes stands for its --param settings too. */
static cell_groups without_settings(pool *memory, chart *made, cell_groups sorters) {
    const char *plain = "";
    size_t kept = 0;
    for (size_t s = 0; s < sorters.count; s++) {
        const record *sorter = sorters.items[s].items[0]->record;
        plain = *sorter->params ? plain : sorter->algorithm;
        if (!*sorter->params || !text_equal(plain, sorter->algorithm))
            sorters.items[kept++] = sorters.items[s];
    }
    if (kept < sorters.count)
        add_to_caption(memory, made,
                       pool_format(memory, "Only in the tables: %s of --param.",
                                   say_count(memory, sorters.count - kept, "setting")));
    return (cell_groups){sorters.items, kept};
}

/* Sorters past the limit are nearly always --param settings, so the slowest of those give way. */
static cell_groups limit_sorters(pool *memory, chart *made, cell_list slice) {
    cell_groups sorters = cells_by_sorter(memory, slice);
    if (sorters.count > EASY_SERIES)
        sorters = without_settings(memory, made, sorters);
    if (sorters.count <= MOST_SERIES)
        return sorters;
    add_to_caption(memory, made,
                   pool_format(memory, "%zu more sorters are only in the tables.",
                               sorters.count - MOST_SERIES));
    double *merit = pool_array(memory, sorters.count, double);
    for (size_t s = 0; s < sorters.count; s++) {
        cell_list cells = sorters.items[s];
        for (size_t i = 0; i < cells.count; i++)
            if (is_timed(cells.items[i]))
                merit[s] = fmax(merit[s], keys_per_second(cells.items[i]));
        if (!*cells.items[0]->record->params)
            merit[s] *= 1e9;
    }
    size_t kept = 0;
    for (size_t s = 0; s < sorters.count; s++) {
        size_t better = 0;
        for (size_t other = 0; other < sorters.count && better < MOST_SERIES; other++)
            better += merit[other] > merit[s] || (merit[other] == merit[s] && other < s);
        if (better < MOST_SERIES)
            sorters.items[kept++] = sorters.items[s];
    }
    sorters.count = kept;
    return sorters;
}

/* Gives the values their unit, or empties the figure if none of them is above 0. */
static void finish_values(pool *memory, figure *plot, const metric *what) {
    double highest = 0, highest_sort = 0;
    for (figure_series *s = plot->series; s < plot->series + plot->count; s++) {
        for (const figure_point *p = s->points; p < s->points + s->count; p++) {
            highest = fmax(highest, p->value);
            highest_sort = fmax(highest_sort, s->is_yardstick ? 0 : p->value);
        }
    }
    plot->count = highest > 0 ? plot->count : 0;
    plot->logarithmic = what->logarithmic && plot->form != FORM_BARS;
    plot->values.label = what->label;
    plot->higher_is_better = what->is_rate || what->is_ratio;
    if (!what->is_rate)
        return;
    rate_unit unit = unit_for(highest_sort);
    plot->values.label = pool_format(memory, "%s (%s)", what->label, unit.name);
    for (figure_series *s = plot->series; s < plot->series + plot->count; s++) {
        for (figure_point *p = s->points; p < s->points + s->count; p++) {
            p->value /= unit.keys_per_second;
            p->low /= unit.keys_per_second;
            p->high /= unit.keys_per_second;
        }
    }
}

static uint64_t number_along(const cell *one, axis along) {
    return along == AXIS_SIZE  ? one->record->size
           : along == AXIS_TOP ? one->record->top
                               : one->layout.length;
}

static int compare_tics(const void *left, const void *right) {
    const figure_tic *a = left, *b = right;
    return (a->at > b->at) - (a->at < b->at);
}

/* The index of the cell's tic, or the axis' count if it has none. */
static size_t find_tic(const figure_axis *tics, const cell *one, axis along) {
    size_t i = 0;
    while (i < tics->count &&
           (along == AXIS_DISTRIBUTION ? !text_equal(tics->tics[i].label, one->distribution)
                                       : tics->tics[i].at != (double)number_along(one, along)))
        i++;
    return i;
}

/* An axis has one notation. If most numbers are powers of two, a line needs only those named. */
static void label_numbers(pool *memory, figure_axis *tics, bool names_all) {
    size_t powers = 0;
    for (size_t i = 0; i < tics->count; i++)
        powers += is_power_of_two((uint64_t)tics->tics[i].at);
    const bool is_binary = powers > 0 && tics->tics[tics->count - 1].at >= 1024 &&
                           (names_all ? powers == tics->count : 2 * powers > tics->count);
    for (figure_tic *tic = tics->tics; tic < tics->tics + tics->count; tic++) {
        const uint64_t number = (uint64_t)tic->at;
        tic->brief = !is_binary                ? say_roughly(memory, number)
                     : is_power_of_two(number) ? say_power(memory, number)
                                               : "";
    }
}

/* A tic for each size, length or distribution. A logarithmic axis has no place for 0. */
static figure_axis collect_tics(pool *memory, chart *made, cell_list slice, axis along) {
    cell_groups places = cells_group(memory, slice, ALL_AXES & ~AXIS_BIT(along));
    figure_axis tics = {.tics = pool_array(memory, places.count, figure_tic)};
    for (size_t i = 0; i < places.count; i++) {
        const cell *one = places.items[i].items[0];
        uint64_t number = number_along(one, along);
        if (along == AXIS_DISTRIBUTION && i < MOST_CATEGORIES)
            tics.tics[tics.count++] =
                (figure_tic){(double)i, one->distribution,
                             shortened(memory, one->distribution, LONGEST_CATEGORY)};
        else if (along != AXIS_DISTRIBUTION && number > 0)
            tics.tics[tics.count++] =
                (figure_tic){.at = (double)number, .label = say_size(memory, number)};
    }
    if (along == AXIS_DISTRIBUTION && places.count > tics.count)
        add_to_caption(memory, made,
                       pool_format(memory, "%zu more distributions are only in the tables.",
                                   places.count - tics.count));
    qsort(tics.tics, tics.count, sizeof *tics.tics, compare_tics);
    if (along != AXIS_DISTRIBUTION)
        label_numbers(memory, &tics, made->figure.form == FORM_MAP);
    return tics;
}

static const char *position_label(const cell *any, axis along) {
    static const char *const lengths[] = {"", "row length (keys)", "column length (keys)",
                                          "mean segment length (keys)"};
    return along == AXIS_SIZE     ? "size (keys)"
           : along == AXIS_TOP    ? "k (keys kept of each row)"
           : along == AXIS_LAYOUT ? lengths[any->layout.kind]
                                  : "";
}

chart draw_along(pool *memory, cell_list slice, axis along, const metric *what) {
    chart made = new_chart(memory, slice.items[0], AXIS_BIT(along),
                           along == AXIS_DISTRIBUTION ? FORM_DOTS : FORM_LINES);
    figure *plot = &made.figure;
    plot->positions = collect_tics(memory, &made, slice, along);
    plot->positions.label = position_label(slice.items[0], along);
    cell_groups sorters = limit_sorters(memory, &made, slice);
    plot->series = pool_array(memory, sorters.count, figure_series);
    for (const cell_list *cells = sorters.items; cells < sorters.items + sorters.count; cells++) {
        figure_series series = new_series(memory, plot, *cells);
        bool has_value = false;
        for (size_t i = 0; i < cells->count; i++) {
            size_t tic = find_tic(&plot->positions, cells->items[i], along);
            if (tic == plot->positions.count)
                continue;
            figure_point point = measured(what, cells->items[i]);
            point.position = plot->positions.tics[tic].at;
            series.points[series.count++] = point;
            has_value |= !isnan(point.value);
        }
        if (has_value)
            plot->series[plot->count++] = series;
    }
    caption_gaps(memory, &made, sorters);
    caption_undrawn(memory, &made, slice, what);
    finish_values(memory, plot, what);
    return made;
}

static const char *row_label(pool *memory, const figure_point *point, figure_form form) {
    if (form == FORM_SPANS)
        return pool_format(memory, "%s → %s", say_number(memory, point->value),
                           say_number(memory, point->high));
    if (point->value == floor(point->value))
        return pool_format(memory, "%.0f", point->value);
    return say_number(memory, point->value);
}

static int fastest_first(const void *left, const void *right) {
    const cell *a = ((const cell_list *)left)->items[0], *b = ((const cell_list *)right)->items[0];
    double a_ms = is_timed(a) ? a->record->median_ms : INFINITY;
    double b_ms = is_timed(b) ? b->record->median_ms : INFINITY;
    return a_ms != b_ms ? (a_ms > b_ms) - (a_ms < b_ms) : compare_algorithms(a->sorter, b->sorter);
}

chart draw_rows(pool *memory, const contest *race, figure_form form, const metric *what) {
    chart made = new_chart(memory, race->cells.items[0], 0, form);
    figure *plot = &made.figure;
    cell_groups sorters = limit_sorters(memory, &made, race->cells);
    qsort(sorters.items, sorters.count, sizeof *sorters.items, fastest_first);
    plot->series = pool_array(memory, sorters.count, figure_series);
    for (size_t s = 0; s < sorters.count; s++) {
        const cell *one = sorters.items[s].items[0];
        if (one == race->copy && what->is_rate && race->winner) {
            /* Its bar would dwarf the rest. */
            add_to_caption(memory, &made,
                           pool_format(memory, "A copy runs at %s.", say_rate(memory, one)));
            continue;
        }
        figure_series series = new_series(memory, plot, (cell_list){sorters.items[s].items, 1});
        series.name = one->label;
        figure_point *point = &series.points[series.count++];
        *point = measured(what, one);
        point->position = (double)plot->count;
        point->label = is_ok(one) ? "not known" : cell_status_name(one->record->status);
        plot->series[plot->count++] = series;
    }
    finish_values(memory, plot, what);
    for (size_t s = 0; s < plot->count; s++)
        if (!isnan(plot->series[s].points->value))
            plot->series[s].points->label = row_label(memory, plot->series[s].points, form);
    return made;
}

static const char *tile_label(pool *memory, const contest *race) {
    if (!has_fair_lead(race))
        return "";
    double lead = speedup(race->winner, race->runner_up);
    return are_level(race->winner, race->runner_up)
               ? "≈"
               : pool_format(memory, "%.*f", lead < 9.95, lead);
}

chart draw_map(pool *memory, cell_list slice) {
    chart made = new_chart(memory, slice.items[0],
                           AXIS_BIT(AXIS_SIZE) | AXIS_BIT(AXIS_DISTRIBUTION), FORM_MAP);
    figure *plot = &made.figure;
    plot->positions = collect_tics(memory, &made, slice, AXIS_SIZE);
    plot->positions.label = "size (keys)";
    plot->values = collect_tics(memory, &made, slice, AXIS_DISTRIBUTION);
    plot->values.label = "distribution";

    cell_list winners = cells_new(memory, slice.count), elsewhere = cells_new(memory, slice.count);
    for (size_t i = 0; i < slice.count; i++) {
        cell *one = slice.items[i];
        if (one == one->contest->winner &&
            find_tic(&plot->values, one, AXIS_DISTRIBUTION) < plot->values.count)
            cells_add(&winners, one);
        if (one == one->contest->winner && faster_elsewhere(one->contest))
            cells_add(&elsewhere, one->contest->peer);
    }
    if (3 * winners.count < 2 * plot->positions.count * plot->values.count)
        return (chart){0}; /* it would be mostly blank */
    caption_cells(memory, &made, "Faster than the winner, on the same hardware", elsewhere);
    cell_groups sorters = cells_by_label(memory, winners);
    plot->series = pool_array(memory, sorters.count, figure_series);
    for (const cell_list *won = sorters.items; won < sorters.items + sorters.count; won++) {
        figure_series series = new_series(memory, plot, *won);
        series.name = won->items[0]->label;
        if (picked_another(won->items[0]))
            series.look = look_variant(series.look, plot->count);
        for (; series.count < won->count; series.count++) {
            const cell *one = won->items[series.count];
            double row = (double)find_tic(&plot->values, one, AXIS_DISTRIBUTION);
            bool has_room = plot->positions.count <= MOST_LABELLED_COLUMNS;
            series.points[series.count] =
                (figure_point){(double)find_tic(&plot->positions, one, AXIS_SIZE), row, row, row,
                               has_room ? tile_label(memory, one->contest) : NULL};
        }
        plot->series[plot->count++] = series;
    }
    for (size_t i = 0; i < plot->positions.count; i++)
        plot->positions.tics[i].at = (double)i;
    return made;
}
