/* The radix sort's two kernels for the first k. */
#ifndef SORTLAB_RADIX_TOP_H
#define SORTLAB_RADIX_TOP_H

#include "algorithms/strategy.h"

extern const kernel_source radix_top;

/* Puts the kernel for short rows in the place of the chosen one, if it can take the bounds. */
void radix_adapt_top(strategy *chosen, const problem *bounds);

#endif
