/* The settings that a kernel is compiled with. The host writes its own text in place of this file,
 * from a kernel_spec. The values here are examples, which let an editor open any kernel. */
#pragma once

#define ENTRY_NAME example
#ifndef THREADS
#define THREADS 256 /* in a group */
#endif
#define STRIPS 256 /* a tile is STRIPS strips of ITEMS slots */
#define ITEMS 16
#define STRIP_BITS 8 /* these three are logarithms, rounded up */
#define ITEM_BITS 4
#define TILE_BITS 12

#define KEY_BYTES 4
#define VALUE_BYTES 4
#define TAGS TAGS_SLOT /* what travels with a key through a tile */
#define BIT_RANGE 0    /* keys are ordered by some of their bits alone */
#define UNLIKE_TIES 0  /* unlike bits may tie: zeros, NaNs, or keys that are equal in the range */
#define WIDE 0         /* a position in a row takes 64 bits */

/* Records are ordered by the caller's `less`, whose text comes before these settings. A key is a
 * record, or if their sizes differ, a record's position. */
#ifndef BY_LESS
#define BY_LESS 0
#endif
#define RECORD_BYTES 4
#define REVERSED 0 /* the arguments of `less` change places */
typedef uint record;
bool less(record a, record b, GLOBAL const void *data);

#define ACCESS ACCESS_PACKED /* how the tile stage reaches its rows */
#define FAN_IN 8             /* the most runs that a merge pass joins */
#define LIST_MODE LIST_NONE  /* how groups find their work */
#define SWITCHES 0           /* flags that a sort defines for its own kernels */
#define TRAITS 0             /* the TRAIT_ flags of the kernel's source */

#define LOCAL_BYTES 1000000
#define GROUPS_PER_UNIT 4 /* that the compiler should leave registers for */
