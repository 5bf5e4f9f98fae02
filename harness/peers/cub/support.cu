// The work around CUB's calls that does not depend on the key's type.
#include "cub.cuh"

#include <algorithm>
#include <limits>
#include <memory>

namespace peer {
namespace {

constexpr unsigned threads = 256, tile = 8 * threads;

unsigned tiles_of(uint64_t count) {
    return unsigned((count + tile - 1) / tile);
}

size_t value_bytes(const sortlab_task &task) {
    return with_value_type(task, [](auto value) {
        return std::is_same_v<decltype(value), NoValue> ? size_t{0} : sizeof value;
    });
}

template <class Index>
__global__ void number_rows(Index *indices, uint32_t count, uint32_t length) {
    const uint32_t first = blockIdx.x * tile;
    for (uint32_t i = threadIdx.x; i < min(tile, count - first); i += threads)
        indices[first + i] = length == count ? first + i : (first + i) % length;
}

// The last segment in [low, high] that starts at or before `position`, or else `low`.
__device__ int segment_of(const Starts &starts, int position, int low, int high) {
    while (low < high) {
        const int middle = high - (high - low) / 2;
        if (starts(middle) <= position)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

// A block finds the segments at its tile's ends, so that each key searches only between them.
template <class Index> __global__ void number_segments(Index *indices, const Starts starts) {
    const unsigned first = max(blockIdx.x * tile, unsigned(starts(0)));
    const unsigned end = min((blockIdx.x + 1) * tile, unsigned(starts(starts.count)));
    if (first >= end)
        return;
    __shared__ int ends[2];
    if (threadIdx.x < 2)
        ends[threadIdx.x] = segment_of(starts, threadIdx.x ? end - 1 : first, 0, starts.count - 1);
    __syncthreads();
    for (unsigned i = first + threadIdx.x; i < end; i += threads)
        indices[i] = i - starts(segment_of(starts, i, ends[0], ends[1]));
}

template <class Index> void number(const sortlab_task &task, const sortlab_arrays &arrays) {
    const unsigned blocks = tiles_of(task.count);
    Index *indices = static_cast<Index *>(arrays.values);
    if (task.layout == SORTLAB_SEGMENTS)
        number_segments<<<blocks, threads, 0, stream_of(task)>>>(indices, Starts(task, arrays));
    else
        number_rows<<<blocks, threads, 0, stream_of(task)>>>(indices, uint32_t(task.count),
                                                             uint32_t(task.length));
    check(cudaGetLastError());
}

__device__ void copy_bytes(void *to, const void *from, size_t first, size_t end) {
    for (size_t i = first + blockIdx.x * threads + threadIdx.x; i < end; i += gridDim.x * threads)
        static_cast<char *>(to)[i] = static_cast<const char *>(from)[i];
}

__global__ void copy_margins(const sortlab_arrays arrays, const Starts starts, size_t count,
                             size_t key_bytes, size_t value_bytes) {
    const size_t first = starts(0), end = starts(starts.count);
    copy_bytes(arrays.spare_keys, arrays.keys, 0, first * key_bytes);
    copy_bytes(arrays.spare_keys, arrays.keys, end * key_bytes, count * key_bytes);
    copy_bytes(arrays.spare_values, arrays.values, 0, first * value_bytes);
    copy_bytes(arrays.spare_values, arrays.values, end * value_bytes, count * value_bytes);
}

// With bits 14 and 30 clear, the words are never part of a NaN of any width.
__global__ void scramble(uint32_t *words, size_t count) {
    for (size_t i = blockIdx.x * threads + threadIdx.x; i < count; i += gridDim.x * threads) {
        const uint64_t mixed = (i + 1) * 0x9E3779B97F4A7C15;
        words[i] = uint32_t((mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9 >> 32) & ~0x40004000U;
    }
}

auto allocate(size_t bytes) {
    void *memory = nullptr;
    check(cudaMalloc(&memory, bytes));
    return std::unique_ptr<void, decltype(&cudaFree)>(memory, cudaFree);
}

auto make_event() {
    cudaEvent_t event = nullptr;
    check(cudaEventCreate(&event));
    return std::unique_ptr<CUevent_st, decltype(&cudaEventDestroy)>(event, cudaEventDestroy);
}

template <class Launch>
float best_time(Launch launch, void *keys, size_t key_words, cudaStream_t stream) {
    const auto start = make_event(), stop = make_event();
    float best = std::numeric_limits<float>::infinity();
    for (int trial = 0; trial < 4; trial++) {
        scramble<<<1024, threads, 0, stream>>>(static_cast<uint32_t *>(keys), key_words);
        check(cudaEventRecord(start.get(), stream));
        launch();
        check(cudaEventRecord(stop.get(), stream));
        check(cudaEventSynchronize(stop.get()));
        float milliseconds = 0;
        check(cudaEventElapsedTime(&milliseconds, start.get(), stop.get()));
        best = std::min(best, milliseconds);
    }
    return best;
}

} // namespace

void make_indices(const sortlab_task &task, const sortlab_arrays &arrays) {
    if (makes_indices(task) && task.count > 0)
        value_bytes(task) == 4 ? number<uint32_t>(task, arrays) : number<uint64_t>(task, arrays);
}

void carry_margins(const sortlab_task &task, const sortlab_arrays &arrays) {
    copy_margins<<<64, threads, 0, stream_of(task)>>>(arrays, Starts(task, arrays), task.count,
                                                      key_bits(task) / 8, value_bytes(task));
    check(cudaGetLastError());
}

RowKernel fastest_for(const sortlab_task &task, const RowKernels &kernels) {
    const auto fits = [&](const RowKernel &kernel) { return kernel.capacity >= int(task.length); };
    const auto &all = kernels.by_capacity;
    const auto smallest = std::find_if(all.begin(), all.end(), fits);

    const uint64_t count = std::min<uint64_t>(task.count, 1 << 24);
    const size_t key_words = (count * key_bits(task) + 31) / 32;
    const auto keys = allocate(4 * key_words), values = allocate(count * value_bytes(task));
    const Rows rows{keys.get(), values.get(),       uint32_t(count / task.length), int(task.length),
                    0,          makes_indices(task)};
    auto fastest = smallest;
    float best = std::numeric_limits<float>::infinity();
    for (auto kernel = smallest; kernel != all.end(); ++kernel) {
        if (kernel->capacity > 2 * smallest->capacity)
            break;
        const float time = best_time([&] { kernel->launch(rows, stream_of(task)); }, rows.keys,
                                     key_words, stream_of(task));
        if (time < best) {
            best = time;
            fastest = kernel;
        }
    }
    return *fastest;
}

Planner *faster_of(const sortlab_task &task, Planner *one, Planner *other) {
    const size_t key_words = (task.count * key_bits(task) + 31) / 32;
    const size_t value_room = task.count * value_bytes(task);
    const auto keys = allocate(4 * key_words), keys_out = allocate(4 * key_words);
    const auto values = allocate(value_room), values_out = allocate(value_room);
    const auto time = [&](Planner *plan) {
        sortlab_prepared prepared{};
        const Run run = plan(task, prepared);
        const auto scratch = allocate(prepared.scratch_bytes);
        sortlab_arrays arrays{};
        arrays.keys = keys.get();
        arrays.values = values.get();
        arrays.scratch = scratch.get();
        arrays.keys_out = keys_out.get();
        arrays.values_out = values_out.get();
        return best_time([&] { run(arrays); }, keys.get(), key_words, stream_of(task));
    };
    try {
        return time(one) <= time(other) ? one : other;
    } catch (const Unsupported &) {
        return one;
    }
}

} // namespace peer
