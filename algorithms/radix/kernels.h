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

/* Local memory that the kernels need beside a tile of so many lanes. */
uint32_t radix_more_local_bytes(uint32_t lanes);

/* The types and tile of the finish, which hold a bucket. */
kernel_spec radix_bucket_tile(const strategy *chosen);
/* Buckets with fewer unequal bits than this are sorted as short items. 0 if none are. */
uint32_t radix_short_limit(const kernel_spec *bucket_tile);
kernel_spec radix_finisher(const kernel_spec *bucket_tile, bool is_short);

#endif
