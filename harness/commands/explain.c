#include "harness/commands/commands.h"

#include "harness/explain/account.h"
#include "harness/explain/picture.h"
#include "harness/sweep/runner.h"
#include "support/system.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct explanation {
    job job;
    bool as_json;
    const char *source_folder, *picture;
    record *cells;
    size_t count;
    json_t *accounts;
} explanation;

static bool keep_result(void *context, record *result) {
    explanation *run = context;
    run->cells = grow(run->cells, run->count, sizeof *run->cells);
    run->cells[run->count++] = *result;
    return true;
}

static bool is_copy(const record *cell) {
    return text_equal(cell->algorithm, COPY_NAME);
}

/* `copy` is the yardstick of the other cells, and so runs only on their devices. */
static void drop_lone_copies(worklist *cells) {
    size_t kept = 0;
    for (size_t i = 0; i < cells->count; i++) {
        bool is_needed = false;
        for (size_t j = 0; j < cells->configuration_count; j++)
            is_needed |= !is_copy(&cells->configurations[j]) &&
                         text_equal(cells->configurations[j].device, cells->cells[i].device);
        if (is_needed)
            cells->cells[kept++] = cells->cells[i];
    }
    cells->count = kept;
}

/* Files are numbered by cell and by the first launch of each text. */
static bool write_sources(const explanation *run, const record *cell) {
    const json_t *phases = json_object_get(record_source(cell), "phases");
    bool written = make_folders(run->source_folder);
    for (size_t i = 0; i < json_array_size(phases) && written; i++) {
        const json_t *phase = json_array_get(phases, i);
        if (!json_object_get(phase, "source"))
            continue;
        char *path = text_format("%s/%zu-%zu-%s.%s", run->source_folder,
                                 json_array_size(run->accounts), i + 1, json_field(phase, "name"),
                                 text_after(cell->device, "cuda") ? "cu" : "cl");
        FILE *file = fopen(path, "w");
        written = file && fputs(json_field(phase, "source"), file) >= 0;
        written &= file && fclose(file) == 0;
        free(path);
    }
    return written;
}

static bool share_a_case(const record *a, const record *b) {
    char *names[] = {record_identity(a, AXIS_BIT(AXIS_ALGORITHM)),
                     record_identity(b, AXIS_BIT(AXIS_ALGORITHM))};
    const bool is_same = text_equal(names[0], names[1]) && text_equal(a->device, b->device);
    free(names[0]);
    free(names[1]);
    return is_same;
}

/* Cells from `first` to `end` differ only in their sorters. */
static bool explain_case(explanation *run, const record *first, const record *end) {
    const record *copy = NULL, **explained = allocate((size_t)(end - first), sizeof(record *));
    for (const record *cell = first; cell < end; cell++)
        copy = is_copy(cell) && cell->status == CELL_OK ? cell : copy;
    json_t *accounts = json_array();
    bool written = true;
    for (const record *cell = first; cell < end && written; cell++) {
        if (is_copy(cell) || cell->status != CELL_OK)
            continue;
        json_t *account = account_for(cell, copy);
        explained[json_array_size(accounts)] = cell;
        json_array_append(accounts, account);
        json_array_append_new(run->accounts, account);
        if (!run->as_json)
            print_account(cell, account);
        written = !run->source_folder || write_sources(run, cell);
    }
    if (!run->as_json && written && json_array_size(accounts) > 1)
        print_side_by_side(explained, accounts);
    json_decref(accounts);
    free((void *)explained);
    return written;
}

/* ---- Pictures ---- */

static bool is_ours(const char *algorithm) {
    for (size_t i = 0; sortlab_algorithm_name(i); i++)
        if (text_equal(sortlab_algorithm_name(i), algorithm))
            return true;
    return false;
}

static int check_drawable(const record *cell, uint64_t count) {
    if (count > MOST_TRACED_KEYS || count == 0)
        return complain("a picture can show 1 to %d keys, not %" PRIu64, MOST_TRACED_KEYS, count);
    if (!is_ours(cell->algorithm))
        return complain("a picture shows sortlab's own kernels, so it cannot show %s",
                        cell->algorithm);
    if ((*cell->layout && !text_equal(cell->layout, "flat")) || !text_equal(cell->value, "none") ||
        cell->top || key_named(cell->key) == SORTLAB_RECORD)
        return complain("a picture shows one flat array of numbers, with no values and no --top");
    return EXIT_FINE;
}

/* The cells have been verified. Of several devices, the first stands for all. */
static int draw_all(explanation *run) {
    record *drawn = allocate(run->count, sizeof *drawn);
    trace *traces = allocate(run->count, sizeof *traces);
    size_t count = 0;
    int status = EXIT_FINE;
    for (const record *cell = run->cells; cell < run->cells + run->count && !status; cell++) {
        if (cell->status != CELL_OK || (count && !text_equal(cell->device, drawn->device)))
            continue;
        dataset data = {0};
        sortlab_error error;
        drawn[count] = *cell;
        status = check_drawable(cell, cell->count);
        if (!status && (job_make_input(&run->job, cell, &data, &error) ||
                        trace_sort(cell, &data, &traces[count++], &error)))
            status = complain("%s", error.message);
        dataset_free(&data);
    }
    if (!status && !count)
        status = complain("nothing could be drawn");
    if (!status && !write_picture(run->picture, drawn, traces, count))
        status = complain("cannot write %s: %s", run->picture, strerror(errno));
    for (size_t i = 0; i < count; i++) {
        char *counts = trace_counts(&traces[i]);
        if (!status)
            printf("%s: %s\n", drawn[i].algorithm, counts);
        free(counts);
        trace_free(&traces[i]);
    }
    free(traces);
    free(drawn);
    return status;
}

