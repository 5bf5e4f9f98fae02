/* What a backend offers: devices, memory, kernels and a clock. It knows no algorithm. */
#ifndef SORTLAB_BACKEND_H
#define SORTLAB_BACKEND_H

#include "support/capabilities.h"
#include "support/failure.h"
#include "support/storage.h"

#include <stdatomic.h>

typedef struct backend backend;

/* An open device and its one queue. A backend's own state begins with this. */
typedef struct device {
    const backend *backend;
    sortlab_device_info info;
    capabilities capabilities;
    void *queue;
    atomic_bool has_timed_work; /* since the timer was started, as far as the library knows */
} device;

static inline void note_work(device *owner) {
    atomic_store_explicit(&owner->has_timed_work, true, memory_order_relaxed);
}

/* Where a buffer lies. Two can overlap only if they have the same `space`. */
typedef struct region {
    const void *space; /* NULL where `start` is an address */
    uint64_t start, bytes;
    bool is_pointer; /* so it may lie within an array, and `bytes` is all that could follow it */
    bool read_only;
} region;

static inline region region_at(const void *address) {
    uintptr_t start = (uintptr_t)address;
    return (region){.start = start, .bytes = UINTPTR_MAX - start, .is_pointer = true};
}

typedef struct kernel_request {
    const char *name;
    const char *text; /* what follows the prelude */
    uint32_t threads, local_bytes;
    uint32_t subgroup_width; /* 0 or 1 if it uses no subgroups */
} kernel_request;

/* A built kernel. It can't be launched if its own limits are below what it asked for. */
typedef struct kernel {
    void *module, *function;
    char *source;       /* all that was compiled */
    uint32_t registers; /* of a thread; 0 if the driver does not say */
    uint32_t threads, local_bytes;
    uint32_t max_threads, max_local_bytes, max_groups;
} kernel;

enum { KERNEL_BUFFERS = 10 };

/* Every kernel takes KERNEL_BUFFERS buffers, which may be null, and then one block by value. */
typedef struct kernel_arguments {
    void *buffers[KERNEL_BUFFERS];
    void *block;
    size_t block_bytes;
    void *queue; /* NULL for the device's own */
} kernel_arguments;

struct backend {
    sortlab_backend kind;
    const char *name; /* as in a device's id */

    /* Loads the driver, once. `advice` is set to what a user with no such device can do. */
    size_t (*count)(const char **advice);
    sortlab_status (*describe)(size_t index, sortlab_device_info *info, sortlab_error *error);
    /* NULL if kernels can be built for every device. */
    bool (*can_build_for)(size_t index);
    sortlab_status (*open)(size_t index, device **opened, sortlab_error *error);
    sortlab_status (*borrow)(void *queue, device **opened, sortlab_error *error);
    void (*close)(device *device);

    /* Sizes are above 0, and ranges lie within their regions. */
    sortlab_status (*alloc)(device *device, uint64_t bytes, void **memory, sortlab_error *error);
    /* Makes host memory a buffer, which `download` to the same place brings up to date. NULL if the
     * backend has no CPUs. */
    sortlab_status (*wrap)(device *device, void *host, uint64_t bytes, bool is_written,
                           void **memory, sortlab_error *error);
    void (*free)(device *device, void *memory);
    sortlab_status (*locate)(device *device, void *memory, region *found, sortlab_error *error);
    sortlab_status (*upload)(device *device, void *memory, uint64_t offset, const void *host,
                             uint64_t bytes, sortlab_error *error);
    sortlab_status (*download)(device *device, void *host, void *memory, uint64_t offset,
                               uint64_t bytes, sortlab_error *error);
    sortlab_status (*copy)(device *device, void *to, uint64_t to_offset, void *from,
                           uint64_t from_offset, uint64_t bytes, sortlab_error *error);

    sortlab_status (*build)(device *device, const kernel_request *request, kernel *built,
                            sortlab_error *error);
    void (*release)(device *device, kernel *kernel);
    sortlab_status (*launch)(device *device, const kernel *kernel, uint32_t groups,
                             kernel_arguments *arguments, sortlab_error *error);
    sortlab_status (*finish)(device *device, sortlab_error *error);

    /* Enqueues a reading of the clock. `*mark` is NULL, or an earlier mark that this replaces. */
    sortlab_status (*mark)(device *device, void **mark, sortlab_error *error);
    void (*release_mark)(device *device, void *mark);
    /* Waits for `to`. The time is the driver's word, and may even be negative. */
    sortlab_status (*elapsed)(device *device, void *from, void *to, double *milliseconds,
                              sortlab_error *error);
};

/* The prelude of a kernel, its subgroup words if it uses them, and its text. The caller frees
 * it. */
static inline char *whole_source(const kernel_request *request, const char *prelude,
                                 const char *subgroup_words) {
    const bool has_subgroups = request->subgroup_width > 1;
    return format_text("#define SUBGROUP_WIDTH %u\n%s%s%s",
                       has_subgroups ? request->subgroup_width : 1, prelude,
                       has_subgroups ? subgroup_words : "", request->text);
}

extern const backend cuda_backend, opencl_backend;

#endif
