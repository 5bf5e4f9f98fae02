#include "harness/sweep/manifest.h"

#include "commit.h"
#include "support/failure.h"
#include "support/system.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "gcc " __VERSION__
#endif

static json_t *list_to_json(const text_list *list) {
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++)
        json_array_append_new(array, json_text(list->items[i]));
    return array;
}

static json_t *command_to_json(const text_list *words) {
    json_t *command = list_to_json(words);
    json_array_insert_new(command, 0, json_string("sortlab"));
    return command;
}

/* A failure is left in `error`. */
static json_t *file_to_json(const char *path, sortlab_error *error) {
    char text[HASH_TEXT_BYTES];
    uint64_t hash = 0;
    if (!hash_file(path, &hash))
        fail_with(error, SORTLAB_INVALID, "cannot read %s: %s", path, strerror(errno));
    return json_pack("{so ss}", "name", json_text(base_name(path)), "hash",
                     hash_in_hex(hash, text));
}

static json_t *files_to_json(const text_list *paths, sortlab_error *error) {
    json_t *files = json_array();
    for (size_t i = 0; i < paths->count; i++)
        json_array_append_new(files, file_to_json(paths->items[i], error));
    return files;
}

static json_t *param_files_to_json(const text_list *params, sortlab_error *error) {
    json_t *files = json_array();
    for (size_t i = 0; i < params->count; i++) {
        text_list values = text_split(params->items[i] + strcspn(params->items[i], "=") + 1, ',');
        struct stat about;
        for (size_t j = 0; j < values.count; j++)
            if (strchr(values.items[j], '/') && stat(values.items[j], &about) == 0 &&
                S_ISREG(about.st_mode))
                json_array_append_new(files, file_to_json(values.items[j], error));
        text_list_free(&values);
    }
    return files;
}

static void shorten_params(json_t *params) {
    for (size_t i = 0; i < json_array_size(params); i++) {
        char *shorter = shorten_param(json_string_value(json_array_get(params, i)));
        json_array_set_new(params, i, json_text(shorter));
        free(shorter);
    }
}

/* Devices are left out, since the shards of one sweep may each name their own. */
static json_t *axes_to_json(const job *work, sortlab_error *error) {
    json_t *json = json_object();
    for (axis which = 0; which < AXIS_COUNT; which++)
        if (which != AXIS_DEVICE && work->axes.values[which].count)
            json_object_set_new(json, axis_name(which), list_to_json(&work->axes.values[which]));
    if (work->params.count)
        json_object_set_new(json, "param", list_to_json(&work->params));
    if (work->inputs.count)
        json_object_set_new(json, "input", files_to_json(&work->inputs, error));
    for (size_t i = 0; i < work->record_file_count; i++)
        json_object_set_new(json, work->record_files[i].name,
                            file_to_json(work->record_files[i].path, error));
    if (work->offsets)
        json_object_set_new(json, "offsets", file_to_json(work->offsets, error));
    if (work->column)
        json_object_set_new(json, "column", json_text(work->column));
    for (file_setting which = 0; which < SETTING_COUNT; which++)
        if (work->file_settings[which])
            json_object_set_new(json, setting_name(which), json_text(work->file_settings[which]));
    if (work->axis)
        json_object_set_new(json, "axis", json_text(work->axis));
    return json;
}

/* The named fields of each object in an array. */
static json_t *pick_fields(const json_t *array, const char *first, const char *second) {
    json_t *picked = json_array();
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        json_array_append_new(picked, json_pack("{ss ss}", first, json_field(item, first), second,
                                                json_field(item, second)));
    }
    return picked;
}

