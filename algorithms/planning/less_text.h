#ifndef SORTLAB_LESS_TEXT_H
#define SORTLAB_LESS_TEXT_H

#include "algorithms/primitives/core/spec.h"

#include <stdio.h>

/* Writes the caller's source for a kernel that orders records, before any of the kernel's own. */
void write_less(FILE *text, const kernel_spec *spec);

#endif
