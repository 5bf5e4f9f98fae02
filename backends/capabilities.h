/* All that an algorithm may know about a device. */
#ifndef SORTLAB_CAPABILITIES_H
#define SORTLAB_CAPABILITIES_H

#include <stdbool.h>
#include <stdint.h>

typedef struct capabilities {
    bool is_gpu;
    uint32_t compute_units;
    uint32_t max_threads; /* in one group */
    uint32_t max_groups;  /* in one launch */
    uint32_t warp_width;  /* threads that the prelude's warp operations span; 1 if it has none */
    uint32_t local_bytes; /* that one group may use, after any opt-in */
} capabilities;

#endif
