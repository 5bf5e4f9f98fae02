#include "harness/cli/cli.h"

#include <getopt.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What getopt_long returns for long options, clear of every letter. */
enum { FIRST_AXIS = 256, FIRST_OPTION = FIRST_AXIS + AXIS_COUNT, MAX_OPTIONS = 48 };

__attribute__((format(printf, 1, 0))) static void say(const char *format, va_list arguments) {
    char message[3 * PATH_MAX]; /* not allocated, since it may say that memory has run out */
    (void)vsnprintf(message, sizeof message, format, arguments);
    (void)fprintf(stderr, "sortlab: %s\n", text_disarm(message));
}

void notify(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
}

void notify_of_file(const char *path, const char *notes) {
    for (const char *end; (end = strchr(notes, '\n')); notes = end + 1)
        notify("%s: %.*s", path, (int)(end - notes), notes);
}

int complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    return EXIT_USAGE;
}

static void print_option(const cli_option *option) {
    char letter[] = {'-', option->letter, ',', ' ', 0};
    char *label = text_format("%s--%s %s", option->letter ? letter : "", option->name,
                              option->argument ? option->argument : "");
    printf("  %-22s %s\n", label, option->help);
    free(label);
}

static void print_help(const cli_command *command) {
    printf("Usage: sortlab %s\n\n%s\n\nOptions:\n", command->usage, command->about);
    for (const cli_option *option = command->options; option && option->name; option++)
        print_option(option);
    print_option(&(cli_option){.name = "help", .letter = 'h', .help = "show this text"});
    if (command->axis_options)
        printf("\nAxes:\n");
    for (axis which = 0; which < AXIS_COUNT; which++)
        if (command->axis_options & AXIS_BIT(which))
            print_option(&(cli_option){
                .name = axis_name(which), .argument = "A,B", .help = axis_help(which)});
    printf("\nExamples:\n%s", command->examples);
}

typedef struct getopt_tables {
    struct option longs[MAX_OPTIONS];
    char letters[2 * MAX_OPTIONS];
} getopt_tables;

static getopt_tables make_tables(const cli_command *command) {
    getopt_tables tables = {.longs = {{"help", no_argument, NULL, 'h'}}, .letters = ":h"};
    struct option *next = tables.longs + 1;
    char *letter = tables.letters + 2;
    for (axis which = 0; which < AXIS_COUNT; which++)
        if (command->axis_options & AXIS_BIT(which))
            *next++ =
                (struct option){axis_name(which), required_argument, NULL, FIRST_AXIS + (int)which};
    for (int i = 0; command->options && command->options[i].name; i++) {
        const cli_option *option = &command->options[i];
        *next++ = (struct option){option->name, option->flag ? no_argument : required_argument,
                                  NULL, FIRST_OPTION + i};
        if (option->letter)
            *letter++ = option->letter;
        if (option->letter && !option->flag)
            *letter++ = ':';
    }
    return tables;
}

static double parse_number(const cli_option *option, const char *argument) {
    char *end = NULL;
    double number = strtod(argument, &end);
    if (end == argument || *end || !isfinite(number) || number < 0)
        exit(complain("--%s takes a number from 0 up, not '%s'", option->name, argument));
    return number;
}

static const cli_option *find_option(const cli_option *options, int code) {
    const cli_option *option = code >= FIRST_OPTION ? &options[code - FIRST_OPTION] : options;
    while (code < FIRST_OPTION && option->letter != code)
        option++;
    return option;
}

/* The argument is the end of its word, which may begin with "--name=" or "-x". */
static void shorten_argument(char **word, const cli_option *option, const char *argument) {
    char *shorter = option->shorten(argument);
    char *whole = text_format("%.*s%s", (int)(strlen(*word) - strlen(argument)), *word, shorter);
    free(shorter);
    free(*word);
    *word = whole;
}

static void store_option(const cli_command *command, int code, const char *argument) {
    const cli_option *option = find_option(command->options, code);
    if (command->words && option->shorten)
        shorten_argument(&command->words->items[optind - 1], option, argument);
    if (option->flag)
        *option->flag = true;
    else if (option->text)
        *option->text = argument;
    else if (option->number)
        *option->number = parse_number(option, argument);
    else
        text_list_add(option->list, argument);
}

static int refuse_option(const getopt_tables *tables, const char *word) {
    char letter[] = {'-', (char)optopt, 0};
    (void)fprintf(stderr, "sortlab: bad option '%s'; the options are",
                  text_after(word, "--") || !optopt ? word : letter);
    for (const struct option *option = tables->longs; option->name; option++)
        (void)fprintf(stderr, " --%s", option->name);
    (void)fputc('\n', stderr);
    return EXIT_USAGE;
}

cli_operands cli_parse(const cli_command *command, int argc, char **argv) {
    getopt_tables tables = make_tables(command);
    sortlab_error error;
    for (int i = 0; command->words && i < argc; i++)
        text_list_add(command->words, argv[i]);
    for (int code; (code = getopt_long(argc, argv, tables.letters, tables.longs, NULL)) != -1;) {
        if (code == 'h') {
            print_help(command);
            exit(EXIT_FINE);
        }
        if (code == ':')
            exit(complain("%s needs a value", argv[optind - 1]));
        if (code == '?')
            exit(refuse_option(&tables, argv[optind - 1]));
        if (code == FIRST_AXIS + AXIS_KEY && command->words)
            shorten_argument(&command->words->items[optind - 1],
                             &(cli_option){.shorten = shorten_keys}, optarg);
        if (code < FIRST_AXIS || code >= FIRST_OPTION)
            store_option(command, code, optarg);
        else if (axes_add(command->axes, (axis)(code - FIRST_AXIS), optarg, &error))
            exit(complain("%s", error.message));
    }
    cli_operands operands = {argv + optind, (size_t)(argc - optind)};
    if (operands.count > command->max_operands)
        exit(complain("unexpected '%s'; usage: sortlab %s", operands.items[command->max_operands],
                      command->usage));
    if (operands.count < command->min_operands)
        exit(complain("too few arguments; usage: sortlab %s", command->usage));
    return operands;
}
