#include "harness/report/report.h"
#include "harness/cli/cli.h"
#include "harness/commands/commands.h"
#include "harness/report/coverage.h"
#include <stdlib.h>
#include <string.h>

#define COLUMN_WIDTH_CM 8.5
#define LEAST_WIDTH_CM 4.0
#define MOST_WIDTH_CM 60.0
#define NO_WIDTH (-1.0)

static int read_folders(results *all, cli_operands folders) {
    sortlab_error error;
    for (size_t i = 0; i < folders.count; i++)
        if (results_read(all, folders.items[i], &error) != SORTLAB_OK)
            return complain("%s", error.message);
    if (all->count == 0)
        return complain("no results in %s%s; 'sortlab sweep -o DIR' makes some", folders.items[0],
                        folders.count > 1 ? " or the other folders" : "");
    return EXIT_FINE;
}

static bool is_named(const record *cell, const char *name) {
    char *full = record_sorter_name(cell);
    bool matches = text_equal(name, full) || text_equal(name, cell->algorithm);
    free(full);
    return matches;
}

/* An algorithm's name is enough if it has one setting. The caller frees the sorter's full name. */
static int find_baseline(const results *all, const char *name, char **sorter) {
    text_list known = {0}, named = {0};
    for (const record *cell = all->records; cell < all->records + all->count; cell++) {
        char *full = record_sorter_name(cell);
        text_list_add_once(is_named(cell, name) ? &named : &known, full);
        free(full);
    }
    sortlab_error error;
    char *settings = text_join(&named, "', '");
    if (named.count == 1 || text_list_has(&named, name))
        *sorter = text_copy(named.count == 1 ? named.items[0] : name);
    else if (named.count)
        notify("--baseline: %s ran with several settings; choose from '%s'", name, settings);
    else if (refuse_name("sorter", name, &known, &error))
        notify("--baseline: %s", error.message);
    free(settings);
    text_list_free(&named);
    text_list_free(&known);
    return *sorter ? EXIT_FINE : EXIT_USAGE;
}

/* Whether the cell has this setting of "NAME=A,B" (1), another (-1), or none (0). */
static int setting_in(const record *cell, const char *param) {
    const size_t name_bytes = strcspn(param, "=") + 1;
    text_list settings = text_split(cell->params, ','),
              wanted = text_split(param + name_bytes, ',');
    int found = 0;
    for (size_t i = 0; i < settings.count; i++)
        if (strncmp(settings.items[i], param, name_bytes) == 0)
            found = text_list_has(&wanted, settings.items[i] + name_bytes) ? 1 : -1;
    text_list_free(&settings);
    text_list_free(&wanted);
    return found;
}

/* Cells without the parameter stay, since they are what its settings are compared with. */
static int select_setting(results *all, const char *param) {
    if (!strchr(param, '='))
        return complain("--param takes NAME=A,B, not '%s'", param);
    size_t kept = 0, matching = 0;
    for (record *cell = all->records; cell < all->records + all->count; cell++) {
        const int found = setting_in(cell, param);
        matching += found > 0;
        if (found >= 0)
            all->records[kept++] = *cell;
        else
            record_free(cell);
    }
    all->count = kept;
    return matching ? EXIT_FINE : complain("no result has --param %s", param);
}

static int select_results(results *all, axes *filter, const char *baseline) {
    text_list *algorithms = &filter->values[AXIS_ALGORITHM];
    for (size_t i = 0; baseline && algorithms->count && i < all->count; i++)
        if (is_named(&all->records[i], baseline))
            text_list_add_once(algorithms, all->records[i].algorithm);
    sortlab_error error;
    if (require_filter_names(all, NULL, filter, &error))
        return complain("%s", error.message);
    size_t count = all->count;
    results_filter(all, filter);
    if (all->count == 0)
        return complain("none of the %zu results lies on the given axes", count);
    return EXIT_FINE;
}

