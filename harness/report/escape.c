#include "harness/report/escape.h"

#include "harness/report/words.h"
#include <csv.h>
#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

#define ZERO_WIDTH_SPACE "\u200b"

static char printable(char c) {
    return (char)((unsigned char)c < ' ' || c == '\x7f' ? ' ' : c);
}

void put_plain(FILE *out, const char *text) {
    for (; *text; text++)
        fputc(printable(*text), out);
}

void put_html(FILE *out, const char *text) {
    for (; *text; text++) {
        if (strchr("&<>\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            fputc(printable(*text), out);
    }
}

void print_html(FILE *out, const char *markup, ...) {
    va_list arguments;
    va_start(arguments, markup);
    while (*markup) {
        if (strncmp(markup, "%s", 2) == 0) {
            put_html(out, va_arg(arguments, const char *));
            markup += 2;
        } else if (strncmp(markup, "%zu", 3) == 0) {
            fprintf(out, "%zu", va_arg(arguments, size_t));
            markup += 3;
        } else {
            fputc(*markup++, out);
        }
    }
    va_end(arguments);
}

void put_markdown(FILE *out, const char *text) {
    for (; *text; text++) {
        if (strchr("\\`*_[]<>|&~$#!", *text))
            fputc('\\', out);
        fputc(printable(*text), out);
        if (*text == '@') /* or it would notify whoever has that name */
            fputs("&#8203;", out);
    }
}

/* Brackets and stars would be read as arguments at the start of a row, and the others as halves of
 * ligatures. */
static const struct {
    const char *text, *latex;
} latex_forms[] = {
    {"\\", "\\textbackslash{}"},
    {"~", "\\textasciitilde{}"},
    {"^", "\\textasciicircum{}"},
    {"<", "\\textless{}"},
    {">", "\\textgreater{}"},
    {"|", "\\textbar{}"},
    {"`", "\\textasciigrave{}"},
    {"'", "\\textquotesingle{}"},
    {"\"", "\\texttt{\\char34}"},
    {"[", "{[}"},
    {"*", "{*}"},
    {"-", "-{}"},
    {",", ",{}"},
};

/* Returns the bytes of the text that it stands for. */
static size_t put_latex_character(FILE *out, const char *text) {
    for (int digit = 0; digit < 10; digit++)
        if (text_after(text, raised_digits[digit])) {
            fprintf(out, "\\textsuperscript{%d}", digit);
            return strlen(raised_digits[digit]);
        }
    for (size_t i = 0; i < COUNT_OF(latex_forms); i++)
        if (text_after(text, latex_forms[i].text) && (!strchr("-,", *text) || text[1] == *text)) {
            fputs(latex_forms[i].latex, out);
            return 1;
        }
    fprintf(out, "%s%c", strchr("#$%&_{}", *text) ? "\\" : "", printable(*text));
    return 1;
}

void put_latex(FILE *out, const char *text) {
    while (*text)
        text += put_latex_character(out, text);
}

void put_csv(FILE *out, const char *text) {
    if (!*text || !strchr("=+-@\t\r\n", *text)) {
        csv_fwrite(out, text, strlen(text));
        return;
    }
    fputs("\"'", out);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', out);
        fputc(*text, out);
    }
    fputc('"', out);
}

/* gnuplot's SVG terminal copies "&#" and "]]>" as they are, which breaks the XML. */
static bool would_break_svg(const char *text) {
    return strncmp(text, "&#", 2) == 0 || strncmp(text, "]>", 2) == 0;
}

/* gnuplot runs backticks and expands @ before it parses a line, but reads octal escapes after. */
static void put_gnuplot_string(FILE *out, const char *text, bool is_format) {
    fputc('"', out);
    for (; *text; text++) {
        if (strchr("`@\\", *text))
            fprintf(out, "\\%o", (unsigned)*text);
        else if (*text == '"')
            fputs("\\\"", out);
        else if (*text == '%' && is_format)
            fputs("%%", out);
        else
            fputc(printable(*text), out);
        if (would_break_svg(text))
            fputs(ZERO_WIDTH_SPACE, out);
    }
    fputc('"', out);
}

void put_gnuplot(FILE *out, const char *text) {
    put_gnuplot_string(out, text, false);
}

void put_gnuplot_tic(FILE *out, const char *text) {
    put_gnuplot_string(out, text, true);
}
