// std::sort and std::stable_sort on one core.
#include "host.hpp"

using namespace peer;

namespace {

template <class Key, class Value> struct Pair {
    Key key;
    Value value;
};

template <class Element, class Less>
void sort(Element *elements, uint64_t count, bool stable, Less less) {
    if (stable)
        std::stable_sort(elements, elements + count, less);
    else
        std::sort(elements, elements + count, less);
}

template <class Key> void flip_all(Key *keys, uint64_t count, uint64_t flip) {
    for (uint64_t i = 0; flip && i < count; i++)
        keys[i] = flipped(keys[i], flip);
}

// Narrow keys are widened in their pairs, so that fewer sorts are compiled.
template <class Key> using Widened = std::common_type_t<Key, uint32_t>;

template <class Less> struct ByKey {
    Less less;

    template <class Pair> bool operator()(const Pair &left, const Pair &right) const {
        return less(left.key, right.key);
    }
};

template <class Key, class Value, class Less>
Run plan_by(const sortlab_task &task, sortlab_prepared &prepared, uint64_t flip, Less less) {
    const bool stable = is_stable(task);
    if constexpr (std::is_same_v<Value, NoValue>) {
        return plan_host_keys<Key>(task, prepared, [=](Key *keys, uint64_t count) {
            flip_all(keys, count, flip);
            sort(keys, count, stable, less);
            flip_all(keys, count, flip);
        });
    } else {
        using Zipped = Pair<Widened<Key>, Value>;
        return plan_host_pairs<Key, Value, Zipped>(
            task, prepared, flip,
            [=](Zipped *pairs, uint64_t count) { sort(pairs, count, stable, ByKey<Less>{less}); });
    }
}

template <class Key, class Value>
Run plan_plain(const sortlab_task &task, sortlab_prepared &prepared, uint64_t flip) {
    if constexpr (std::is_unsigned_v<Key>) {
        if (const BitRange bits = bit_range(task); !bits.is_whole)
            return plan_by<Key, Value>(task, prepared, flip,
                                       MaskedOrder<Widened<Key>>{Widened<Key>(bits.mask())});
    }
    return plan_by<Key, Value>(task, prepared, flip, std::less<>());
}

Run plan(const sortlab_task &task, sortlab_prepared &prepared) {
    return with_key_type(task, [&](auto key) {
        using Key = decltype(key);
        return with_value_type(task, [&](auto value) {
            return plan_plain<Plain<Key>, decltype(value)>(task, prepared, flip_for<Key>(task));
        });
    });
}

const sortlab_sorter sorter =
    make_sorter<plan>("std-sort", PEER_COMPILER, SORTLAB_ON_HOST, SORTLAB_OTHER_NAN_ORDER, 0,
                      "std::sort, or std::stable_sort, on one core");

} // namespace

const sortlab_sorter *sortlab_sorter_at(size_t index) {
    return index == 0 ? &sorter : nullptr;
}
