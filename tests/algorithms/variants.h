/* The kernels that plans can build, told apart by their source and by the code that it selects. */
#ifndef SORTLAB_TESTS_VARIANTS_H
#define SORTLAB_TESTS_VARIANTS_H

#include "algorithms/planning/planning.h"
#include "tests/support/sort_case.h"

typedef struct item_kind {
    sortlab_key key;
    sortlab_value value;
    sortlab_ties ties;
} item_kind;

enum { MOST_VARIANTS = 256, VARIANT_NAME_BYTES = 96 };

typedef struct variants {
    size_t count;
    char names[MOST_VARIANTS][VARIANT_NAME_BYTES];
    kernel_spec largest[MOST_VARIANTS]; /* of the kernels with each name, by its tile */
} variants;

void add_variant(variants *set, const kernel_spec *spec);
bool has_variant(const variants *set, const char *name);

/* Adds all that an algorithm builds on a device, over every shape and a wide range of sizes.
 * SORTLAB_RECORD has `record_bytes`, and is ordered by a `less`. */
void add_planned_variants(variants *set, const char *sort, const capabilities *limits, item_kind of,
                          uint32_t record_bytes);

/* From now on, adds each kernel that the context launches and that has work to do. */
void watch_variants(sortlab_context *context, variants *set);

/* Runs a case, which must pass, and says whether the device left this kernel anything to do. */
bool gives_work_to(sortlab_context *context, const sort_case *given, const char *kernel_name);

problem rows_of(problem task, uint64_t rows, uint64_t length, bool as_columns);

#endif
