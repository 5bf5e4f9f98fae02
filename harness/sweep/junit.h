#ifndef HARNESS_SWEEP_JUNIT_H
#define HARNESS_SWEEP_JUNIT_H

#include "harness/record.h"

/* One test case for each record. `remedies` holds, for each, how to reproduce it, or NULL. The
 * caller frees the XML. */
char *junit_text(const record *records, char *const *remedies, size_t count);

#endif
