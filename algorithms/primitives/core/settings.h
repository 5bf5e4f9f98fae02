/* The settings, and what follows from them. The host and the kernels both compile this file, and
 * every other header that begins with `#pragma once`. Structs that pass between them hold only
 * fixed-width fields, wide ones first. */
#pragma once

/* A LOCAL_STRUCT is a struct in a kernel. On the host the same lines are a function, lay_out_NAME,
 * that adds up its size, so the two can't disagree. An array of no elements takes one. An
 * ALIGNED_ARRAY starts at a multiple of 16 bytes. */
#ifdef ON_DEVICE
#include "algorithms/primitives/core/arrays.cl"
typedef uint u32;
typedef ulong u64;
typedef long i64;
#define LOCAL_STRUCT(name)                                                                         \
    typedef struct name name;                                                                      \
    struct name
#define ARRAY(type, name, count) type name[(count) > 0 ? (count) : 1]
#define ALIGNED_ARRAY(type, name, count) ARRAY(type, name, count) __attribute__((aligned(16)))
#define FIELD(type, name) type name
#else
/* In angle brackets, since kernel_text puts the text of every quoted file in its place. */
#include <algorithms/primitives/core/spec.h>
typedef uint32_t u32;
typedef uint64_t u64;
typedef int64_t i64;
#define LOCAL_STRUCT(name) static inline void lay_out_##name(const kernel_spec *spec, extent *whole)
#define ARRAY(type, name, count) add_array(whole, extent_of(lay_out_##type, spec), count)
#define ALIGNED_ARRAY(type, name, count)                                                           \
    add_array(whole, (extent){0, 16}, 1), ARRAY(type, name, count)
#define FIELD(type, name) ARRAY(type, name, 1)
#define SCALAR(type, bytes, count)                                                                 \
    LOCAL_STRUCT(type) {                                                                           \
        (void)spec, add_array(whole, (extent){bytes, bytes}, count);                               \
    }
#define KEY_ALIGNMENT alignment_for(KEY_BYTES)
SCALAR(uchar, 1, 1)
SCALAR(ushort, 2, 1)
SCALAR(int, 4, 1)
SCALAR(uint, 4, 1)
SCALAR(long, 8, 1)
SCALAR(ulong, 8, 1)
SCALAR(pairs, 8, 2)
SCALAR(lookups, 8, 2)
SCALAR(key_bits, KEY_ALIGNMENT, KEY_BYTES / KEY_ALIGNMENT)
SCALAR(value_bits, VALUE_BYTES > 4 ? VALUE_BYTES : 4, 1)
SCALAR(position, WIDE ? 8 : 4, 1)
#endif

#define LAUNCH_BUFFERS 10
#define LAUNCH_ARGUMENT_BYTES 512 /* more than any kernel takes: CUDA has no empty arrays */

/* In the GPU form a strip is a thread's. In the CPU form a group is one thread, which takes all the
 * strips in turn. */
#define TILE (STRIPS * ITEMS)
#define CPU_FORM (THREADS == 1)

/* The threads that subgroup.cl treats as one subgroup. */
#define TEAM (SUBGROUP_WIDTH > 1 ? SUBGROUP_WIDTH : THREADS % 32 == 0 ? 32 : THREADS)

#define TAGS_NONE 0
#define TAGS_SLOT 1     /* the slot that the key came in by, where its value waits */
#define TAGS_INDEX 2    /* the same, and the slot becomes its value */
#define TAGS_POSITION 3 /* its value, which is its first position in the row */

#define ACCESS_PACKED 0
#define ACCESS_SEGMENTS 1 /* short segments, listed by size class */
#define ACCESS_COLUMNS 2  /* strided rows that lie side by side */
#define ACCESS_STAGED 3   /* packed into scratch first; no kernel sees this one */

/* A group's work goes by its number, or is a piece of a list whose length only the device knows. */
#define LIST_NONE 0
#define LIST_IN_TURNS 1 /* a few groups share out the pieces, in a grid-stride loop */
#define LIST_ONE_EACH 2 /* there is a group for each piece that there might be */

#define TRAIT_TILE 1          /* it sorts or merges a tile of items */
#define TRAIT_POWER_OF_TWO 2  /* its strips, items and the pitch of its rows are powers of two */
#define TRAIT_SKEWED 4        /* its items are spread over the banks, as tile.h describes */
#define TRAIT_TWO_BUFFERS 8   /* it moves items from one buffer to another */
#define TRAIT_MERGE_ROUNDS 16 /* it merges with merge/round.cl */
#define TRAIT_SHORT_ITEMS 32  /* an item is one word: a tag, and the low bits of a sort key */
#define TRAIT_NETWORK 64      /* it only exchanges items, so no order can make it lose one */
#define TRAIT_WHOLE_ROWS 128  /* it keeps the first k of rows that FAN_IN threads can hold */
#define TRAIT_ROWS_SHARE 256  /* it keeps the first k of as many rows as fit in its tile */
#define HAS_TRAIT(name) ((TRAITS & TRAIT_##name) != 0)

/* A record waits in its slot, so its tag is always that slot. */
#define TAG_IS_VALUE (TAGS == TAGS_POSITION && !BY_LESS)
#define TAG_BYTES (TAGS == TAGS_NONE ? 0 : TAG_IS_VALUE ? VALUE_BYTES : 2)
#define ITEM_IS_WORD (!BY_LESS && (HAS_TRAIT(SHORT_ITEMS) || KEY_BYTES + TAG_BYTES <= 8))
/* What an item buffer holds: a whole item if it is one word, a record's tag, or a sort key. */
#define WORD_BYTES                                                                                 \
    (BY_LESS                                                ? (HAS_TRAIT(SKEWED) ? 4u : 2u)        \
     : HAS_TRAIT(SHORT_ITEMS) || KEY_BYTES + TAG_BYTES <= 4 ? 4u                                   \
                                                            : 8u)

/* The block sums of a scan, in scan.cl. */
#define SCAN_BLOCK 16
#define SCAN_BLOCKS(count) (((count) + SCAN_BLOCK - 1) / SCAN_BLOCK)
