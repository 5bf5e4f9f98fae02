/* All that an algorithm may know about a device. */
#ifndef SORTLAB_CAPABILITIES_H
#define SORTLAB_CAPABILITIES_H

#include <stdbool.h>
#include <stdint.h>

/* What the groups on one compute unit share. A limit that the driver does not tell is 0. */
typedef struct unit_limits {
    uint32_t registers, local_bytes, threads, groups;
    uint32_t reserved_bytes; /* of local memory, that each group takes beside its own */
    bool is_measured; /* the kernels' needs for registers were measured on this architecture */
} unit_limits;

typedef struct capabilities {
    bool is_gpu;
    uint32_t compute_units;
    uint32_t max_threads;    /* in one group */
    uint32_t max_groups;     /* in one launch */
    uint32_t subgroup_width; /* the lanes of a subgroup, or warp; 1 if the prelude has none */
    uint32_t local_bytes;    /* that one group may use, after any opt-in */
    unit_limits unit;
    uint32_t subgroup_widths; /* the sum of the widths that a kernel may ask for */
    /* Its driver, if that is known to lose structs that are copied in a loop. */
    const char *miscompiling_driver;
    bool groups_may_wait; /* a group that has started keeps running while others wait for it */
    /* Its compiler gets a loop wrong if the loop holds barriers and some turns leave it early. */
    bool breaks_loops_of_barriers;
} capabilities;

#endif
