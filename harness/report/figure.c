#include "harness/report/figure.h"

#include "harness/report/escape.h"
#include "harness/report/words.h"

#include <math.h>

/* Layout is reckoned in ems, so that one set of rules serves screen and paper. */
#define CHARACTER_EMS 0.58
#define LINE_EMS 1.5
#define SAMPLE_EMS 3.6 /* of a line in the legend */
#define FEWEST_EMS 36.0
#define SCREEN_EMS 44.0
#define SCREEN_EM_PIXELS 13.0
#define PAPER_EM_POINTS 6.5
#define POINTS_PER_CM (72 / 2.54)

enum { LONGEST_NAME = 28 };
enum { FIRST_HEADING = 9001 }; /* a tag clear of those that gnuplot gives other labels */

typedef struct range {
    double low, high;
} range;

static bool is_horizontal(const figure *plot) {
    return plot->form == FORM_BARS || plot->form == FORM_SPANS;
}

const char *figure_series_name(pool *memory, const figure_series *series) {
    return *series->name ? pool_format(memory, "%s%s",
                                       shortened(memory, series->name, LONGEST_NAME), series->terms)
                         : "";
}

void figure_write_data(FILE *out, const figure *plot) {
    fputs("# ", out);
    put_plain(out, plot->values.label);
    for (size_t s = 0; s < plot->count; s++) {
        const figure_series *series = &plot->series[s];
        fputs(s ? "\n\n# series: " : "\n# series: ", out);
        put_plain(out, series->name);
        fputs("\n# position\tvalue\tlow\thigh\n", out);
        for (const figure_point *p = series->points; p < series->points + series->count; p++)
            fprintf(out, "%.17g\t%.9g\t%.9g\t%.9g\n", p->position, p->value, p->low, p->high);
    }
}

static range range_of_values(const figure *plot) {
    range all = {plot->marks_one ? 1 : NAN, plot->marks_one ? 1 : NAN};
    for (const figure_series *s = plot->series; s < plot->series + plot->count; s++) {
        for (const figure_point *p = s->points; p < s->points + s->count; p++) {
            all.low = fmin(all.low, fmin(p->value, p->low));
            all.high = fmax(all.high, fmax(p->value, p->high));
        }
    }
    return all.high > 0 ? all : (range){1, 1};
}

static void put_text_setting(FILE *out, const char *setting, const char *text) {
    fprintf(out, "set %s ", setting);
    put_gnuplot(out, text);
    fputc('\n', out);
}

static void put_tics(FILE *out, char name, const figure_axis *along) {
    fprintf(out, "set %ctics (", name);
    for (size_t i = 0; i < along->count; i++) {
        fputs(i ? ", " : "", out);
        put_gnuplot_tic(out, along->tics[i].brief);
        fprintf(out, " %.17g", along->tics[i].at);
    }
    fputs(")\n", out);
}

/* gnuplot labels only powers of ten, which leaves a short range with one label or none. */
static void put_log_axis(FILE *out, char name, range shown, double most_tics) {
    static const double steps[][8] = {{1, 1.5, 2, 3, 4, 5, 7}, {1, 2, 5}, {1}};
    double decades = log10(shown.high / shown.low);
    const double *step = steps[(decades * 7 > most_tics) + (decades * 3 > most_tics)];
    int stride = (int)ceil(decades / most_tics);

    fprintf(out, "set logscale %c\nset %crange [%.6g:%.6g]\nset %ctics (", name, name, shown.low,
            shown.high, name);
    const char *separator = "";
    for (int power = (int)floor(log10(shown.low)); power <= log10(shown.high); power += stride) {
        for (size_t i = 0; step[i] > 0; i++, separator = ", ")
            fprintf(out, "%s%g", separator, step[i] * pow(10, power));
    }
    fprintf(out, ")\nset format %c '%%g'\n", name);
}

