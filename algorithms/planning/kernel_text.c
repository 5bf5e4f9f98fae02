/* Makes one text of a kernel's settings, its file and all that it includes, so that a driver needs
 * no files. `#line` keeps the real names and line numbers in the compiler's messages. */
#include "algorithms/planning/less_text.h"
#include "algorithms/planning/planning.h"
#include "algorithms/planning/registers.h"
#include "support/embedded.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const embedded_file kernel_files[];

typedef struct composer {
    FILE *text;
    unsigned depth;     /* of #if */
    unsigned *depth_of; /* one more than the depth at which each file is in force, or 0 */
    size_t file_count;
} composer;

static void write_settings(FILE *text, const kernel_spec *spec, const capabilities *device) {
#define WRITE(name) write_as(#name, name)
#define write_as(name, value) (void)fprintf(text, "#define %s %u\n", name, value)
    (void)fprintf(text, "#define ON_DEVICE\n#define ENTRY_NAME %s\n", spec->source->name);
    WRITE(THREADS), WRITE(STRIPS), WRITE(ITEMS);
    WRITE(KEY_BYTES), WRITE(VALUE_BYTES), WRITE(TAGS), WRITE(BIT_RANGE), WRITE(UNLIKE_TIES),
        WRITE(WIDE);
    WRITE(BY_LESS), WRITE(RECORD_BYTES), WRITE(REVERSED);
    WRITE(ACCESS), WRITE(FAN_IN), WRITE(LIST_MODE), WRITE(SWITCHES), WRITE(TRAITS);
    write_as("STRIP_BITS", ceil_log2(STRIPS));
    write_as("ITEM_BITS", ceil_log2(ITEMS));
    write_as("TILE_BITS", ceil_log2(TILE));
    write_as("LOCAL_BYTES", kernel_local_bytes(spec));
    write_as("GROUPS_PER_UNIT", groups_per_unit(spec, &device->unit));
}

static bool begins(const char *line, const char *words) {
    return strncmp(line, words, strlen(words)) == 0;
}

/* The number of the file whose name starts at `name` and has `length` characters. */
static size_t file_named(const char *name, size_t length) {
    size_t file = 0;
    while (kernel_files[file].path && !(strlen(kernel_files[file].path) == length &&
                                        strncmp(kernel_files[file].path, name, length) == 0))
        file++;
    return file;
}

/* What a branch included can't be relied on after it. Such a file is written again, under a
 * guard. */
static void leave_branch(composer *state) {
    for (size_t file = 0; file < state->file_count; file++)
        if (state->depth_of[file] > state->depth)
            state->depth_of[file] = 0;
}

static void write_file(composer *state, size_t file) {
    static const char include[] = "#include \"";
    const char *path = kernel_files[file].path;
    if (state->depth_of[file] || strstr(path, "/settings.cl"))
        return;
    state->depth_of[file] = state->depth + 1;
    (void)fprintf(state->text, "#ifndef FILE_%zu\n#define FILE_%zu\n#line 1 \"%s\"\n", file, file,
                  path);

    unsigned number = 1;
    for (const char *line = kernel_files[file].text; *line; number++) {
        const size_t length = strcspn(line, "\n");
        const size_t included =
            begins(line, include) ? file_named(line + strlen(include), length - strlen(include) - 1)
                                  : state->file_count;
        const bool ends_branch = begins(line, "#el") || begins(line, "#endif");
        if (included < state->file_count)
            write_file(state, included);
        else
            (void)fprintf(state->text, "%.*s\n", begins(line, "#pragma once") ? 0 : (int)length,
                          line);
        if (ends_branch)
            leave_branch(state);
        state->depth += (unsigned)begins(line, "#if") - begins(line, "#endif");
        /* A `#line` in a branch that is not taken has no effect. */
        if (included < state->file_count || ends_branch)
            (void)fprintf(state->text, "#line %u \"%s\"\n", number + 1, path);
        line += length + (line[length] == '\n');
    }
    (void)fputs("#endif\n", state->text);
}

char *kernel_text(const kernel_spec *spec, const capabilities *device) {
    char *whole = NULL;
    size_t bytes = 0;
    composer state = {.file_count = file_named("", 0)};
    const size_t root = file_named(spec->source->file, strlen(spec->source->file));
    state.depth_of = calloc(state.file_count + 1, sizeof *state.depth_of);
    state.text = state.depth_of ? open_memstream(&whole, &bytes) : NULL;
    bool failed = !state.text;
    if (state.text) {
        if (spec->less)
            write_less(state.text, spec);
        write_settings(state.text, spec, device);
        if (root < state.file_count)
            write_file(&state, root);
        else
            (void)fprintf(state.text, "#error there is no file %s\n", spec->source->file);
        failed = ferror(state.text) != 0;
        failed |= fclose(state.text) != 0;
    }
    free(state.depth_of);
    if (failed)
        free(whole);
    return failed ? NULL : whole;
}
