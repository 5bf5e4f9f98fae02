#include "datasets/argsort.h"
#include "datasets/formats/load.h"
#include "datasets/formats/save.h"
#include "harness/cli/cli.h"
#include "harness/commands/commands.h"
#include "harness/measure/forecast.h"
#include "support/failure.h"
#include "support/system.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { KEYS, INDICES, VALUES, OFFSETS, FILE_ROLES };

typedef struct sort_request {
    const char *algorithm, *device, *order, *stable, *bits, *top;
    const char *axis, *column, *key, *values_column, *values_type;
    const char *file_settings[SETTING_COUNT];
    const char *inputs[FILE_ROLES], *outputs[FILE_ROLES];
    bool prints_indices;
} sort_request;

typedef struct sort_job {
    sort_request request;
    sortlab_options options;
    dataset keys, indices, values, offsets;
    sortlab_field fields[SORTLAB_MAX_FIELDS];
    dataset later_columns[SORTLAB_MAX_FIELDS - 1]; /* the first is `keys` */
    dataset_output outputs[FILE_ROLES];
    size_t output_count;
    sortlab_error error;
} sort_job;

/* ---- The request ---- */

static void parse_request(int argc, char **argv, sort_request *r) {
    *r = (sort_request){
        .algorithm = "auto", .order = "ascending", .stable = "yes", .bits = ALL_BITS};
    const cli_option options[] = {
        {"output", "FILE", "the keys: .npy, .bin, or one a line for .txt, .csv and .tsv", 'o',
         .text = &r->outputs[KEYS]},
        {"algorithm", "NAME", "one of the library's, from 'sortlab list' (default auto)",
         .text = &r->algorithm},
        {"device", "DEVICE", "cuda:N, opencl:N, opencl:gpu or opencl:cpu (default a GPU if any)",
         .text = &r->device},
        {"order", "ORDER", "ascending or descending (default ascending)", .text = &r->order},
        {"stable", "yes|no", "whether ties keep their order (default yes)", .text = &r->stable},
        {"bits", "LO:HI", "order unsigned keys by bits LO to HI - 1 alone (default all)",
         .text = &r->bits},
        {"top", "K", "keep only the first K of each row or segment", .text = &r->top},
        {"axis", "K", "the axis to sort along, from 0; -1 is the last (the default)",
         .text = &r->axis},
        {"offsets", "FILE", "sort the segments between these offsets", .text = &r->inputs[OFFSETS]},
        {"column", "NAME|N",
         "a table's column, by name or number from 1; or several: a,b:descending",
         .text = &r->column},
        {"key", "TYPE", "the type of a .bin file; other files are converted to it",
         .text = &r->key},
        FILE_OPTIONS(r->file_settings),
        {"indices", "FILE", "write each key's former position in its row or segment, as i64",
         .text = &r->outputs[INDICES]},
        {"values", "FILE", "numbers in the keys' shape, which move with them",
         .text = &r->inputs[VALUES]},
        {"values-output", "FILE", "where the values go", .text = &r->outputs[VALUES]},
        {"values-column", "NAME|N", "as --column, for the values", .text = &r->values_column},
        {"values-type", "TYPE", "as --key, for the values", .text = &r->values_type},
        {"offsets-output", "FILE", "write the offsets of a .mtx file's rows, as i64",
         .text = &r->outputs[OFFSETS]},
        {0}};
    const cli_command command = {
        .usage = "sort FILE [-o FILE] [OPTIONS]",
        .about = "Sort a .npy, .csv, .tsv, .txt, .mtx, .bin or SOSD file in NumPy's order: NaNs "
                 "last.\nWith no output named it prints the keys or, if --indices comes last, the "
                 "indices.",
        .examples = "  sortlab sort keys.npy -o sorted.npy\n"
                    "  sortlab sort scores.npy --axis 0 --order descending -o best.npy --indices "
                    "order.npy\n"
                    "  sortlab sort cities.csv --column latitude -o latitudes.txt\n"
                    "  sortlab sort cities.csv --column country,population:descending --indices\n"
                    "  sortlab sort scores.npy --order descending --top 5 -o best.npy\n"
                    "  sortlab sort keys.npy --offsets offsets.npy -o sorted.npy \\\n"
                    "      --values weights.npy --values-output sorted-weights.npy\n",
        .options = options,
        .min_operands = 1,
        .max_operands = 1};
    r->prints_indices = argc > 2 && text_equal(argv[argc - 1], "--indices");
    r->inputs[KEYS] = cli_parse(&command, argc - r->prints_indices, argv).items[0];
}

