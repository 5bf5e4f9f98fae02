#include "harness/sweep/job.h"

#include "datasets/generate.h"
#include "harness/measure/python.h"
#include "harness/verify/record_file.h"
#include "support/failure.h"
#include "support/system.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_SHARDS = 1000000 };
#define DEFAULT_BUDGET 0.25
#define RUNS_IN_TIMEOUT 24.0 /* gives the default of --skip-slower */

static sortlab_status settle_shard(job *work, sortlab_error *error) {
    text_list parts = text_split(work->shard ? work->shard : "0/1", '/');
    bool sound = parts.count == 2 && text_to_u64(parts.items[0], &work->shard_index) &&
                 text_to_u64(parts.items[1], &work->shard_count) &&
                 work->shard_index < work->shard_count && work->shard_count <= MOST_SHARDS;
    text_list_free(&parts);
    if (sound)
        return SORTLAB_OK;
    return fail_with(error, SORTLAB_INVALID,
                     "bad shard '%s'; write I/N, with I from 0 to N - 1 and N up to %d",
                     work->shard, MOST_SHARDS);
}

static text_list library_params(void) {
    text_list names = {0};
    for (size_t i = 0; sortlab_param_name(i); i++)
        text_list_add(&names, sortlab_param_name(i));
    return names;
}

char *param_name(const char *param) {
    return text_format("%.*s", (int)strcspn(param, "="), param);
}

static sortlab_status vet_param(const job *work, const char *param, const char *name,
                                sortlab_error *error) {
    const char *equals = strchr(param, '=');
    text_list values = text_split(equals ? equals + 1 : "", ',');
    bool sound = equals && *name && !strchr(name, ',') && !strchr(equals + 1, '=') &&
                 !text_list_has(&values, "") && is_printable(param);
    bool all_numbers = true;
    for (size_t i = 0; i < values.count; i++)
        all_numbers = all_numbers && text_to_u64(values.items[i], &(uint64_t){0});
    text_list_free(&values);
    if (!sound)
        return fail_with(error, SORTLAB_INVALID,
                         "bad parameter '%.200s'; write --param NAME=A,B for each name", param);
    if (work->plugins.count) /* which may take any name and any text */
        return SORTLAB_OK;
    text_list known = library_params();
    sortlab_status status = SORTLAB_OK;
    if (!text_list_has(&known, name))
        status = refuse_name("parameter", name, &known, error);
    else if (!all_numbers)
        status = fail_with(error, SORTLAB_INVALID, "bad parameter '%.200s'; %s takes whole numbers",
                           param, name);
    text_list_free(&known);
    return status;
}

/* All the values that any --param gives that name, as "NAME=A,B". */
static char *gather_param(const text_list *params, const char *name) {
    text_list values = {0};
    for (size_t i = 0; i < params->count; i++) {
        const char *rest = text_after(params->items[i], name);
        text_list given = rest && *rest == '=' ? text_split(rest + 1, ',') : (text_list){0};
        for (size_t j = 0; j < given.count; j++)
            text_list_add(&values, given.items[j]);
        text_list_free(&given);
    }
    text_list_drop_repeats(&values);
    char *list = text_join(&values, ",");
    char *param = text_format("%s=%s", name, list);
    free(list);
    text_list_free(&values);
    return param;
}

static sortlab_status settle_params(job *work, sortlab_error *error) {
    text_list settled = {0};
    sortlab_status status = SORTLAB_OK;
    for (size_t i = 0; i < work->params.count && !status; i++) {
        char *name = param_name(work->params.items[i]);
        char *param = gather_param(&work->params, name);
        status = vet_param(work, work->params.items[i], name, error);
        text_list_add_once(&settled, param);
        free(param);
        free(name);
    }
    text_list_sort(&settled);
    text_list_free(&work->params);
    work->params = settled;
    return status;
}

char *shorten_path(const char *path) {
    size_t end = strlen(path);
    while (end > 0 && path[end - 1] == '/')
        end--;
    size_t start = end;
    while (start > 0 && path[start - 1] != '/')
        start--;
    return text_format("%.*s", (int)(end - start), path + start);
}