static void put_vertical_axes(FILE *out, const figure *plot) {
    const figure_axis *positions = &plot->positions;
    double first = positions->tics[0].at, last = positions->tics[positions->count - 1].at;
    put_text_setting(out, "xlabel", positions->label);
    put_text_setting(out, "ylabel", plot->values.label);
    if (plot->form == FORM_LINES)
        fprintf(out, "set logscale x 2\nset xrange [%.9g:%.9g]\nset grid xtics ytics ls 100\n",
                first / 1.25, last * 1.25);
    else
        fprintf(out, "set xrange [-0.5:%g]\n", last + 0.5);
    if (plot->form == FORM_DOTS)
        fprintf(
            out,
            "set xtics rotate by 45 right offset 0, 0\nset grid ytics ls 100\n"
            "set for [i=1:%zu] arrow from i-0.5, graph 0 to i-0.5, graph 1 nohead back ls 100\n",
            positions->count - 1);

    range values = range_of_values(plot);
    if (plot->form == FORM_MAP) {
        put_tics(out, 'y', &plot->values);
        fprintf(out, "set yrange [%g:-0.5]\nset border 0\nset tics scale 0\nunset ylabel\n",
                (double)plot->values.count - 0.5);
    } else if (plot->logarithmic) {
        put_log_axis(out, 'y', (range){values.low / 1.3, values.high * 1.3}, 10);
    } else {
        fprintf(out, "set yrange [0:%.6g]\n", values.high * 1.08);
    }
    if (plot->marks_one)
        fputs("set arrow from graph 0, first 1 to graph 1, first 1 nohead back lc '#444444'\n",
              out);
}

/* One row for each series, with room on the right for the labels. */
static void put_horizontal_axes(FILE *out, pool *memory, const figure *plot) {
    put_text_setting(out, "xlabel", plot->values.label);
    fprintf(out, "unset key\nset grid xtics ls 100\nset yrange [%g:-0.6]\nset ytics scale 0 (",
            (double)plot->count - 0.4);
    for (size_t s = 0; s < plot->count; s++) {
        fputs(s ? ", " : "", out);
        put_gnuplot_tic(out, figure_series_name(memory, &plot->series[s]));
        fprintf(out, " %zu", s);
    }
    fputs(")\n", out);

    range values = range_of_values(plot);
    if (plot->logarithmic) {
        double low = values.low / 1.5;
        put_log_axis(out, 'x', (range){low, low * pow(values.high / low, 1.6)}, 6);
    } else {
        double high = values.high * 1.25, unit = pow(10, floor(log10(high / 2)));
        double step = unit * (high / unit <= 5 ? 1 : high / unit <= 10 ? 2 : 5);
        fprintf(out, "set xrange [0:%.6g]\nset xtics %g\n", high, step);
    }
    if (plot->marks_one)
        fputs("set arrow from 1, graph 0 to 1, graph 1 nohead back lc '#444444'\n", out);
}

static void put_labels(FILE *out, const figure *plot) {
    for (size_t s = 0; s < plot->count; s++) {
        const figure_series *series = &plot->series[s];
        for (const figure_point *p = series->points; p < series->points + series->count; p++) {
            if (!p->label)
                continue;
            fputs("set label ", out);
            put_gnuplot(out, p->label);
            if (plot->form == FORM_MAP)
                fprintf(out, " at %g, %g left offset -0.4, 0 front\n", p->position, p->value);
            else if (isnan(p->value))
                fprintf(out, " at graph 0, first %zu left offset 0.7, 0 tc '#666666'\n", s);
            else
                fprintf(out, " at %.6g, %zu left offset 0.7, 0\n", fmax(p->value, p->high), s);
        }
    }
}

static void put_layer(FILE *out, size_t s, const char *using, const char *style) {
    fprintf(out, "  data index %zu using %s with %s", s, using, style);
    fprintf(out, " ls %zu", s + 1);
}

/* A series is two layers, of which the legend shows the second. */
static void put_series(FILE *out, pool *memory, const figure *plot, size_t s) {
    const char *x = "1";
    if (plot->form == FORM_DOTS)
        x = pool_format(memory, "($1%+.3f)", 0.8 * (((double)s + 0.5) / (double)plot->count - 0.5));
    if (plot->form == FORM_MAP && plot->series[s].points[0].label)
        x = "($1-0.29)";

    if (plot->form == FORM_BARS) {
        put_layer(out, s, "($2/2):1:($2/2):(0.36)", "boxxyerror");
        fprintf(out, " fs solid noborder, \\\n  data index %zu using 2:1:3:4 with xerrorbars", s);
        fputs(" lc '#666666' ps 0", out);
    } else if (plot->form == FORM_SPANS) {
        put_layer(out, s, "2:1:2:4", "xerrorbars");
        fputs(" dt 1", out);
    } else {
        if (plot->form == FORM_MAP) {
            put_layer(out, s, "1:2:(0.48):(0.46)", "boxxyerror");
            fputs(" fs transparent solid 0.3 noborder notitle, \\\n", out);
        } else {
            put_layer(out, s, pool_format(memory, "%s:2:3:4", x), "yerrorbars");
            fputs(" dt 1 lw 0.8 ps 0 notitle, \\\n", out);
        }
        put_layer(out, s, pool_format(memory, "%s:2", x),
                  plot->form == FORM_LINES ? "linespoints" : "points");
        fputs(" title ", out);
        put_gnuplot(out, figure_series_name(memory, &plot->series[s]));
        if (*plot->series[s].name)
            fprintf(out, " at screen key_x[%zu], key_y[%zu] left", s + 1, s + 1);
    }
}

