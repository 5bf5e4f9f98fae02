#include "harness/measure/catalog.h"

#include "harness/measure/builtin.h"
#include "harness/measure/python.h"
#include "harness/results/json.h"
#include "support/failure.h"
#include "support/system.h"
#include <dirent.h>
#include <dlfcn.h>
#include <fenv.h>
#include <stdlib.h>
#include <string.h>

const char *kind_name(sorter_kind kind) {
    static const char *const names[] = {"algorithm", "floor", "peer", "plugin"};
    return names[kind];
}

sorter_kind kind_named(const char *name) {
    sorter_kind kind = KIND_ALGORITHM;
    while (kind < KIND_PLUGIN && !text_equal(kind_name(kind), name))
        kind++;
    return kind;
}

static void add_sorter(catalog *all, sortlab_sorter calls, sorter_kind kind) {
    calls.version = calls.version ? calls.version : "";
    calls.description = calls.description ? calls.description : "";
    all->sorters = grow(all->sorters, all->count, sizeof *all->sorters);
    all->sorters[all->count++] = (sorter){calls, kind};
}

const sorter *catalog_find(const catalog *all, const char *name) {
    for (size_t i = 0; i < all->count; i++)
        if (text_equal(all->sorters[i].calls.name, name))
            return &all->sorters[i];
    return NULL;
}

static sortlab_status vet_sorter(const catalog *all, const sortlab_sorter *calls, const char *path,
                                 sortlab_error *error) {
    if (calls->interface_version != SORTLAB_SORTER_INTERFACE)
        return fail_with(error, SORTLAB_UNSUPPORTED,
                         "%s uses sorter interface %u, and this sortlab knows interface %d", path,
                         calls->interface_version, SORTLAB_SORTER_INTERFACE);
    if (calls->size < offsetof(sortlab_sorter, release) + sizeof calls->release || !calls->name ||
        !calls->platforms || !calls->prepare || !calls->run)
        return fail_with(error, SORTLAB_INVALID,
                         "%s: a sorter must set size, name, platforms, prepare and run", path);
    if (!*calls->name || strchr(calls->name, ',') || !is_printable(calls->name))
        return fail_with(error, SORTLAB_INVALID,
                         "%s: a sorter's name must be printable UTF-8 without commas", path);
    if (catalog_find(all, calls->name))
        return fail_with(error, SORTLAB_INVALID, "%s: there is a sorter named '%s' already", path,
                         calls->name);
    return SORTLAB_OK;
}

static sortlab_status add_offered(catalog *all, const sortlab_sorter *calls, const char *path,
                                  sorter_kind kind, sortlab_error *error) {
    TRY(vet_sorter(all, calls, path, error));
    sortlab_sorter known = {0}; /* the module's struct may be of an older or a newer release */
    memcpy(&known, calls, calls->size < sizeof known ? calls->size : sizeof known);
    add_sorter(all, known, kind);
    return SORTLAB_OK;
}

static sortlab_status load_python(catalog *all, const char *path, sortlab_error *error) {
    const sortlab_sorter *calls = NULL;
    error->status = SORTLAB_OK;
    for (size_t i = 0; (calls = python_loader_for(path)(path, i, error)); i++)
        TRY(add_offered(all, calls, path, is_peer_name(calls->name) ? KIND_PEER : KIND_PLUGIN,
                        error));
    fesetenv(FE_DFL_ENV);
    return error->status;
}

static sortlab_status load_module(catalog *all, const char *path, sorter_kind kind,
                                  sortlab_error *error) {
    if (python_loader_for(path))
        return load_python(all, path, error);
    /* Without a slash, dlopen would search the system's libraries. */
    char *file = text_format("%s%s", strchr(path, '/') ? "" : "./", path);
    void *module = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    free(file);
    if (!module)
        return fail_with(error, SORTLAB_INVALID, "cannot load %s", dlerror());
    fesetenv(FE_DFL_ENV); /* loading -ffast-math code would make the reference flush subnormals */

    const sortlab_sorter *(*sorter_at)(size_t) = NULL;
    *(void **)&sorter_at = dlsym(module, "sortlab_sorter_at");
    if (!sorter_at || !sorter_at(0))
        return fail_with(error, SORTLAB_INVALID,
                         "%s offers no sorter through sortlab_sorter_at; see sortlab/sorter.h",
                         path);
    for (size_t i = 0; sorter_at(i); i++)
        TRY(add_offered(all, sorter_at(i), path, kind, error));
    return SORTLAB_OK;
}

static int is_module(const struct dirent *entry) {
    const char *extension = strrchr(entry->d_name, '.');
    return extension && text_equal(extension, ".so");
}

static bool load_peers_in(catalog *all, const char *folder) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_module, alphasort);
    for (int i = 0; i < count; i++) {
        char *path = text_format("%s/%s", folder, entries[i]->d_name);
        sortlab_error error;
        if (load_module(all, path, KIND_PEER, &error))
            text_list_add(&all->warnings, error.message);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return count > 0;
}

static void load_peers(catalog *all) {
    static const char *const places[] = {"peers", INSTALLED_PEERS_FOLDER};
    char *program = program_path();
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(places) && !found; i++) {
        char *folder =
            text_format("%.*s%s", (int)(base_name(program) - program), program, places[i]);
        found = load_peers_in(all, folder);
        free(folder);
    }
    free(program);
}

sortlab_status catalog_load(catalog *all, const text_list *plugins, const text_list *wanted,
                            sortlab_error *error) {
    for (size_t i = 0; sortlab_algorithm_name(i); i++)
        add_sorter(all, library_sorter(i), KIND_ALGORITHM);
    add_sorter(all, copy_sorter(), KIND_FLOOR);
    for (size_t i = 0; i < plugins->count; i++) {
        sortlab_status status = load_module(all, plugins->items[i], KIND_PLUGIN, error);
        if (status)
            return status;
    }
    bool complete = wanted->count > 0;
    for (size_t i = 0; i < wanted->count; i++)
        complete = complete && catalog_find(all, wanted->items[i]);
    if (!complete)
        load_peers(all);
    return SORTLAB_OK;
}

void catalog_free(catalog *all) {
    free(all->sorters);
    text_list_free(&all->warnings);
    *all = (catalog){0};
}

const char *peer_name_at(size_t index) {
    static const char *const peers[] = {
        "cub-merge",  "cub-radix", "cub-segmented", "cub-segmented-radix",
        "cub-block",  "cub-topk",  "boost-compute", "std-sort",
        "vqsort",     "ips4o",     "numpy-sort",    "torch-sort",
        "torch-topk", "cupy-sort"};
    return index < COUNT_OF(peers) ? peers[index] : NULL;
}

bool is_peer_name(const char *name) {
    for (size_t i = 0; peer_name_at(i); i++)
        if (text_equal(name, peer_name_at(i)))
            return true;
    return false;
}
