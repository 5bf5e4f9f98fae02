#include "harness/results/record.h"

#include "support/failure.h"
#include "support/plural.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef enum field_type { TEXT, FLAG, COUNT, TIME } field_type;
typedef enum field_presence { REQUIRED, ALWAYS, IF_SET, IF_OK } field_presence;

typedef struct field {
    const char *name;
    size_t offset;
    field_type type;
    field_presence presence;
} field;

#define FIELD(name, type, presence)                                                                \
    { #name, offsetof(record, name), type, presence }

static const field fields[] = {
    FIELD(algorithm, TEXT, REQUIRED),    FIELD(device, TEXT, REQUIRED),
    FIELD(device_type, TEXT, REQUIRED),  FIELD(device_name, TEXT, REQUIRED),
    FIELD(key, TEXT, REQUIRED),          FIELD(value, TEXT, REQUIRED),
    FIELD(order, TEXT, REQUIRED),        FIELD(stable, FLAG, REQUIRED),
    FIELD(layout, TEXT, REQUIRED),       FIELD(distribution, TEXT, REQUIRED),
    FIELD(size, COUNT, REQUIRED),        FIELD(seed, TEXT, ALWAYS),
    FIELD(input_hash, TEXT, ALWAYS),     FIELD(count, COUNT, ALWAYS),
    FIELD(tuning, TEXT, ALWAYS),         FIELD(version, TEXT, ALWAYS),
    FIELD(column, TEXT, IF_SET),         FIELD(picked, TEXT, IF_SET),
    FIELD(reason, TEXT, IF_SET),         FIELD(median_ms, TIME, IF_OK),
    FIELD(wall_ms, TIME, IF_OK),         FIELD(transfer_ms, TIME, IF_OK),
    FIELD(build_ms, TIME, IF_OK),        FIELD(noisy, FLAG, IF_OK),
    FIELD(scratch_bytes, COUNT, IF_OK),  FIELD(launches, COUNT, IF_OK),
    FIELD(modelled_bytes, COUNT, IF_OK), FIELD(beats_copy, FLAG, IF_SET),
    FIELD(bits, TEXT, IF_SET),           FIELD(top, COUNT, IF_SET),
    FIELD(caveat, TEXT, IF_SET),         FIELD(tile, TEXT, IF_SET),
    FIELD(threads, COUNT, IF_SET),
};

const char *cell_status_name(cell_status status) {
    static const char *const names[] = {"ok", "wrong", "error", "unsupported", "skipped"};
    return names[status];
}

static json_t *params_to_json(const char *params) {
    json_t *object = json_object();
    text_list settings = text_split(params ? params : "", ',');
    for (size_t i = 0; i < settings.count; i++) {
        char *value = strchr(settings.items[i], '=');
        if (!value)
            continue;
        *value++ = 0;
        uint64_t number = 0;
        bool reads_back_alike =
            text_to_u64(value, &number) && number <= INT64_MAX && (value[0] != '0' || !value[1]);
        json_object_set_new(object, settings.items[i],
                            reads_back_alike ? json_integer((json_int_t)number) : json_text(value));
    }
    text_list_free(&settings);
    return object;
}

static char *params_from_json(json_t *object) {
    text_list settings = {0};
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(object, name, value) {
        char *spelt = json_is_string(value) ? text_copy(json_string_value(value))
                                            : json_dumps(value, JSON_ENCODE_ANY);
        char *setting = text_format("%s=%s", name, spelt);
        text_list_add(&settings, setting);
        free(setting);
        free(spelt);
    }
    text_list_sort(&settings);
    char *params = text_join(&settings, ",");
    text_list_free(&settings);
    return params;
}

/* NULL if the record's line leaves the field out. */
static json_t *field_to_json(const field *which, const record *cell) {
    const void *place = (const char *)cell + which->offset;
    if (which->presence == IF_OK && cell->status != CELL_OK)
        return NULL;
    if (which->type == FLAG && which->presence == IF_SET)
        return *(const bool *)place ? json_true() : NULL;
    if (which->type == FLAG)
        return json_boolean(*(const bool *)place);
    if (which->type == COUNT && which->presence == IF_SET && !*(const uint64_t *)place)
        return NULL;
    if (which->type == COUNT)
        return json_integer((json_int_t)(*(const uint64_t *)place & INT64_MAX));
    if (which->type == TIME)
        return json_real(*(const double *)place);
    const char *text = *(const char *const *)place;
    if (text && *text)
        return json_text(text);
    return which->presence == IF_SET ? NULL : json_string("");
}

json_t *record_to_json(const record *cell) {
    json_t *json =
        json_pack("{si ss}", "format", RESULTS_FORMAT, "status", cell_status_name(cell->status));
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        json_t *value = field_to_json(&fields[i], cell);
        if (value)
            json_object_set_new(json, fields[i].name, value);
    }
    json_object_set_new(json, "params", params_to_json(cell->params));
    if (cell->status == CELL_OK) {
        json_t *samples = json_array();
        for (size_t i = 0; i < cell->sample_count; i++)
            json_array_append_new(samples, json_real(cell->samples_ms[i]));
        json_object_set_new(json, "samples_ms", samples);
    }
    return json;
}

