// Boost.Compute's sorts, on the harness's OpenCL queue. They allocate their own scratch.
#include "peer.hpp"

#include <boost/compute/algorithm/iota.hpp>
#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/algorithm/sort_by_key.hpp>
#include <boost/compute/algorithm/stable_sort.hpp>
#include <boost/compute/algorithm/stable_sort_by_key.hpp>

#include <set>

using namespace peer;
namespace compute = boost::compute;

namespace {

template <class Key, class Value, class Compare> struct Sort {
    compute::command_queue queue;
    size_t count;
    bool stable, indices;

    void operator()(sortlab_arrays &arrays) {
        if (count == 0)
            return;
        const compute::buffer keys(static_cast<cl_mem>(arrays.keys));
        const compute::buffer_iterator<Key> first(keys, 0), last(keys, count);
        if constexpr (std::is_same_v<Value, NoValue>) {
            stable ? compute::stable_sort(first, last, Compare(), queue)
                   : compute::sort(first, last, Compare(), queue);
        } else {
            const compute::buffer buffer(static_cast<cl_mem>(arrays.values));
            const compute::buffer_iterator<Value> values(buffer, 0), values_end(buffer, count);
            if (indices)
                compute::iota(values, values_end, Value{0}, queue);
            stable ? compute::stable_sort_by_key(first, last, values, Compare(), queue)
                   : compute::sort_by_key(first, last, values, Compare(), queue);
        }
    }
};

compute::buffer zeros(compute::command_queue &queue, size_t bytes) {
    compute::buffer buffer(queue.get_context(), bytes);
    const cl_uchar zero = 0;
    queue.enqueue_fill_buffer(buffer, &zero, sizeof zero, 0, bytes);
    return buffer;
}

// Boost.Compute builds its kernels at first use, and which ones depends on the count.
void compile(const Run &run, compute::command_queue &queue, size_t key_bytes, size_t value_bytes) {
    const compute::buffer keys = zeros(queue, key_bytes), values = zeros(queue, value_bytes);
    sortlab_arrays arrays{};
    arrays.keys = keys.get();
    arrays.values = values.get();
    run(arrays);
    queue.finish();
}

// Boost.Compute would release its programs as the process exits, when the driver may be gone.
void keep_programs(const compute::context &context) {
    static auto *const kept = new std::set<boost::shared_ptr<compute::program_cache>>;
    kept->insert(compute::program_cache::get_global_cache(context));
}

template <class Key, class Value> Run plan_typed(const sortlab_task &task) {
    compute::command_queue queue(static_cast<cl_command_queue>(task.queue));
    const bool on_gpu = queue.get_device().type() & compute::device::gpu;
    require(!(on_gpu && is_descending(task) && std::is_signed_v<Key>),
            "on a GPU, Boost.Compute descends by negating keys, which misplaces some signed ones");
    keep_programs(queue.get_context());
    Run run;
    if (is_descending(task))
        run = Sort<Key, Value, compute::greater<Key>>{queue, task.count, is_stable(task),
                                                      makes_indices(task)};
    else
        run = Sort<Key, Value, compute::less<Key>>{queue, task.count, is_stable(task),
                                                   makes_indices(task)};
    if (task.count > 0)
        compile(run, queue, task.count * sizeof(Key), task.count * sizeof(Value));
    return run;
}

Run plan(const sortlab_task &task, sortlab_prepared &) {
    require(task.layout == SORTLAB_FLAT, "Boost.Compute sorts only flat arrays");
    require(task.count <= INT32_MAX, "Boost.Compute counts keys in 32 bits");
    require_whole_keys(task);
    return with_wide_key_type(task, [&](auto key) {
        return with_value_type(
            task, [&](auto value) { return plan_typed<decltype(key), decltype(value)>(task); });
    });
}

const sortlab_sorter sorter =
    make_sorter<plan>("boost-compute", "Boost " PEER_BOOST_VERSION, SORTLAB_ON_OPENCL,
                      SORTLAB_OTHER_NAN_ORDER | SORTLAB_OTHER_ZERO_ORDER, 0,
                      "Boost.Compute: a radix sort on GPUs, a merge sort on CPUs");

} // namespace

const sortlab_sorter *sortlab_sorter_at(size_t index) {
    return index == 0 ? &sorter : nullptr;
}
