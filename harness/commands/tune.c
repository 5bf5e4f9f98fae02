/* Searches one parameter at a time, keeping the best value of each, through the worker that
 * measures and verifies a sweep's cells. */
#include "harness/commands/commands.h"

#include "harness/sweep/runner.h"
#include "support/failure.h"
#include "support/plural.h"
#include "support/size_class.h"
#include "support/system.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TUNING_VARIABLE "SORTLAB_TUNING"
#define DEFAULT_MAX_TIME 300.0
#define SAMPLING_BUDGET 0.1
#define SKIP_SLOWER 2.0
#define LEAST_GAIN 1.03 /* anything less may be noise */

/* An algorithm declines at once the values that it can't use. */
static const char *const usual_space[] = {"threads=256,128,512,64,1024,32",
                                          "items=16,15,32,31,8,7,23,11", "fan_in=2,4,8,16"};

/* The search for one algorithm on one input and device. */
typedef struct search {
    const record *cell;
    char *winner; /* params, or "" for the built-in ones */
    double built_in_ms, winner_ms;
    size_t measured;
    bool was_cut_short;
} search;

typedef struct tuner {
    job job;
    double max_time;
    bool no_store;
    worker child;
    bool saw_failure;
} tuner;

/* Up to two settings, measured in turns. */
typedef struct timed_pair {
    tuner *run;
    record cells[2];
    double ms[2]; /* infinite unless it was verified */
} timed_pair;

static bool note_time(void *context, record *result) {
    timed_pair *pair = context;
    size_t which = text_equal(result->params, pair->cells[0].params) ? 0 : 1;
    if (result->status == CELL_OK)
        pair->ms[which] = result->median_ms;
    if (result->status == CELL_WRONG || result->status == CELL_ERROR)
        pair->run->saw_failure = true;
    record_free(result);
    return true;
}

/* `second` may be NULL. */
static timed_pair measure(tuner *run, const record *cell, const char *first, const char *second) {
    timed_pair pair = {run, {*cell, *cell}, {INFINITY, INFINITY}};
    pair.cells[0].params = first;
    pair.cells[1].params = second;
    run_cells(&run->child, pair.cells, second ? 2 : 1,
              (listener){.finished = note_time, .context = &pair, .is_quiet = true});
    return pair;
}

static bool has_time(const tuner *run, double deadline) {
    return seconds_now() < deadline && !worker_must_stop(&run->child);
}

/* Tries each value of one more parameter beside the winner's. */
static void vary(tuner *run, search *found, const char *dimension, double deadline) {
    int name_length = (int)strcspn(dimension, "=");
    text_list values = text_split(dimension + name_length + 1, ',');
    char *base = text_format("%s%s", found->winner, *found->winner ? "," : "");
    for (size_t i = 0; i < values.count && has_time(run, deadline); i++) {
        char *candidate = text_format("%s%.*s=%s", base, name_length, dimension, values.items[i]);
        timed_pair pair = measure(run, found->cell, found->winner, candidate);
        found->measured += isfinite(pair.ms[1]) != 0;
        if (pair.ms[1] * LEAST_GAIN < pair.ms[0]) {
            free(found->winner);
            found->winner = text_copy(candidate);
        }
        free(candidate);
    }
    free(base);
    text_list_free(&values);
}

/* The best of many tries is flattered by luck, so it must win once more. */
static void confirm(tuner *run, search *found) {
    timed_pair pair = measure(run, found->cell, "", *found->winner ? found->winner : NULL);
    found->built_in_ms = found->winner_ms = pair.ms[0];
    if (pair.ms[1] * LEAST_GAIN < pair.ms[0])
        found->winner_ms = pair.ms[1];
    else
        *found->winner = '\0';
}

static void print_search(const search *found) {
    char *label = cell_label(found->cell);
    printf("%s\n", label);
    if (!isfinite(found->built_in_ms))
        printf("  not tuned: it could not be measured; 'sortlab sweep' gives the reason\n");
    else if (*found->winner)
        printf("  %s: %.4g ms, against %.4g ms built in (%zu tried)\n", found->winner,
               found->winner_ms, found->built_in_ms, found->measured);
    else
        printf("  built-in: %.4g ms (%zu tried)\n", found->built_in_ms, found->measured);
    if (found->was_cut_short)
        printf("  time ran out; a larger --max-time would try more\n");
    (void)fflush(stdout);
    free(label);
}

/* Returns how many searches ended. Each gets an equal share of the time that is left. */
static size_t search_all(tuner *run, const worklist *cells, search *found) {
    double end = seconds_now() + run->max_time;
    size_t done = 0;
    for (; done < cells->count && has_time(run, end); done++) {
        double deadline = seconds_now() + (end - seconds_now()) / (double)(cells->count - done);
        search next = {.cell = &cells->cells[done], .winner = text_copy("")};
        bool can_run = isfinite(measure(run, next.cell, "", NULL).ms[0]);
        for (size_t i = 0; can_run && i < run->job.params.count; i++)
            vary(run, &next, run->job.params.items[i], deadline);
        next.was_cut_short = !has_time(run, deadline);
        confirm(run, &next);
        if (worker_must_stop(&run->child)) {
            free(next.winner);
            break;
        }
        print_search(&next);
        found[done] = next;
    }
    return done;
}