static bool is_amount(const json_t *value) {
    return json_is_number(value) && json_number_value(value) >= 0;
}

static bool field_from_json(const field *which, const json_t *json, record *cell) {
    void *place = (char *)cell + which->offset;
    const json_t *value = json_object_get(json, which->name);
    if (which->type == TEXT)
        *(const char **)place = json_is_string(value) ? json_string_value(value) : "";
    if (!value || json_is_null(value))
        return which->presence != REQUIRED;
    switch (which->type) {
    case FLAG:
        *(bool *)place = json_is_true(value);
        return json_is_boolean(value);
    case COUNT:
        *(uint64_t *)place = (uint64_t)json_integer_value(value);
        return json_is_integer(value) && is_amount(value);
    case TIME:
        *(double *)place = json_number_value(value);
        return is_amount(value);
    default:
        return json_is_string(value);
    }
}

/* Returns the name of a field that is missing or of the wrong type, or NULL. */
static const char *read_fields(const json_t *json, record *cell) {
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (!field_from_json(&fields[i], json, cell))
            return fields[i].name;
    const char *status = json_string_value(json_object_get(json, "status"));
    while (status && cell->status < CELL_STATUS_COUNT &&
           !text_equal(status, cell_status_name(cell->status)))
        cell->status++;
    if (!status || cell->status == CELL_STATUS_COUNT)
        return "status";
    if (cell->status == CELL_OK && !is_amount(json_object_get(json, "median_ms")))
        return "median_ms";
    const json_t *samples = json_object_get(json, "samples_ms");
    for (size_t i = 0; i < json_array_size(samples); i++)
        if (!is_amount(json_array_get(samples, i)))
            return "samples_ms";
    return NULL;
}

sortlab_status record_from_json(json_t *json, record *cell, sortlab_error *error) {
    *cell = (record){0};
    json_int_t format = json_integer_value(json_object_get(json, "format"));
    if (format > RESULTS_FORMAT)
        return fail_with(error, SORTLAB_UNSUPPORTED,
                         "format %lld is newer than format %d, which this sortlab reads",
                         (long long)format, RESULTS_FORMAT);
    const char *bad_field = format < 1 ? "format" : read_fields(json, cell);
    if (bad_field)
        return fail_with(error, SORTLAB_INVALID, "the field \"%s\" is missing or malformed",
                         bad_field);

    const json_t *samples = json_object_get(json, "samples_ms");
    cell->sample_count = json_array_size(samples);
    cell->samples_ms = allocate(cell->sample_count, sizeof(double));
    for (size_t i = 0; i < cell->sample_count; i++)
        cell->samples_ms[i] = json_number_value(json_array_get(samples, i));

    char *params = params_from_json(json_object_get(json, "params"));
    json_t *spelt = json_string(params);
    free(params);
    cell->params = json_string_value(spelt);
    cell->source = json_pack("[Oo]", json, spelt);
    return SORTLAB_OK;
}

json_t *record_source(const record *cell) {
    return json_array_get(cell->source, 0);
}

void record_free(record *cell) {
    json_decref(cell->source);
    free(cell->samples_ms);
    *cell = (record){0};
}

const char *record_axis(const record *cell, axis which, char number[NUMBER_TEXT_BYTES]) {
    if (which == AXIS_SIZE || which == AXIS_TOP)
        (void)snprintf(number, NUMBER_TEXT_BYTES, "%" PRIu64,
                       which == AXIS_TOP ? cell->top : cell->size);
    const char *values[AXIS_COUNT] = {
        [AXIS_ALGORITHM] = cell->algorithm,
        [AXIS_DEVICE] = cell->device,
        [AXIS_SIZE] = number,
        [AXIS_DISTRIBUTION] = cell->distribution,
        [AXIS_KEY] = cell->key,
        [AXIS_VALUE] = cell->value,
        [AXIS_ORDER] = cell->order,
        [AXIS_STABLE] = cell->stable ? "yes" : "no",
        [AXIS_LAYOUT] = cell->layout,
        [AXIS_SEED] = cell->seed,
        [AXIS_BITS] = cell->bits && *cell->bits ? cell->bits : ALL_BITS,
        [AXIS_TOP] = cell->top ? number : WHOLE_ROWS,
    };
    return values[which];
}

char *record_input_name(const record *cell) {
    return cell->column && *cell->column
               ? text_format("%s (column %s)", cell->distribution, cell->column)
               : text_copy(cell->distribution);
}

bit_range record_default_bits(const record *cell) {
    distribution drawn;
    if (distribution_parse(cell->distribution, &drawn, NULL) || !workload_key(drawn) ||
        !text_equal(cell->key, sortlab_key_name(workload_key(drawn))))
        return (bit_range){0};
    return workload_bits(drawn, cell->count);
}

