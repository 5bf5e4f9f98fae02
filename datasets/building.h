/* The steps by which generators and readers make a dataset. */
#ifndef SORTLAB_DATASETS_BUILDING_H
#define SORTLAB_DATASETS_BUILDING_H

#include "datasets/dataset.h"
#include "support/plural.h"

/* Gives `data` room for a flat array of `count` keys. For records, set `record` first. */
sortlab_status dataset_allocate(dataset *data, sortlab_key key, uint64_t count,
                                sortlab_error *error);
/* Makes the first `count` keys a flat array. */
void dataset_flatten(dataset *data, uint64_t count);
/* Cuts the keys, taken in C order, as `cut` says. Keys past the last whole row are dropped. */
sortlab_status dataset_cut(dataset *data, layout cut, uint64_t seed, sortlab_error *error);
/* The last step: derives the count, the longest segment, the hash and, if unset, the layout. */
void dataset_seal(dataset *data);

/* Adds to the string in `text`, as far as it fits. */
__attribute__((format(printf, 3, 4))) void text_append(char *text, size_t capacity,
                                                       const char *format, ...);

#define DATASET_NOTE(data, ...) text_append((data)->notes, sizeof(data)->notes, __VA_ARGS__)

#endif
