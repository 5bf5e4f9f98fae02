// CUB's top-k for one key type, kind of value and order, in its fastest form: the k are left
// unsorted, and any of the tied keys may be among them.
#pragma once

#include "cub.cuh"

#include <cub/device/device_batched_topk.cuh>
#include <cub/device/device_topk.cuh>
#include <cuda/iterator>
#include <cuda/stream>

namespace peer {

template <class Key, sortlab_value kind, bool descending> struct Top {
    static constexpr bool keys_only = kind == SORTLAB_VALUE_NONE;
    static constexpr bool indices = kind == SORTLAB_VALUE_INDEX || kind == SORTLAB_VALUE_INDEX64;
    using Value = std::conditional_t<kind == SORTLAB_VALUE_U32 || kind == SORTLAB_VALUE_INDEX,
                                     uint32_t, uint64_t>;

    template <class Element> static auto rows_in(void *array, uint64_t length) {
        return cuda::make_strided_iterator(
            cuda::make_counting_iterator(static_cast<Element *>(array)), int64_t(length));
    }

    // Indices are never stored: CUB reads them from an iterator that counts.
    static auto value_rows(const sortlab_task &task, const sortlab_arrays &arrays) {
        if constexpr (indices)
            return cuda::make_constant_iterator(cuda::make_counting_iterator(Value{0}));
        else
            return rows_in<const Value>(arrays.values, task.length);
    }

    // With no scratch, CUB only sets `bytes`.
    template <class Cub, class Keys, class KeysOut, class Values, class ValuesOut, class... Rest>
    static void select(void *scratch, size_t &bytes, Keys keys, KeysOut keys_out, Values values,
                       ValuesOut values_out, Rest... rest) {
        cudaError_t status = cudaSuccess;
        if constexpr (keys_only && descending)
            status = Cub::MaxKeys(scratch, bytes, keys, keys_out, rest...);
        else if constexpr (keys_only)
            status = Cub::MinKeys(scratch, bytes, keys, keys_out, rest...);
        else if constexpr (descending)
            status = Cub::MaxPairs(scratch, bytes, keys, keys_out, values, values_out, rest...);
        else
            status = Cub::MinPairs(scratch, bytes, keys, keys_out, values, values_out, rest...);
        require(status != cudaErrorNotSupported, "CUB needs a newer GPU for rows of this length");
        check(status);
    }

    static auto environment(const sortlab_task &task) {
        namespace execution = cuda::execution;
        return cuda::std::execution::env{cuda::stream_ref{stream_of(task)},
                                         execution::require(execution::determinism::not_guaranteed,
                                                            execution::tie_break::unspecified,
                                                            execution::output_ordering::unsorted)};
    }

    static void row_by_row(const sortlab_task &task, const sortlab_arrays &arrays, size_t &bytes) {
        const uint64_t k = top_of(task);
        for (uint64_t row = 0; row < task.count / task.length; row++)
            select<cub::DeviceTopK>(
                arrays.scratch, bytes, rows_in<const Key>(arrays.keys, task.length)[row],
                rows_in<Key>(arrays.keys_out, k)[row], value_rows(task, arrays)[row],
                rows_in<Value>(arrays.values_out, k)[row], uint32_t(task.length), uint32_t(k),
                environment(task));
    }

    // CUB chooses its kernel by a bound on the row that it knows as it compiles.
    template <int longest>
    static void batched(const sortlab_task &task, const sortlab_arrays &arrays, size_t &bytes) {
        const uint64_t k = top_of(task);
        const auto bounded = [](uint64_t number) {
            return cuda::args::immediate{int(number), cuda::args::bounds<1, longest>()};
        };
        select<cub::DeviceBatchedTopK>(
            arrays.scratch, bytes, rows_in<const Key>(arrays.keys, task.length),
            rows_in<Key>(arrays.keys_out, k), value_rows(task, arrays),
            rows_in<Value>(arrays.values_out, k), bounded(task.length), bounded(k),
            int(task.count / task.length), environment(task));
    }

    template <void call(const sortlab_task &, const sortlab_arrays &, size_t &)>
    static Run plan(const sortlab_task &task, sortlab_prepared &prepared) {
        size_t bytes = 0;
        call(task, sortlab_arrays{}, bytes);
        prepared.scratch_bytes = bytes;
        return [task, bytes](sortlab_arrays &arrays) mutable { call(task, arrays, bytes); };
    }

    template <int longest, int... longer>
    static Run plan_batched(const sortlab_task &task, sortlab_prepared &prepared) {
        if constexpr (sizeof...(longer) > 0) {
            if (task.length > longest)
                return plan_batched<longer...>(task, prepared);
        }
        return plan<batched<longest>>(task, prepared);
    }

    static TopSorts sorts() {
        return {typeid(Key), kind, descending, plan<row_by_row>,
                plan_batched<256, 1024, 2048, 4096, 1 << 14, 1 << 17, longest_batched>};
    }
};

} // namespace peer
