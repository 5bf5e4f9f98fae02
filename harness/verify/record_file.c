#define _GNU_SOURCE /* getdelim, mkdtemp */
#include "harness/verify/record_file.h"

#include "support/failure.h"
#include "support/system.h"
#include "support/text.h"
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char before_source[] = "#include <stdbool.h>\n"
                                    "#include <stdint.h>\n"
                                    "#include <tgmath.h>\n"
                                    "#include <stdlib.h>\n"
                                    "#undef I\n"
                                    "typedef uint8_t uchar; typedef uint16_t ushort;\n"
                                    "typedef uint32_t uint; typedef uint64_t ulong;\n"
                                    "#define min(a, b) ((b) < (a) ? (b) : (a))\n"
                                    "#define max(a, b) ((a) < (b) ? (b) : (a))\n"
                                    "#define INLINE static inline\n"
                                    "#define GLOBAL\n"
                                    "#line 1 \"less\"\n";
static const char after_source[] =
    "\n#line 1 \"what follows less\"\n"
    "const uint64_t sortlab_record_bytes = sizeof(record);\n"
    "bool sortlab_less(const void *a, const void *b, const void *data) {\n"
    "    return less(*(const record *)a, *(const record *)b, data);\n"
    "}\n";

static sortlab_status read_source(record_type *type, sortlab_error *error) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    FILE *file = fopen(type->path, "r");
    char *text = NULL;
    const bool is_read = file && getdelim(&text, &(size_t){0}, 0, file) > 0;
    const char *cause = file && !ferror(file) ? "it is empty" : strerror(errno);
    if (file)
        (void)fclose(file);
    if (is_read)
        type->source =
            text_copy(text_after(text, byte_order_mark) ? text + strlen(byte_order_mark) : text);
    free(text);
    return is_read ? SORTLAB_OK
                   : fail_with(error, SORTLAB_INVALID,
                               "cannot read the record's file %s: %s; the built-in records are "
                               "pair, fields, lookup and terasort",
                               type->path, cause);
}

/* The compiler's messages go to standard error, with the file's own line numbers. */
static bool compile(const char *source, const char *module) {
    char *output = shell_word(module);
    char *command = text_format(
        "${CC:-cc} -O2 -w -ffp-contract=off -shared -fPIC -Wl,-Bsymbolic -x c - -lm -o %s", output);
    char *text = text_format("%s%s%s", before_source, source, after_source);
    FILE *compiler = popen(command, "w"); // NOLINT(cert-env33-c): $CC may hold several words
    if (compiler)
        (void)fputs(text, compiler);
    free(text);
    free(command);
    free(output);
    return compiler && pclose(compiler) == 0;
}

static sortlab_status load(const char *module, record_type *type, sortlab_error *error) {
    if (!compile(type->source, module))
        return fail_with(error, SORTLAB_INVALID,
                         "%s did not compile with cc or $CC, for the CPU reference", type->path);
    void *loaded = dlopen(module, RTLD_NOW | RTLD_LOCAL);
    if (!loaded)
        return fail_with(error, SORTLAB_INVALID, "%s: %s", type->path, dlerror());
    const uint64_t bytes = *(const uint64_t *)dlsym(loaded, "sortlab_record_bytes");
    if (bytes == 0 || bytes > SORTLAB_MAX_RECORD_BYTES)
        return fail_with(error, SORTLAB_INVALID,
                         "%s: its record has %zu bytes, and may have 1 to %d", type->path,
                         (size_t)bytes, SORTLAB_MAX_RECORD_BYTES);
    type->bytes = (uint32_t)bytes;
    *(void **)&type->less = dlsym(loaded, "sortlab_less");
    return SORTLAB_OK;
}

sortlab_status record_file_open(const char *path, record_type *type, sortlab_error *error) {
    *type = (record_type){.name = text_format(RECORD_PREFIX "%s", base_name(path)),
                          .path = text_copy(path)};
    TRY(read_source(type, error));
    const char *temporary = getenv("TMPDIR");
    char *folder = text_format("%s/sortlab-XXXXXX", temporary ? temporary : "/tmp");
    sortlab_status status =
        mkdtemp(folder)
            ? SORTLAB_OK
            : fail_with(error, SORTLAB_INVALID, "cannot make %s: %s", folder, strerror(errno));
    char *module = text_format("%s/less.so", folder);
    if (!status) {
        status = load(module, type, error);
        (void)unlink(module);
        (void)rmdir(folder);
    }
    free(module);
    free(folder);
    return status;
}

void record_file_close(record_type *type) {
    free((void *)type->name);
    free((void *)type->path);
    free((void *)type->source);
}
