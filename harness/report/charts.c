#include "harness/report/charts.h"

#include "harness/report/drawing.h"
#include "harness/report/slices.h"
#include "harness/report/words.h"
#include <ctype.h>
#include <math.h>
#include <string.h>

/* More devices than this share the plots that this many would get. */
enum { FULLY_PLOTTED_DEVICES = 3, LONGEST_FILE_NAME = 100, LEADING_PLOTS = 4 };

#define UNDECLARED "Not drawn, for not declaring it"
#define SPEED_UP "speed-up"
#define BY_SIZE AXIS_BIT(AXIS_SIZE)
#define BY_DISTRIBUTION AXIS_BIT(AXIS_DISTRIBUTION)
#define BY_LAYOUT AXIS_BIT(AXIS_LAYOUT)

static figure_point over_time(double amount, const cell *one) {
    return (figure_point){.value = amount / one->record->median_ms,
                          .low = amount / one->high_ms,
                          .high = amount / one->low_ms};
}

static figure_point throughput_of(const cell *one) {
    return over_time(1e3 * (double)one->record->count, one);
}

static figure_point speedup_of(const cell *one) {
    const cell *baseline = one->contest->baseline;
    return over_time(baseline && one->role != ROLE_COPY ? baseline->record->median_ms : NAN, one);
}

static figure_point transfers_of(const cell *one) {
    const record *times = one->record;
    return (figure_point){.value = times->transfer_ms > 0 ? times->median_ms : NAN,
                          .high = times->median_ms + times->transfer_ms};
}

static figure_point scratch_of(const cell *one) {
    return (figure_point){.value = (double)one->record->scratch_bytes / (double)one->record->count};
}

static figure_point launches_of(const cell *one) {
    return (figure_point){.value = one->record->launches ? (double)one->record->launches : NAN};
}

static figure_point traffic_of(const cell *one) {
    double bytes = (double)one->record->modelled_bytes;
    return (figure_point){.value = bytes > 0 ? bytes / (double)one->record->count : NAN};
}

static const metric throughput = {"throughput", throughput_of, .is_rate = true,
                                  .logarithmic = true};

static bool varies(const standings *all, cell_list slice, axis which) {
    return cells_group(all->memory, slice, ALL_AXES & ~AXIS_BIT(which)).count > 1;
}

/* One size makes no line, so it gets bars. */
static chart against_size(const standings *all, cell_list slice, const metric *what) {
    if (varies(all, slice, AXIS_SIZE))
        return draw_along(all->memory, slice, AXIS_SIZE, what);
    return draw_rows(all->memory, largest_contest(slice), FORM_BARS, what);
}

static chart largest_size_chart(const standings *all, cell_list slice) {
    if (!varies(all, slice, AXIS_SIZE))
        return (chart){0};
    return draw_rows(all->memory, largest_contest(slice), FORM_BARS, &throughput);
}

static chart size_chart(const standings *all, cell_list slice) {
    return against_size(all, slice, &throughput);
}

static chart speedup_chart(const standings *all, cell_list slice) {
    cell_groups inputs = cells_group(all->memory, slice, AXIS_BIT(AXIS_ALGORITHM));
    cell_list baselines = cells_new(all->memory, inputs.count);
    for (size_t i = 0; i < inputs.count; i++) {
        const contest *race = inputs.items[i].items[0]->contest;
        if (race->baseline && (all->baseline || race->own || race->plugin))
            cells_add(&baselines, race->baseline);
    }
    if (!baselines.count)
        return (chart){0};
    const metric ratio = {SPEED_UP, speedup_of,
                          "Not drawn, for being no sort or having no fair baseline",
                          .is_ratio = true, .logarithmic = true};
    chart made = against_size(all, slice, &ratio);
    made.figure.marks_one = true;
    made.baseline_terms = baselines.items[0]->terms;
    bool has_caveat = false, are_alike = true;
    for (size_t i = 0; i < baselines.count; i++) {
        note_caveat(all->memory, &made.figure, baselines.items[i]);
        has_caveat |= *baselines.items[i]->record->caveat != 0;
        are_alike &= text_equal(baselines.items[i]->terms, made.baseline_terms);
    }
    if (!are_alike)
        made.baseline_terms = has_caveat ? " " CAVEAT_MARK : "";
    made.caption =
        pool_format(all->memory, "The baseline is %s. %s",
                    say_tally(all->memory, baselines, slice.items[0]->device), made.caption);
    return made;
}

static chart map_chart(const standings *all, cell_list slice) {
    if (!varies(all, slice, AXIS_SIZE) || !varies(all, slice, AXIS_DISTRIBUTION) ||
        !largest_contest(slice)->runner_up)
        return (chart){0};
    return draw_map(all->memory, slice);
}