static void put_plot(FILE *out, pool *memory, const figure *plot) {
    fputs("plot \\\n", out);
    for (size_t s = 0; s < plot->count; s++) {
        put_series(out, memory, plot, s);
        fputs(s + 1 < plot->count ? ", \\\n" : "\n", out);
    }
}

static double text_ems(const char *text) {
    return CHARACTER_EMS * (double)character_count(text);
}

static double longest_tic_ems(const figure_axis *along) {
    double longest = 0;
    for (size_t i = 0; i < along->count; i++)
        longest = fmax(longest, text_ems(along->tics[i].brief));
    return longest;
}

static double longest_name_ems(pool *memory, const figure *plot) {
    double longest = 0;
    for (size_t s = 0; s < plot->count; s++)
        longest = fmax(longest, text_ems(figure_series_name(memory, &plot->series[s])));
    return longest;
}

static double place_of(const figure *plot, size_t tic) {
    double at = plot->positions.tics[tic].at;
    return plot->form == FORM_LINES ? log2(at) : at;
}

/* Leaves out the labels that would run into the one before. */
static void put_position_tics(FILE *out, pool *memory, const figure *plot, double body_ems) {
    const figure_axis *all = &plot->positions;
    figure_axis kept = {.tics = pool_array(memory, all->count, figure_tic)};
    double scale = body_ems / (place_of(plot, all->count - 1) - place_of(plot, 0) + 1);
    double free_from = -INFINITY;
    for (size_t i = 0; i < all->count; i++) {
        double middle = place_of(plot, i) * scale, half = text_ems(all->tics[i].brief) / 2 + 0.3;
        if (plot->form == FORM_DOTS || (*all->tics[i].brief && middle - half >= free_from)) {
            kept.tics[kept.count++] = all->tics[i];
            free_from = middle + half;
        }
    }
    put_tics(out, 'x', &kept);
}

/* In ems. gnuplot would guess these badly for long labels and legends. */
typedef struct frame {
    double width, height, left, top, body;
    double legend_columns, legend_rows, footnote_lines;
} frame;

static frame frame_for(pool *memory, const figure *plot, double width) {
    frame made = {.width = width,
                  .left = 6.2,
                  .top = 0.8 + LINE_EMS * ((*plot->title != 0) + (*plot->subtitle != 0)),
                  .body = fmin(0.52 * width, 26),
                  .footnote_lines = *plot->footnote != 0};
    double bottom = 4.2;
    if (plot->form == FORM_DOTS) {
        bottom = 1.8 + 0.72 * longest_tic_ems(&plot->positions);
        made.left = fmax(made.left, 0.72 * text_ems(plot->positions.tics[0].brief));
    } else if (plot->form == FORM_MAP) {
        made.body = 1.8 * (double)plot->values.count;
        made.left = 1.5 + longest_tic_ems(&plot->values);
    }
    if (is_horizontal(plot)) {
        made.body = 1.7 * ((double)plot->count + 0.2);
        made.left = 1.5 + longest_name_ems(memory, plot);
    } else {
        made.legend_columns =
            fmax(1, floor(width / (longest_name_ems(memory, plot) + SAMPLE_EMS + 0.5)));
        made.legend_rows = ceil((double)plot->count / made.legend_columns);
    }
    made.height =
        made.top + made.body + bottom + (made.legend_rows + made.footnote_lines) * LINE_EMS + 0.3;
    return made;
}

static void put_heading(FILE *out, pool *memory, int nth, const char *text, double ems_from_top,
                        frame box) {
    fprintf(out, "set label %d ", FIRST_HEADING + nth);
    put_gnuplot(out, shortened(memory, text, (size_t)(box.width / CHARACTER_EMS)));
    fprintf(out, " at screen 0.015, screen %.4f tc '%s'\n", 1 - ems_from_top / box.height,
            nth ? "#555555" : "#000000");
}