static int set_up_picture(explanation *run) {
    static const char *const tile[] = TRACED_TILE;
    job *work = &run->job;
    const char *ending = strrchr(run->picture, '.');
    if (!ending || strcasecmp(ending, ".svg") != 0)
        return complain("a picture is an SVG file, so its name must end in .svg, unlike '%s'",
                        run->picture);
    if (run->as_json || run->source_folder)
        return complain("--picture does not go with --json or --source");
    work->timed = work->explains = false;
    for (size_t i = 0; i < COUNT_OF(tile); i++) {
        bool is_set = false;
        for (size_t j = 0; j < work->params.count; j++)
            is_set |= strncmp(work->params.items[j], tile[i], strcspn(tile[i], "=") + 1) == 0;
        if (!is_set)
            text_list_add(&work->params, tile[i]);
    }
    return EXIT_FINE;
}

/* ---- The command ---- */

static int explain_all(explanation *run) {
    for (size_t first = 0, end = 0; first < run->count; first = end) {
        while (end < run->count && share_a_case(&run->cells[first], &run->cells[end]))
            end++;
        if (!explain_case(run, run->cells + first, run->cells + end))
            return complain("cannot write into %s: %s", run->source_folder, strerror(errno));
    }
    if (run->as_json)
        json_print(run->accounts);
    return json_array_size(run->accounts) ? EXIT_FINE : complain("nothing could be explained");
}

static int judge_cells(const explanation *run) {
    int status = EXIT_FINE;
    for (const record *cell = run->cells; cell < run->cells + run->count; cell++) {
        const bool has_failed = cell->status == CELL_WRONG || cell->status == CELL_ERROR;
        if (cell->status != CELL_OK && !has_failed) /* failures were told as they came */
            notify("%s is %s: %s", cell->algorithm, cell_status_name(cell->status), cell->reason);
        if (has_failed || (run->job.strict && cell->status != CELL_OK))
            status = EXIT_FAILED;
    }
    return status;
}

static int measure_and_explain(explanation *run) {
    job *work = &run->job;
    if (!work->inputs.count)
        axes_default(&work->axes, AXIS_SIZE, run->picture ? "16" : "2^20");
    axes_default(&work->axes, AXIS_ALGORITHM, "auto");
    if (!run->picture)
        text_list_add_once(&work->axes.values[AXIS_ALGORITHM], COPY_NAME);
    axes_default(&work->axes, AXIS_VALUE, "none");
    axes_default(&work->axes, AXIS_STABLE, "no");
    job_apply_defaults(work);

    worker child;
    worklist cells;
    sortlab_error error;
    int status = EXIT_FINE;
    worker_open(&child, work);
    if (worklist_open(&cells, &child, &error) ||
        worklist_add_product(&cells, &work->axes, work->shard_index, work->shard_count, &error)) {
        status = complain("%s", error.message);
    }
    for (size_t i = 0; run->picture && !status && i < cells.count; i++)
        status = check_drawable(&cells.cells[i], work->inputs.count ? 1 : cells.cells[i].size);
    if (!status) {
        drop_lone_copies(&cells);
        run_cells(&child, cells.cells, cells.count,
                  (listener){.finished = keep_result, .context = run, .is_quiet = true});
    }
    worklist_free(&cells);
    worker_close(&child);
    obey_stop_signal();
    if (status)
        return status;
    const int verdict = judge_cells(run), shown = (run->picture ? draw_all : explain_all)(run);
    return verdict ? verdict : shown;
}

int command_explain(int argc, char **argv) {
    explanation run = {.job = {.limits = {CELL_TIMEOUT, UNSET, UNSET},
                               .timed = true,
                               .explains = true,
                               .shards_inputs = true},
                       .accounts = json_array()};
    const cli_option options[] = {
        {"json", NULL, "print a list of records, each with its phases", .flag = &run.as_json},
        {"source", "DIR", "write each kernel's text as it was compiled",
         .text = &run.source_folder},
        {"picture", "FILE",
         "draw the keys after each launch, and a network's wires, as SVG (16 keys; at most 64)",
         .text = &run.picture},
        {"timeout", "S", "seconds that one cell may take (default 120)",
         .number = &run.job.limits.timeout},
        JOB_OPTIONS(run.job),
        {0}};
    const cli_command command = {
        .usage = "explain [AXES]",
        .about =
            "Time each launch of a sort, and say whether its time goes on launches, memory or\n"
            "arithmetic. The default is auto on 2^20 keys. Several sorts are put side by side.",
        .examples = "  sortlab explain --algorithm radix --size 1e7 --value u32 --stable yes\n"
                    "  sortlab explain --algorithm bitonic,odd-even-merge --source kernels\n"
                    "  sortlab explain --algorithm bitonic --picture bitonic.svg\n",
        .options = options,
        .axis_options = ALL_AXES,
        .axes = &run.job.axes};
    cli_parse(&command, argc, argv);
    sortlab_error error;
    int status = run.picture ? set_up_picture(&run) : EXIT_FINE;
    if (!status && (job_settle(&run.job, &error) ||
                    (run.picture && job_protect_inputs(&run.job, run.picture, &error))))
        status = complain("%s", error.message);
    status = status ? status : measure_and_explain(&run);
    for (size_t i = 0; i < run.count; i++)
        record_free(&run.cells[i]);
    free(run.cells);
    json_decref(run.accounts);
    job_free(&run.job);
    return status;
}
