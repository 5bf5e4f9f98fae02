// The harness's four records, with the very text that sortlab is given for each.
#pragma once

#include "peer.hpp"

#define GLOBAL
#define less inline PEER_HOST_DEVICE is_less
namespace peer::pair_order {
#include "datasets/orders/pair.cl"
}
namespace peer::fields_order {
#include "datasets/orders/fields.cl"
}
namespace peer::lookup_order {
#include "datasets/orders/lookup.cl"
}
namespace peer::terasort_order {
#include "datasets/orders/terasort.cl"
}
#undef less
#undef GLOBAL

namespace peer {

using pair = pair_order::record;
using fields = fields_order::record;
using lookup = lookup_order::record;
using terasort = terasort_order::record;

template <class Record, bool descending = false> struct RecordOrder {
    const void *data;

    PEER_HOST_DEVICE bool operator()(const Record &left, const Record &right) const {
        return descending ? is_less(right, left, data) : is_less(left, right, data);
    }
};

inline bool has_records(const sortlab_task &task) {
    return task.options->key == SORTLAB_RECORD;
}

template <class Use> auto with_record_type(const sortlab_task &task, Use use) {
    const std::string name = task.record_name;
    if (name == "record:pair")
        return use(pair{});
    if (name == "record:fields")
        return use(fields{});
    if (name == "record:lookup")
        return use(lookup{});
    require(name == "record:terasort", "this peer is built only for the four named records");
    return use(terasort{});
}

} // namespace peer
