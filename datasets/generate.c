#include "datasets/generate.h"

#include "datasets/building.h"
#include "datasets/distributions.h"
#include "support/failure.h"

#include <inttypes.h>
#include <math.h>

#define MAX_PARAMETER 64

static const generator *generator_at(size_t index) {
    return index < distribution_count ? &distributions[index]
                                      : &workloads[index - distribution_count];
}

sortlab_key workload_key(distribution drawn) {
    return generator_at(drawn.index)->key;
}

bit_range workload_bits(distribution drawn, uint64_t count) {
    const generator *source = generator_at(drawn.index);
    return (bit_range){0, source->largest ? bit_length(source->largest(count)) : source->bits};
}

/* ---- Filling ---- */

static uint64_t whole_root(uint64_t value) {
    uint64_t root = (uint64_t)sqrt((double)value);
    return root * root > value ? root - 1 : root;
}

static void swap_random_pairs(dataset *data, uint64_t pairs, uint64_t seed) {
    random_stream random = random_open(seed, RANDOM_SWAPS, 0);
    for (uint64_t pair = 0; pair < pairs; pair++) {
        uint64_t first = random_below(&random, data->stored);
        uint64_t second = random_below(&random, data->stored);
        key_swap(data->keys, sortlab_key_bytes(data->key), first, second);
    }
}

static void fill(distribution drawn, uint64_t seed, dataset *data) {
    uint64_t count = data->stored;
    if (count == 0)
        return;
    const draw common = {.format = key_format_of(data->key),
                         .count = count,
                         .root = whole_root(count),
                         .power = UINT64_C(1) << bit_length(count >> 1),
                         .parameter = drawn.parameter};
    const generator *source = generator_at(drawn.index);
    size_t bytes = common.format.bits / 8;
    void *keys = data->keys;

#pragma omp parallel for schedule(static) if (count > WORTH_THREADS)
    for (uint64_t first = 0; first < count; first += RANDOM_CHUNK) {
        draw d = common;
        d.random = random_open(seed, RANDOM_KEYS, first / RANDOM_CHUNK);
        uint64_t end = count - first < RANDOM_CHUNK ? count : first + RANDOM_CHUNK;
        for (uint64_t i = first; i < end; i++)
            key_put(keys, bytes, i, source->key_at(&d, i));
    }
    if (source->swapped)
        swap_random_pairs(data, common.root, seed);
}

/* ---- Records ---- */

/* Bytes that no part covers follow from `drawn`, so that records repeat as its numbers do. */
static void spread_noise(const uint64_t *drawn, dataset *data) {
    const size_t bytes = data->record->bytes;
#pragma omp parallel for schedule(static) if (data->stored > WORTH_THREADS)
    for (uint64_t i = 0; i < data->stored; i++) {
        random_stream random = random_open(drawn[i], RANDOM_BYTES, 0);
        for (size_t done = 0; done < bytes; done += sizeof(uint64_t))
            memcpy((char *)data->keys + i * bytes + done, &(uint64_t){random_word(&random)},
                   bytes - done < sizeof(uint64_t) ? bytes - done : sizeof(uint64_t));
    }
}

static void place_part(const record_part *part, const void *drawn, dataset *data) {
    const size_t bytes = sortlab_key_bytes(part->type);
#pragma omp parallel for schedule(static) if (data->stored > WORTH_THREADS)
    for (uint64_t i = 0; i < data->stored; i++) {
        uint64_t bits = key_get(drawn, bytes, i);
        if (data->record->has_table)
            bits %= data->stored;
        if (part->is_big_endian)
            bits = __builtin_bswap64(bits) >> (64 - 8 * bytes);
        memcpy((char *)data->keys + i * data->record->bytes + part->offset, &bits, bytes);
    }
}

