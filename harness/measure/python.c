#include "harness/measure/python.h"

#include "harness/measure/catalog.h"
#include "support/failure.h"
#include "support/system.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char **command;
static python_loader *lent_loader;

void python_note_start(char **argv, python_loader *loader) {
    command = argv;
    lent_loader = loader;
    if (loader)
        set_program_path(argv[0]);
}

static bool is_python(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && text_equal(extension, ".py");
}

python_loader *python_loader_for(const char *path) {
    return is_python(path) ? lent_loader : NULL;
}

/* A file of the Python package, in a build or an installation; NULL if there is none. */
static char *package_file(const char *name) {
    static const char *const places[] = {"python/sortlab", INSTALLED_PEERS_FOLDER "/.."};
    char *program = program_path(), *found = NULL;
    for (size_t i = 0; i < COUNT_OF(places) && !found; i++) {
        char *path =
            text_format("%.*s%s/%s", (int)(base_name(program) - program), program, places[i], name);
        found = realpath(path, NULL);
        free(path);
    }
    free(program);
    return found;
}

static sortlab_status start_python(const char *plugin, sortlab_error *error) {
    char *host = package_file("_harness.py");
    if (!host)
        return fail_with(error, SORTLAB_INVALID,
                         "%s needs sortlab's Python package, which this build lacks", plugin);
    size_t count = 0;
    while (command[count])
        count++;
    char **words = allocate(count + 3, sizeof *words);
    char *python = getenv("SORTLAB_PYTHON");
    words[0] = python ? python : "python3";
    words[1] = host;
    memcpy((void *)(words + 2), (void *)command, count * sizeof *words);
    words[2] = program_path();
    execvp(words[0], words);
    const sortlab_status status =
        fail_with(error, SORTLAB_INVALID,
                  "%s needs Python, and %s did not start: %s; SORTLAB_PYTHON names another", plugin,
                  words[0], strerror(errno));
    free(words[2]);
    free((void *)words);
    free(host);
    return status;
}

static char *peer_file(const char *name) {
    char *file = text_format("peers/%s.py", name);
    char *found = is_peer_name(name) ? package_file(file) : NULL;
    free(file);
    return found;
}

void add_python_peers(text_list *names) {
    for (size_t i = 0; peer_name_at(i); i++) {
        char *file = peer_file(peer_name_at(i));
        if (file)
            text_list_add_once(names, peer_name_at(i));
        free(file);
    }
}

sortlab_status python_provide(text_list *plugins, const text_list *algorithms,
                              sortlab_error *error) {
    for (size_t i = 0; i < algorithms->count; i++) {
        char *peer = peer_file(algorithms->items[i]);
        if (peer)
            text_list_add_once(plugins, peer);
        free(peer);
    }
    for (size_t i = 0; i < plugins->count && !lent_loader; i++)
        if (is_python(plugins->items[i]))
            return start_python(plugins->items[i], error);
    return SORTLAB_OK;
}
