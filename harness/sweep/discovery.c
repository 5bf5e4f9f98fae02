/* Finds the devices, sorters and files that a job names, for a supervisor that must load none. */
#include "harness/sweep/executor.h"

#include "harness/measure/inventory.h"
#include "harness/measure/python.h"
#include "support/failure.h"
#include "support/hash.h"
#include <stdlib.h>
#include <string.h>

static void add_device_once(json_t *devices, json_t *candidate) {
    for (size_t i = 0; i < json_array_size(devices); i++)
        if (text_equal(json_field(json_array_get(devices, i), "id"), json_field(candidate, "id")))
            return;
    json_array_append(devices, candidate);
}

static sortlab_status add_all_devices(const job *work, json_t *devices, sortlab_error *error) {
    json_t *all = all_devices(error);
    bool only_host = json_array_size(all) == 1;
    for (size_t i = 0; i < json_array_size(all); i++)
        add_device_once(devices, json_array_get(all, i));
    json_decref(all);
    if (only_host && !work->axes.values[AXIS_ALGORITHM].count && !work->plugins.count)
        return SORTLAB_NO_DEVICE;
    if (only_host)
        notify("%s", error->message);
    return SORTLAB_OK;
}

static sortlab_status find_devices(executor *exec, json_t *devices, sortlab_error *error) {
    const text_list *selectors = &exec->job->axes.values[AXIS_DEVICE];
    if (!selectors->count || text_list_has(selectors, "all"))
        return add_all_devices(exec->job, devices, error);
    for (size_t i = 0; i < selectors->count; i++) {
        const device *dev = executor_device(exec, selectors->items[i], error);
        if (!dev)
            return SORTLAB_NO_DEVICE;
        json_t *found = device_to_json(&dev->info);
        add_device_once(devices, found);
        json_decref(found);
    }
    return SORTLAB_OK;
}

/* A plug-in that does not list its parameters may read any. */
static bool reads_param(const sorter *entry, const char *name) {
    if (entry->kind != KIND_PLUGIN) {
        size_t i = 0;
        while (sortlab_param_name(i) && !text_equal(sortlab_param_name(i), name))
            i++;
        return entry->kind == KIND_ALGORITHM && sortlab_param_name(i);
    }
    text_list listed = text_split(entry->calls.params ? entry->calls.params : name, ',');
    const bool reads = text_list_has(&listed, name);
    text_list_free(&listed);
    return reads;
}

static void warn_of_unread_params(const job *work, const catalog *all, const text_list *names) {
    for (size_t i = 0; i < work->params.count; i++) {
        char *param = param_name(work->params.items[i]);
        bool is_read = false;
        for (size_t j = 0; j < names->count; j++) {
            const sorter *entry = catalog_find(all, names->items[j]);
            is_read |= entry && reads_param(entry, param);
        }
        if (!is_read)
            notify("warning: none of these sorters reads --param %s", param);
        free(param);
    }
}

static sortlab_status find_sorters(executor *exec, json_t *sorters, sortlab_error *error) {
    const catalog *all = executor_catalog(exec, error);
    if (!all)
        return SORTLAB_INVALID;
    for (size_t i = 0; i < all->warnings.count; i++)
        notify("a peer is left out: %s", all->warnings.items[i]);
    text_list known = {0};
    for (size_t i = 0; i < all->count; i++)
        text_list_add(&known, all->sorters[i].calls.name);
    const text_list *wanted = &exec->job->axes.values[AXIS_ALGORITHM];
    const text_list *names = wanted->count ? wanted : &known;
    sortlab_status status = SORTLAB_OK;
    for (size_t i = 0; i < names->count && !status; i++) {
        const sorter *entry = catalog_find(all, names->items[i]);
        if (entry)
            json_array_append_new(sorters, sorter_to_json(entry));
        else if (!is_peer_name(names->items[i])) {
            add_python_peers(&known);
            status = refuse_name("algorithm", wanted->items[i], &known, error);
        }
    }
    if (!status)
        warn_of_unread_params(exec->job, all, names);
    text_list_free(&known);
    return status;
}

static bool has_library_sort(const json_t *sorters) {
    for (size_t i = 0; i < json_array_size(sorters); i++)
        if (kind_named(json_field(json_array_get(sorters, i), "kind")) == KIND_ALGORITHM)
            return true;
    return false;
}

