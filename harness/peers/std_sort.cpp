// std::sort, std::stable_sort and std::partial_sort_copy on one core.
#include "host.hpp"
#include "records.hpp"

#include <memory>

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

// A descending sort is an ascending one of the records reversed, and reversed again.
template <class Record, class Value>
Run plan_records(const sortlab_task &task, sortlab_prepared &prepared) {
    const auto order = std::make_shared<RecordOrder<Record>>();
    const auto sort_by = [stable = is_stable(task), descending = is_descending(task)](
                             auto *elements, uint64_t count, auto less) {
        std::reverse(elements, elements + (descending ? count : 0));
        sort(elements, count, stable, less);
        std::reverse(elements, elements + (descending ? count : 0));
    };
    Run run;
    if constexpr (std::is_same_v<Value, NoValue>) {
        run = plan_host_keys<Record>(task, prepared, [=](Record *records, uint64_t count) {
            sort_by(records, count, *order);
        });
    } else {
        using Zipped = Pair<Record, uint64_t>;
        run = plan_host_pairs<Record, Value, Zipped>(
            task, prepared, 0, [=](Zipped *pairs, uint64_t count) {
                sort_by(pairs, count, ByKey<RecordOrder<Record>>{*order});
            });
    }
    return [=](sortlab_arrays &arrays) {
        order->data = arrays.data;
        run(arrays);
    };
}

// Reads a lane as pairs of a key and its position, so that the lane need not be copied.
template <class Key> struct Positioned {
    using iterator_category = std::input_iterator_tag;
    using value_type = std::pair<Key, uint64_t>;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = value_type;

    const Key *keys;
    uint64_t stride, flip, position;

    value_type operator*() const {
        return {flipped(keys[position * stride], flip), position};
    }
    Positioned &operator++() {
        position++;
        return *this;
    }
    bool operator==(const Positioned &other) const {
        return position == other.position;
    }
    bool operator!=(const Positioned &other) const {
        return position != other.position;
    }
};

template <class Key, class Value>
Run plan_top(const sortlab_task &task, sortlab_prepared &prepared, uint64_t flip) {
    using Best = typename Positioned<Key>::value_type;
    require_whole_keys(task);
    const Lanes lanes(task);
    const uint64_t k = top_of(task), stride = lanes.stride();
    prepared.scratch_bytes = std::min(k, lanes.longest()) * sizeof(Best);
    return [=, indices = makes_indices(task)](sortlab_arrays &arrays) {
        Best *best = static_cast<Best *>(arrays.scratch);
        uint64_t lane = 0;
        lanes.each(arrays.offsets, [&](uint64_t first, uint64_t count) {
            const Key *keys = static_cast<const Key *>(arrays.keys) + first;
            const Best *end = std::partial_sort_copy(Positioned<Key>{keys, stride, flip, 0},
                                                     Positioned<Key>{keys, stride, flip, count},
                                                     best, best + std::min(k, count));
            uint64_t place = lane / stride * stride * k + lane % stride;
            for (const Best *next = best; next < end; next++, place += stride) {
                static_cast<Key *>(arrays.keys_out)[place] = flipped(next->first, flip);
                if constexpr (!std::is_same_v<Value, NoValue>)
                    static_cast<Value *>(arrays.values_out)[place] =
                        indices ? Value(next->second)
                                : static_cast<const Value *>(
                                      arrays.values)[first + next->second * stride];
            }
            lane++;
        });
    };
}

Run plan(const sortlab_task &task, sortlab_prepared &prepared) {
    if (has_records(task)) {
        require(top_of(task) == 0, "this peer is not built for the first k of records");
        return with_record_type(task, [&](auto record) {
            return with_value_type(task, [&](auto value) {
                return plan_records<decltype(record), decltype(value)>(task, prepared);
            });
        });
    }
    return with_key_type(task, [&](auto key) {
        using Key = decltype(key);
        return with_value_type(task, [&](auto value) {
            const auto planner = top_of(task) ? plan_top<Plain<Key>, decltype(value)>
                                              : plan_plain<Plain<Key>, decltype(value)>;
            return planner(task, prepared, flip_for<Key>(task));
        });
    });
}

const sortlab_sorter sorter =
    make_sorter<plan>("std-sort", PEER_COMPILER, SORTLAB_ON_HOST, SORTLAB_OTHER_NAN_ORDER,
                      SORTLAB_HEEDS_TOP | SORTLAB_HEEDS_RECORDS,
                      "std::sort, std::stable_sort or std::partial_sort_copy, on one core");

} // namespace

const sortlab_sorter *sortlab_sorter_at(size_t index) {
    return index == 0 ? &sorter : nullptr;
}
