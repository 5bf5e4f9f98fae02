/* The kernel dialect in OpenCL C 1.2. */

typedef ulong2 bits128;

#define GLOBAL __global
#define LOCAL __local
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
#define ENTRY(threads, groups_per_unit)                                                            \
    __kernel __attribute__((reqd_work_group_size(threads, 1, 1))) SUBGROUP_ATTRIBUTE void
#define SUBGROUP_ATTRIBUTE

/* Intel's CPU runtime loses track of the array's address if it is a constant. */
#ifdef cl_intel_subgroups
#define HIDDEN_ZERO (get_work_dim() - 1)
#else
#define HIDDEN_ZERO 0
#endif
#define LOCAL_STORAGE(name, bytes)                                                                 \
    __local ulong local_words[(bytes) / 8 + 1] __attribute__((aligned(64)));                       \
    __local ulong *name = local_words + HIDDEN_ZERO

#define await_earlier_launch()
#define thread_index() ((uint)get_local_id(0))
#define fresh_thread_index() thread_index()
#define group_index() ((uint)get_group_id(0))

/* A sort in place writes keys that other threads of the group read before the barrier. */
INLINE void group_barrier(void) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#ifdef POCL_DEVICE_ADDRESS_BITS
    /* PoCL mistakes a branch that is tested on both sides of a barrier. */
    __asm__ volatile("");
#endif
}

#define assume_threads(threads) (void)0
#define assume_global(pointer)

/* A hint, which may point past a buffer. OpenCL's own prefetch does nothing on PoCL. */
#if defined(__x86_64__) || defined(__aarch64__)
#define fetch_line(pointer) __builtin_prefetch((const void *)(size_t)(pointer))
#else
#define fetch_line(pointer)
#endif
#define fetch_stretch(start, bytes) (void)0

/* PoCL turns a mask that it knows to come from a comparison into a branch. */
#if defined(POCL_DEVICE_ADDRESS_BITS) && defined(__x86_64__)
#define hide_origin(number) __asm__("" : "+r"(number))
#else
#define hide_origin(number) (void)0
#endif

#define add_local atomic_add
#define add_global atomic_add
#define or_local atomic_or
#define or_global atomic_or
#define raise_local atomic_max
#define raise_global atomic_max
#define count_ones popcount
#define high_product mul_hi
#define leading_zeros32(x) ((uint)clz((uint)(x)))
#define leading_zeros64(x) ((uint)clz((ulong)(x)))

/* A word that groups pass to each other within one launch. On NVIDIA's GPUs a volatile access is a
 * relaxed atomic one. */
#ifdef __NV_CL_C_VERSION
#define publish(word, value) (*(volatile __global uint *)(word) = (value))
#define load_published(word) (*(volatile __global const uint *)(word))
#else
#define publish atomic_xchg
#define load_published(word) atomic_or(word, 0)
#endif
