/* Turns a wrong result into a small saved input. */
#include "harness/sweep/executor.h"

#include "datasets/formats/save.h"
#include "harness/verify/shrink.h"
#include <stdlib.h>

#define SHRINKING_SECONDS 10.0

typedef struct replay {
    executor *exec;
    const record *cell;
    const sorter *sorter;
    device *dev;
    finding last_wrong;
} replay;

static void discard(void *context, size_t index, const measurement *run, json_t *line) {
    (void)context, (void)index, (void)run;
    json_decref(line);
}

static bool is_wrong(const dataset *candidate, void *context) {
    replay *again = context;
    host_input input;
    if (!host_input_create(&input, candidate, again->cell->value))
        return false;
    measurement run = {.cell = *again->cell, .sorter = again->sorter};
    run.cell.status = CELL_OK;
    run.cell.count = candidate->count;
    batch work = executor_batch(again->exec, again->dev, &input);
    work.items = &run;
    work.count = 1;
    work.ended = discard;
    batch_run(&work);
    host_input_destroy(&input);
    if (run.cell.status == CELL_WRONG)
        again->last_wrong = run.finding;
    return run.cell.status == CELL_WRONG;
}

/* Returns the options that load it again, with names of files in the folder; or NULL. */
static json_t *save_input(const dataset *data, const char *folder, const char *name) {
    char *file = text_format("%s.npy", name);
    char *offsets_file = text_format("%s-offsets.npy", name);
    char *path = text_format("%s/%s", folder, file);
    char *offsets_path = text_format("%s/%s", folder, offsets_file);
    char shape[LAYOUT_NAME_BYTES];
    sortlab_error error;
    json_t *saved = NULL;
    if (dataset_save(data, path, data->offsets ? offsets_path : NULL, &error))
        notify("%s", error.message);
    else if (data->offsets)
        saved = json_pack("{ss ss}", "input", file, "offsets", offsets_file);
    else
        saved = json_pack("{ss ss}", "input", file, "layout", layout_name(data->layout, shape));
    free(offsets_path);
    free(path);
    free(offsets_file);
    free(file);
    return saved;
}

json_t *executor_shrink(executor *exec, const record *cell, const char *name) {
    const catalog *sorters = executor_catalog(exec, NULL);
    replay again = {.exec = exec,
                    .cell = cell,
                    .sorter = sorters ? catalog_find(sorters, cell->algorithm) : NULL,
                    .dev = executor_device(exec, cell->device, NULL)};
    const dataset *original = executor_input(exec, cell, NULL);
    if (!again.sorter || !again.dev || !original || original->record || !is_wrong(original, &again))
        return NULL;
    dataset small =
        shrink(original, again.last_wrong.position, SHRINKING_SECONDS, is_wrong, &again);
    json_t *saved = small.keys ? save_input(&small, exec->job->folder, name) : NULL;
    if (saved) {
        json_object_set_new(saved, "count", json_integer((json_int_t)small.count));
        json_object_set_new(saved, "reason", json_string(again.last_wrong.message));
    }
    dataset_free(&small);
    return saved;
}
