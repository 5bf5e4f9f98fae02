#include "datasets/formats/save.h"

#include "datasets/formats/input.h"
#include "datasets/formats/npy.h"
#include "datasets/keys.h"
#include "support/failure.h"
#include "support/staging.h"
#include "support/text.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>

#define BLOCK_KEYS 16384

/* ---- A signal to stop waits until the drafts have been cleared away. ---- */

static const int deferred[] = {SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
static struct sigaction former_actions[COUNT_OF(deferred)];
static volatile sig_atomic_t pending;

/* Past a limit on file size the write itself fails, which makes a better message. */
static void remember(int number) {
    if (number != SIGXFSZ)
        pending = number;
}

static void interrupts_defer(void) {
    struct sigaction action = {.sa_handler = remember, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    pending = 0;
    for (size_t i = 0; i < COUNT_OF(deferred); i++) {
        sigaction(deferred[i], NULL, &former_actions[i]);
        if (former_actions[i].sa_handler != SIG_IGN)
            sigaction(deferred[i], &action, NULL);
    }
}

static bool interrupt_is_pending(void) {
    return pending != 0;
}

static void interrupts_resume(void) {
    for (size_t i = 0; i < COUNT_OF(deferred); i++)
        sigaction(deferred[i], &former_actions[i], NULL);
    if (pending)
        (void)raise(pending);
}

/* ---- Writing ---- */

static sortlab_status cannot_write(const char *path, sortlab_error *error) {
    return fail_with(error, SORTLAB_INVALID, "can't write %s: %s", path, strerror(errno));
}

static void write_lines(FILE *file, const dataset *data, uint64_t first, size_t count) {
    key_format format = key_format_of(data->key);
    char text[KEY_TEXT_BYTES];
    for (uint64_t i = first; i < first + count; i++)
        fprintf(file, "%s\n", key_text(format, key_get(data->keys, format.bits / 8, i), text));
}

static void write_big_endian(FILE *file, const char *keys, size_t bytes, size_t count) {
    for (const char *key = keys; key < keys + count * bytes; key += bytes)
        for (size_t i = bytes; i-- > 0;)
            putc_unlocked(key[i], file);
}

static void write_keys(FILE *file, file_format format, const dataset *data) {
    const char *keys = data->keys;
    size_t bytes = dataset_key_bytes(data);
    if (format == FORMAT_NPY)
        npy_write_header(file, data);
    for (uint64_t first = 0; first < data->stored; first += BLOCK_KEYS) {
        size_t count = data->stored - first < BLOCK_KEYS ? data->stored - first : BLOCK_KEYS;
        if (ferror(file) || interrupt_is_pending())
            return;
        if (format == FORMAT_TABLE)
            write_lines(file, data, first, count);
        else if (format == FORMAT_NPY && data->big_endian)
            write_big_endian(file, keys + first * bytes, bytes, count);
        else
            (void)fwrite(keys + first * bytes, bytes, count, file);
    }
}

static sortlab_status write_draft(const dataset_output *output, staged_file *staged,
                                  sortlab_error *error) {
    FILE *draft = staged_open(staged);
    if (!draft)
        return cannot_write(output->path, error);
    write_keys(draft, file_format_of(output->path), output->data);
    if (!staged_close(draft))
        return cannot_write(output->path, error);
    errno = EINTR;
    return interrupt_is_pending() ? cannot_write(output->path, error) : SORTLAB_OK;
}

static sortlab_status locate_all(const dataset_output *outputs, staged_file *staged, size_t count,
                                 sortlab_error *error) {
    if (!staged)
        return out_of_host_memory(error);
    for (size_t i = 0; i < count; i++) {
        const char *path = outputs[i].path;
        file_format format = file_format_of(path);
        if (!staged_locate(&staged[i], path))
            return cannot_write(path, error);
        if (format != FORMAT_NPY && format != FORMAT_BIN && format != FORMAT_TABLE)
            return fail_with(error, SORTLAB_INVALID,
                             "can't write %s: the name must end in .npy, .csv, .tsv, .txt or .bin",
                             path);
        if (outputs[i].data && outputs[i].data->record && format != FORMAT_BIN)
            return fail_with(error, SORTLAB_INVALID, "can't write %s: records go in .bin files",
                             path);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (strcmp(staged[earlier].target, staged[i].target) == 0)
                return fail_with(error, SORTLAB_INVALID, "two outputs name the same file, %s",
                                 path);
    }
    return SORTLAB_OK;
}

sortlab_status dataset_check_outputs(const dataset_output *outputs, size_t count,
                                     sortlab_error *error) {
    staged_file *staged = calloc(count, sizeof *staged);
    sortlab_status status = locate_all(outputs, staged, count, error);
    free(staged);
    return status;
}

sortlab_status dataset_save_all(const dataset_output *outputs, size_t count, sortlab_error *error) {
    staged_file *staged = calloc(count, sizeof *staged);
    sortlab_status status = locate_all(outputs, staged, count, error);
    interrupts_defer();
    for (size_t i = 0; !status && i < count; i++)
        status = write_draft(&outputs[i], &staged[i], error);
    for (size_t i = 0; !status && i < count; i++)
        if (!staged_publish(&staged[i], i + 1 < count))
            status = cannot_write(outputs[i].path, error);
    for (size_t i = 0; staged && i < count; i++)
        staged_end(&staged[i], !status);
    free(staged);
    interrupts_resume();
    return status;
}

void dataset_print(const dataset *data) {
    write_keys(stdout, FORMAT_TABLE, data);
}

dataset dataset_offsets_view(const dataset *data) {
    uint64_t count = data->segments + 1;
    return (dataset){
        .key = SORTLAB_I64, .keys = data->offsets, .stored = count, .rank = 1, .extents = {count}};
}

sortlab_status dataset_save(const dataset *data, const char *path, const char *offsets_path,
                            sortlab_error *error) {
    if (offsets_path && !data->offsets)
        return fail_with(error, SORTLAB_INVALID, "can't write %s: the keys are not in segments",
                         offsets_path);
    dataset offsets = dataset_offsets_view(data);
    dataset_output outputs[] = {{path, data}, {offsets_path, &offsets}};
    return dataset_save_all(outputs, offsets_path ? 2 : 1, error);
}