static void put_frame(FILE *out, pool *memory, const figure *plot, frame box) {
    put_heading(out, memory, 0, plot->title, 1.1, box);
    put_heading(out, memory, 1, plot->subtitle, box.top - 1.2, box);
    put_heading(out, memory, 2, plot->footnote, box.height - 0.9, box);
    fprintf(out, "set margins at screen %.4f, at screen %.4f, at screen %.4f, at screen %.4f\n",
            box.left / box.width, 1 - 1.5 / box.width, 1 - (box.top + box.body) / box.height,
            1 - box.top / box.height);
    if (is_horizontal(plot))
        return;
    put_position_tics(out, memory, plot, box.width - box.left - 1.5);
    for (size_t s = 0; s < plot->count; s++) {
        double column = floor((double)s / box.legend_rows), row = fmod((double)s, box.legend_rows);
        fprintf(out, "key_x[%zu] = %.4f; key_y[%zu] = %.4f\n", s + 1,
                column / box.legend_columns + SAMPLE_EMS / box.width, s + 1,
                (box.legend_rows + box.footnote_lines - row - 0.2) * LINE_EMS / box.height);
    }
}

static void put_styles(FILE *out, const figure *plot) {
    fprintf(out,
            "# Draw again with: gnuplot %s.gp\nreset\nset encoding utf8\ndata = '%s.dat'\n"
            "array key_x[%zu]\narray key_y[%zu]\nset key reverse Left samplen 2.5\n"
            "set border 3 lc '#444444'\nset tics nomirror out scale 0.5\nset errorbars 0.5\n"
            "set xlabel offset 0, 0.6\nset xtics offset 0, 0.2\n"
            "set style line 100 lc '#dddddd' lw 0.7 dt 1\n",
            plot->name, plot->name, plot->count, plot->count);
    for (size_t s = 0; s < plot->count; s++) {
        look style = plot->series[s].look;
        fprintf(out, "set style line %zu lc '%s' pt %d dt %d lw 1.5 ps default\n", s + 1,
                style.colour, style.marker, style.dash);
    }
}

/* No terminal is "enhanced", since that would read markup in users' names. */
static void put_outputs(FILE *out, pool *memory, const figure *plot, double pdf_width_cm) {
    frame box = frame_for(memory, plot, SCREEN_EMS);
    double width = box.width * SCREEN_EM_PIXELS, height = box.height * SCREEN_EM_PIXELS;
    put_frame(out, memory, plot, box);
    fprintf(out,
            "\nset terminal svg noenhanced size %.0f,%.0f dynamic font 'sans-serif,%g' "
            "background 'white'\nset pointsize 0.75\nset output '%s.svg'\n",
            width, height, SCREEN_EM_PIXELS, plot->name);
    put_plot(out, memory, plot);
    fprintf(out,
            "\nset terminal pngcairo noenhanced size %.0f,%.0f font 'sans-serif,%g' linewidth 2 "
            "dashlength 1\nset pointsize 2\nset output '%s.png'\nreplot\n",
            2 * width, 2 * height, 2 * SCREEN_EM_PIXELS * 72 / 96, plot->name);
    if (pdf_width_cm > 0) {
        /* Narrow figures keep their layout and get smaller type. */
        double em_points = fmin(PAPER_EM_POINTS, pdf_width_cm * POINTS_PER_CM / FEWEST_EMS);
        box = frame_for(memory, plot, pdf_width_cm * POINTS_PER_CM / em_points);
        fputc('\n', out);
        put_frame(out, memory, plot, box);
        fprintf(out,
                "set terminal pdfcairo noenhanced size %gcm,%.2fcm font 'sans-serif,%.2f' "
                "fontscale 0.75 linewidth 0.6\nset pointsize 0.46\nset output '%s.pdf'\nreplot\n",
                pdf_width_cm, box.height * em_points / POINTS_PER_CM, em_points, plot->name);
    }
    fputs("unset output\n", out);
}

void figure_write_script(FILE *out, const figure *plot, double pdf_width_cm) {
    pool memory = {0};
    put_styles(out, plot);
    if (is_horizontal(plot))
        put_horizontal_axes(out, &memory, plot);
    else
        put_vertical_axes(out, plot);
    put_labels(out, plot);
    put_outputs(out, &memory, plot, pdf_width_cm);
    pool_free(&memory);
}
