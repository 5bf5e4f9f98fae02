#include "harness/report/charts.h"

#include "harness/report/drawing.h"
#include "harness/report/slices.h"
#include "harness/report/words.h"
#include <ctype.h>
#include <math.h>

/* More devices than this share the plots that this many would get. */
enum { FULLY_PLOTTED_DEVICES = 3, LONGEST_FILE_NAME = 100 };

#define UNDECLARED "Not drawn, for not declaring it"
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
    const char *label =
        pool_format(all->memory, "speed-up over %s (×)",
                    all->baseline ? shortened(all->memory, all->baseline, 28) : "the best peer");
    const metric ratio = {label, speedup_of,
                          "Not drawn, for being no sort or having no fair baseline",
                          .logarithmic = true};
    chart made = against_size(all, slice, &ratio);
    made.figure.marks_one = true;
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

static const struct chart_kind {
    const char *name, *heading, *explanation;
    chart (*draw)(const standings *all, cell_list slice);
    unsigned free_axes;
    size_t per_device;
} kinds[] = {
    {"ranking", "At the largest size",
     "Longer is better. Whiskers span the middle half of the samples.", largest_size_chart, BY_SIZE,
     1},
    {"size", "Throughput against size",
     "Higher is better. Whiskers span the middle half of the samples. Solid lines are sortlab's "
     "sorts, dashed ones are peers, and the grey dotted one is a copy, which is the ceiling. The "
     "dots of auto lie on the sort that it picked.",
     size_chart, BY_SIZE, 4},
    {"speedup", "Speed-up", "The baseline's time divided by each sort's: above 1 is faster.",
     speedup_chart, BY_SIZE, 2},
    {"winners", "Winner map",
     "The device's fastest sort at each size and distribution. Where there is room, the number is "
     "its lead "
     "over the next, and ≈ means too close to call. A blank tile has no verified time.",
     map_chart, BY_SIZE | BY_DISTRIBUTION, 2},
    {"distribution", "Throughput by distribution", "Higher is better.", distribution_chart,
     BY_DISTRIBUTION, 2},
    {"length", "Throughput against row length",
     "The same number of keys, cut into rows, columns or ragged segments. Higher is better.",
     length_chart, BY_LAYOUT, 3},
    {"top", "Throughput against k",
     "Keys of the input for each second, when only the first k of each row are kept. Higher is "
     "better.",
     top_chart, AXIS_BIT(AXIS_TOP), 3},
    {"transfers", "Time with and without transfers",
     "The marker is the sort alone. The line adds copying the data to the device and back.",
     transfers_chart, BY_SIZE, 1},
    {"scratch", "Scratch memory", "What each sort needs besides the keys and values.",
     scratch_chart, BY_SIZE, 1},
    {"launches", "Launches", "Kernel launches in one sort, for the sorters that declare them.",
     launches_chart, BY_SIZE, 1},
    {"traffic", "Modelled bytes per key",
     "Global memory read and written according to each sort's schedule: a model, not a "
     "measurement.",
     traffic_chart, BY_SIZE, 1},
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

/* Takes each device's best slice, then each one's second best, and so on up to the limit. */
static chart_section plan_section(const standings *all, const struct chart_kind *kind) {
    size_t devices = all->devices.count, rounds = 0;
    size_t limit = kind->per_device * FULLY_PLOTTED_DEVICES;
    chart_section section = {kind->name, kind->heading, kind->explanation,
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
        if (made.figure.count == 0)
            continue;
        if (section.count == limit || drawn[d] == kind->per_device) {
            section.left_out++;
            continue;
        }
        made.figure.name = file_name(all->memory, &section, slice.items[0], kind->free_axes);
        section.charts[section.count++] = made;
        drawn[d]++;
    }
    return section;
}

gallery plan_charts(const standings *all) {
    gallery made = {pool_array(all->memory, COUNT_OF(kinds), chart_section), 0};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        chart_section section = plan_section(all, &kinds[k]);
        if (section.count > 0)
            made.sections[made.count++] = section;
    }
    return made;
}
