/* Writes .npy, .bin, or one number a line for .txt, .csv and .tsv, by the path's extension. */
#ifndef SORTLAB_DATASETS_FORMATS_SAVE_H
#define SORTLAB_DATASETS_FORMATS_SAVE_H

#include "datasets/dataset.h"

typedef struct dataset_output {
    const char *path;
    const dataset *data; /* only its type, keys and extents are written */
} dataset_output;

/* Refuses outputs that can't be written, before time is spent on them. `data` may be NULL. */
sortlab_status dataset_check_outputs(const dataset_output *outputs, size_t count,
                                     sortlab_error *error);

/* Every file appears whole, or none does and what the paths held before stays. */
sortlab_status dataset_save_all(const dataset_output *outputs, size_t count, sortlab_error *error);

/* One number a line, on standard output. */
void dataset_print(const dataset *data);

/* The offsets of the segments as i64 keys, to be saved. It borrows them: do not free it. */
dataset dataset_offsets_view(const dataset *data);

/* Saves the keys and, given `offsets_path`, the offsets of the segments as i64. */
sortlab_status dataset_save(const dataset *data, const char *path, const char *offsets_path,
                            sortlab_error *error);

#endif
