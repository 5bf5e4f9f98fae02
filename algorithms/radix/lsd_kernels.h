/* The kernels of the LSD sort, shaped for a strategy. */
#ifndef SORTLAB_RADIX_LSD_KERNELS_H
#define SORTLAB_RADIX_LSD_KERNELS_H

#include "algorithms/shapes/shapes.h"

typedef struct lsd_kernels {
    kernel_spec start, count, pass, window, seam, finish;
    uint32_t post_gap;    /* 0 if there are no windows */
    bool has_lone_groups; /* a pass has one group for each compute unit */
} lsd_kernels;

lsd_kernels lsd_kernels_of(const strategy *chosen);
kernel_spec lsd_one_tile_kernel(const strategy *chosen);
bool lsd_takes_nine_bits(const strategy *chosen);

#endif