static sortlab_status choose_options(sort_job *job) {
    const sort_request *r = &job->request;
    bool descending = text_equal(r->order, "descending"), unstable = text_equal(r->stable, "no");
    if (!descending && !text_equal(r->order, "ascending"))
        return fail_with(&job->error, SORTLAB_INVALID,
                         "--order takes ascending or descending, not '%s'", r->order);
    if (!unstable && !text_equal(r->stable, "yes"))
        return fail_with(&job->error, SORTLAB_INVALID, "--stable takes yes or no, not '%s'",
                         r->stable);
    bit_range bits;
    TRY(bits_parse(r->bits, &bits, &job->error));
    uint64_t top = 0;
    if (r->top)
        TRY(count_parse("--top", r->top, &top, &job->error));
    if (r->top && !top)
        return fail_with(&job->error, SORTLAB_INVALID, "--top takes a k from 1 up");
    bool needs_indices = r->outputs[INDICES] || r->outputs[VALUES] || r->prints_indices || top;
    job->options =
        (sortlab_options){.size = sizeof job->options,
                          .value = needs_indices ? SORTLAB_VALUE_INDEX64 : SORTLAB_VALUE_NONE,
                          .order = descending ? SORTLAB_DESCENDING : SORTLAB_ASCENDING,
                          .ties = unstable ? SORTLAB_UNSTABLE : SORTLAB_STABLE,
                          .algorithm = r->algorithm,
                          .begin_bit = bits.begin,
                          .end_bit = bits.end,
                          .top = top};
    return SORTLAB_OK;
}

static sortlab_status choose_outputs(sort_job *job) {
    const sort_request *r = &job->request;
    if (!r->inputs[VALUES] != !r->outputs[VALUES])
        return fail_with(&job->error, SORTLAB_INVALID, "--values and --values-output go together");
    if (r->top && r->outputs[OFFSETS])
        return fail_with(
            &job->error, SORTLAB_INVALID,
            "with --top each segment becomes a row of k, so there are no offsets to write");
    if (!r->inputs[VALUES] && (r->values_column || r->values_type))
        return fail_with(&job->error, SORTLAB_INVALID,
                         "--values-column and --values-type need --values");
    const dataset *contents[FILE_ROLES] = {&job->keys, &job->indices, &job->values, &job->offsets};
    for (size_t role = 0; role < FILE_ROLES; role++)
        if (r->outputs[role])
            job->outputs[job->output_count++] = (dataset_output){r->outputs[role], contents[role]};
    return dataset_check_outputs(job->outputs, job->output_count, &job->error);
}

/* ---- The inputs ---- */

static sortlab_status load(dataset_source *source, const char *type, dataset *data,
                           sortlab_error *error) {
    sortlab_status status = type ? key_parse(type, &source->key, error) : SORTLAB_OK;
    if (!status)
        status = dataset_load(source, data, error);
    notify_of_file(source->path, data->notes);
    return status;
}

/* Takes a direction off the end of a column's name. */
static sortlab_order cut_direction(char *name) {
    char *colon = strrchr(name, ':');
    const bool descending = colon && text_equal(colon, ":descending");
    if (descending || (colon && text_equal(colon, ":ascending")))
        *colon = 0;
    return descending ? SORTLAB_DESCENDING : SORTLAB_ASCENDING;
}