/* A device that does not open is left for its cells to report. */
static sortlab_context *any_context(executor *exec, const json_t *devices) {
    for (size_t i = 0; i < json_array_size(devices); i++) {
        const device *dev =
            executor_device(exec, json_field(json_array_get(devices, i), "id"), NULL);
        if (dev && dev->context)
            return dev->context;
    }
    return NULL;
}

/* Only the library knows its parameters' ranges, and a plan for no keys compiles nothing. A value
 * that just some sorts or shapes decline is no mistake: those cells are unsupported. */
static sortlab_status vet_param_values(executor *exec, const json_t *inventory,
                                       sortlab_error *error) {
    text_list values = job_library_values(exec->job);
    sortlab_context *context =
        values.count && has_library_sort(json_object_get(inventory, "sorters"))
            ? any_context(exec, json_object_get(inventory, "devices"))
            : NULL;
    const sortlab_shape no_keys = {.size = sizeof no_keys, .rank = 1};
    sortlab_status status = SORTLAB_OK;
    for (size_t i = 0; context && i < values.count && status != SORTLAB_INVALID; i++) {
        sortlab_options options = {
            .size = sizeof options, .key = SORTLAB_U32, .params = values.items[i]};
        sortlab_plan *empty = NULL;
        status = sortlab_plan_create(context, &options, &no_keys, &empty, error);
        sortlab_plan_destroy(empty);
    }
    text_list_free(&values);
    return status == SORTLAB_INVALID ? status : SORTLAB_OK;
}

/* Rows and columns leave out the keys past the last whole one, which the size still counts. */
static sortlab_status find_uncut_size(const job *work, record cell, uint64_t *size,
                                      sortlab_error *error) {
    dataset whole = {0};
    cell.layout = "flat";
    sortlab_status status = job_make_input(work, &cell, &whole, error);
    *size = whole.stored;
    dataset_free(&whole);
    return status;
}

static sortlab_status describe_file(const job *work, const record *cell, json_t *files,
                                    sortlab_error *error) {
    dataset data = {0};
    uint64_t size = 0;
    bool is_cut = cell->layout && !text_equal(cell->layout, "flat");
    sortlab_status status = is_cut ? find_uncut_size(work, *cell, &size, error) : SORTLAB_OK;
    status = status ? status : job_make_input(work, cell, &data, error);
    if (status)
        return status;
    size = is_cut ? size : data.stored;
    notify_of_file(job_file(work, cell->distribution), data.notes);
    char hash[HASH_TEXT_BYTES];
    char shape[LAYOUT_NAME_BYTES];
    hash_in_hex(data.hash, hash);
    json_array_append_new(files, json_pack("{ss ss ss ss ss sI sI}", "distribution",
                                           cell->distribution, "key", dataset_key_name(&data),
                                           "layout", layout_name(data.layout, shape), "seed",
                                           cell->seed, "input_hash", hash, "size", (json_int_t)size,
                                           "count", (json_int_t)data.count));
    dataset_free(&data);
    return SORTLAB_OK;
}

/* One entry for each file in each key type, layout and seed. */
static sortlab_status find_files(const job *work, json_t *files, sortlab_error *error) {
    const unsigned varied = AXIS_BIT(AXIS_KEY) | AXIS_BIT(AXIS_LAYOUT) | AXIS_BIT(AXIS_SEED);
    sortlab_status status = SORTLAB_OK;
    for (size_t i = 0; i < work->inputs.count; i++) {
        char *name = file_distribution(work->inputs.items[i]);
        record cell = {.distribution = name, .seed = DEFAULT_SEED};
        for (size_t n = 0; !status && record_choose(&cell, &work->axes, varied, n); n++)
            status = describe_file(work, &cell, files, error);
        free(name);
    }
    return status;
}

json_t *executor_discover(executor *exec) {
    json_t *inventory = json_pack("{s[] s[] s[]}", "devices", "sorters", "files");
    sortlab_error error = {0};
    if (find_sorters(exec, json_object_get(inventory, "sorters"), &error) ||
        find_files(exec->job, json_object_get(inventory, "files"), &error) ||
        find_devices(exec, json_object_get(inventory, "devices"), &error) ||
        vet_param_values(exec, inventory, &error))
        json_object_set_new(inventory, "refusal", json_text(error.message));
    return inventory;
}