/* A plug-in's parameter may be any text, such as "km/h". */
static char *shorten_if_path(const char *value) {
    bool is_path = *value == '/' || text_after(value, "./") || text_after(value, "../") ||
                   text_after(value, "~/") || access(value, F_OK) == 0;
    return is_path ? shorten_path(value) : text_copy(value);
}

/* Keeps the first `head` bytes, and shortens each item of the list that follows. */
static char *shorten_each(const char *text, size_t head, char *(*shorten)(const char *)) {
    text_list items = text_split(text + head, ',');
    for (size_t i = 0; i < items.count; i++) {
        char *shorter = shorten(items.items[i]);
        free(items.items[i]);
        items.items[i] = shorter;
    }
    char *list = text_join(&items, ",");
    char *whole = text_format("%.*s%s", (int)head, text, list);
    free(list);
    text_list_free(&items);
    return whole;
}

char *shorten_inputs(const char *list) {
    return access(list, F_OK) == 0 ? shorten_path(list) : shorten_each(list, 0, shorten_path);
}

char *shorten_param(const char *param) {
    const char *equals = strchr(param, '=');
    return shorten_each(param, equals ? (size_t)(equals + 1 - param) : 0, shorten_if_path);
}

/* A file whose own name holds a comma is not a list. */
static void split_inputs(job *work) {
    text_list paths = {0};
    for (size_t i = 0; i < work->inputs.count; i++) {
        const char *given = work->inputs.items[i];
        text_list parts = text_split(given, ',');
        bool is_one_file = access(given, F_OK) == 0;
        for (size_t j = 0; j < parts.count; j++)
            text_list_add_once(&paths, is_one_file ? given : parts.items[j]);
        text_list_free(&parts);
    }
    text_list_free(&work->inputs);
    work->inputs = paths;
}

static bool parse_axis(const char *text, int64_t *axis_number) {
    uint64_t magnitude = 0;
    if (!text_to_u64(text + (*text == '-'), &magnitude) || magnitude > SORTLAB_MAX_RANK)
        return false;
    *axis_number = *text == '-' ? -(int64_t)magnitude : (int64_t)magnitude;
    return true;
}

static sortlab_status settle_inputs(job *work, sortlab_error *error) {
    const text_list *given = work->axes.values;
    split_inputs(work);
    if (work->inputs.count && (given[AXIS_SIZE].count || given[AXIS_DISTRIBUTION].count))
        return fail_with(error, SORTLAB_INVALID,
                         "--input takes the place of --size and --distribution; give one or the "
                         "other");
    if (!work->inputs.count && (work->column || work->axis || work->offsets))
        return fail_with(error, SORTLAB_INVALID, "--column, --axis and --offsets need --input");
    for (file_setting which = 0; which < SETTING_COUNT; which++)
        if (!work->inputs.count && work->file_settings[which])
            return fail_with(error, SORTLAB_INVALID, "--%s needs --input", setting_name(which));
    if (work->axis && !parse_axis(work->axis, &(int64_t){0}))
        return fail_with(error, SORTLAB_INVALID, "bad axis '%s'; write a number such as 0 or -1",
                         work->axis);
    for (size_t i = 0; i < given[AXIS_DISTRIBUTION].count; i++)
        if (text_after(given[AXIS_DISTRIBUTION].items[i], "file:"))
            return fail_with(error, SORTLAB_INVALID, "give files with --input, not --distribution");
    for (size_t i = 0; i < work->inputs.count; i++) {
        char *name = file_distribution(work->inputs.items[i]);
        const char *first = job_file(work, name);
        free(name);
        if (first != work->inputs.items[i])
            return fail_with(error, SORTLAB_INVALID,
                             "results could not tell %s from %s; give them different names", first,
                             work->inputs.items[i]);
    }
    return SORTLAB_OK;
}

