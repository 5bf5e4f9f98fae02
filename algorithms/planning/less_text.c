/* OpenCL C has no namespaces. So that a caller may call a helper `before` or `item`, each name that
 * its source declares is renamed in the kernel's text that follows, and its macros end with it. */
#include "algorithms/planning/less_text.h"

#include <ctype.h>
#include <string.h>

static const char standard_types[] = "typedef unsigned char uint8_t; typedef signed char int8_t;\n"
                                     "typedef unsigned short uint16_t; typedef short int16_t;\n"
                                     "typedef unsigned int uint32_t; typedef int int32_t;\n"
                                     "typedef unsigned long uint64_t; typedef long int64_t;\n";

static int name_length(const char *text) {
    int length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

static const char *past_blanks(const char *text) {
    return text + strspn(text, " \t\r\n");
}

static bool is_ours_too(const char *name, int length) {
    static const char *const shared[] = {"record", "less", "struct", "union", "enum", "sizeof"};
    for (size_t i = 0; i < sizeof shared / sizeof *shared; i++)
        if (strlen(shared[i]) == (size_t)length && strncmp(name, shared[i], (size_t)length) == 0)
            return true;
    return isdigit((unsigned char)*name) || strncmp(name, "__", 2) == 0;
}

/* Returns the end of a directive or a comment that starts here, or else `at`. */
static const char *past_aside(FILE *text, const char *at) {
    if (strncmp(at, "/*", 2) == 0) {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    if (*at != '#' && strncmp(at, "//", 2) != 0)
        return at;
    if (*at == '#' && strncmp(past_blanks(at + 1), "define", strlen("define")) == 0) {
        const char *name = past_blanks(past_blanks(at + 1) + strlen("define"));
        (void)fprintf(text, "#undef %.*s\n", name_length(name), name);
    }
    while (*at && *at != '\n')
        at += *at == '\\' && at[1] ? 1 + (at[1] == '\r' && at[2] ? 2 : 1) : 1;
    return at;
}

/* Outside all brackets, a name is being declared if one of "(;[={," follows it. */
static void write_renamings(FILE *text, const char *at) {
    for (int depth = 0; *at;) {
        const char *end = past_aside(text, at);
        const int length = name_length(at);
        if (end == at && length) {
            const char next = *past_blanks(at + length);
            if (depth == 0 && next && strchr("(;[={,", next) && !is_ours_too(at, length))
                (void)fprintf(text, "#define %.*s sortlab_%.*s\n", length, at, length, at);
            end += length;
        } else if (end == at) {
            depth += (strchr("({[", *at) != NULL) - (strchr(")}]", *at) != NULL);
            end++;
        }
        at = end;
    }
}

void write_less(FILE *text, const kernel_spec *spec) {
    (void)fprintf(text, "%s#define SORTLAB_RECORD_BYTES %u\n#line 1 \"less\"\n%s\n\n",
                  standard_types, spec->record_bytes, spec->less);
    write_renamings(text, spec->less);
}
