#include "harness/commands/commands.h"

#include "datasets/generate.h"
#include "harness/report/report.h"
#include "harness/sweep/manifest.h"
#include "harness/sweep/runner.h"
#include "harness/sweep/store.h"
#include "harness/sweep/table.h"
#include "harness/sweep/tally.h"
#include <stdlib.h>

typedef struct sweep {
    job job;
    text_list words; /* the command line, without folders */
    const char *preset;
    bool dry_run, resume, retry;
    store store;
    sortlab_error store_error;
} sweep;

static void default_number(double *number, double otherwise) {
    if (*number == UNSET)
        *number = otherwise;
}

static void apply_quick(job *work) {
    if (!work->inputs.count) {
        axes_default(&work->axes, AXIS_SIZE, "2^10..2^22:3");
        axes_default(&work->axes, AXIS_DISTRIBUTION, "uniform,zipf,few-unique,sorted");
    }
    default_number(&work->limits.budget, 0.1);
    default_number(&work->limits.skip_slower, 1);
}

static void apply_full(job *work) {
    axes_default(&work->axes, AXIS_VALUE, "none,u32");
    if (work->inputs.count)
        return;
    axes_default(&work->axes, AXIS_SIZE, "2^10..2^28:2");
    axes_default(&work->axes, AXIS_KEY, "u32,u64,f32");
    axes_default(&work->axes, AXIS_LAYOUT, "flat,rows:1024,segments:256");
    if (work->axes.values[AXIS_DISTRIBUTION].count)
        return;
    for (size_t i = 0; distribution_name_at(i); i++)
        axes_add(&work->axes, AXIS_DISTRIBUTION, typical_distribution(i), NULL);
}

/* Values and ties are left to the worklist, since they differ by workload. */
static void apply_workloads(job *work) {
    if (work->inputs.count)
        return;
    axes_default(&work->axes, AXIS_SIZE, "3e6,5e7");
    if (work->axes.values[AXIS_DISTRIBUTION].count)
        return;
    for (size_t i = 0; workload_name_at(i); i++)
        axes_add(&work->axes, AXIS_DISTRIBUTION, workload_name_at(i), NULL);
}

static int settle(sweep *run) {
    job *work = &run->job;
    sortlab_error error;
    if (job_settle(work, &error))
        return complain("%s", error.message);
    if ((!work->folder || !*work->folder) && !run->dry_run)
        return complain("sweep needs -o DIR, a folder for its results");
    if (!run->preset && !work->axes.values[AXIS_SIZE].count && !work->inputs.count)
        run->preset = "quick";
    bool is_workloads = run->preset && text_equal(run->preset, "workloads");
    if (is_workloads)
        apply_workloads(work);
    else if (run->preset && text_equal(run->preset, "quick"))
        apply_quick(work);
    else if (run->preset && text_equal(run->preset, "full"))
        apply_full(work);
    else if (run->preset)
        return complain("unknown preset '%s'; choose from quick, full, workloads", run->preset);
    if (!is_workloads) {
        axes_default(&work->axes, AXIS_VALUE, "none");
        axes_default(&work->axes, AXIS_STABLE, "no");
    }
    job_apply_defaults(work);
    return EXIT_FINE;
}

static bool keep_result(void *context, record *result) {
    sweep *run = context;
    return !store_add(&run->store, result, &run->store_error);
}

static int measure(sweep *run, worker *child, worklist *cells) {
    size_t planned = cells->count;
    store_strike_done(&run->store, cells);
    if (cells->count < planned)
        notify("resuming: %zu of %zu cells are done", planned - cells->count, planned);
    bool whole = run_cells(child, cells->cells, cells->count,
                           (listener){.finished = keep_result, .context = run});
    worker_dismiss(child);

    const results *all = &run->store.all;
    bool stored = !run->store_error.status;
    print_table(all->records, all->count);
    (void)fflush(stdout);
    if (!stored)
        notify("%s", run->store_error.message);
    if (!whole || !stored)
        notify("stopped with %zu cells to go; the same command with --resume finishes them",
               planned > all->count ? planned - all->count : 0);
    bool reported =
        !stored || run->job.no_report || !whole || !all->count || report_sweep(run->job.folder);
    int status = tally_conclude(all->records, all->count, planned, cells);
    return stored && (status || reported) ? status : EXIT_USAGE;
}

static int measure_into_folder(sweep *run, worker *child, worklist *cells) {
    sortlab_error error;
    json_t *manifest = manifest_create(cells, &run->words, &error);
    if (!manifest)
        return complain("%s", error.message);
    store_mode mode = run->resume ? STORE_RESUME : STORE_NEW;
    int status =
        store_open(&run->store, &run->job, manifest, run->retry ? STORE_RETRY : mode, &error)
            ? complain("%s", error.message)
            : measure(run, child, cells);
    store_close(&run->store);
    json_decref(manifest);
    return status;
}

static int list_and_run(sweep *run) {
    const job *work = &run->job;
    worker child;
    worklist cells;
    sortlab_error error;
    int status = EXIT_FINE;
    worker_open(&child, work);
    if (worklist_open(&cells, &child, &error) ||
        worklist_add_product(&cells, &work->axes, work->shard_index, work->shard_count, &error))
        status = complain("%s", error.message);
    else if (run->dry_run)
        worklist_print(&cells);
    else
        status = measure_into_folder(run, &child, &cells);
    worklist_free(&cells);
    worker_close(&child);
    obey_stop_signal();
    return status;
}

int command_sweep(int argc, char **argv) {
    sweep run = {
        .job = {.limits = {CELL_TIMEOUT, UNSET, UNSET}, .timed = true, .shards_inputs = true}};
    const cli_option options[] = {
        {"output", "DIR", "the folder for the results and the report", 'o', .text = &run.job.folder,
         .shorten = shorten_path},
        {"preset", "NAME", "quick, full or workloads: supplies the axes left out",
         .text = &run.preset},
        {"dry-run", NULL, "list the cells, and run none", .flag = &run.dry_run},
        {"resume", NULL, "finish the sweep that the folder holds", .flag = &run.resume},
        {"retry", NULL, "resume, and run the cells that ended in an error again",
         .flag = &run.retry},
        {"no-report", NULL, "write no report", .flag = &run.job.no_report},
        {"budget", "S", "seconds of sampling for one cell (default 0.25; quick: 0.1)",
         .number = &run.job.limits.budget},
        {"timeout", "S", "seconds that one cell may take (default 120)",
         .number = &run.job.limits.timeout},
        {"skip-slower", "S",
         "skip cells whose one run would take longer (default timeout/24; quick: 1)",
         .number = &run.job.limits.skip_slower},
        JOB_OPTIONS(run.job),
        {0}};
    const cli_command command = {
        .usage = "sweep [AXES] -o DIR",
        .about = "Verify and time every cell of the axes' product, print a table, and write the\n"
                 "report into DIR. Without --size or --input, the quick preset applies.",
        .examples = "  sortlab sweep -o first-run\n"
                    "  sortlab sweep --algorithm bitonic,merge-path --size 2^10..2^24:2 -o sizes\n"
                    "  sortlab sweep --input prices.csv --column close --value index -o prices\n"
                    "  sortlab sweep --preset full --shard 0/4 --resume -o night/0\n",
        .options = options,
        .axis_options = ALL_AXES,
        .axes = &run.job.axes,
        .words = &run.words};
    cli_parse(&command, argc, argv);
    int status = settle(&run);
    status = status ? status : list_and_run(&run);
    text_list_free(&run.words);
    job_free(&run.job);
    return status;
}
