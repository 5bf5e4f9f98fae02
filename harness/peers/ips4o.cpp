// The parallel in-place samplesort IPS4o, on all the cores.
#include "peer.hpp"

#include <ips4o.hpp>
#include <memory>

using namespace peer;

namespace {

template <class Key> void flip_all(Key *keys, uint64_t count, uint64_t flip) {
    if (flip == 0)
        return;
#pragma omp parallel for
    for (uint64_t i = 0; i < count; i++)
        keys[i] = flipped(keys[i], flip);
}

// Its buffers are made beforehand. It has its own rule for when an array is worth its threads.
template <class Key>
Run plan_keys(const sortlab_task &task, sortlab_prepared &prepared, uint64_t flip) {
    const uint64_t count = task.count;
    const int threads = ips4o::DefaultThreadPool::maxNumThreads();
    using Sorter = decltype(ips4o::parallel::make_sorter<Key *>(threads));
    const auto sorter = std::make_shared<Sorter>(ips4o::parallel::make_sorter<Key *>(threads));
    set_threads(prepared, uint64_t(threads));
    return [=](sortlab_arrays &arrays) {
        Key *keys = static_cast<Key *>(arrays.keys);
        flip_all(keys, count, flip);
        (*sorter)(keys, keys + count);
        flip_all(keys, count, flip);
    };
}

Run plan(const sortlab_task &task, sortlab_prepared &prepared) {
    require_whole_keys(task);
    require(task.layout == SORTLAB_FLAT, "IPS4o's threads share one flat array");
    require(task.options->value == SORTLAB_VALUE_NONE, "this peer is built for keys alone");
    return with_wide_key_type(task, [&](auto key) {
        using Key = decltype(key);
        require(!is_stable(task) || std::is_integral_v<Key>, "IPS4o is not stable");
        return plan_keys<Plain<Key>>(task, prepared, flip_for<Key>(task));
    });
}

const sortlab_sorter sorter =
    make_sorter<plan>("ips4o", "IPS4o with " PEER_COMPILER, SORTLAB_ON_HOST,
                      SORTLAB_OTHER_NAN_ORDER, 0, "IPS4o's parallel samplesort, on all the cores");

} // namespace

const sortlab_sorter *sortlab_sorter_at(size_t index) {
    return index == 0 ? &sorter : nullptr;
}
