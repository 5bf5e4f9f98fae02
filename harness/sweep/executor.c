#include "harness/sweep/executor.h"

#include "support/failure.h"
#include "support/hash.h"
#include <math.h>
#include <stdlib.h>

static void watch_setup(executor *exec) {
    watchdog_start(exec->watch, NO_CELL, fmax(exec->job->limits.timeout, LEAST_SETUP_SECONDS));
}

const catalog *executor_catalog(executor *exec, sortlab_error *error) {
    if (exec->catalog.count)
        return &exec->catalog;
    watch_setup(exec);
    if (catalog_load(&exec->catalog, &exec->job->plugins, &exec->job->axes.values[AXIS_ALGORITHM],
                     error))
        catalog_free(&exec->catalog);
    watchdog_stop(exec->watch);
    return exec->catalog.count ? &exec->catalog : NULL;
}

device *executor_device(executor *exec, const char *selector, sortlab_error *error) {
    for (size_t i = 0; i < exec->device_count; i++)
        if (text_equal(exec->devices[i].info.id, selector))
            return &exec->devices[i];
    device opened;
    watch_setup(exec);
    sortlab_status status = device_open(&opened, selector, error);
    watchdog_stop(exec->watch);
    if (status) {
        device_close(&opened);
        return NULL;
    }
    exec->devices = grow(exec->devices, exec->device_count, sizeof opened);
    exec->devices[exec->device_count] = opened;
    return &exec->devices[exec->device_count++];
}

static void drop_input(executor *exec) {
    host_input_destroy(&exec->host_input);
    dataset_free(&exec->data);
    free(exec->input_name);
    exec->input_name = NULL;
}

const dataset *executor_input(executor *exec, const record *cell, sortlab_error *error) {
    char *name = record_identity(cell, ALL_AXES & ~INPUT_AXES);
    if (exec->input_name && text_equal(name, exec->input_name)) {
        free(name);
        return &exec->data;
    }
    drop_input(exec);
    exec->input_name = name;
    if (!job_make_input(exec->job, cell, &exec->data, error))
        return &exec->data;
    drop_input(exec);
    return NULL;
}

batch executor_batch(executor *exec, device *dev, host_input *input) {
    return (batch){.source = {.dev = dev,
                              .input = input,
                              .guard_bytes = exec->job->bare ? 0 : GUARD_BYTES,
                              /* A check covers both widths. */
                              .wide_offsets = !exec->job->timed && input->key_bytes == 8},
                   .timed = exec->job->timed,
                   .explains = exec->job->explains,
                   .limits = exec->job->limits,
                   .watch = exec->watch,
                   .forecast = &exec->forecast};
}

/* It stops short of where the sums below would overflow. */
static uint64_t times_width(uint64_t count, uint64_t bytes) {
    const uint64_t most = UINT64_C(1) << 60;
    return bytes && count > most / bytes ? most : count * bytes;
}

/* Asked before the input is made, which at such sizes would itself take long. */
static sortlab_status check_room(const job *work, const device *dev, const record *cell,
                                 sortlab_error *error) {
    const record_type *type = job_record(work, cell->key);
    uint64_t key_bytes =
        times_width(cell->count, type ? type->bytes : sortlab_key_bytes(key_named(cell->key)));
    uint64_t value_bytes = times_width(cell->count, value_bytes_named(cell->value));
    uint64_t bytes = key_bytes + value_bytes;
    const struct {
        const char *what;
        uint64_t needed, available;
    } needs[] = {
        {"one buffer", (key_bytes > value_bytes ? key_bytes : value_bytes) + 2 * GUARD_BYTES,
         dev->info.largest_buffer_bytes},
        {"host memory", HOST_INPUT_COPIES * bytes, device_room(&(device){.info = host_info()}, 0)},
        {"device memory", 2 * bytes, device_room(dev, HOST_INPUT_COPIES * bytes)},
    };
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        if (needs[i].needed > needs[i].available)
            return fail_with(error, SORTLAB_OUT_OF_MEMORY,
                             "it needs %" PRIu64 " bytes in %s, which has room for %" PRIu64,
                             needs[i].needed, needs[i].what, needs[i].available);
    return SORTLAB_OK;
}

