/* Every sorter that can be run: the library's, `copy`, the peers and the user's plug-ins. */
#ifndef HARNESS_MEASURE_CATALOG_H
#define HARNESS_MEASURE_CATALOG_H

#include "support/text.h"
#include <sortlab/sorter.h>

typedef enum sorter_kind { KIND_ALGORITHM, KIND_FLOOR, KIND_PEER, KIND_PLUGIN } sorter_kind;

const char *kind_name(sorter_kind kind);
sorter_kind kind_named(const char *name);

typedef struct sorter {
    sortlab_sorter calls; /* only its `caveat` and `params` may be NULL */
    sorter_kind kind;
} sorter;

typedef struct catalog {
    sorter *sorters;
    size_t count;
    text_list warnings; /* one for each peer module that would not load */
} catalog;

/* Peers are slow to load, so they are left out if all the `wanted` names are found without them.
 * Modules stay loaded until the process ends. Free the catalog after a failure too. */
sortlab_status catalog_load(catalog *all, const text_list *plugins, const text_list *wanted,
                            sortlab_error *error);
const sorter *catalog_find(const catalog *all, const char *name);
void catalog_free(catalog *all);

/* Whether it names a peer that a build may have, if its library was found. */
bool is_peer_name(const char *name);
const char *peer_name_at(size_t index);

#endif
