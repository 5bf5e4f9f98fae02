/* Draws what sorts did to a small input, as one SVG file. */
#ifndef HARNESS_EXPLAIN_PICTURE_H
#define HARNESS_EXPLAIN_PICTURE_H

#include "harness/explain/trace.h"

/* "80 comparisons, depth 10", or "3 launches" for a sort that is no network. The caller frees it.
 */
char *trace_counts(const trace *found);

/* One below the other. False, with errno set, if the file could not be written. */
bool write_picture(const char *path, const record *cells, const trace *traces, size_t count);

#endif