/* Text that is equal for searches that share an entry of the tuning file. The caller frees it. */
static char *entry_of(const record *cell, const dataset *data) {
    uint64_t rows = data->stored ? data->stored / data->extents[data->axis] : 1;
    bool is_ragged = data->offsets != NULL;
    size_class size = size_class_of(data->stored, is_ragged ? data->segments : rows, is_ragged);
    return text_format("%.*s %s %s %zu %zu %d %s %d", (int)strcspn(cell->device, ":"), cell->device,
                       cell->device_name, cell->algorithm, sortlab_key_bytes(data->key),
                       sortlab_value_bytes(value_named(cell->value)), cell->stable, size.kind,
                       size.power);
}

typedef struct storing {
    sortlab_context *context;
    text_list entries; /* that this run has written or removed */
    size_t winners;
} storing;

/* The first search to reach an entry decides it. If nothing won, an older entry is removed. */
static sortlab_status store_winner(const job *work, const search *found, storing *done,
                                   sortlab_error *error) {
    const record *cell = found->cell;
    sortlab_options options = {.size = sizeof options,
                               .key = key_named(cell->key),
                               .value = value_named(cell->value),
                               .ties = cell->stable ? SORTLAB_STABLE : SORTLAB_UNSTABLE,
                               .algorithm = cell->algorithm,
                               .params = found->winner};
    dataset data = {0};
    TRY(job_make_input(work, cell, &data, error));
    sortlab_shape shape = dataset_shape(&data);
    char *entry = entry_of(cell, &data), *label = cell_label(cell);
    sortlab_status status = SORTLAB_OK;
    if (!text_list_has(&done->entries, entry)) {
        text_list_add(&done->entries, entry);
        status = sortlab_tuning_store(done->context, &options, &shape, error);
        done->winners += *found->winner != '\0';
    } else if (*found->winner) {
        notify("%s: not stored; it shares an entry with a search that gained more", label);
    }
    free(label);
    free(entry);
    dataset_free(&data);
    return status;
}

static double gain(const search *found) {
    return *found->winner ? found->built_in_ms / found->winner_ms : 1;
}

static int by_falling_gain(const void *left, const void *right) {
    return (gain(left) < gain(right)) - (gain(left) > gain(right));
}

static sortlab_status store_winners(const job *work, search *found, size_t count,
                                    sortlab_error *error) {
    storing done = {0};
    const char *opened = "";
    sortlab_status status = SORTLAB_OK;
    qsort(found, count, sizeof *found, by_falling_gain);
    for (const search *next = found; next < found + count && !status; next++) {
        if (!next->measured || (next->was_cut_short && !*next->winner))
            continue;
        if (!text_equal(opened, next->cell->device)) {
            sortlab_context_close(done.context);
            opened = next->cell->device;
            status = sortlab_context_open(opened, &done.context, error);
        }
        status = status ? status : store_winner(work, next, &done, error);
    }
    sortlab_context_close(done.context);
    text_list_free(&done.entries);
    if (!status)
        notify("stored %zu tuning%s", done.winners, plural(done.winners));
    return status;
}

/* The worker measures without any stored tuning. This process loads a driver only once the last
 * worker has been forked, so the winners are stored at the end. */
static int tune_cells(tuner *run, const worklist *cells, const char *tuning_file) {
    search *found = allocate(cells->count, sizeof *found);
    size_t done = search_all(run, cells, found);
    worker_dismiss(&run->child);
    size_t measured = 0, untuned = cells->count - done;
    for (size_t i = 0; i < done; i++) {
        measured += found[i].measured;
        untuned += !found[i].measured || found[i].was_cut_short;
    }
    int status = run->saw_failure ? EXIT_FAILED : EXIT_FINE;
    sortlab_error error;
    (void)(tuning_file ? setenv(TUNING_VARIABLE, tuning_file, 1) : unsetenv(TUNING_VARIABLE));
    if (!measured && !run->saw_failure)
        status = complain("no candidate was measured; allow more with --max-time or --param");
    else if (!run->no_store && store_winners(&run->job, found, done, &error))
        status = complain("%s", error.message);
    for (size_t i = 0; i < done; i++)
        free(found[i].winner);
    free(found);
    if (status == EXIT_USAGE || (!untuned && !cells->missing))
        return status;
    notify("%zu of %zu searches did not run, or were cut short; %s", untuned + cells->missing,
           cells->count + cells->missing, FAILS_IF("--strict", run->job.strict));
    return run->job.strict ? EXIT_FAILED : status;
}

