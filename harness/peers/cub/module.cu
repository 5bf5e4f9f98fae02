// The CUB peers: what each one accepts, and which compiled variant serves a task.
#include "cub.cuh"

#include <cub/version.cuh>

#include <iterator>

using namespace peer;

namespace {

constexpr const char *not_built =
    "CUB was not compiled for these types in this order: see SORTLAB_CUB_VARIANTS";

std::type_index value_type(const sortlab_task &task) {
    return with_value_type(task, [](auto value) { return std::type_index(typeid(value)); });
}

template <class Use> auto with_cuda_key_type(const sortlab_task &task, Use use) {
    if (task.options->key == SORTLAB_F16)
        return use(f16{});
    return task.options->key == SORTLAB_BF16 ? use(bf16{}) : with_key_type(task, use);
}

std::type_index key_type(const sortlab_task &task) {
    const auto index_of = [](auto key) { return std::type_index(typeid(key)); };
    return has_records(task) ? with_record_type(task, index_of)
                             : with_cuda_key_type(task, index_of);
}

const DeviceSorts &device_sorts(const sortlab_task &task) {
    for (const DeviceSorts &sorts : offers<DeviceSorts>()) {
        if (sorts.key == key_type(task) && sorts.value == value_type(task) &&
            sorts.descending == is_descending(task))
            return sorts;
    }
    throw Unsupported(not_built);
}

const DeviceSorts &flat_sorts(const sortlab_task &task) {
    require(task.layout == SORTLAB_FLAT, "this peer sorts only flat arrays");
    return device_sorts(task);
}

const DeviceSorts &segmented_sorts(const sortlab_task &task) {
    require(task.layout == SORTLAB_ROWS || task.layout == SORTLAB_SEGMENTS,
            "this peer sorts only rows and segments");
    require(task.count <= INT32_MAX && task.shape->segments < INT32_MAX,
            "this peer is built for fewer than 2^31 keys and segments");
    return device_sorts(task);
}

Run plan_merge(const sortlab_task &task, sortlab_prepared &prepared) {
    return flat_sorts(task).merge(task, prepared);
}

Run plan_radix(const sortlab_task &task, sortlab_prepared &prepared) {
    prepared.needs_spare = 1;
    return flat_sorts(task).radix(task, prepared);
}

Run plan_segmented(const sortlab_task &task, sortlab_prepared &prepared) {
    require_whole_keys(task);
    prepared.needs_spare = 1;
    return segmented_sorts(task).segmented(task, prepared);
}

Run plan_segmented_radix(const sortlab_task &task, sortlab_prepared &prepared) {
    prepared.needs_spare = 1;
    return segmented_sorts(task).segmented_radix(task, prepared);
}

const RowKernels &row_kernels(std::type_index plain_key, std::type_index value) {
    for (const RowKernels &kernels : offers<RowKernels>()) {
        if (kernels.plain_key == plain_key && kernels.value == value)
            return kernels;
    }
    throw Unsupported(not_built);
}

template <class Key> Run plan_rows(const sortlab_task &task, sortlab_prepared &prepared) {
    const RowKernels &kernels = row_kernels(typeid(Plain<Key>), value_type(task));
    const uint64_t longest = kernels.by_capacity.back().capacity;
    if (task.length > longest)
        throw Unsupported("a block holds at most " + std::to_string(longest) + " of these keys");
    if (task.count == 0)
        return [](sortlab_arrays &) {};
    require(task.count / task.length <= INT32_MAX, "this peer is built for fewer than 2^31 rows");

    const RowKernel kernel = fastest_for(task, kernels);
    prepared.picked = kernel.name;
    prepared.launches = 1;
    return [task, kernel](sortlab_arrays &arrays) {
        kernel.launch({arrays.keys, arrays.values, uint32_t(task.count / task.length),
                       int(task.length), flip_for<Key>(task), makes_indices(task)},
                      stream_of(task));
    };
}

Run plan_block(const sortlab_task &task, sortlab_prepared &prepared) {
    require(task.layout == SORTLAB_ROWS, "this peer sorts only rows");
    require_whole_keys(task);
    return with_cuda_key_type(task,
                              [&](auto key) { return plan_rows<decltype(key)>(task, prepared); });
}

const TopSorts &top_sorts(const sortlab_task &task) {
    require(PEER_CUB_HAS_TOP, "this CUB has no top-k: build with CCCL 3.6 or later");
    for (const TopSorts &sorts : offers<TopSorts>()) {
        if (sorts.key == key_type(task) && sorts.value == task.options->value &&
            sorts.descending == is_descending(task))
            return sorts;
    }
    throw Unsupported(not_built);
}

// Beyond this many rows, a call for each can't beat one call for them all. Nor can it on rows this
// short, where its launches are the cost: a trial with a warm cache hides that.
constexpr uint64_t few_rows = 8, short_row = 1 << 17;

Run plan_top(const sortlab_task &task, sortlab_prepared &prepared) {
    require(top_of(task) > 0, "this peer only keeps the first k: give --top");
    require(task.layout == SORTLAB_FLAT || task.layout == SORTLAB_ROWS,
            "this peer takes only flat arrays and rows");
    require_whole_keys(task);
    const uint64_t rows = task.count / task.length;
    require(task.length <= UINT32_MAX && rows <= INT32_MAX,
            "this peer is built for fewer than 2^31 rows, of fewer than 2^32 keys");
    const TopSorts &sorts = top_sorts(task);
    if (rows == 0)
        return [](sortlab_arrays &) {};
    Planner *plan = sorts.row_by_row;
    if (task.length <= longest_batched)
        plan = rows > few_rows || task.length <= short_row
                   ? sorts.batched
                   : faster_of(task, sorts.row_by_row, sorts.batched);
    prepared.picked = plan == sorts.batched ? "DeviceBatchedTopK" : "DeviceTopK";
    return plan(task, prepared);
}

const std::string version = "CUB " + std::to_string(CUB_MAJOR_VERSION) + "." +
                            std::to_string(CUB_MINOR_VERSION) + "." +
                            std::to_string(CUB_SUBMINOR_VERSION);

template <Planner plan>
sortlab_sorter cub_sorter(const char *name, const char *description, uint64_t heeds = 0) {
    return make_sorter<plan>(name, version.c_str(), SORTLAB_ON_CUDA, SORTLAB_OTHER_NAN_ORDER, heeds,
                             description);
}

const sortlab_sorter sorters[] = {
    cub_sorter<plan_merge>("cub-merge", "cub::DeviceMergeSort", SORTLAB_HEEDS_RECORDS),
    cub_sorter<plan_radix>("cub-radix", "cub::DeviceRadixSort"),
    cub_sorter<plan_segmented>("cub-segmented", "cub::DeviceSegmentedSort"),
    cub_sorter<plan_segmented_radix>("cub-segmented-radix", "cub::DeviceSegmentedRadixSort"),
    cub_sorter<plan_block>("cub-block", "CUB's warp or block sort, the fastest that fits a row"),
    make_sorter<plan_top>("cub-topk", version.c_str(), SORTLAB_ON_CUDA,
                          SORTLAB_OTHER_NAN_ORDER | SORTLAB_OTHER_TOP_ORDER, SORTLAB_HEEDS_TOP,
                          "cub::DeviceTopK or DeviceBatchedTopK, which leave the k unsorted",
                          "it does less: its k are unsorted, with any of the tied keys"),
};

} // namespace

const sortlab_sorter *sortlab_sorter_at(size_t index) {
    return index < std::size(sorters) ? &sorters[index] : nullptr;
}
