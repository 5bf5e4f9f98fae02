// CUB's device-wide sorts for one key type, value type and order.
#pragma once

#include "cub.cuh"

#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_segmented_radix_sort.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <cuda/std/functional>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

namespace peer {

template <class Key, class Value, bool descending> struct Device {
    static constexpr bool keys_only = std::is_same_v<Value, NoValue>;
    static constexpr bool is_record = std::is_aggregate_v<Key>;
    static constexpr bool has_wide_counts = keys_only && std::is_same_v<Key, uint32_t>;

    // The arguments of one call. With no scratch, CUB only sets `scratch_bytes`.
    struct Call {
        void *scratch;
        size_t scratch_bytes;
        cub::DoubleBuffer<Key> keys;
        cub::DoubleBuffer<Value> values;
        uint64_t count;
        Starts starts;
        BitRange bits;
        bool stable;
        cudaStream_t stream;
        const void *data;

        Call(const sortlab_task &task, const sortlab_arrays &arrays, size_t bytes)
            : scratch(arrays.scratch), scratch_bytes(bytes),
              keys(static_cast<Key *>(arrays.keys), static_cast<Key *>(arrays.spare_keys)),
              values(static_cast<Value *>(arrays.values),
                     static_cast<Value *>(arrays.spare_values)),
              count(task.count), starts(task, arrays), bits(bit_range(task)),
              stable(is_stable(task)), stream(stream_of(task)), data(arrays.data) {}

        auto offsets(int first) const {
            return thrust::make_transform_iterator(thrust::counting_iterator<int>(first), starts);
        }
    };

    // CUB spells the order and the presence of values in the name of the function.
#define PEER_CUB_SORT(prefix, ...)                                                                 \
    do {                                                                                           \
        if constexpr (keys_only && descending)                                                     \
            return prefix##KeysDescending(c.scratch, c.scratch_bytes, c.keys, __VA_ARGS__);        \
        else if constexpr (keys_only)                                                              \
            return prefix##Keys(c.scratch, c.scratch_bytes, c.keys, __VA_ARGS__);                  \
        else if constexpr (descending)                                                             \
            return prefix##PairsDescending(c.scratch, c.scratch_bytes, c.keys, c.values,           \
                                           __VA_ARGS__);                                           \
        else                                                                                       \
            return prefix##Pairs(c.scratch, c.scratch_bytes, c.keys, c.values, __VA_ARGS__);       \
    } while (false)

    template <class Count> static cudaError_t radix(Call &c) {
        PEER_CUB_SORT(cub::DeviceRadixSort::Sort, Count(c.count), c.bits.begin, c.bits.end,
                      c.stream);
    }

    static cudaError_t segmented(Call &c) {
        if (c.stable)
            PEER_CUB_SORT(cub::DeviceSegmentedSort::StableSort, int(c.count), c.starts.count,
                          c.offsets(0), c.offsets(1), c.stream);
        PEER_CUB_SORT(cub::DeviceSegmentedSort::Sort, int(c.count), c.starts.count, c.offsets(0),
                      c.offsets(1), c.stream);
    }

    static cudaError_t segmented_radix(Call &c) {
        PEER_CUB_SORT(cub::DeviceSegmentedRadixSort::Sort, int(c.count), c.starts.count,
                      c.offsets(0), c.offsets(1), c.bits.begin, c.bits.end, c.stream);
    }
#undef PEER_CUB_SORT

    template <class Count, class Order> static cudaError_t merge_by(Call &c, Order before) {
        using Merge = cub::DeviceMergeSort;
        const auto sort = [&](auto... rest) {
            if constexpr (keys_only)
                return c.stable ? Merge::StableSortKeys(c.scratch, c.scratch_bytes, rest...)
                                : Merge::SortKeys(c.scratch, c.scratch_bytes, rest...);
            else
                return c.stable ? Merge::StableSortPairs(c.scratch, c.scratch_bytes, rest...)
                                : Merge::SortPairs(c.scratch, c.scratch_bytes, rest...);
        };
        if constexpr (keys_only)
            return sort(c.keys.Current(), Count(c.count), before, c.stream);
        else
            return sort(c.keys.Current(), c.values.Current(), Count(c.count), before, c.stream);
    }

    template <class Count> static cudaError_t merge(Call &c) {
        if constexpr (std::is_unsigned_v<Key>) {
            if (!c.bits.is_whole)
                return merge_by<Count>(c, MaskedOrder<Key, descending>{Key(c.bits.mask())});
        }
        using Order = std::conditional_t<descending, cuda::std::greater<Key>, cuda::std::less<Key>>;
        if constexpr (is_record)
            return merge_by<Count>(c, RecordOrder<Key, descending>{c.data});
        else
            return merge_by<Count>(c, Order());
    }

    template <cudaError_t sort(Call &)>
    static Run plan(const sortlab_task &task, sortlab_prepared &prepared) {
        Call query(task, sortlab_arrays{}, 0);
        check(sort(query));
        prepared.scratch_bytes = query.scratch_bytes;
        return [task, bytes = query.scratch_bytes](sortlab_arrays &arrays) {
            make_indices(task, arrays);
            Call call(task, arrays, bytes);
            check(sort(call));
            arrays.result_in_spare = call.keys.selector;
            if (arrays.result_in_spare && task.layout == SORTLAB_SEGMENTS)
                carry_margins(task, arrays);
        };
    }

    template <cudaError_t narrow(Call &), cudaError_t wide(Call &)>
    static Run plan_flat(const sortlab_task &task, sortlab_prepared &prepared) {
        if (task.count <= UINT32_MAX)
            return plan<narrow>(task, prepared);
        require(has_wide_counts, "past 2^32 keys, this peer is built only for u32 without values");
        return plan<wide>(task, prepared);
    }

    static DeviceSorts sorts() {
        using Wide = std::conditional_t<has_wide_counts, uint64_t, uint32_t>;
        Planner *const merger = plan_flat<merge<uint32_t>, merge<Wide>>;
        if constexpr (is_record)
            return {typeid(Key), typeid(Value), descending, merger, nullptr, nullptr, nullptr};
        else
            return {typeid(Key),
                    typeid(Value),
                    descending,
                    merger,
                    plan_flat<radix<uint32_t>, radix<Wide>>,
                    plan<segmented>,
                    plan<segmented_radix>};
    }
};

} // namespace peer