static chart distribution_chart(const standings *all, cell_list slice) {
    if (!varies(all, slice, AXIS_DISTRIBUTION))
        return (chart){0};
    return draw_along(all->memory, slice, AXIS_DISTRIBUTION, &throughput);
}

static chart length_chart(const standings *all, cell_list slice) {
    if (!varies(all, slice, AXIS_LAYOUT))
        return (chart){0};
    return draw_along(all->memory, slice, AXIS_LAYOUT, &throughput);
}

static chart top_chart(const standings *all, cell_list slice) {
    cell_list kept = cells_new(all->memory, slice.count);
    for (size_t i = 0; i < slice.count; i++)
        if (slice.items[i]->record->top)
            cells_add(&kept, slice.items[i]);
    if (!varies(all, kept, AXIS_TOP))
        return (chart){0};
    return draw_along(all->memory, kept, AXIS_TOP, &throughput);
}

static chart transfers_chart(const standings *all, cell_list slice) {
    const metric time = {"time without → with transfers (ms)", transfers_of, .logarithmic = true};
    return draw_rows(all->memory, largest_contest(slice), FORM_SPANS, &time);
}

static chart scratch_chart(const standings *all, cell_list slice) {
    const metric scratch = {"scratch memory (bytes per key)", scratch_of, .logarithmic = false};
    return draw_rows(all->memory, largest_contest(slice), FORM_BARS, &scratch);
}

static chart launches_chart(const standings *all, cell_list slice) {
    const metric launches = {"kernel launches", launches_of, UNDECLARED, .logarithmic = true};
    return against_size(all, slice, &launches);
}

static chart traffic_chart(const standings *all, cell_list slice) {
    const metric traffic = {"modelled traffic (bytes per key)", traffic_of, UNDECLARED,
                            .logarithmic = true};
    return against_size(all, slice, &traffic);
}

/* A lone bar shows nothing that the answer does not, so most kinds need two values. */
static const struct chart_kind {
    const char *name, *question, *explanation;
    chart (*draw)(const standings *all, cell_list slice);
    size_t per_device, fewest_values;
    unsigned free_axes;
    bool may_lead;
} kinds[] = {
    {"ranking", "Which is fastest at the largest size?",
     "Longer is better. Whiskers span the middle half of the samples.", largest_size_chart, 1, 2,
     BY_SIZE, false},
    {"size", "How does speed change with size?",
     "Higher is better. Whiskers span the middle half of the samples. Solid lines are sortlab's "
     "sorts, dashed ones are peers, and the grey dotted one is a copy, which is the ceiling. The "
     "dots of auto lie on the sort that it picked.",
     size_chart, 4, 1, BY_SIZE, true},
    {"speedup", "How much faster than the baseline?",
     "The baseline's time divided by each sort's: above 1 is faster.", speedup_chart, 2, 1, BY_SIZE,
     true},
    {"distribution", "How much do the keys matter?", "Higher is better.", distribution_chart, 2, 2,
     BY_DISTRIBUTION, true},
    {"top", "How does speed change with k?",
     "Keys of the input for each second, when only the first k of each row are kept. Higher is "
     "better.",
     top_chart, 3, 2, AXIS_BIT(AXIS_TOP), true},
    {"length", "How does speed change with the length of a row?",
     "The same number of keys, cut into rows, columns or ragged segments. Higher is better.",
     length_chart, 3, 2, BY_LAYOUT, true},
    {"winners", "Who wins at each size and distribution?",
     "The device's fastest sort. Where there is room, the number is its lead "
     "over the next, and ≈ means too close to call. A blank tile has no verified time.",
     map_chart, 2, 2, BY_SIZE | BY_DISTRIBUTION, false},
    {"transfers", "What do transfers cost?",
     "The marker is the sort alone. The line adds copying the data to the device and back.",
     transfers_chart, 1, 1, BY_SIZE, false},
    {"scratch", "How much scratch memory does each need?",
     "What each sort needs besides the keys and values.", scratch_chart, 1, 2, BY_SIZE, false},
    {"launches", "How many launches does each make?",
     "Kernel launches in one sort, for the sorters that declare them.", launches_chart, 1, 2,
     BY_SIZE, false},
    {"traffic", "How many bytes does each move?",
     "Global memory read and written according to each sort's schedule: a model, not a "
     "measurement.",
     traffic_chart, 1, 2, BY_SIZE, false},
};

/* Runs of anything but ASCII letters and digits become one hyphen. */
static const char *slug(pool *memory, const char *text) {
    char *name = pool_array(memory, LONGEST_FILE_NAME + 1, char);
    size_t length = 0;
    for (; *text && length < LONGEST_FILE_NAME; text++) {
        if (isalnum((unsigned char)*text))
            name[length++] = (char)tolower(*text);
        else if (length > 0 && name[length - 1] != '-')
            name[length++] = '-';
    }
    if (length > 0 && name[length - 1] == '-')
        name[length - 1] = 0;
    return name;
}