static host_input *make_host_input(executor *exec, const record *cell, sortlab_error *error) {
    const dataset *data = executor_input(exec, cell, error);
    if (!data)
        return NULL;
    if (exec->host_input.data && exec->host_input.value == value_named(cell->value) &&
        exec->host_input.value_bytes == value_bytes_named(cell->value))
        return &exec->host_input;
    host_input_destroy(&exec->host_input);
    if (host_input_create(&exec->host_input, data, cell->value))
        return &exec->host_input;
    fail_with(error, SORTLAB_OUT_OF_MEMORY, "the host has no memory left for the reference");
    return NULL;
}

static void send_result(void *context, size_t index, const measurement *run, json_t *line) {
    executor *exec = context;
    exec->reply(exec->context, json_pack("{sI so sb}", "cell", (json_int_t)index, "record", line,
                                         "fault", run->device_failed));
}

static void end_all(executor *exec, measurement *items, size_t count, cell_status status,
                    const char *reason) {
    for (size_t i = 0; i < count; i++) {
        measurement_end(&items[i], status, "%s", reason);
        send_result(exec, i, &items[i], record_to_json(&items[i].cell));
    }
}

static void measure_batch(executor *exec, measurement *items, size_t count) {
    const record *first = &items[0].cell;
    if (exec->job->timed && first->size && !first->count) {
        end_all(exec, items, count, CELL_SKIPPED, "the size holds no whole row or column");
        return;
    }
    sortlab_error error = {0};
    const catalog *sorters = executor_catalog(exec, &error);
    device *dev = sorters ? executor_device(exec, first->device, &error) : NULL;
    host_input *input = dev && !check_room(exec->job, dev, first, &error)
                            ? make_host_input(exec, first, &error)
                            : NULL;
    if (!input) {
        cell_status failure = error.status == SORTLAB_OUT_OF_MEMORY ? CELL_SKIPPED : CELL_ERROR;
        end_all(exec, items, count,
                dev && error.status == SORTLAB_UNSUPPORTED ? CELL_UNSUPPORTED : failure,
                error.message);
        return;
    }
    char hash[HASH_TEXT_BYTES];
    hash_in_hex(input->data->hash, hash);
    exec->reply(exec->context, json_pack("{ss}", "input_hash", hash));
    for (size_t i = 0; i < count; i++) {
        items[i].cell.input_hash = hash;
        items[i].sorter = catalog_find(sorters, items[i].cell.algorithm);
        if (!items[i].sorter)
            measurement_end(&items[i], CELL_ERROR, "its module no longer loads");
    }
    batch work = executor_batch(exec, dev, input);
    work.items = items;
    work.count = count;
    work.ended = send_result;
    work.context = exec;
    batch_run(&work);
}

static void measure_cells(executor *exec, const json_t *lines) {
    size_t count = json_array_size(lines);
    record *cells = allocate(count, sizeof *cells);
    measurement *items = allocate(count, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        record_from_json(json_array_get(lines, i), &cells[i], NULL);
        items[i].cell = cells[i];
    }
    measure_batch(exec, items, count);
    for (size_t i = 0; i < count; i++)
        record_free(&cells[i]);
    free(items);
    free(cells);
}

void executor_serve(executor *exec, const json_t *request) {
    json_t *answer = NULL;
    record cell;
    if (json_object_get(request, "discover")) {
        answer = executor_discover(exec);
    } else if (json_object_get(request, "cells")) {
        measure_cells(exec, json_object_get(request, "cells"));
    } else if (!record_from_json(json_object_get(request, "shrink"), &cell, NULL)) {
        answer = executor_shrink(exec, &cell, json_string_value(json_object_get(request, "name")));
        record_free(&cell);
    }
    exec->reply(exec->context, json_pack("{so?}", "done", answer));
}

void executor_close(executor *exec) {
    drop_input(exec);
    for (size_t i = 0; i < exec->device_count; i++)
        device_close(&exec->devices[i]);
    free(exec->devices);
    catalog_free(&exec->catalog);
    forecast_free(&exec->forecast);
}
