/* The kernel dialect in CUDA C++, for NVRTC. */

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef unsigned __int128 bits128;

#define GLOBAL
#define LOCAL
#define __asm__ asm
#define INLINE static __device__ __forceinline__
#define UNROLL _Pragma("unroll")
#define ENTRY(threads, groups_per_unit)                                                            \
    extern "C" __global__ __launch_bounds__(threads, groups_per_unit) void
#define LOCAL_STORAGE(name, bytes) extern __shared__ __align__(16) ulong name[]

/* From Hopper on, a launch may start while the one before it ends. */
INLINE void await_earlier_launch() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

#define thread_index() threadIdx.x
#define fresh_thread_index() thread_index()
#define group_index() blockIdx.x
#define group_barrier() __syncthreads()

/* Without it, a loop that each thread takes once is unrolled for many turns. */
#define assume_threads(threads) __builtin_assume(threadIdx.x < (threads))
#define assume_global(pointer) __builtin_assume(__isGlobal(pointer))

#define fetch_line(pointer)
#define hide_origin(number) (void)0

/* A hint to bring a multiple of 16 bytes to the cache, which Hopper's copy engine takes. */
INLINE void fetch_stretch(const void *start, uint bytes) {
#if __CUDA_ARCH__ >= 900
    asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"((ulong)start & -16ul),
                 "r"(bytes & -16u));
#endif
}

#define add_local atomicAdd
#define add_global atomicAdd
#define or_local atomicOr
#define or_global atomicOr
#define raise_local atomicMax
#define raise_global atomicMax
#define count_ones __popc
#define high_product __umulhi
#define leading_zeros32(x) ((uint)__clz((int)(x)))
#define leading_zeros64(x) ((uint)__clzll((long long)(x)))

/* A word that groups pass to each other within one launch. */
#define publish(word, value) (*(volatile uint *)(word) = (value))
#define load_published(word) (*(volatile const uint *)(word))

/* As in OpenCL C: to the left, by `places` modulo the width. */
template <typename word> INLINE word rotate(word bits, word places) {
    const uint last = 8 * sizeof(word) - 1;
    return (word)(bits << ((uint)places & last)) | bits >> (-(uint)places & last);
}
