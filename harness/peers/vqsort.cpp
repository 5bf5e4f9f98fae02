// Highway's vectorised quicksort on one core.
#include "host.hpp"

#include <hwy/contrib/sort/vqsort.h>
#include <hwy/highway.h>

#include <cmath>
#include <memory>
#include <utility>

using namespace peer;

namespace {

// In a current Highway a Sorter only forwards to VQSort(). In 1.0.3 it is the only call.
using Sorter = std::shared_ptr<const hwy::Sorter>;

constexpr int highway = HWY_MAJOR * 10000 + HWY_MINOR * 100 + HWY_PATCH;

// Before 1.0.5, VQSort pads with the largest finite float, which then replaces infinities.
constexpr bool loses_infinities = highway < 10005;

// In every version, the vector minimum and maximum of -0.0 and +0.0 are the same one of the two.
template <class Key> void require_floats_that_it_keeps(const Key *keys, uint64_t count) {
    constexpr BitsOf<Key> sign = BitsOf<Key>{1} << (8 * sizeof(Key) - 1);
    unsigned zero = 0, negative_zero = 0, infinity = 0;
    for (uint64_t i = 0; i < count; i++) {
        BitsOf<Key> bits;
        memcpy(&bits, &keys[i], sizeof bits);
        zero |= bits == 0;
        negative_zero |= bits == sign;
        infinity |= loses_infinities && std::isinf(keys[i]);
    }
    require(!zero || !negative_zero, "the input holds -0.0 and +0.0, whose signs VQSort loses");
    require(!infinity, "the input holds infinities, which VQSort loses before Highway 1.0.5");
}

template <class Key, class Order>
Run plan_keys(const sortlab_task &task, sortlab_prepared &prepared, const Sorter &sorter) {
    // Integers that tie can't be told apart, so any sort of them is stable.
    require(!is_stable(task) || std::is_integral_v<Key>, "VQSort is not stable");
    Run run = plan_host_keys<Key>(
        task, prepared, [sorter](Key *keys, uint64_t count) { (*sorter)(keys, count, Order()); });
    if constexpr (std::is_floating_point_v<Key>) {
        // Only a run sees the keys. The first one looks at them, because it is the warm-up.
        return [run, count = task.count, is_first = true](sortlab_arrays &arrays) mutable {
            if (std::exchange(is_first, false))
                require_floats_that_it_keeps(static_cast<const Key *>(arrays.keys), count);
            run(arrays);
        };
    }
    return run;
}

template <class Key, class Value>
Run plan_pairs(const sortlab_task &task, sortlab_prepared &prepared, const Sorter &sorter) {
    // A pair is sorted as one wide integer, so values break ties. Indices then make it stable.
    require(!is_stable(task) || makes_indices(task), "VQSort is not stable");
    constexpr bool narrow = sizeof(Key) <= 4 && sizeof(Value) == 4;
    using Pair = std::conditional_t<narrow, hwy::K32V32, hwy::K64V64>;
    using Wide = std::conditional_t<narrow, uint64_t, hwy::uint128_t>;
    return plan_host_pairs<Plain<Key>, Value, Pair>(
        task, prepared, flip_for<Key>(task), [sorter](Pair *pairs, uint64_t count) {
            (*sorter)(reinterpret_cast<Wide *>(pairs), count, hwy::SortAscending());
        });
}

template <class Key, class Value>
Run plan_typed(const sortlab_task &task, sortlab_prepared &prepared) {
    const Sorter sorter = std::make_shared<const hwy::Sorter>();
    if constexpr (sizeof(Key) == 1)
        throw Unsupported("VQSort has no 8-bit keys");
    else if constexpr (std::is_same_v<Value, NoValue>)
        return is_descending(task) ? plan_keys<Key, hwy::SortDescending>(task, prepared, sorter)
                                   : plan_keys<Key, hwy::SortAscending>(task, prepared, sorter);
    else if constexpr (std::is_integral_v<Key>)
        return plan_pairs<Key, Value>(task, prepared, sorter);
    else
        throw Unsupported("VQSort takes values only with integer keys");
}

Run plan(const sortlab_task &task, sortlab_prepared &prepared) {
    require_whole_keys(task);
    return with_key_type(task, [&](auto key) {
        return with_value_type(task, [&](auto value) {
            return plan_typed<decltype(key), decltype(value)>(task, prepared);
        });
    });
}

const sortlab_sorter sorter =
    make_sorter<plan>("vqsort", "Highway " PEER_VERSION(HWY_MAJOR, HWY_MINOR, HWY_PATCH),
                      SORTLAB_ON_HOST, SORTLAB_OTHER_NAN_ORDER | SORTLAB_OTHER_ZERO_ORDER, 0,
                      "Highway's vectorised quicksort, on one core",
                      highway < 10100 ? "this Highway is too old to be a fair peer" : nullptr);

} // namespace

const sortlab_sorter *sortlab_sorter_at(size_t index) {
    return index == 0 ? &sorter : nullptr;
}