/* Each column becomes a field of a record that has no bytes of its own. */
static sortlab_status load_columns(sort_job *job, dataset_source source) {
    char *names = text_format("%s", source.column), *rest = names;
    sortlab_status status = SORTLAB_OK;
    size_t count = 0;
    for (; rest && !status && count < SORTLAB_MAX_FIELDS; count++) {
        char *name = rest;
        if ((rest = strchr(name, ',')))
            *rest++ = 0;
        dataset *column = count ? &job->later_columns[count - 1] : &job->keys;
        const sortlab_order order = cut_direction(name);
        source.column = name;
        status = *name ? load(&source, job->request.key, column, &job->error)
                       : fail_with(&job->error, SORTLAB_INVALID, "--column lists an empty name");
        if (!status && column->count != job->keys.count)
            status = fail_with(&job->error, SORTLAB_INVALID,
                               "the column '%s' has %" PRIu64 " rows, but the first has %" PRIu64,
                               name, column->count, job->keys.count);
        job->fields[count] = (sortlab_field){column->key, order, .is_column = true};
    }
    if (rest && !status)
        status = fail_with(&job->error, SORTLAB_INVALID, "--column takes at most %d columns",
                           SORTLAB_MAX_FIELDS);
    free(names);
    job->options.key = SORTLAB_RECORD;
    job->options.value = SORTLAB_VALUE_INDEX64;
    job->options.fields = job->fields;
    job->options.field_count = count;
    return status;
}

static sortlab_status load_keys(sort_job *job) {
    const sort_request *r = &job->request;
    dataset_source source = {.path = r->inputs[KEYS],
                             .column = r->column,
                             .offsets_path = r->inputs[OFFSETS],
                             .shares_settings = r->inputs[VALUES] != NULL};
    memcpy(source.settings, r->file_settings, sizeof source.settings);
    if (r->axis) {
        char *end;
        source.has_axis = true;
        source.axis = strtoll(r->axis, &end, 10);
        if (end == r->axis || *end)
            return fail_with(&job->error, SORTLAB_INVALID, "--axis takes a whole number, not '%s'",
                             r->axis);
    }
    sortlab_status status = load(&source, r->key, &job->keys, &job->error);
    job->options.key = job->keys.key;
    /* A header may itself hold a comma or a colon, so the whole name is tried first. */
    if (status && r->column && strpbrk(r->column, ",:"))
        status = load_columns(job, source);
    if (!status && r->outputs[OFFSETS] && !job->keys.offsets)
        return fail_with(&job->error, SORTLAB_INVALID,
                         "--offsets-output needs a .mtx file or --offsets");
    job->offsets = dataset_offsets_view(&job->keys);
    return status;
}

enum { EXTENTS_TEXT_BYTES = SORTLAB_MAX_RANK * 24 };

static const char *extents_text(const dataset *data, char text[EXTENTS_TEXT_BYTES]) {
    char *end = text;
    for (uint32_t d = 0; d < data->rank; d++)
        end += sprintf(end, "%s%" PRIu64, d ? " x " : "", data->extents[d]);
    return text;
}

static sortlab_status load_values(sort_job *job) {
    const sort_request *r = &job->request;
    if (!r->inputs[VALUES])
        return SORTLAB_OK;
    dataset_source source = {.path = r->inputs[VALUES],
                             .column = r->values_column,
                             .shares_settings = true,
                             .is_companion = true};
    memcpy(source.settings, r->file_settings, sizeof source.settings);
    if (!is_same_file(source.path, r->inputs[KEYS]))
        source.settings[SETTING_FORMAT] = NULL;
    sortlab_status status = load(&source, r->values_type, &job->values, &job->error);
    char keys[EXTENTS_TEXT_BYTES], values[EXTENTS_TEXT_BYTES];
    if (!status && !text_equal(extents_text(&job->keys, keys), extents_text(&job->values, values)))
        return fail_with(&job->error, SORTLAB_INVALID, "%s has the shape %s, but the keys have %s",
                         source.path, values, keys);
    return status;
}

/* A file may be sorted onto itself only if all that it holds comes back. */
static sortlab_status protect_inputs(sort_job *job) {
    const sort_request *r = &job->request;
    bool is_extract[FILE_ROLES] = {[KEYS] = job->keys.is_extract,
                                   [VALUES] = job->values.is_extract,
                                   [OFFSETS] = job->keys.offsets_are_extract};
    for (size_t in = 0; in < FILE_ROLES; in++)
        for (size_t out = 0; out < FILE_ROLES; out++)
            if ((in != out || is_extract[in] || r->top) &&
                is_same_file(r->inputs[in], r->outputs[out]))
                return fail_with(&job->error, SORTLAB_INVALID,
                                 "writing %s would lose input that it holds; choose another name",
                                 r->outputs[out]);
    return SORTLAB_OK;
}