static int list_and_tune(tuner *run) {
    const char *chosen = getenv(TUNING_VARIABLE);
    if (chosen && !*chosen && !run->no_store)
        return complain(TUNING_VARIABLE " is empty, so there is nowhere to store a tuning");
    char *tuning_file = chosen ? text_copy(chosen) : NULL;
    (void)setenv(TUNING_VARIABLE, "", 1);

    worklist cells;
    sortlab_error error;
    worker_open(&run->child, &run->job);
    int status = worklist_open(&cells, &run->child, &error) ||
                         worklist_add_product(&cells, &run->job.axes, 0, 1, &error)
                     ? complain("%s", error.message)
                     : tune_cells(run, &cells, tuning_file);
    worklist_free(&cells);
    worker_close(&run->child);
    free(tuning_file);
    obey_stop_signal();
    return status;
}

static sortlab_status check_algorithms(const text_list *names, sortlab_error *error) {
    text_list own = {0};
    for (size_t i = 0; sortlab_algorithm_name(i); i++)
        text_list_add(&own, sortlab_algorithm_name(i));
    sortlab_status status = SORTLAB_OK;
    for (size_t i = 0; i < names->count && !status; i++)
        if (!text_list_has(&own, names->items[i]))
            status = refuse_name("algorithm to tune", names->items[i], &own, error);
    text_list_free(&own);
    return status;
}

static sortlab_status settle(tuner *run, sortlab_error *error) {
    static const char *const defaults[AXIS_COUNT] = {
        [AXIS_ALGORITHM] = "auto",       [AXIS_SIZE] = "2^22",   [AXIS_KEY] = "u32",
        [AXIS_DISTRIBUTION] = "uniform", [AXIS_VALUE] = "none",  [AXIS_STABLE] = "no,yes",
        [AXIS_ORDER] = "ascending",      [AXIS_LAYOUT] = "flat", [AXIS_SEED] = DEFAULT_SEED};
    sortlab_status status = job_settle(&run->job, error);
    for (axis which = 0; which < AXIS_COUNT; which++)
        if (defaults[which])
            axes_default(&run->job.axes, which, defaults[which]);
    for (size_t i = 0, given = run->job.params.count; !given && i < COUNT_OF(usual_space); i++)
        text_list_add(&run->job.params, usual_space[i]);
    const text_list *keys = &run->job.axes.values[AXIS_KEY],
                    *values = &run->job.axes.values[AXIS_VALUE];
    bool is_wide = false;
    for (size_t i = 0; i < keys->count; i++)
        is_wide |= key_named(keys->items[i]) == SORTLAB_RECORD;
    for (size_t i = 0; i < values->count; i++)
        is_wide |= value_named(values->items[i]) == SORTLAB_VALUE_BYTES;
    if (!status && is_wide)
        return fail_with(error, SORTLAB_INVALID,
                         "no tuning is stored for records or for values of bytes:B; compare tiles "
                         "with 'sortlab sweep --param'");
    return status ? status : check_algorithms(&run->job.axes.values[AXIS_ALGORITHM], error);
}

int command_tune(int argc, char **argv) {
    tuner run = {.job = {.limits = {CELL_TIMEOUT, SAMPLING_BUDGET, SKIP_SLOWER},
                         .searches_params = true,
                         .timed = true},
                 .max_time = DEFAULT_MAX_TIME};
    const cli_option options[] = {
        {"param", "NAME=A,B", "values to search (default: of threads, items and fan_in)",
         .list = &run.job.params},
        {"max-time", "S", "seconds for all the searches (default: 300)", .number = &run.max_time},
        {"no-store", NULL, "print the winners, and store none", .flag = &run.no_store},
        {"strict", NULL, "fail if a search did not run, or was cut short", .flag = &run.job.strict},
        {0}};
    const cli_command command = {
        .usage = "tune [AXES]",
        .about =
            "Search tile parameters on each device, verify every candidate, and store the\n"
            "winners for later plans: in $" TUNING_VARIABLE ", or ~/.config/sortlab/tuning.tsv.\n"
            "By default it tunes auto on 2^22 u32 keys, stable and not.",
        .examples =
            "  sortlab tune --device cuda:0 --size 2^20..2^26:2\n"
            "  sortlab tune --algorithm bitonic --layout rows:1024 --key f32 --value index\n"
            "  sortlab tune --algorithm merge-path --param fan_in=2,4,8 --no-store\n",
        .options = options,
        .axis_options = ALL_AXES & ~(AXIS_BIT(AXIS_ORDER) | AXIS_BIT(AXIS_SEED) |
                                     AXIS_BIT(AXIS_BITS) | AXIS_BIT(AXIS_TOP)),
        .axes = &run.job.axes};
    cli_parse(&command, argc, argv);
    sortlab_error error;
    int status = settle(&run, &error) ? complain("%s", error.message) : list_and_tune(&run);
    job_free(&run.job);
    return status;
}
