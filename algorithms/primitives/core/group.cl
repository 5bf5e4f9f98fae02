/* The threads of a group: loops that share out work, barriers, and a little arithmetic. */
#pragma once

#include "algorithms/primitives/core/settings.h"

/* In the GPU form a thread has one strip, so this loop runs once. */
#if CPU_FORM
#define FOR_EACH_STRIP(strip) for (uint strip = 0; strip < STRIPS; strip++)
#define UNROLL_ON_GPU
#else
#define FOR_EACH_STRIP(strip) for (uint strip = thread_index(), once = 1; once; once = 0)
#define UNROLL_ON_GPU UNROLL
#endif
#define UNROLL_EIGHT _Pragma("unroll 8")
#define FOR_EACH_SLOT(slot, end) for (uint slot = thread_index(); slot < (end); slot += THREADS)

INLINE void sync_group(void) {
#if THREADS > 1
    group_barrier();
#endif
}

/* Ends a stretch in which threads branch apart, before a branch that leads to a barrier or to the
 * kernel's end. Without it PoCL can send every thread down the first one's side. A kernel that may
 * return before a barrier must end with its own: the entry point's comes too late. */
INLINE void rejoin(void) {
#if SUBGROUP_WIDTH == 1
    sync_group();
#endif
}

/* Enough of a barrier for strips that share data only within aligned blocks of this many. */
INLINE void sync_strips(uint block) {
#if SUBGROUP_WIDTH > 1
    if (block <= SUBGROUP_WIDTH) {
        subgroup_barrier();
        return;
    }
#endif
    sync_group();
}

INLINE uint ceil_log2(ulong count) {
    return count > 1 ? 64 - leading_zeros64(count - 1) : 0;
}

INLINE uint ceil_div(uint count, uint size) {
    return (count + size - 1) / size;
}

/* Where sample number `nth` lies, of one in every `gap` keys. Jitter keeps the samples from falling
 * in step with a pattern. */
INLINE ulong sample_place(uint nth, uint gap) {
    return (ulong)nth * gap + high_product(nth * 0x9E3779B9u, gap);
}

/* Adds to a counter in local memory, and returns what it held. */
INLINE uint count_local(LOCAL uint *counter, uint amount) {
#if CPU_FORM
    return (*counter += amount) - amount;
#else
    return add_local(counter, amount);
#endif
}

/* Division by multiplication, exact while both numbers are below 2^16 and the divisor above 1. */
INLINE uint reciprocal_of(uint divisor) {
    return 0xFFFFFFFFu / divisor + 1;
}

INLINE uint quotient(uint number, uint reciprocal) {
    return CPU_FORM ? (uint)((ulong)number * reciprocal >> 32) : high_product(number, reciprocal);
}

/* A CPU's own prefetcher stops at the end of each page. This asks for the `bytes` that a loop will
 * reach a page from now. */
#define LINE_BYTES 64
INLINE void fetch_ahead(GLOBAL const void *now, uint bytes, int step) {
    for (uint byte = 0; byte < bytes; byte += LINE_BYTES)
        fetch_line((GLOBAL const uchar *)now + step * (long)(4096 + byte));
}
