/* Seeded inputs that are the same on every machine. docs/distributions.md defines them. */
#ifndef SORTLAB_DATASETS_GENERATE_H
#define SORTLAB_DATASETS_GENERATE_H

#include "datasets/dataset.h"

typedef struct distribution {
    uint32_t index;     /* as in distribution_name_at, and then the workloads; 0 is uniform */
    uint32_t parameter; /* the K of a name such as entropy:K, and else 0 */
} distribution;

#define DISTRIBUTION_NAME_BYTES 32

/* The distributions that every key type has, and the workloads, which have one type each. All give
 * NULL past the last one. A name shows its parameter as a letter: "entropy:K". */
const char *distribution_name_at(size_t index);
const char *distribution_description_at(size_t index);
const char *workload_name_at(size_t index);
const char *workload_description_at(size_t index);

/* Reads the name of either. */
sortlab_status distribution_parse(const char *text, distribution *parsed, sortlab_error *error);
/* Writes the canonical name into `name`, and returns it. */
const char *distribution_name(distribution drawn, char name[DISTRIBUTION_NAME_BYTES]);

/* As begin_bit and end_bit of sortlab_options: both zero means all bits. */
typedef struct bit_range {
    uint32_t begin, end;
} bit_range;

/* A workload's key type, and the bits that `count` of its keys use. Zero for the other names. */
sortlab_key workload_key(distribution drawn);
bit_range workload_bits(distribution drawn, uint64_t count);

typedef struct dataset_recipe {
    distribution distribution;
    sortlab_key key;
    uint64_t size; /* the dataset holds layout_count(layout, size) keys */
    layout layout;
    uint64_t seed;
    const record_type *record; /* for SORTLAB_RECORD */
} dataset_recipe;

/* Uses OpenMP threads, as dataset_load does: a process that forks should do so first. A workload
 * with another key type than its own is SORTLAB_UNSUPPORTED. */
sortlab_status dataset_generate(const dataset_recipe *recipe, dataset *data, sortlab_error *error);

#endif
