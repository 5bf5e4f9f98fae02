// Boost.Compute's sorts, on the harness's OpenCL queue. They allocate their own scratch.
#include "records.hpp"

#include <boost/compute/algorithm/iota.hpp>
#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/algorithm/sort_by_key.hpp>
#include <boost/compute/algorithm/stable_sort.hpp>
#include <boost/compute/algorithm/stable_sort_by_key.hpp>

#include <array>
#include <set>

using namespace peer;
namespace compute = boost::compute;

// Boost.Compute writes its own kernels, and asks a type and a comparison for their text.
template <size_t bytes> struct Opaque { std::array<uint32_t, bytes / 4> words; };

template <size_t bytes> struct boost::compute::detail::type_name_trait<Opaque<bytes>> {
    static const char *value() {
        return "opaque";
    }
};

template <size_t bytes> struct boost::compute::detail::inject_type_impl<Opaque<bytes>> {
    void operator()(meta_kernel &kernel) {
        kernel.add_type_declaration<Opaque<bytes>>("typedef struct { uint words[" +
                                                   std::to_string(bytes / 4) + "]; } opaque;\n");
    }
};

namespace {

struct SourceOrder {
    using result_type = bool;

    std::string source;
    compute::buffer data;

    template <class Left, class Right> struct Call {
        using result_type = bool;

        const SourceOrder &order;
        Left left;
        Right right;

        friend compute::detail::meta_kernel &operator<<(compute::detail::meta_kernel &kernel,
                                                        const Call &call) {
            kernel.add_function("precedes", call.order.source);
            const std::string data = call.order.data.get()
                                         ? kernel.get_buffer_identifier<cl_uint>(call.order.data)
                                         : "0";
            return kernel << "precedes(" << call.left << ", " << call.right << ", " << data << ")";
        }
    };

    explicit SourceOrder(const sortlab_task &task)
        : source(
              std::string("typedef uchar uint8_t; typedef uint uint32_t; typedef ulong uint64_t;\n"
                          "#define GLOBAL __global\n") +
              task.record_source +
              "bool precedes(opaque a, opaque b, GLOBAL const void *data) {\n"
              "    union { opaque bits; record whole; } left = {a}, right = {b};\n    return " +
              (is_descending(task) ? "less(right.whole, left.whole"
                                   : "less(left.whole, right.whole") +
              ", data);\n}\n") {}

    template <class Left, class Right>
    Call<Left, Right> operator()(const Left &left, const Right &right) const {
        return {*this, left, right};
    }
};

template <class Key, class Value, class Compare> struct Sort {
    compute::command_queue queue;
    size_t count;
    bool stable, indices;
    Compare order;

    void operator()(sortlab_arrays &arrays) {
        if (count == 0)
            return;
        if constexpr (std::is_same_v<Compare, SourceOrder>)
            order.data = compute::buffer(static_cast<cl_mem>(arrays.data));
        const compute::buffer keys(static_cast<cl_mem>(arrays.keys));
        const compute::buffer_iterator<Key> first(keys, 0), last(keys, count);
        if constexpr (std::is_same_v<Value, NoValue>) {
            stable ? compute::stable_sort(first, last, order, queue)
                   : compute::sort(first, last, order, queue);
        } else {
            const compute::buffer buffer(static_cast<cl_mem>(arrays.values));
            const compute::buffer_iterator<Value> values(buffer, 0), values_end(buffer, count);
            if (indices)
                compute::iota(values, values_end, Value{0}, queue);
            stable ? compute::stable_sort_by_key(first, last, values, order, queue)
                   : compute::sort_by_key(first, last, values, order, queue);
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
void compile(const Run &run, compute::command_queue &queue, size_t key_bytes, size_t value_bytes,
             bool has_table = false) {
    const compute::buffer keys = zeros(queue, key_bytes), values = zeros(queue, value_bytes);
    sortlab_arrays arrays{};
    arrays.keys = keys.get();
    arrays.values = values.get();
    arrays.data = has_table ? values.get() : nullptr;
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
        run = Sort<Key, Value, compute::greater<Key>>{
            queue, task.count, is_stable(task), makes_indices(task), {}};
    else
        run = Sort<Key, Value, compute::less<Key>>{
            queue, task.count, is_stable(task), makes_indices(task), {}};
    if (task.count > 0)
        compile(run, queue, task.count * sizeof(Key), task.count * sizeof(Value));
    return run;
}

template <class Record> Run plan_records(const sortlab_task &task) {
    require(task.options->value == SORTLAB_VALUE_NONE,
            "this peer is not built for records with values");
    compute::command_queue queue(static_cast<cl_command_queue>(task.queue));
    keep_programs(queue.get_context());
    Run run = Sort<Opaque<sizeof(Record)>, NoValue, SourceOrder>{queue, task.count, is_stable(task),
                                                                 false, SourceOrder(task)};
    if (task.count > 0)
        compile(run, queue, task.count * sizeof(Record), sizeof(uint32_t),
                std::is_same_v<Record, lookup>);
    return run;
}

Run plan(const sortlab_task &task, sortlab_prepared &) {
    require(task.layout == SORTLAB_FLAT, "Boost.Compute sorts only flat arrays");
    require(task.count <= INT32_MAX, "Boost.Compute counts keys in 32 bits");
    if (has_records(task))
        return with_record_type(task,
                                [&](auto record) { return plan_records<decltype(record)>(task); });
    require_whole_keys(task);
    return with_wide_key_type(task, [&](auto key) {
        return with_value_type(
            task, [&](auto value) { return plan_typed<decltype(key), decltype(value)>(task); });
    });
}

const sortlab_sorter sorter =
    make_sorter<plan>("boost-compute", "Boost " PEER_BOOST_VERSION, SORTLAB_ON_OPENCL,
                      SORTLAB_OTHER_NAN_ORDER | SORTLAB_OTHER_ZERO_ORDER, SORTLAB_HEEDS_RECORDS,
                      "Boost.Compute: a radix sort on GPUs, a merge sort on CPUs");

} // namespace

const sortlab_sorter *sortlab_sorter_at(size_t index) {
    return index == 0 ? &sorter : nullptr;
}
