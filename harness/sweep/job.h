/* What the user asked `sweep` or `check` for. A worker inherits it, so it is settled before one
 * starts. */
#ifndef HARNESS_SWEEP_JOB_H
#define HARNESS_SWEEP_JOB_H

#include "datasets/formats/load.h"
#include "harness/cli/cli.h"
#include "harness/measure/batch.h"

typedef struct job {
    axes axes;
    bool keys_are_given;       /* by the user, and not by a default or a preset */
    record_type *record_files; /* behind "record:FILE", which settles to the base name */
    size_t record_file_count;
    text_list plugins;
    text_list params;     /* "NAME=A,B" as given; once settled, each name once and in order */
    bool searches_params; /* they are `tune`'s space to search, and make no axes */
    text_list inputs;     /* comma-separated as given; once settled, one path each */
    const char *column, *axis, *offsets;
    const char *file_settings[SETTING_COUNT];
    const char *folder; /* for results, or for the inputs of wrong results */
    const char *shard;
    uint64_t shard_index, shard_count;
    bool shards_inputs; /* so that a shard never lists the others' cells */

    limits limits;
    double max_time; /* 0 for none */
    bool timed, explains;
    bool bare; /* with no worker process and no guard bytes */
    bool strict;
    bool no_report;
} job;

#define UNSET (-1.0)
#define CELL_TIMEOUT 120.0

/* An argument with each path cut down to its base name. The caller frees it. */
char *shorten_path(const char *path);
char *shorten_inputs(const char *list);
char *shorten_param(const char *param);

/* The options that both commands take, for a table of cli_option. */
// clang-format off
#define JOB_OPTIONS(work)                                                                          \
    {"input", "FILE,...", "files, in place of size and distribution", .list = &(work).inputs,      \
     .shorten = shorten_inputs},                                                                   \
    {"column", "NAME", "of a table: a name, or a number from 1", .text = &(work).column},          \
    FILE_OPTIONS((work).file_settings),                                                            \
    {"axis", "K", "of an array, to sort along (default: the last)", .text = &(work).axis},         \
    {"offsets", "FILE", "cut the input into these segments", .text = &(work).offsets,              \
     .shorten = shorten_path},                                                                     \
    {"plugin", "FILE", "load the sorters of a .so or .py file", .list = &(work).plugins,            \
     .shorten = shorten_path},                                                                     \
    {"param", "NAME=A,B", "values of a sorter's parameter: one more axis", .list = &(work).params, \
     .shorten = shorten_param},                                                                    \
    {"shard", "I/N", "do part I of N, counting from 0", .text = &(work).shard},                    \
    {"max-time", "S", "stop after this many seconds in all", .number = &(work).max_time},          \
    {"strict", NULL, "fail on skipped, unsupported and missing cells", .flag = &(work).strict}
// clang-format on

/* Checks the options against each other, and brings them into their settled form. */
sortlab_status job_settle(job *work, sortlab_error *error);
/* Gives the contract's defaults to the axes and limits that have no value yet, but for values and
 * ties, which a workload may choose. */
void job_apply_defaults(job *work);
void job_free(job *work);
/* Refuses to let `path` be written if it is a file that the job reads. */
sortlab_status job_protect_inputs(const job *work, const char *path, sortlab_error *error);

/* Of "NAME=A,B". The caller frees it. */
char *param_name(const char *param);
/* Each value that the library's sorts are given, by itself, as "a=1". */
text_list job_library_values(const job *work);
/* Every combination of the parameters' values that a sorter of that kind gets, each as "a=1,b=2".
 * Plug-ins get all parameters, the library's sorts get their own, and the rest get none. */
text_list job_settings(const job *work, sorter_kind kind);
double job_settings_count(const job *work, sorter_kind kind);

/* What a settled key type stands for, or NULL for a number. */
const record_type *job_record(const job *work, const char *key);
/* The `distribution` of a file's cells. The caller frees it. */
char *file_distribution(const char *path);
/* The path behind such a distribution, or NULL. */
const char *job_file(const job *work, const char *wanted);
/* Generates or loads a cell's input. A file keeps its own key type and shape unless they are axes.
 */
sortlab_status job_make_input(const job *work, const record *cell, dataset *data,
                              sortlab_error *error);

#endif
