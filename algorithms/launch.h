/* A launch as plain data: what an algorithm makes and a plan hands to a backend. */
#ifndef SORTLAB_LAUNCH_H
#define SORTLAB_LAUNCH_H

#include "algorithms/primitives/core/settings.h"
#include "algorithms/problem.h"

typedef struct place {
    role role;
    uint64_t byte_offset;
} place;

typedef struct launch {
    kernel_spec kernel;
    uint32_t groups;
    place buffers[LAUNCH_BUFFERS];
    uint64_t arguments[LAUNCH_ARGUMENT_BYTES / 8];
    uint64_t modelled_bytes; /* on evenly spread keys */
    uint64_t most_bytes;     /* if it works on every key */
    place work;              /* a word that is 0 if it has nothing to do, or ROLE_NONE */
} launch;

typedef void launch_sink(void *state, const launch *next);

/* Every entry point takes LAUNCH_BUFFERS pointers, which may be null, and then this by value.
 * Groups from `end_group` up do nothing, so a zeroed block makes an empty launch. A launch larger
 * than the device's grid goes in parts, each with its own `first_group`. */
typedef struct launch_block {
    uint64_t byte_offsets[LAUNCH_BUFFERS];
    uint32_t first_group, end_group;
    uint64_t arguments[LAUNCH_ARGUMENT_BYTES / 8];
} launch_block;

#endif
