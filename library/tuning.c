#include "library/tuning.h"

#include "algorithms/planning/planning.h"
#include "library/context.h"
#include "library/devices.h"
#include "library/request.h"
#include "library/sized.h"
#include "support/size_class.h"
#include "support/storage.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define FORMAT_NAME "sortlab tuning "
static const char heading[] = FORMAT_NAME "1";
static const char columns[] =
    "# backend\tdevice\talgorithm\tkey bytes\tvalue bytes\tties\tsize class\tparams";
enum { KEY_COLUMNS = 7, KEY_TEXT_BYTES = 512 };

/* NULL if tuning is switched off, or has no home. */
static char *tuning_path(void) {
    const char *chosen = getenv("SORTLAB_TUNING");
    if (chosen)
        return chosen[0] ? strdup(chosen) : NULL;
    return user_file_path("XDG_CONFIG_HOME", ".config", "tuning.tsv");
}

/* The columns before the params, each with its tab. */
static void make_key(const sortlab_device_info *info, const char *algorithm_name,
                     const problem *bounds, char key[KEY_TEXT_BYTES]) {
    bool is_ragged = bounds->kind == PROBLEM_SEGMENTS;
    size_class size =
        size_class_of(bounds->count, is_ragged ? bounds->segments : bounds->rows, is_ragged);
    if (bounds->kind == PROBLEM_MERGE)
        size.kind = "merge";
    (void)snprintf(key, KEY_TEXT_BYTES, "%s\t%s\t%.64s\t%zu\t%zu\t%s\t%s:2^%d\t",
                   backend_of_kind(info->backend)->name, info->name, algorithm_name,
                   sortlab_key_bytes(bounds->key), sortlab_value_bytes(bounds->value),
                   bounds->stable ? "stable" : "unstable", size.kind, size.power);
}

/* A file cut into lines, each ended by a zero byte. */
typedef struct table {
    blob text;
    char *first, *end;
    bool is_newer; /* than the format that this release reads */
} table;

static char *next_line(char *line) {
    return line + strlen(line) + 1;
}

static bool is_entry(const char *line) {
    return line[strspn(line, " \t")] && line[0] != '#';
}

static bool is_well_formed(const char *entry) {
    int tabs = 0;
    for (const char *c = entry; *c; c++)
        tabs += *c == '\t';
    return tabs == KEY_COLUMNS && strlen(strrchr(entry, '\t')) <= TUNING_PARAMS_BYTES;
}