/* ---- The sort ---- */

#define HOPELESS_SECONDS 10

/* By the model that sweeps skip cells by. A failure to plan is left for the sort to report. */
static double least_seconds(sortlab_context *context, const sortlab_options *options,
                            const sortlab_shape *shape) {
    sortlab_device_info device = {.size = sizeof device};
    sortlab_plan_info info = {.size = sizeof info};
    sortlab_plan *plan = NULL;
    if (sortlab_context_device(context, &device, NULL) ||
        sortlab_plan_create(context, options, shape, &plan, NULL))
        return 0;
    (void)sortlab_plan_describe(plan, &info, NULL);
    sortlab_plan_destroy(plan);
    return least_ms(device.is_gpu, info.launches, info.modelled_bytes) / 1e3;
}

static void warn_if_hopeless(sortlab_context *context, const sortlab_options *options,
                             const sortlab_shape *shape) {
    if (!text_equal(options->algorithm, "odd-even-transposition"))
        return;
    double seconds = least_seconds(context, options, shape);
    if (seconds >= HOPELESS_SECONDS)
        notify("warning: odd-even-transposition takes quadratic time, and may need %.0f seconds or "
               "more for these keys; Ctrl-C stops it, and --algorithm auto is fast",
               seconds);
}

static sortlab_status sort_on_device(sort_job *job) {
    sortlab_context *context = NULL;
    sortlab_status status = sortlab_context_open(job->request.device, &context, &job->error);
    if (status)
        return status;
    sortlab_shape shape = dataset_shape(&job->keys);
    warn_if_hopeless(context, &job->options, &shape);
    sortlab_buffers buffers = {.size = sizeof buffers,
                               .keys.memory = job->keys.keys,
                               .values_out.memory = job->indices.keys,
                               .offsets.memory = job->keys.offsets};
    for (size_t i = 0; i < job->options.field_count; i++)
        buffers.columns[i].memory = i ? job->later_columns[i - 1].keys : job->keys.keys;
    if (job->options.field_count)
        buffers.keys.memory = NULL;
    else if (job->options.top) /* never read: the indices fetch the first k */
        buffers.keys_out.memory = allocate(job->indices.stored, dataset_key_bytes(&job->keys));
    status = sortlab_sort_host(context, &job->options, &shape, &buffers, &job->error);
    free(buffers.keys_out.memory);
    sortlab_context_close(context);
    return status;
}

static bool run_job(sort_job *job) {
    sortlab_error *error = &job->error;
    if (choose_options(job) || choose_outputs(job) || load_keys(job) || load_values(job) ||
        protect_inputs(job))
        return false;
    const uint64_t top = job->options.top, length = job->keys.extents[job->keys.axis];
    if (top > length && !job->keys.offsets)
        return !fail_with(error, SORTLAB_INVALID,
                          "--top %" PRIu64 " is more than the %" PRIu64 " keys of a row", top,
                          length);
    if (job->options.value && argsort_allocate(&job->keys, top, &job->indices, error))
        return false;
    if (sort_on_device(job))
        return false;
    if (job->values.keys && argsort_apply(&job->keys, top, &job->indices, &job->values, error))
        return false;
    if ((top || job->options.field_count) &&
        argsort_apply(&job->keys, top, &job->indices, &job->keys, error))
        return false;
    if (dataset_save_all(job->outputs, job->output_count, error))
        return false;
    if (job->request.prints_indices || !job->output_count)
        dataset_print(job->request.prints_indices ? &job->indices : &job->keys);
    return true;
}

int command_sort(int argc, char **argv) {
    sort_job job = {0};
    parse_request(argc, argv, &job.request);
    int status = run_job(&job) ? EXIT_FINE : complain("%s", job.error.message);
    dataset_free(&job.keys);
    dataset_free(&job.indices);
    dataset_free(&job.values);
    for (size_t i = 0; i < COUNT_OF(job.later_columns); i++)
        dataset_free(&job.later_columns[i]);
    return status;
}
