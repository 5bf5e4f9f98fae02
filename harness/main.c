#include "harness/cli/cli.h"
#include "harness/commands/commands.h"
#include "harness/measure/python.h"
#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct command {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} command;

static int command_overview(int argc, char **argv);

static const command commands[] = {
    {"devices", command_devices, "show the devices and their limits"},
    {"list", command_list, "show the algorithms, peers, distributions and parameters"},
    {"sweep", command_sweep, "verify and time sorts over a grid of inputs, and report"},
    {"check", command_check, "test sorts for correctness on every device"},
    {"report", command_report, "write a page, a spreadsheet and plots from results"},
    {"compare", command_compare, "tell which cells got faster or slower"},
    {"sort", command_sort, "sort a file"},
    {"generate", command_generate, "write the exact input of a cell"},
    {"explain", command_explain, "show why a sort takes its time, launch by launch"},
    {"tune", command_tune, "search tile parameters on a device, and store the best"},
    {"help", command_overview, "show this text"},
};

static void print_overview(FILE *stream) {
    (void)fputs("Usage: sortlab COMMAND [OPTIONS]\n\n"
                "Run, verify and compare parallel sorts on OpenCL and CUDA devices.\n\n"
                "Commands:\n",
                stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        (void)fprintf(stream, "  %-9s %s\n", commands[i].name, commands[i].summary);
    (void)fputs("\n'sortlab COMMAND --help' gives options and examples; 'sortlab --version' the "
                "version.\n\nExamples:\n  sortlab sweep -o first-run\n"
                "  sortlab sort keys.npy -o sorted.npy\n",
                stream);
}

static int run_command(int argc, char **argv) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (text_equal(argv[0], commands[i].name))
            return commands[i].run(argc, argv);
    (void)fprintf(stderr, "sortlab: unknown command '%s'; choose from", argv[0]);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        (void)fprintf(stderr, "%s %s", i ? "," : "", commands[i].name);
    (void)fputc('\n', stderr);
    return EXIT_USAGE;
}

static int command_overview(int argc, char **argv) {
    if (argc > 1 && argv[1][0] != '-')
        return run_command(2, (char *[]){argv[1], "--help", NULL});
    print_overview(stdout);
    return EXIT_FINE;
}

static int dispatch(int argc, char **argv) {
    if (argc < 1) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (text_equal(argv[0], "--help") || text_equal(argv[0], "-h"))
        return command_overview(argc, argv);
    if (text_equal(argv[0], "--version")) {
        printf("sortlab %s\n", sortlab_version());
        return EXIT_FINE;
    }
    return run_command(argc, argv);
}

/* Python enters here, to lend its loader. */
SORTLAB_API int sortlab_main(int argc, char **argv, python_loader *loader) {
    python_note_start(argv, loader);
    int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        return complain("cannot write to standard output: %s", strerror(errno));
    return status;
}

int main(int argc, char **argv) {
    return sortlab_main(argc, argv, NULL);
}
