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

static bool is_word(const char *text, const char *word) {
    return (size_t)name_length(text) == strlen(word) && strncmp(text, word, strlen(word)) == 0;
}

static bool is_ours_too(const char *name) {
    static const char *const shared[] = {"record", "less",  "struct", "union", "enum",
                                         "sizeof", "uchar", "ushort", "uint",  "ulong"};
    for (size_t i = 0; i < sizeof shared / sizeof *shared; i++)
        if (is_word(name, shared[i]))
            return true;
    return isdigit((unsigned char)*name) || strncmp(name, "__", 2) == 0;
}

/* The end of a comment, a directive or a literal that starts here, or else `at`. */
static const char *past_aside(const char *at) {
    if (strncmp(at, "/*", 2) == 0) {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    const bool is_literal = *at == '\'' || *at == '"';
    if (!is_literal && *at != '#' && strncmp(at, "//", 2) != 0)
        return at;
    const char last = (char)(is_literal ? *at : '\n');
    for (at++; *at && *at != last;)
        at += *at == '\\' && at[1] ? 1 + (at[1] == '\r' && at[2] ? 2 : 1) : 1;
    return at + (*at != 0);
}

static const char *next_token(const char *at) {
    while (at = past_blanks(at), past_aside(at) != at)
        at = past_aside(at);
    return at;
}

static void write_for_each_macro(FILE *text, const char *pragma, const char *at) {
    for (; *at; at = past_aside(at) == at ? at + 1 : past_aside(at))
        if (*at == '#' && is_word(past_blanks(at + 1), "define")) {
            const char *name = past_blanks(past_blanks(at + 1) + strlen("define"));
            (void)fprintf(text, "#pragma %s(\"%.*s\")\n", pragma, name_length(name), name);
        }
}

/* Outside all brackets, a name is being declared if one of "(;[={," follows it. In an enum, it is
 * if it follows the brace or a comma. */
static void write_renamings(FILE *text, const char *at) {
    bool in_enum = false;
    char last = 0;
    for (int depth = 0; *(at = next_token(at)); last = at[-1]) {
        const int length = name_length(at);
        const char next = *next_token(at + length);
        const bool declares = depth == 0 ? next && strchr("(;[={,", next)
                                         : depth == 1 && in_enum && strchr("{,", last);
        if (length && declares && !is_ours_too(at))
            (void)fprintf(text, "#define %.*s sortlab_%.*s\n", length, at, length, at);
        in_enum = depth ? in_enum : is_word(at, "enum") || (in_enum && !strchr(";(", *at));
        depth += (strchr("({[", *at) != NULL) - (strchr(")}]", *at) != NULL);
        at += length ? length : 1;
    }
}

/* If a brace is left open, the function after the source is the first error, and is on its lines.
 */
void write_less(FILE *text, const kernel_spec *spec) {
    write_for_each_macro(text, "push_macro", spec->less);
    (void)fprintf(text,
                  "%s#define SORTLAB_RECORD_BYTES %u\n#line 1 \"less\"\n%s\n\n"
                  "void sortlab_is_a_brace_left_open(void) {}\n",
                  standard_types, spec->record_bytes, spec->less);
    write_for_each_macro(text, "pop_macro", spec->less);
    write_renamings(text, spec->less);
}
