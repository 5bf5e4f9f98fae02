/* Times a sort's phases: each launch of the library's sorts, or what a plug-in names. */
#ifndef HARNESS_MEASURE_PHASES_H
#define HARNESS_MEASURE_PHASES_H

#include "harness/measure/measurement.h"

/* Takes a few more runs, and gives the "phases" and "launch_ms" of docs/explain.md. The first phase
 * with each kernel text has it as "source". */
json_t *measure_phases(measurement *self, const device_input *source);

#endif
