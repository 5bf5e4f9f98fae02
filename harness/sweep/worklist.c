#include "harness/sweep/worklist.h"

#include "datasets/generate.h"
#include "support/failure.h"
#include "support/plural.h"
#include <stdlib.h>

#define SORT_AXES                                                                                  \
    (AXIS_BIT(AXIS_VALUE) | AXIS_BIT(AXIS_ORDER) | AXIS_BIT(AXIS_STABLE) | AXIS_BIT(AXIS_BITS) |   \
     AXIS_BIT(AXIS_TOP))

/* A copy that lasts as long as the worklist. */
static const char *worklist_keep(worklist *cells, const char *text) {
    text_list_add(&cells->texts, text);
    return cells->texts.items[cells->texts.count - 1];
}

static bool runs_on(const json_t *entry, const json_t *dev) {
    const json_t *backends = json_object_get(entry, "backends");
    for (size_t i = 0; i < json_array_size(backends); i++)
        if (json_equal(json_array_get(backends, i), json_object_get(dev, "backend")))
            return true;
    return false;
}

static sortlab_status add_configurations(worklist *cells, const json_t *entry, const json_t *dev,
                                         sortlab_error *error) {
    sorter_kind kind = kind_named(json_field(entry, "kind"));
    double count = job_settings_count(cells->job, kind);
    if (count > MOST_CELLS)
        return fail_with(error, SORTLAB_INVALID,
                         "--param alone makes %.0f cells for each sorter, over the limit of %d",
                         count, MOST_CELLS);
    text_list settings = job_settings(cells->job, kind);
    for (size_t i = 0; i < settings.count; i++) {
        cells->configurations =
            grow(cells->configurations, cells->configuration_count, sizeof(record));
        cells->configurations[cells->configuration_count++] =
            (record){.algorithm = json_field(entry, "name"),
                     .version = json_field(entry, "version"),
                     .params = worklist_keep(cells, settings.items[i]),
                     .device = json_field(dev, "id"),
                     .device_type = json_field(dev, "type"),
                     .device_name = json_field(dev, "name")};
    }
    text_list_free(&settings);
    return SORTLAB_OK;
}

const json_t *worklist_sorter(const worklist *cells, const char *name) {
    const json_t *sorters = json_object_get(cells->inventory, "sorters");
    for (size_t i = 0; i < json_array_size(sorters); i++)
        if (text_equal(json_field(json_array_get(sorters, i), "name"), name))
            return json_array_get(sorters, i);
    return NULL;
}

static void count_missing(worklist *cells) {
    const text_list *names = &cells->job->axes.values[AXIS_ALGORITHM];
    for (size_t i = 0; i < names->count; i++) {
        bool entered = false;
        for (size_t j = 0; j < cells->configuration_count && !entered; j++)
            entered = text_equal(cells->configurations[j].algorithm, names->items[i]);
        if (entered)
            continue;
        cells->missing++;
        notify("%s is left out: %s", names->items[i],
               worklist_sorter(cells, names->items[i]) ? "it runs on none of the chosen devices"
                                                       : "this build does not have that peer");
    }
}

sortlab_status worklist_open(worklist *cells, worker *child, sortlab_error *error) {
    /* Without a worklist there would be nothing to resume, so --max-time waits. */
    double stop_at = child->stop_at;
    child->stop_at = 0;
    worker_news news = worker_ask(child, json_pack("{sb}", "discover", true));
    child->stop_at = stop_at;
    *cells = (worklist){.job = child->job, .inventory = news.reply};
    if (news.event != WORKER_REPLIED)
        return fail_with(error, SORTLAB_DEVICE_FAILED,
                         "while loading drivers, modules and files, the worker %s", news.cause);
    if (json_object_get(cells->inventory, "refusal"))
        return fail_with(error, SORTLAB_INVALID, "%s", json_field(cells->inventory, "refusal"));

    const json_t *devices = json_object_get(cells->inventory, "devices");
    const json_t *sorters = json_object_get(cells->inventory, "sorters");
    for (size_t d = 0; d < json_array_size(devices); d++)
        for (size_t s = 0; s < json_array_size(sorters); s++)
            if (runs_on(json_array_get(sorters, s), json_array_get(devices, d)) &&
                add_configurations(cells, json_array_get(sorters, s), json_array_get(devices, d),
                                   error))
                return SORTLAB_INVALID;
    count_missing(cells);
    if (!cells->configuration_count)
        return fail_with(error, SORTLAB_NO_DEVICE,
                         "nothing can run; see 'sortlab devices' and 'sortlab list'");
    return SORTLAB_OK;
}

void worklist_free(worklist *cells) {
    json_decref(cells->inventory);
    text_list_free(&cells->texts);
    free(cells->configurations);
    free(cells->cells);
    *cells = (worklist){0};
}