json_t *manifest_create(const worklist *cells, const text_list *words, sortlab_error *error) {
    const job *work = cells->job;
    error->status = SORTLAB_OK;
    json_t *axes_json = axes_to_json(work, error);
    char *spelt = json_line(axes_json);
    /* The hash keeps the whole paths, as the records' params do. */
    shorten_params(json_object_get(axes_json, "param"));
    char *program = program_path();
    char sweep[HASH_TEXT_BYTES];
    char build[HASH_TEXT_BYTES] = "";
    char started[32];
    uint64_t program_hash = 0;
    hash_in_hex(hash_text(spelt), sweep);
    if (hash_file(program, &program_hash))
        hash_in_hex(program_hash, build);
    free(program);
    free(spelt);
    (void)strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", gmtime(&(time_t){time(NULL)}));

    json_t *manifest =
        json_pack("{si so ss ss ss ss ss ss s{sI sI} sI so so so sO so s{sf sf sf}}", "format",
                  RESULTS_FORMAT, "command", command_to_json(words), "version", sortlab_version(),
                  "commit", SORTLAB_COMMIT, "build", build, "compiler", COMPILER, "started",
                  started, "sweep", sweep, "shard", "index", (json_int_t)work->shard_index, "count",
                  (json_int_t)work->shard_count, "cells", (json_int_t)cells->count, "axes",
                  axes_json, "plugins", files_to_json(&work->plugins, error), "param_files",
                  param_files_to_json(&work->params, error), "devices",
                  json_object_get(cells->inventory, "devices"), "sorters",
                  pick_fields(json_object_get(cells->inventory, "sorters"), "name", "version"),
                  "limits", "timeout", work->limits.timeout, "budget", work->limits.budget,
                  "skip_slower", work->limits.skip_slower);
    if (!error->status)
        return manifest;
    json_decref(manifest);
    return NULL;
}

static sortlab_status require_same(const char *what, const json_t *before, const json_t *now,
                                   sortlab_error *error) {
    if (before == now || json_equal(before, now))
        return SORTLAB_OK;
    char *was = before ? json_dumps(before, JSON_ENCODE_ANY) : NULL;
    char *is = now ? json_dumps(now, JSON_ENCODE_ANY) : NULL;
    fail_with(error, SORTLAB_INVALID, "cannot resume with different %s: %.400s before, %.400s now",
              what, was ? was : "not given", is ? is : "not given");
    free(is);
    free(was);
    return SORTLAB_INVALID;
}

/* Compares every axis that `listed` has. */
static sortlab_status require_same_axes(json_t *listed, const json_t *before, const json_t *now,
                                        sortlab_error *error) {
    sortlab_status status = SORTLAB_OK;
    for (void *at = json_object_iter(listed); at && !status;
         at = json_object_iter_next(listed, at)) {
        const char *name = json_object_iter_key(at);
        char *what = text_format("axes (--%s)", name);
        status =
            require_same(what, json_object_get(before, name), json_object_get(now, name), error);
        free(what);
    }
    return status;
}

static sortlab_status refuse_other_axes(const json_t *before, const json_t *now,
                                        sortlab_error *error) {
    json_t *old_axes = json_object_get(before, "axes");
    json_t *new_axes = json_object_get(now, "axes");
    if (require_same_axes(new_axes, old_axes, new_axes, error) ||
        require_same_axes(old_axes, old_axes, new_axes, error))
        return SORTLAB_INVALID;
    return fail_with(error, SORTLAB_INVALID,
                     "cannot resume with different axes: a path in --param has another folder");
}

sortlab_status manifest_continues(const json_t *before, const json_t *now, sortlab_error *error) {
    static const char *const fields[][2] = {{"shard", "shards"},
                                            {"build", "builds of sortlab"},
                                            {"plugins", "plug-ins"},
                                            {"sorters", "sorters"}};
    bool same_axes = text_equal(json_field(before, "sweep"), json_field(now, "sweep"));
    sortlab_status status = same_axes ? SORTLAB_OK : refuse_other_axes(before, now, error);
    for (size_t i = 0; i < COUNT_OF(fields) && !status; i++)
        status = require_same(fields[i][1], json_object_get(before, fields[i][0]),
                              json_object_get(now, fields[i][0]), error);
    json_t *old_models = pick_fields(json_object_get(before, "devices"), "backend", "name");
    json_t *new_models = pick_fields(json_object_get(now, "devices"), "backend", "name");
    status = status ? status : require_same("devices", old_models, new_models, error);
    json_decref(new_models);
    json_decref(old_models);
    return status;
}
