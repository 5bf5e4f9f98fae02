/* What checksum.cl finds in an array of pairs, on a device or on the host. */
#ifndef HARNESS_VERIFY_CHECKSUM_H
#define HARNESS_VERIFY_CHECKSUM_H

#include "harness/verify/rows.h"

/* An output is its input sorted, ties aside, if it is in order and has the same `pairs`. */
typedef struct checksum {
    bool is_in_order; /* always, for records */
    uint64_t pairs;   /* of each row's multiset of (key bits, value) */
    uint64_t places;  /* of which pair is where */
} checksum;

typedef struct checksum_request {
    const dataset *data; /* gives the key type and the rows */
    pairs arrays;        /* these and the offsets are where the checksummer works */
    void *offsets;
    size_t value_bytes, offset_bytes;
    sortlab_order order;
    bool values_are_indices; /* yet to be made, as in an argsort's input */
    uint64_t ignored_bits;   /* of each key, when it is ordered */
} checksum_request;

/* Zeroed, it works on the host, in one thread, so that none is left spinning beside a timed sort.
 */
typedef struct checksummer {
    sortlab_context *context;
    sortlab_kernel *kernel;
    void *sums;
    uint32_t counted[5]; /* the device's sums are never cleared: this is what they held */
    uint64_t team, most_threads;
} checksummer;

/* Close it after a failure too. */
sortlab_status checksummer_open(checksummer *self, sortlab_context *context,
                                const sortlab_device_info *info, sortlab_error *error);
void checksummer_close(checksummer *self);

/* Works on the context's queue, and waits. */
sortlab_status checksum_take(checksummer *self, const checksum_request *request, checksum *found,
                             sortlab_error *error);

#endif