const char *record_chosen_bits(const record *cell) {
    char usual[BITS_NAME_BYTES];
    const char *bits = record_axis(cell, AXIS_BITS, usual);
    return !cell->bits || text_equal(bits, bits_name(record_default_bits(cell), usual)) ? "" : bits;
}

char *record_sorter_name(const record *cell) {
    return *cell->params ? text_format("%s (%s)", cell->algorithm, cell->params)
                         : text_copy(cell->algorithm);
}

char *record_terms(const record *cell) {
    const char *mark = *cell->caveat ? " " CAVEAT_MARK : "";
    return cell->threads ? text_format("%s (%" PRIu64 " thread%s)", mark, cell->threads,
                                       plural(cell->threads))
                         : text_copy(mark);
}

char *record_sort_words(const record *cell, const char *bits) {
    char top[NUMBER_TEXT_BYTES + sizeof "top , "] = "";
    if (cell->top)
        (void)snprintf(top, sizeof top, "top %" PRIu64 ", ", cell->top);
    return text_format("%s, values %s, %s, %s, %s%s%s%sseed %s", cell->layout, cell->value,
                       cell->order, cell->stable ? "stable" : "unstable", *bits ? "bits " : "",
                       bits, *bits ? ", " : "", top, cell->seed);
}

char *cell_label(const record *cell) {
    char size[NUMBER_TEXT_BYTES];
    char *input = record_input_name(cell);
    char *sort = record_sort_words(cell, cell->bits ? cell->bits : "");
    char *label = text_format("%s%s%s on %s: %s %s keys, %s, %s", cell->algorithm,
                              *cell->params ? " " : "", cell->params, cell->device,
                              size_label(cell->size, size), cell->key, input, sort);
    free(sort);
    free(input);
    return text_disarm(label);
}

static void set_axis(record *cell, axis which, const char *value) {
    const char **texts[AXIS_COUNT] = {
        [AXIS_ALGORITHM] = &cell->algorithm,
        [AXIS_DEVICE] = &cell->device,
        [AXIS_DISTRIBUTION] = &cell->distribution,
        [AXIS_KEY] = &cell->key,
        [AXIS_VALUE] = &cell->value,
        [AXIS_ORDER] = &cell->order,
        [AXIS_LAYOUT] = &cell->layout,
        [AXIS_SEED] = &cell->seed,
    };
    if (which == AXIS_SIZE)
        text_to_u64(value, &cell->size);
    else if (which == AXIS_TOP)
        cell->top = strtoull(value, NULL, 10);
    else if (which == AXIS_STABLE)
        cell->stable = text_equal(value, "yes");
    else if (which == AXIS_BITS)
        cell->bits = text_equal(value, ALL_BITS) ? "" : value;
    else
        *texts[which] = value;
}

bool record_choose(record *cell, const axes *product, unsigned varied, uint64_t n) {
    for (axis which = AXIS_COUNT; which-- > 0;) {
        const text_list *values = &product->values[which];
        if (!(varied & AXIS_BIT(which)) || !values->count)
            continue;
        set_axis(cell, which, values->items[n % values->count]);
        n /= values->count;
    }
    return n == 0;
}

static bool lies_on(const record *cell, axis which, const text_list *values) {
    char number[NUMBER_TEXT_BYTES];
    if (which != AXIS_DEVICE)
        return text_list_has(values, record_axis(cell, which, number));
    for (size_t i = 0; i < values->count; i++)
        if (device_matches(values->items[i], cell->device, text_equal(cell->device_type, "gpu")))
            return true;
    return false;
}

bool record_matches(const record *cell, const axes *filter) {
    for (axis which = 0; which < AXIS_COUNT; which++)
        if (filter->values[which].count && !lies_on(cell, which, &filter->values[which]))
            return false;
    return true;
}

static void add_device_model(text_list *parts, const record *cell) {
    char *model =
        text_format("%.*s %s", (int)strcspn(cell->device, ":"), cell->device, cell->device_name);
    text_list_add(parts, model);
    free(model);
}

char *record_identity(const record *cell, unsigned ignored) {
    char number[NUMBER_TEXT_BYTES];
    text_list parts = {0};
    for (axis which = 0; which < AXIS_COUNT; which++) {
        if (ignored & AXIS_BIT(which))
            continue;
        if (which == AXIS_DEVICE)
            add_device_model(&parts, cell);
        else if (which == AXIS_BITS)
            text_list_add(&parts, record_chosen_bits(cell));
        else
            text_list_add(&parts, record_axis(cell, which, number));
    }
    if (!(ignored & AXIS_BIT(AXIS_ALGORITHM)))
        text_list_add(&parts, cell->params);
    if (!(ignored & INPUT_AXES))
        text_list_add(&parts, cell->input_hash);
    else if (!(ignored & AXIS_BIT(AXIS_DISTRIBUTION)) && cell->column)
        text_list_add(&parts, cell->column); /* without the hash, only this tells columns apart */
    char *identity = text_join(&parts, "\x1f");
    text_list_free(&parts);
    return identity;
}