/* Without --key, a workload has its own type alone. If the default types lack that one, it takes
 * the place of the first. Returns false for a case that is left out. */
static bool give_workload_its_key(const job *work, record *cell) {
    distribution drawn;
    if (work->keys_are_given || distribution_parse(cell->distribution, &drawn, NULL) ||
        !workload_key(drawn))
        return true;
    const char *own = sortlab_key_name(workload_key(drawn));
    const text_list *defaults = &work->axes.values[AXIS_KEY];
    if (defaults->count && !text_list_has(defaults, own) &&
        text_equal(cell->key, defaults->items[0]))
        cell->key = own;
    return text_equal(cell->key, own);
}

void worklist_add_case(worklist *cells, const record *sort) {
    record cell = *sort;
    if (!give_workload_its_key(cells->job, &cell))
        return;
    layout cut;
    if (!cells->job->inputs.count && !layout_parse(cell.layout, &cut, NULL)) {
        cell.count = layout_count(cut, cell.size);
        cell.input_hash = "";
    }
    char name[BITS_NAME_BYTES];
    if (bits_check_key(bits_named(cell.bits), key_named(cell.key), &cells->misfit))
        return;
    if (!cell.bits) {
        bit_range own = record_default_bits(&cell);
        cell.bits = own.end ? worklist_keep(cells, bits_name(own, name)) : "";
    }
    cell.column = cells->job->column;
    cell.tuning = "built-in";
    for (size_t i = 0; i < cells->configuration_count; i++) {
        const record *configuration = &cells->configurations[i];
        cell.algorithm = configuration->algorithm;
        cell.version = configuration->version;
        cell.params = configuration->params;
        cell.device = configuration->device;
        cell.device_type = configuration->device_type;
        cell.device_name = configuration->device_name;
        cells->cells = grow(cells->cells, cells->count, sizeof cell);
        cells->cells[cells->count++] = cell;
    }
}

size_t configuration_number(json_t *numbers, const record *cell) {
    return json_number_name(numbers,
                            text_format("%s %s %s", cell->device, cell->algorithm, cell->params));
}

void worklist_print(const worklist *cells) {
    for (size_t i = 0; i < cells->count; i++) {
        char *label = cell_label(&cells->cells[i]);
        puts(label);
        free(label);
    }
    printf("%zu cell%s\n", cells->count, plural(cells->count));
}

sortlab_status worklist_check_size(const worklist *cells, double cases, uint64_t shards,
                                   sortlab_error *error) {
    double count = cases * (double)cells->configuration_count;
    if (count / (double)shards <= MOST_CELLS)
        return SORTLAB_OK;
    return fail_with(error, SORTLAB_INVALID,
                     "these axes make %.0f cells, over the limit of %d for one run; narrow them%s",
                     count, MOST_CELLS,
                     cells->job->shards_inputs ? ", or split them with --shard" : "");
}

static record file_input(const json_t *file) {
    return (record){.distribution = json_field(file, "distribution"),
                    .key = json_field(file, "key"),
                    .layout = json_field(file, "layout"),
                    .seed = json_field(file, "seed"),
                    .input_hash = json_field(file, "input_hash"),
                    .size = (uint64_t)json_integer_value(json_object_get(file, "size")),
                    .count = (uint64_t)json_integer_value(json_object_get(file, "count"))};
}

/* Applications sort stable pairs, except that an edge is all in its key. */
static void sort_as_applications_do(record *sort) {
    sort->stable = !text_equal(sort->distribution, "edges");
    sort->value = sort->stable ? "u32" : "none";
}

/* Inputs are numbered with the size changing slowest, so that shards get like shares of each. */
sortlab_status worklist_add_product(worklist *cells, const axes *product, uint64_t shard,
                                    uint64_t shards, sortlab_error *error) {
    const json_t *files = json_object_get(cells->inventory, "files");
    bool from_files = cells->job->inputs.count > 0;
    double inputs = from_files ? (double)json_array_size(files) : axes_product(product, INPUT_AXES);
    sortlab_status status =
        worklist_check_size(cells, inputs * axes_product(product, SORT_AXES), shards, error);
    for (uint64_t input = shard; !status && input < (uint64_t)inputs; input += shards) {
        record sort = from_files ? file_input(json_array_get(files, input)) : (record){0};
        if (!from_files)
            record_choose(&sort, product, INPUT_AXES, input);
        sort_as_applications_do(&sort);
        for (size_t n = 0; record_choose(&sort, product, SORT_AXES, n); n++)
            worklist_add_case(cells, &sort);
        if (cells->misfit.status)
            status = fail_with(error, SORTLAB_INVALID, "%s", cells->misfit.message);
    }
    return status;
}