static int publish(const results *all, const report_options *options, bool strict) {
    text_list gaps = find_gaps(all);
    bool has_gaps = gaps.count > 0;
    for (size_t i = 0; i < gaps.count; i++)
        notify("%s", gaps.items[i]);
    text_list_free(&gaps);
    if (!report_write(all, options))
        return EXIT_USAGE;
    printf("%s/" PAGE_FILE "\n", options->folder);
    (void)fflush(stdout);
    size_t counts[CELL_STATUS_COUNT] = {0};
    for (size_t i = 0; i < all->count; i++)
        counts[all->records[i].status]++;
    if (!has_gaps && counts[CELL_OK] == all->count)
        return EXIT_FINE;
    notify("the report has %zu failed cells and %zu untested%s; %s",
           counts[CELL_WRONG] + counts[CELL_ERROR], counts[CELL_UNSUPPORTED] + counts[CELL_SKIPPED],
           has_gaps ? ", and a sweep is incomplete" : "", FAILS_IF("--strict", strict));
    return strict ? EXIT_FAILED : EXIT_FINE;
}

int command_report(int argc, char **argv) {
    report_options options = {0};
    axes filter = {0};
    text_list params = {0};
    const char *baseline = NULL;
    char *sorter = NULL;
    bool pdf = false, strict = false;
    double width = NO_WIDTH;
    const cli_option known[] = {
        {"output", "DIR", "where to write (default: the first DIR)", 'o', .text = &options.folder},
        {"baseline", "NAME",
         "what speed-ups are over: radix, or 'radix (items=8)' (default: the best peer)",
         .text = &baseline},
        {"param", "NAME=A,B", "leave out the cells with other values of this parameter",
         .list = &params},
        {"title", "TEXT", "of each plot, in place of the device; '' drops it",
         .text = &options.words.title},
        {"subtitle", "TEXT", "of each plot, in place of the input; '' drops it",
         .text = &options.words.subtitle},
        {"rename", "OLD=NEW", "a device or sorter, in plots and their tables; OLD= drops the name",
         .list = &options.words.renamings},
        {"pdf", NULL, "draw each plot as a PDF too", .flag = &pdf},
        {"width", "CM", "the width of the PDFs (default 8.5); implies --pdf", .number = &width},
        {"strict", NULL, "exit 1 if any cell failed, has no time or is missing", .flag = &strict},
        {0}};
    const cli_command command = {
        .usage = "report DIR... [-o DIR] [OPTIONS] [AXES]",
        .about = "Write index.html, results.csv and plots/ for all the results under the folders.\n"
                 "Shards and devices are merged. Axes act as filters. No device is needed.",
        .examples = "  sortlab report first-run\n"
                    "  sortlab report shard-0 shard-1 -o merged\n"
                    "  sortlab report results -o figures --key u32 --baseline cub-merge --pdf\n"
                    "  sortlab report first-run --title '' --rename 'merge-path=Ours'\n",
        .options = known,
        .axis_options = ALL_AXES,
        .axes = &filter,
        .min_operands = 1,
        .max_operands = SIZE_MAX};
    cli_operands folders = cli_parse(&command, argc, argv);
    options.folder = options.folder ? options.folder : folders.items[0];
    options.pdf_width_cm = width != NO_WIDTH ? width : pdf ? COLUMN_WIDTH_CM : 0;

    results all = {0};
    int status = EXIT_FINE;
    if (width != NO_WIDTH && (width < LEAST_WIDTH_CM || width > MOST_WIDTH_CM))
        status =
            complain("--width takes %g to %g cm, not %g", LEAST_WIDTH_CM, MOST_WIDTH_CM, width);
    else if (!*options.folder)
        status = complain("a folder's name cannot be empty");
    status = status ? status : read_folders(&all, folders);
    for (size_t i = 0; i < params.count && !status; i++)
        status = select_setting(&all, params.items[i]);
    status = status ? status : select_results(&all, &filter, baseline);
    status = status || !baseline ? status : find_baseline(&all, baseline, &sorter);
    options.baseline = sorter;
    status = status ? status : publish(&all, &options, strict);
    free(sorter);
    results_free(&all);
    axes_free(&filter);
    text_list_free(&params);
    text_list_free(&options.words.renamings);
    return status;
}