/* Each column of numbers has its own seed. */
static sortlab_status fill_records(distribution drawn, uint64_t seed, dataset *data,
                                   sortlab_error *error) {
    const record_type *type = data->record;
    random_stream seeds = random_open(seed, RANDOM_BYTES, 1);
    dataset column = {0};
    TRY(dataset_allocate(&column, SORTLAB_U64, data->stored, error));
    size_t covered = 0;
    for (const record_part *part = type->parts; part->type; part++)
        covered += sortlab_key_bytes(part->type);
    if (covered < type->bytes) {
        fill(covered ? (distribution){0} : drawn, random_word(&seeds), &column);
        spread_noise(column.keys, data);
    }
    for (const record_part *part = type->parts; part->type; part++) {
        column.key = part->type;
        fill(drawn, random_word(&seeds), &column);
        place_part(part, column.keys, data);
    }
    if (type->has_table) {
        fill(drawn, random_word(&seeds), &column);
        data->table = column.keys;
        column.keys = NULL;
    }
    dataset_free(&column);
    return SORTLAB_OK;
}

/* ---- Recipes ---- */

static sortlab_status check_workload(const dataset_recipe *recipe, uint64_t count,
                                     sortlab_error *error) {
    const generator *source = generator_at(recipe->distribution.index);
    if (source->key && source->key != recipe->key)
        return fail_with(error, SORTLAB_UNSUPPORTED, "the workload %s has only %s keys",
                         source->name, sortlab_key_name(source->key));
    if (workload_bits(recipe->distribution, count).end > 8 * sortlab_key_bytes(recipe->key))
        return fail_with(error, SORTLAB_UNSUPPORTED, "%" PRIu64 " keys of %s would overflow %s",
                         count, source->name, sortlab_key_name(source->key));
    return SORTLAB_OK;
}

sortlab_status dataset_generate(const dataset_recipe *recipe, dataset *data, sortlab_error *error) {
    *data = (dataset){.record = recipe->record};
    uint64_t count = layout_count(recipe->layout, recipe->size);
    TRY(check_workload(recipe, count, error));
    sortlab_status status = dataset_allocate(data, recipe->key, count, error);
    if (!status)
        status = dataset_cut(data, recipe->layout, recipe->seed, error);
    if (!status && data->record)
        status = fill_records(recipe->distribution, recipe->seed, data, error);
    if (status) {
        dataset_free(data);
        return status;
    }
    if (!data->record)
        fill(recipe->distribution, recipe->seed, data);
    dataset_seal(data);
    return SORTLAB_OK;
}

/* ---- Names ---- */

const char *distribution_name_at(size_t index) {
    return index < distribution_count ? distributions[index].name : NULL;
}

const char *distribution_description_at(size_t index) {
    return index < distribution_count ? distributions[index].description : NULL;
}

const char *workload_name_at(size_t index) {
    return index < workload_count ? workloads[index].name : NULL;
}

const char *workload_description_at(size_t index) {
    return index < workload_count ? workloads[index].description : NULL;
}

static sortlab_status parse_parameter(const char *text, distribution *parsed,
                                      sortlab_error *error) {
    const char *colon = strchr(text, ':');
    uint64_t value = 0;
    if (!colon || count_parse("K", colon + 1, &value, NULL) || value < 1 || value > MAX_PARAMETER)
        return fail_with(error, SORTLAB_INVALID,
                         "bad distribution '%s': write %s with K from 1 to %d", text,
                         generator_at(parsed->index)->name, MAX_PARAMETER);
    parsed->parameter = (uint32_t)value;
    return SORTLAB_OK;
}

sortlab_status distribution_parse(const char *text, distribution *parsed, sortlab_error *error) {
    char valid[512] = "";
    for (uint32_t index = 0; index < distribution_count + workload_count; index++) {
        const char *name = generator_at(index)->name;
        size_t stem = strcspn(name, ":");
        *parsed = (distribution){.index = index};
        if (name[stem] && strcspn(text, ":") == stem && strncmp(text, name, stem) == 0)
            return parse_parameter(text, parsed, error);
        if (strcmp(text, name) == 0)
            return SORTLAB_OK;
        text_append(valid, sizeof valid, " %s", name);
    }
    return fail_with(error, SORTLAB_INVALID, "unknown distribution '%s'; the valid ones are:%s",
                     text, valid);
}

const char *distribution_name(distribution drawn, char name[DISTRIBUTION_NAME_BYTES]) {
    const char *listed = generator_at(drawn.index)->name;
    snprintf(name, DISTRIBUTION_NAME_BYTES, "%.*s", (int)strcspn(listed, ":"), listed);
    if (drawn.parameter)
        text_append(name, DISTRIBUTION_NAME_BYTES, ":%" PRIu32, drawn.parameter);
    return name;
}