const record_type *job_record(const job *work, const char *key) {
    for (size_t i = 0; i < work->record_file_count; i++)
        if (text_equal(work->record_files[i].name, key))
            return &work->record_files[i];
    return record_type_named(key);
}

static sortlab_status settle_record(job *work, char **key, sortlab_error *error) {
    const char *path = text_after(*key, RECORD_PREFIX);
    if (!path || record_type_named(*key))
        return SORTLAB_OK;
    record_type opened;
    sortlab_status status = record_file_open(path, &opened, error);
    if (!status && job_record(work, opened.name))
        status =
            fail_with(error, SORTLAB_INVALID,
                      "results could not tell %s from another %s; rename it", path, opened.name);
    work->record_files = grow(work->record_files, work->record_file_count, sizeof opened);
    work->record_files[work->record_file_count++] = opened;
    free(*key);
    *key = text_copy(opened.name);
    return status;
}

sortlab_status job_settle(job *work, sortlab_error *error) {
    if (work->limits.timeout == 0)
        return fail_with(error, SORTLAB_INVALID, "--timeout must be above 0");
    TRY(python_provide(&work->plugins, &work->axes.values[AXIS_ALGORITHM], error));
    work->keys_are_given = work->axes.values[AXIS_KEY].count > 0;
    for (size_t i = 0; i < work->axes.values[AXIS_KEY].count; i++)
        TRY(settle_record(work, &work->axes.values[AXIS_KEY].items[i], error));
    sortlab_status status = settle_shard(work, error);
    status = status ? status : settle_params(work, error);
    return status ? status : settle_inputs(work, error);
}

static int compare_sizes(const void *left, const void *right) {
    uint64_t a = strtoull(*(char *const *)left, NULL, 10);
    uint64_t b = strtoull(*(char *const *)right, NULL, 10);
    return (a > b) - (a < b);
}

void job_apply_defaults(job *work) {
    text_list *sizes = &work->axes.values[AXIS_SIZE];
    if (!work->inputs.count) {
        axes_default(&work->axes, AXIS_DISTRIBUTION, "uniform");
        axes_default(&work->axes, AXIS_KEY, "u32");
        axes_default(&work->axes, AXIS_LAYOUT, "flat");
        /* Small sizes go first, and predict the large ones. */
        qsort(sizes->items, sizes->count, sizeof *sizes->items, compare_sizes);
    }
    axes_default(&work->axes, AXIS_ORDER, "ascending");
    axes_default(&work->axes, AXIS_SEED, DEFAULT_SEED);
    if (work->limits.budget == UNSET)
        work->limits.budget = DEFAULT_BUDGET;
    if (work->limits.skip_slower == UNSET)
        work->limits.skip_slower = work->limits.timeout / RUNS_IN_TIMEOUT;
}

void job_free(job *work) {
    axes_free(&work->axes);
    for (size_t i = 0; i < work->record_file_count; i++)
        record_file_close(&work->record_files[i]);
    free(work->record_files);
    text_list_free(&work->plugins);
    text_list_free(&work->params);
    text_list_free(&work->inputs);
}

static bool lists_file(const text_list *paths, const char *path) {
    for (size_t i = 0; i < paths->count; i++)
        if (is_same_file(paths->items[i], path))
            return true;
    return false;
}

sortlab_status job_protect_inputs(const job *work, const char *path, sortlab_error *error) {
    bool is_record_file = false;
    for (size_t i = 0; i < work->record_file_count; i++)
        is_record_file |= is_same_file(work->record_files[i].path, path);
    if (is_record_file || lists_file(&work->inputs, path) || lists_file(&work->plugins, path) ||
        is_same_file(work->offsets, path))
        return fail_with(
            error, SORTLAB_INVALID,
            "%s is an input, and would be overwritten; choose another place for the output", path);
    return SORTLAB_OK;
}