/* It says what is plotted, so that figures made with different filters can share a folder. */
static const char *file_name(pool *memory, const chart_section *section, const cell *any,
                             unsigned free_axes) {
    const char *input = say_input(memory, any, free_axes | BY_SIZE);
    const char *stem = slug(memory, pool_format(memory, "%s %s %s", section->name,
                                                shortened(memory, any->device, 40), input));
    for (size_t i = 0; i < section->count; i++)
        if (text_after(section->charts[i].figure.name, stem))
            return pool_format(memory, "%s--%zu", stem, section->count + 1);
    return stem;
}

/* A yardstick alone shows nothing. */
static size_t count_values(const figure *plot) {
    size_t count = 0;
    bool has_sort = false;
    for (const figure_series *s = plot->series; s < plot->series + plot->count; s++) {
        has_sort |= !s->is_yardstick;
        for (size_t i = 0; i < s->count; i++)
            count += isnan(s->points[i].value) ? 0 : 1;
    }
    return has_sort ? count : 0;
}

const char *renaming_of(const char *renaming, const char *name) {
    const char *rest = text_after(renaming, name);
    return rest ? text_after(rest, "=") : NULL;
}

static const char *new_name(const wording *words, const char *name) {
    for (size_t i = words->renamings.count; i-- > 0;)
        if (renaming_of(words->renamings.items[i], name))
            return renaming_of(words->renamings.items[i], name);
    return name;
}

/* An algorithm's new name also holds in "radix (items=8)" and in "auto (picked radix)". */
static const char *renamed(pool *memory, const wording *words, const char *name) {
    const char *rest = strstr(name, " (");
    if (new_name(words, name) != name || !rest)
        return new_name(words, name);
    const char *pick = text_after(rest, " (picked ");
    const char *start = new_name(words, pool_format(memory, "%.*s", (int)(rest - name), name));
    if (!pick)
        return pool_format(memory, "%s%s", start, rest);
    pick = new_name(words, pool_format(memory, "%.*s", (int)strlen(pick) - 1, pick));
    return pool_format(memory, *pick ? "%s (picked %s)" : "%s", start, pick);
}

static void reword(const standings *all, chart *made, const wording *words) {
    figure *plot = &made->figure;
    plot->title = words->title ? words->title : new_name(words, plot->title);
    plot->subtitle = words->subtitle ? words->subtitle : plot->subtitle;
    for (size_t s = 0; s < plot->count; s++)
        plot->series[s].name = renamed(all->memory, words, plot->series[s].name);
    const char *baseline =
        all->baseline ? renamed(all->memory, words, all->baseline) : "the best peer";
    if (plot->marks_one)
        plot->values.label =
            pool_format(all->memory, SPEED_UP "%s%s%s (×)", *baseline ? " over " : "",
                        shortened(all->memory, baseline, 28), made->baseline_terms);
}

/* Takes each device's best slice, then each one's second best, and so on up to the limit. */
static chart_section plan_section(const standings *all, const struct chart_kind *kind,
                                  const wording *words) {
    size_t devices = all->devices.count, rounds = 0;
    size_t limit = kind->per_device * FULLY_PLOTTED_DEVICES;
    chart_section section = {kind->name, kind->question, kind->explanation,
                             .charts = pool_array(all->memory, limit, chart)};
    cell_groups *slices = pool_array(all->memory, devices, cell_groups);
    size_t *drawn = pool_array(all->memory, devices, size_t);
    for (size_t d = 0; d < devices; d++) {
        slices[d] = slices_of(all->memory, all->devices.items[d], kind->free_axes);
        rounds = slices[d].count > rounds ? slices[d].count : rounds;
    }
    for (size_t turn = 0; turn < rounds * devices; turn++) {
        size_t round = turn / devices, d = turn % devices;
        if (round >= slices[d].count)
            continue;
        cell_list slice = slices[d].items[round];
        chart made = kind->draw(all, slice);
        if (count_values(&made.figure) < kind->fewest_values)
            continue;
        if (section.count == limit || drawn[d] == kind->per_device) {
            section.left_out++;
            continue;
        }
        made.figure.name = file_name(all->memory, &section, slice.items[0], kind->free_axes);
        reword(all, &made, words);
        section.charts[section.count++] = made;
        drawn[d]++;
    }
    return section;
}

gallery plan_charts(const standings *all, const wording *words) {
    size_t leading = 0;
    gallery made = {pool_array(all->memory, COUNT_OF(kinds), chart_section), 0};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        chart_section section = plan_section(all, &kinds[k], words);
        if (section.count == 0)
            continue;
        section.charts[0].leads = kinds[k].may_lead && leading++ < LEADING_PLOTS;
        made.sections[made.count++] = section;
    }
    return made;
}
