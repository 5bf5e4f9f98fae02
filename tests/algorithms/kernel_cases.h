/* The mode that test_kernels runs in, and options whose tiles suit it. */
#ifndef SORTLAB_TESTS_KERNEL_CASES_H
#define SORTLAB_TESTS_KERNEL_CASES_H

#include "tests/algorithms/variants.h"
#include "tests/library/testing.h"

typedef struct mode {
    const char *name;
    const char *params; /* NULL for the CPU form, with its usual tiles */
    unsigned threads, items;
    uint64_t most_keys;
    unsigned random_cases;
    size_t kinds; /* how many of item_kinds it takes, since most drivers are slow to compile */
} mode;

extern const mode *in_force;
extern const char *more_params;
extern sortlab_context *context;

bool is(const char *sort, const char *name);
/* The params stay valid until the next call. */
sortlab_options tiled(const char *sort, item_kind of, unsigned threads, unsigned items,
                      const char *also);
/* Sorts that take any count of items get an odd one. Two kinds of item get 64-bit positions. */
sortlab_options options_of(const char *sort, size_t kind);
void sorts_rows(sortlab_options options, uint64_t rows, uint64_t length);
/* The tiles of `like`, for other options. */
sortlab_options with_tile(sortlab_options options, sortlab_options like);

#endif
