// What every peer shares: the bridge from C++ to sorter.h, and choosing types from a task.
#pragma once

#include <sortlab/sorter.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <functional>
#include <new>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace peer {

// A peer is a function from a task to the timed call. It throws Unsupported to decline.
using Run = std::function<void(sortlab_arrays &)>;
using Planner = Run(const sortlab_task &, sortlab_prepared &);

struct Unsupported : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <class Action> sortlab_status as_status(sortlab_error *error, Action action) noexcept {
    const auto fail = [error](sortlab_status status, const char *message) {
        if (error) {
            error->status = status;
            std::snprintf(error->message, sizeof error->message, "%s", message);
        }
        return status;
    };
    try {
        action();
        return SORTLAB_OK;
    } catch (const Unsupported &reason) {
        return fail(SORTLAB_UNSUPPORTED, reason.what());
    } catch (const std::bad_alloc &) {
        return fail(SORTLAB_OUT_OF_MEMORY, "the peer ran out of memory");
    } catch (const std::exception &failure) {
        return fail(SORTLAB_DEVICE_FAILED, failure.what());
    }
}

// The struct of a program from the first release ends before it.
inline void set_threads(sortlab_prepared &prepared, uint64_t threads) {
    if (prepared.size > offsetof(sortlab_prepared, threads))
        prepared.threads = threads;
}

template <Planner plan>
constexpr sortlab_sorter make_sorter(const char *name, const char *version, uint32_t platforms,
                                     uint32_t departures, uint64_t heeds, const char *description,
                                     const char *caveat = nullptr) {
    return {sizeof(sortlab_sorter),
            SORTLAB_SORTER_INTERFACE,
            platforms,
            departures,
            name,
            version,
            description,
            [](const sortlab_task *task, sortlab_prepared *prepared, sortlab_error *error) {
                set_threads(*prepared, task->platform == SORTLAB_ON_HOST);
                return as_status(error, [&] { prepared->state = new Run(plan(*task, *prepared)); });
            },
            [](void *state, sortlab_arrays *arrays, sortlab_error *error) {
                return as_status(error, [&] { (*static_cast<Run *>(state))(*arrays); });
            },
            [](void *state) { delete static_cast<Run *>(state); },
            SORTLAB_HEEDS_BIT_RANGE | heeds,
            caveat,
            nullptr};
}

inline bool is_descending(const sortlab_task &task) {
    return task.options->order == SORTLAB_DESCENDING;
}

inline bool is_stable(const sortlab_task &task) {
    return task.options->ties == SORTLAB_STABLE;
}

inline bool makes_indices(const sortlab_task &task) {
    return task.options->value == SORTLAB_VALUE_INDEX ||
           task.options->value == SORTLAB_VALUE_INDEX64;
}

inline void require(bool condition, const char *reason) {
    if (!condition)
        throw Unsupported(reason);
}

// The bits that order a key: from `begin` up to, but not including, `end`.
struct BitRange {
    int begin, end;
    bool is_whole;

    uint64_t mask() const {
        return ~uint64_t{0} >> (64 - (end - begin)) << begin;
    }
};

inline int key_bits(const sortlab_task &task) {
    const sortlab_key key = task.options->key;
    return key <= SORTLAB_I8 ? 8 : key <= SORTLAB_BF16 ? 16 : key <= SORTLAB_F32 ? 32 : 64;
}

// The options of a program from the first release end before the range.
inline BitRange bit_range(const sortlab_task &task) {
    const sortlab_options &options = *task.options;
    if (options.size < offsetof(sortlab_options, end_bit) + sizeof options.end_bit ||
        options.end_bit == 0)
        return {0, key_bits(task), true};
    const int begin = int(options.begin_bit), end = int(options.end_bit);
    return {begin, end, end - begin == key_bits(task)};
}

// The k of a task that keeps the first k, and else 0.
inline uint64_t top_of(const sortlab_task &task) {
    return task.options->size > offsetof(sortlab_options, top) ? task.options->top : 0;
}

inline void require_whole_keys(const sortlab_task &task) {
    require(bit_range(task).is_whole, "this peer takes no bit range");
}

// Each of these calls `use` with a zero of the task's type.
struct NoValue {};

template <class Use> auto with_value_type(const sortlab_task &task, Use use) {
    switch (task.options->value) {
    case SORTLAB_VALUE_NONE:
        return use(NoValue{});
    case SORTLAB_VALUE_U32:
    case SORTLAB_VALUE_INDEX:
        return use(uint32_t{});
    default:
        return use(uint64_t{});
    }
}

template <class Use> auto with_wide_key_type(const sortlab_task &task, Use use) {
    switch (task.options->key) {
    case SORTLAB_U32:
        return use(uint32_t{0});
    case SORTLAB_I32:
        return use(int32_t{0});
    case SORTLAB_F32:
        return use(0.0F);
    case SORTLAB_U64:
        return use(uint64_t{0});
    case SORTLAB_I64:
        return use(int64_t{0});
    case SORTLAB_F64:
        return use(0.0);
    default:
        throw Unsupported("this peer is not built for keys of this type");
    }
}

template <class Use> auto with_key_type(const sortlab_task &task, Use use) {
    switch (task.options->key) {
    case SORTLAB_U8:
        return use(uint8_t{0});
    case SORTLAB_I8:
        return use(int8_t{0});
    case SORTLAB_U16:
        return use(uint16_t{0});
    case SORTLAB_I16:
        return use(int16_t{0});
    default:
        return with_wide_key_type(task, use);
    }
}

// One sort of ascending Plain<Key> serves both orders and both signs, if the bits in flip_for are
// inverted on the way in and out. That keeps ties, and it divides the time to compile by four.
template <class Key>
using Plain = typename std::conditional_t<std::is_integral_v<Key>, std::make_unsigned<Key>,
                                          std::common_type<Key>>::type;

template <class Key> uint64_t flip_for(const sortlab_task &task) {
    const uint64_t sign = uint64_t{1} << (8 * sizeof(Key) - 1);
    if (!std::is_integral_v<Key>)
        return is_descending(task) ? sign : 0;
    return (std::is_signed_v<Key> ? sign : 0) ^ (is_descending(task) ? ~uint64_t{0} : 0);
}

#ifdef __CUDACC__
#define PEER_HOST_DEVICE __host__ __device__
#else
#define PEER_HOST_DEVICE
#endif

template <class Key>
using BitsOf = std::conditional_t<sizeof(Key) == 2, uint16_t,
                                  std::conditional_t<sizeof(Key) == 4, uint32_t, uint64_t>>;

template <class Key> PEER_HOST_DEVICE Key flipped(Key key, uint64_t flip) {
    if constexpr (std::is_integral_v<Key>) {
        return static_cast<Key>(key ^ flip);
    } else if constexpr (std::is_aggregate_v<Key>) { // a record
        return key;
    } else {
        BitsOf<Key> bits;
        memcpy(&bits, &key, sizeof key);
        bits = flipped(bits, flip);
        memcpy(&key, &bits, sizeof key);
        return key;
    }
}

// Compares unsigned keys by a bit range.
template <class Key, bool descending = false> struct MaskedOrder {
    Key mask;

    PEER_HOST_DEVICE bool operator()(Key left, Key right) const {
        return descending ? (right & mask) < (left & mask) : (left & mask) < (right & mask);
    }
};

} // namespace peer

#define PEER_TEXT(token) #token
#define PEER_VERSION(major, minor, patch) PEER_TEXT(major) "." PEER_TEXT(minor) "." PEER_TEXT(patch)
