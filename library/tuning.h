/* Params that a user has stored for their devices. docs/tuning.md describes the file. */
#ifndef SORTLAB_TUNING_H
#define SORTLAB_TUNING_H

#include "algorithms/problem.h"

enum { TUNING_PARAMS_BYTES = 200 };

/* Sets `stored` to the params for this request, or to "" if there are none. */
sortlab_status tuning_find(const sortlab_device_info *info, const char *algorithm_name,
                           const problem *bounds, char stored[TUNING_PARAMS_BYTES],
                           sortlab_error *error);

/* An entry's key does not tell the others apart. */
static inline bool is_tunable(const problem *bounds) {
    return !bounds->top && bounds->key != SORTLAB_RECORD && bounds->value != SORTLAB_VALUE_BYTES;
}

#endif
