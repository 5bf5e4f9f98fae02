// CUB is slow to compile, so the build makes one object for each chosen combination of types. Each
// object offers its sorts to module.cu as the module loads.
#pragma once

#include "../records.hpp"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <typeindex>
#include <vector>

namespace peer {

struct DeviceSorts {
    std::type_index key, value;
    bool descending;
    Planner *merge, *radix, *segmented, *segmented_radix;
};

// Both keep the first k. `batched` takes rows of up to `longest_batched` keys.
struct TopSorts {
    std::type_index key;
    sortlab_value value;
    bool descending;
    Planner *row_by_row, *batched;
};

constexpr int longest_batched = 1 << 21;

struct Rows {
    void *keys, *values;
    uint32_t count;
    int length;
    uint64_t flip;
    bool indices;
};

struct RowKernel {
    const char *name;
    int capacity;
    void (*launch)(const Rows &, cudaStream_t);
};

struct RowKernels {
    std::type_index plain_key, value;
    std::vector<RowKernel> by_capacity;
};

template <class Offer> std::vector<Offer> &offers() {
    static std::vector<Offer> all;
    return all;
}

template <class Offer> bool offer(Offer offered) {
    offers<Offer>().push_back(std::move(offered));
    return true;
}

inline void check(cudaError_t status) {
    if (status == cudaErrorMemoryAllocation)
        throw std::bad_alloc();
    if (status != cudaSuccess)
        throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
}

inline cudaStream_t stream_of(const sortlab_task &task) {
    return static_cast<cudaStream_t>(task.queue);
}

// Where each row or segment starts. Rows need no array of offsets.
struct Starts {
    const void *offsets;
    int offset_bytes, row_length, count;

    Starts(const sortlab_task &task, const sortlab_arrays &arrays)
        : offsets(arrays.offsets), offset_bytes(int(task.shape->offset_bytes)),
          row_length(int(task.length)),
          count(int(offset_bytes ? task.shape->segments
                                 : task.count / std::max<uint64_t>(task.length, 1))) {}

    __host__ __device__ int operator()(int index) const {
        if (offset_bytes == 0)
            return index * row_length;
        return offset_bytes == 4 ? static_cast<const int *>(offsets)[index]
                                 : int(static_cast<const int64_t *>(offsets)[index]);
    }
};

// Writes each key's position in its row or segment into arrays.values, if the task asks for that.
void make_indices(const sortlab_task &task, const sortlab_arrays &arrays);

// Copies what lies before the first segment and after the last one into the spare buffers.
void carry_margins(const sortlab_task &task, const sortlab_arrays &arrays);

// Times the kernels that fit the task's rows on random keys, and gives the fastest.
RowKernel fastest_for(const sortlab_task &task, const RowKernels &kernels);

// Likewise for two ways to keep the first k, of which `other` may decline.
Planner *faster_of(const sortlab_task &task, Planner *one, Planner *other);

// The names by which the build asks for types.
using u8 = uint8_t;
using i8 = int8_t;
using u16 = uint16_t;
using i16 = int16_t;
using f16 = __half;
using bf16 = __nv_bfloat16;
using u32 = uint32_t;
using i32 = int32_t;
using f32 = float;
using u64 = uint64_t;
using i64 = int64_t;
using f64 = double;
using none = NoValue;

} // namespace peer