/* Empty if a sorter of that kind does not get the parameter. */
static text_list param_values(const char *param, sorter_kind kind) {
    text_list known = library_params();
    char *name = param_name(param);
    bool gets_it = kind == KIND_PLUGIN || (kind == KIND_ALGORITHM && text_list_has(&known, name));
    free(name);
    text_list_free(&known);
    return gets_it ? text_split(strchr(param, '=') + 1, ',') : (text_list){0};
}

text_list job_library_values(const job *work) {
    text_list singles = {0};
    for (size_t i = 0; i < work->params.count; i++) {
        char *name = param_name(work->params.items[i]);
        text_list values = param_values(work->params.items[i], KIND_ALGORITHM);
        for (size_t j = 0; j < values.count; j++) {
            char *single = text_format("%s=%s", name, values.items[j]);
            text_list_add(&singles, single);
            free(single);
        }
        text_list_free(&values);
        free(name);
    }
    return singles;
}

double job_settings_count(const job *work, sorter_kind kind) {
    double count = 1;
    for (size_t i = 0; i < work->params.count && !work->searches_params; i++) {
        text_list values = param_values(work->params.items[i], kind);
        count *= values.count ? (double)values.count : 1;
        text_list_free(&values);
    }
    return count;
}

static void multiply_settings(text_list *settings, const char *name, const text_list *values) {
    text_list product = {0};
    for (size_t i = 0; i < settings->count; i++) {
        for (size_t j = 0; j < values->count; j++) {
            const char *head = settings->items[i];
            char *longer = text_format("%s%s%s=%s", head, *head ? "," : "", name, values->items[j]);
            text_list_add(&product, longer);
            free(longer);
        }
    }
    text_list_free(settings);
    *settings = product;
}

text_list job_settings(const job *work, sorter_kind kind) {
    text_list settings = {0};
    text_list_add(&settings, "");
    for (size_t i = 0; i < work->params.count && !work->searches_params; i++) {
        char *name = param_name(work->params.items[i]);
        text_list values = param_values(work->params.items[i], kind);
        if (values.count)
            multiply_settings(&settings, name, &values);
        text_list_free(&values);
        free(name);
    }
    return settings;
}

char *file_distribution(const char *path) {
    json_t *name = json_text(base_name(path));
    char *text = text_format("file:%s", json_string_value(name));
    json_decref(name);
    return text;
}

const char *job_file(const job *work, const char *wanted) {
    const char *path = NULL;
    for (size_t i = 0; i < work->inputs.count && !path; i++) {
        char *name = file_distribution(work->inputs.items[i]);
        if (text_equal(name, wanted))
            path = work->inputs.items[i];
        free(name);
    }
    return path;
}

static sortlab_status load_input(const job *work, const record *cell, uint64_t seed, dataset *data,
                                 sortlab_error *error) {
    dataset_source source = {.path = job_file(work, cell->distribution),
                             .column = work->column,
                             .offsets_path = work->offsets,
                             .shuffle_rows = true,
                             .seed = seed};
    memcpy(source.settings, work->file_settings, sizeof source.settings);
    source.has_axis = work->axis && parse_axis(work->axis, &source.axis);
    if (work->axes.values[AXIS_KEY].count) {
        source.key = key_named(cell->key);
        source.record = job_record(work, cell->key);
    }
    layout cut;
    if (work->axes.values[AXIS_LAYOUT].count && !layout_parse(cell->layout, &cut, error))
        source.layout = &cut;
    return dataset_load(&source, data, error);
}

sortlab_status job_make_input(const job *work, const record *cell, dataset *data,
                              sortlab_error *error) {
    uint64_t seed = strtoull(cell->seed, NULL, 10);
    if (work->inputs.count)
        return load_input(work, cell, seed, data, error);
    dataset_recipe recipe = {.key = key_named(cell->key),
                             .size = cell->size,
                             .seed = seed,
                             .record = job_record(work, cell->key)};
    sortlab_status status = distribution_parse(cell->distribution, &recipe.distribution, error);
    status = status ? status : layout_parse(cell->layout, &recipe.layout, error);
    return status ? status : dataset_generate(&recipe, data, error);
}
