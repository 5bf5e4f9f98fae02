#include "harness/report/report.h"

#include "harness/cli/cli.h"
#include "harness/report/coverage.h"
#include "harness/report/figure_table.h"
#include "harness/report/gnuplot.h"
#include "harness/report/page.h"
#include "harness/report/spreadsheet.h"
#include "support/staging.h"
#include "support/system.h"
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file that takes its name only once it is whole. */
typedef struct output {
    FILE *file;
    const char *path;
    staged_file staged;
} output;

static bool cannot_write(const char *path) {
    notify("cannot write %s: %s", path, strerror(errno));
    return false;
}

static bool output_open(pool *memory, output *out, const char *stem, const char *ending) {
    out->path = pool_format(memory, "%s%s", stem, ending);
    out->file = staged_begin(&out->staged, out->path);
    return out->file || cannot_write(out->path);
}

static bool output_close(output *out) {
    return staged_finish(&out->staged, out->file) || cannot_write(out->path);
}

static bool write_plot_sources(pool *memory, const figure *plot, const char *folder,
                               double pdf_cm) {
    const char *stem = pool_format(memory, "%s/%s", folder, plot->name);
    /* An earlier picture must not pass for this one if gnuplot fails. */
    unlink(pool_format(memory, "%s.svg", stem));
    unlink(pool_format(memory, "%s.png", stem));

    static const struct {
        const char *ending;
        void (*write)(FILE *out, const figure *plot);
    } forms[] = {
        {".dat", figure_write_data}, {".tex", figure_write_latex}, {".md", figure_write_markdown}};
    output out;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (!output_open(memory, &out, stem, forms[i].ending))
            return false;
        forms[i].write(out.file, plot);
        if (!output_close(&out))
            return false;
    }
    if (!output_open(memory, &out, stem, ".gp"))
        return false;
    figure_write_script(out.file, plot, pdf_cm);
    return output_close(&out);
}

static bool write_all_plot_sources(pool *memory, gallery plots, const char *folder, double pdf_cm,
                                   text_list *scripts) {
    for (const chart_section *part = plots.sections; part < plots.sections + plots.count; part++) {
        for (const chart *one = part->charts; one < part->charts + part->count; one++) {
            if (!write_plot_sources(memory, &one->figure, folder, pdf_cm))
                return false;
            text_list_add(scripts, pool_format(memory, "%s.gp", one->figure.name));
        }
    }
    return true;
}

static bool draw(pool *memory, const char *folder, const text_list *scripts) {
    gnuplot_outcome outcome = gnuplot_run(folder, scripts);
    const char *word = pool_keep(memory, shell_word(folder));
    if (outcome == GNUPLOT_MISSING)
        notify("gnuplot was not found, so the report has no pictures. Install it (the package "
               "gnuplot-nox on Debian and Ubuntu), then run 'sortlab report' on these results "
               "again, or for the files alone: cd %s && gnuplot *.gp",
               word);
    if (outcome == GNUPLOT_FAILED)
        notify(
            "gnuplot could not draw every plot in %s; version 5.4 or later, with cairo, is needed",
            word);
    return outcome != GNUPLOT_FAILED;
}

static bool write_documents(const standings *all, gallery plots, const char *folder,
                            const char *plots_folder) {
    output out;
    if (!output_open(all->memory, &out, folder, "/" SPREADSHEET_FILE))
        return false;
    write_spreadsheet(out.file, all->results);
    if (!output_close(&out) || !output_open(all->memory, &out, folder, "/" PAGE_FILE))
        return false;
    text_list gaps = find_gaps(all->results);
    write_page(out.file, all, plots, plots_folder, &gaps);
    text_list_free(&gaps);
    return output_close(&out);
}

/* An earlier report's file has the mark in its first bytes. */
static bool may_replace(pool *memory, const char *folder, const char *name, const char *mark) {
    const char *path = pool_format(memory, "%s/%s", folder, name);
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode) || about.st_size == 0)
        return true; /* there is nothing to lose */
    char head[256] = "";
    FILE *file = fopen(path, "r");
    if (file) {
        head[fread(head, 1, sizeof head - 1, file)] = 0;
        (void)fclose(file);
    }
    if (strstr(head, mark))
        return true;
    notify("%s is not from a sortlab report, and would be overwritten; move it, or give 'sortlab "
           "report' another folder with -o",
           path);
    return false;
}

static bool names_are_known(const standings *all, const text_list *renamings) {
    text_list names = {0};
    for (size_t i = 0; renamings->count && i < all->cells.count; i++) {
        text_list_add(&names, all->cells.items[i]->device);
        text_list_add(&names, all->cells.items[i]->record->algorithm);
        text_list_add(&names, all->cells.items[i]->sorter);
        text_list_add(&names, all->cells.items[i]->label);
    }
    text_list_drop_repeats(&names);
    bool is_known = true;
    for (size_t i = 0; i < renamings->count && is_known; i++) {
        is_known = false;
        for (size_t name = 0; name < names.count; name++)
            is_known |= renaming_of(renamings->items[i], names.items[name]) != NULL;
        if (!is_known)
            notify("--rename OLD=NEW: '%s' names nothing here; OLD is one of '%s'",
                   renamings->items[i], (char *)pool_keep(all->memory, text_join(&names, "', '")));
    }
    text_list_free(&names);
    return is_known;
}

bool report_write(const results *all, const report_options *options) {
    pool memory = {0};
    text_list scripts = {0};
    standings ordered = standings_of(&memory, all, options->baseline);
    gallery plots = plan_charts(&ordered, &options->words);
    const char *plots_folder = pool_format(&memory, "%s/" PLOTS_FOLDER, options->folder);
    bool written =
        names_are_known(&ordered, &options->words.renamings) &&
        may_replace(&memory, options->folder, SPREADSHEET_FILE, SPREADSHEET_MARK) &&
        may_replace(&memory, options->folder, PAGE_FILE, PAGE_MARK) &&
        (make_folders(plots_folder) || cannot_write(plots_folder)) &&
        write_all_plot_sources(&memory, plots, plots_folder, options->pdf_width_cm, &scripts);
    if (written) {
        bool drew = draw(&memory, plots_folder, &scripts);
        written = write_documents(&ordered, plots, options->folder, plots_folder) && drew;
    }
    text_list_free(&scripts);
    pool_free(&memory);
    return written;
}

bool report_sweep(const char *folder) {
    results all = {0};
    sortlab_error error;
    bool written = false;
    if (results_read_folder(&all, folder, &error) != SORTLAB_OK)
        notify("%s", error.message);
    else
        written = report_write(&all, &(report_options){.folder = folder});
    if (written)
        notify("the report is %s/" PAGE_FILE, folder);
    results_free(&all);
    return written;
}