/* Editors may add a byte-order mark and carriage returns. */
static void cut_into_lines(table *file) {
    char *from = file->text.data + (strncmp(file->text.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    file->first = file->end = file->text.data;
    for (; from < file->text.data + file->text.bytes; from++)
        if (*from != '\r')
            *file->end++ = (char)(*from == '\n' ? 0 : *from);
    *file->end = 0;
}

/* A service may inherit a HOME that it can't look into, and has no tuning there. */
static bool is_absent(const char *path, int cause) {
    struct stat facts;
    if (cause == EACCES)
        return !getenv("SORTLAB_TUNING") && stat(path, &facts) != 0;
    return cause == ENOENT || cause == ENOTDIR;
}

/* A missing file is an empty table. The caller frees `text.data`, whatever the status. */
static sortlab_status read_table(const char *path, table *file, sortlab_error *error) {
    *file = (table){.text = read_whole_file(path)};
    int cause = errno;
    if (!file->text.data && !is_absent(path, cause))
        return fail_with(error, SORTLAB_INVALID, "can't read the tuning file %s: %s", path,
                         strerror(cause));
    if (!file->text.data || file->text.bytes == 0)
        return SORTLAB_OK;
    cut_into_lines(file);
    if (strncmp(file->first, FORMAT_NAME, strlen(FORMAT_NAME)) != 0)
        return fail_with(error, SORTLAB_INVALID, "%s is no tuning file: line 1 is not \"%s\"", path,
                         heading);
    file->is_newer = strtol(file->first + strlen(FORMAT_NAME), NULL, 10) > 1;
    file->first = file->is_newer ? file->end : next_line(file->first);
    size_t number = 2;
    for (char *line = file->first; line < file->end; line = next_line(line), number++)
        if (is_entry(line) && !is_well_formed(line))
            return fail_with(error, SORTLAB_INVALID,
                             "%s, line %zu: an entry has %d columns with tabs between, and params "
                             "of under %d characters",
                             path, number, KEY_COLUMNS + 1, TUNING_PARAMS_BYTES);
    return SORTLAB_OK;
}

static bool has_key(const char *line, const char *key) {
    return strncmp(line, key, strlen(key)) == 0;
}

sortlab_status tuning_find(const sortlab_device_info *info, const char *algorithm_name,
                           const problem *bounds, char stored[TUNING_PARAMS_BYTES],
                           sortlab_error *error) {
    stored[0] = 0;
    char *path = tuning_path();
    if (!path)
        return SORTLAB_OK;
    char key[KEY_TEXT_BYTES];
    make_key(info, algorithm_name, bounds, key);
    table file;
    sortlab_status status = read_table(path, &file, error);
    for (char *line = file.first; status == SORTLAB_OK && line < file.end; line = next_line(line))
        if (has_key(line, key))
            (void)snprintf(stored, TUNING_PARAMS_BYTES, "%s", line + strlen(key));
    free(file.text.data);
    free(path);
    return status;
}

/* Writes the table back, with the entry for `key` replaced by `text`, or removed. */
static bool write_table(const char *path, const table *file, const char *key, const char *text) {
    blob written = {0};
    FILE *stream = open_memstream(&written.data, &written.bytes);
    if (!stream)
        return false;
    (void)fprintf(stream, "%s\n", heading);
    if (file->first >= file->end)
        (void)fprintf(stream, "%s\n", columns);
    for (char *line = file->first; line < file->end; line = next_line(line))
        if (!has_key(line, key))
            (void)fprintf(stream, "%s\n", line);
    if (text && text[0])
        (void)fprintf(stream, "%s%s\n", key, text);
    bool whole = !ferror(stream);
    whole = fclose(stream) == 0 && whole && replace_file(path, &written, 1);
    free(written.data);
    return whole;
}

static sortlab_status refuse_write(const char *path, sortlab_error *error) {
    return fail_with(error, SORTLAB_INVALID, "can't write the tuning file %s: %s", path,
                     strerror(errno));
}

static sortlab_status update(const char *path, const char *key, const char *text,
                             sortlab_error *error) {
    table file;
    sortlab_status status = read_table(path, &file, error);
    if (status == SORTLAB_OK && file.is_newer)
        status = fail_with(error, SORTLAB_UNSUPPORTED, "%s is from a newer release (\"%.40s\")",
                           path, file.text.data);
    if (status == SORTLAB_OK && !write_table(path, &file, key, text))
        status = refuse_write(path, error);
    free(file.text.data);
    return status;
}

/* Unlike lockf, flock also excludes the other threads of this process. */
static bool wait_for_lock(int lock) {
    while (flock(lock, LOCK_EX) != 0)
        if (errno != EINTR)
            return false;
    return true;
}

/* Writers take turns, so that none loses an entry. */
static sortlab_status update_in_turn(const char *path, const char *key, const char *text,
                                     sortlab_error *error) {
    char *lock_path = format_text("%s.lock", path);
    int lock = lock_path && make_parent_folders(path)
                   ? open(lock_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666)
                   : -1;
    sortlab_status status = lock >= 0 && wait_for_lock(lock) ? update(path, key, text, error)
                                                             : refuse_write(path, error);
    if (lock >= 0) {
        (void)flock(lock, LOCK_UN); /* a child forked meanwhile would hold it past the close */
        (void)close(lock);
    }
    free(lock_path);
    return status;
}

static sortlab_status check_entry(const device *owner, const sortlab_options *options,
                                  const problem *bounds, sortlab_error *error) {
    const char *text = options->params;
    if (text && (strlen(text) >= TUNING_PARAMS_BYTES || strpbrk(text, "\t\r\n")))
        return fail_with(error, SORTLAB_INVALID,
                         "stored params are one line of under %d characters, without tabs",
                         TUNING_PARAMS_BYTES);
    if (!is_tunable(bounds))
        return fail_with(error, SORTLAB_UNSUPPORTED,
                         "tuning is stored only for whole sorts of numbers, not for records, wide "
                         "values or the first k");
    params parsed = {0};
    strategy chosen;
    TRY(params_parse(text, &parsed, error));
    return strategy_choose(options->algorithm, bounds, &owner->capabilities, &parsed, &chosen,
                           error);
}

sortlab_status sortlab_tuning_store(const sortlab_context *context, const sortlab_options *options,
                                    const sortlab_shape *shape, sortlab_error *error) {
    sortlab_options checked;
    layout asked;
    TRY(require(context, "context", error));
    TRY(read_options(options, &checked, error));
    TRY(read_shape(shape, &checked, &asked, error));
    problem bounds = sort_problem(&checked, &asked);
    TRY(check_entry(context->device, &checked, &bounds, error));

    char key[KEY_TEXT_BYTES];
    make_key(&context->device->info, checked.algorithm, &bounds, key);
    char *path = tuning_path();
    if (!path)
        return fail_with(error, SORTLAB_INVALID,
                         "there is no tuning file: set SORTLAB_TUNING to a path");
    char *target = follow_links(path);
    sortlab_status status =
        target ? update_in_turn(target, key, checked.params, error) : refuse_write(path, error);
    free(target);
    free(path);
    return status;
}
