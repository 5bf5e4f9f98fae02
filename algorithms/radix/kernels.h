/* The kernels of a radix sort, shaped for a strategy. */
#ifndef SORTLAB_RADIX_KERNELS_H
#define SORTLAB_RADIX_KERNELS_H

#include "algorithms/algorithm.h"

/* Each chunk has a tally of its own. */
bool radix_is_ordered(const strategy *chosen);
/* A survey chooses the first digits. */
bool radix_is_guided(const strategy *chosen);
uint32_t radix_levels(const strategy *chosen);

kernel_spec radix_seeder(const strategy *chosen);
kernel_spec radix_surveyor(const strategy *chosen);

typedef struct level_kernels {
    kernel_spec count, plan, scatter;
} level_kernels;

level_kernels radix_level_kernels(const strategy *chosen, uint32_t level);

/* Local memory that the plan and the finish need beside a tile of so many lanes. */
uint32_t radix_more_local_bytes(uint32_t lanes);

/* The types and tile of the finish, which hold a bucket. */
kernel_spec radix_bucket_tile(const strategy *chosen);
/* As in radix_arguments. Each is 0 if no bucket is of that kind. */
uint32_t radix_short_limit(const kernel_spec *bucket_tile);
uint32_t radix_tiny_limit(const strategy *chosen);
/* The kernel for a BUCKETS_ kind. */
kernel_spec radix_finisher(const strategy *chosen, uint32_t kind);

#endif
