/* The least-significant-digit sort of one long row, and when the radix sort uses it. */
#ifndef SORTLAB_RADIX_LSD_H
#define SORTLAB_RADIX_LSD_H

#include "algorithms/radix/arguments.h"
#include "algorithms/schedule.h"

/* RADIX_MSD, RADIX_LSD, or both if the device is to choose between them. */
enum { RADIX_MSD = 1, RADIX_LSD = 2 };
uint32_t radix_orders(const strategy *chosen);

/* Unless it takes one tile, the spare must be taken, and `job->extra` be the place that the
 * arguments' offsets count from. */
void add_lsd_sort(schedule *job, radix_arguments *lists);

uint32_t lsd_passes(const strategy *chosen);
/* One group holds the whole row, so the sort is one launch and needs no scratch. */
bool lsd_takes_one_tile(const strategy *chosen);

#endif
