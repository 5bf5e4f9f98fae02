/* sortlab: parallel sorts for OpenCL and CUDA devices. docs/api.md is the manual.
 *
 * Structs that begin with `size` may grow: zero them and set `size` to their sizeof.
 * Every `error` argument may be NULL. */
#ifndef SORTLAB_SORTLAB_H
#define SORTLAB_SORTLAB_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define SORTLAB_API __attribute__((visibility("default")))
#else
#define SORTLAB_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

SORTLAB_API const char *sortlab_version(void);

/* ---- Errors ---- */

typedef enum sortlab_status {
    SORTLAB_OK = 0,
    SORTLAB_INVALID,       /* the request contradicts itself or a rule */
    SORTLAB_UNSUPPORTED,   /* a sound request that this algorithm, plan or device can't serve */
    SORTLAB_NO_DEVICE,     /* no device answers to that name */
    SORTLAB_OUT_OF_MEMORY, /* on the host or on the device */
    SORTLAB_BUILD_FAILED,  /* a kernel did not compile */
    SORTLAB_DEVICE_FAILED  /* the driver reported a failure */
} sortlab_status;

typedef struct sortlab_error {
    sortlab_status status;
    char message[1020];
} sortlab_error;

/* ---- What to sort ---- */

typedef enum sortlab_key {
    SORTLAB_U8 = 1,
    SORTLAB_I8,
    SORTLAB_U16,
    SORTLAB_I16,
    SORTLAB_F16,
    SORTLAB_BF16,
    SORTLAB_U32,
    SORTLAB_I32,
    SORTLAB_F32,
    SORTLAB_U64,
    SORTLAB_I64,
    SORTLAB_F64,
    SORTLAB_RECORD = 64 /* `record_bytes` opaque bytes, ordered by `fields` or by `less` */
} sortlab_key;

typedef enum sortlab_value {
    SORTLAB_VALUE_NONE = 0,
    SORTLAB_VALUE_U32, /* opaque bits that travel with their key */
    SORTLAB_VALUE_U64,
    SORTLAB_VALUE_INDEX, /* output only: the key's former position in its row or segment */
    SORTLAB_VALUE_INDEX64,
    SORTLAB_VALUE_BYTES = 64 /* `value_bytes` opaque bytes that travel with their key */
} sortlab_value;

typedef enum sortlab_order { SORTLAB_ASCENDING = 0, SORTLAB_DESCENDING } sortlab_order;
typedef enum sortlab_ties { SORTLAB_STABLE = 0, SORTLAB_UNSTABLE } sortlab_ties;

/* Names are those of the command line ("f32", "index"). Unknown types give NULL and 0. */
SORTLAB_API const char *sortlab_key_name(sortlab_key key);
SORTLAB_API size_t sortlab_key_bytes(sortlab_key key);
SORTLAB_API const char *sortlab_value_name(sortlab_value value);
SORTLAB_API size_t sortlab_value_bytes(sortlab_value value);

#define SORTLAB_MAX_RECORD_BYTES 1024 /* of a record, and of a value */
#define SORTLAB_MAX_FIELDS 16

/* A number that orders records. It lies `offset` bytes into each record or, with `is_column`, in
 * the buffer of `sortlab_buffers.columns` that has the field's own index. */
typedef struct sortlab_field {
    sortlab_key type;
    sortlab_order order;
    uint32_t offset;
    uint32_t is_column;
} sortlab_field;

/* Zero means the default in every field but `key`, which has none. */
typedef struct sortlab_options {
    size_t size;
    sortlab_key key;
    sortlab_value value;
    sortlab_order order;
    sortlab_ties ties;
    const char *algorithm; /* NULL is "auto" */
    const char *params;    /* tile sizes and limits, such as "threads=128,fan_in=2" */

    /* Orders unsigned keys by bits `begin_bit` to `end_bit` - 1 alone. Both zero means all bits. */
    uint32_t begin_bit, end_bit;

    /* Keeps only the first `top` keys of each row, in outputs that have `top` in place of the
     * sorted extent. Segments give `segments` rows of `top`. */
    uint64_t top;

    /* For SORTLAB_RECORD and SORTLAB_VALUE_BYTES. If every field is a column, `record_bytes` may be
     * 0 and `keys` NULL, and only the values are moved. */
    uint32_t record_bytes, value_bytes;
    /* The order of records: either fields, the most significant first, or source text that defines
     * the type `record` and `bool less(record a, record b, GLOBAL const void *data)`. */
    const sortlab_field *fields;
    uint64_t field_count;
    const char *less;
} sortlab_options;

#define SORTLAB_MAX_RANK 8

/* An array of `rank` dimensions, sorted along `axis`. A flat array has rank 1. */
typedef struct sortlab_shape {
    size_t size;
    uint32_t rank;
    uint32_t axis;
    uint64_t extents[SORTLAB_MAX_RANK];

    /* `rank` strides for each buffer, in elements. NULL means packed in C order. An output that is
     * sorted in place takes the strides of its input. */
    const int64_t *key_strides;
    const int64_t *key_out_strides;
    const int64_t *value_strides;
    const int64_t *value_out_strides;

    /* With `offset_bytes` 4 or 8, a packed flat array is cut into `segments` by one more offset
     * than that. A `longest_segment` other than 0 promises a bound, which saves launches. */
    uint64_t offset_bytes;
    uint64_t segments;
    uint64_t longest_segment;

    /* With `count_bytes` 4 or 8, a packed flat array is sorted only up to the unsigned number in
     * `sortlab_buffers.count`, which the device reads as it runs. The extent is its bound. */
    uint64_t count_bytes;
} sortlab_shape;

/* A place in memory: a cl_mem, a CUDA device pointer, or for sortlab_sort_host a host pointer.
 * `offset` counts the elements before element [0, ..., 0]; for scratch it counts bytes. */
typedef struct sortlab_buffer {
    void *memory;
    uint64_t offset;
} sortlab_buffer;

/* An output whose memory is NULL is sorted in place. Indices need `values_out` and no `values`. */
typedef struct sortlab_buffers {
    size_t size;
    sortlab_buffer keys, keys_out;
    sortlab_buffer values, values_out;
    sortlab_buffer offsets;
    sortlab_buffer scratch;
    uint64_t scratch_bytes;

    sortlab_buffer count;
    /* What `less` gets as `data`, or NULL. Its offset counts bytes. Only sortlab_sort_host reads
     * `data_bytes`, to know how much to upload. */
    sortlab_buffer data;
    uint64_t data_bytes;
    /* Read only, and laid out as `keys` is: they take `key_strides`, in their own elements. */
    sortlab_buffer columns[SORTLAB_MAX_FIELDS];

    /* NULL, or another queue of the same OpenCL or CUDA context for sortlab_run to enqueue on. */
    void *queue;
} sortlab_buffers;

/* Sorts `count` keys, and their values if the options name any, in place on the default device. */
SORTLAB_API sortlab_status sortlab_sort(const sortlab_options *options, void *keys, void *values,
                                        uint64_t count, sortlab_error *error);

/* ---- Algorithms ---- */

/* Both give NULL past the last one. */
SORTLAB_API const char *sortlab_algorithm_name(size_t index);
SORTLAB_API const char *sortlab_algorithm_description(size_t index);
SORTLAB_API const char *sortlab_param_name(size_t index);
SORTLAB_API const char *sortlab_param_description(size_t index);

/* ---- Devices and contexts ---- */

typedef enum sortlab_backend { SORTLAB_OPENCL = 1, SORTLAB_CUDA } sortlab_backend;

typedef struct sortlab_device_info {
    size_t size;
    char id[32]; /* "cuda:0", "opencl:1" */
    char name[256];
    char driver[256];
    sortlab_backend backend;
    uint32_t is_gpu;
    uint32_t compute_units;
    uint32_t max_threads; /* in one work-group */
    uint64_t local_bytes;
    uint64_t cache_bytes; /* the last level */
    uint64_t memory_bytes;
    uint64_t largest_buffer_bytes;
} sortlab_device_info;

/* Describes device number `index` of all backends; SORTLAB_NO_DEVICE past the last one. */
SORTLAB_API sortlab_status sortlab_device_at(size_t index, sortlab_device_info *info,
                                             sortlab_error *error);

typedef struct sortlab_context sortlab_context;

/* `device` is "cuda:N", "opencl:N", "opencl:gpu" or "opencl:cpu". NULL takes a GPU if there is
 * one, and else the first device. */
SORTLAB_API sortlab_status sortlab_context_open(const char *device, sortlab_context **context,
                                                sortlab_error *error);
/* `queue` is an in-order cl_command_queue, or a CUDA stream, and stays the caller's. */
SORTLAB_API sortlab_status sortlab_context_borrow(sortlab_backend backend, void *queue,
                                                  sortlab_context **context, sortlab_error *error);
SORTLAB_API void sortlab_context_close(sortlab_context *context);
SORTLAB_API sortlab_status sortlab_context_device(const sortlab_context *context,
                                                  sortlab_device_info *info, sortlab_error *error);
/* The cl_command_queue or CUDA stream that the context enqueues on. */
SORTLAB_API void *sortlab_context_queue(const sortlab_context *context);
SORTLAB_API sortlab_status sortlab_finish(sortlab_context *context, sortlab_error *error);

/* Sorts arrays in host memory, of any shape, and waits. `buffers->scratch` is not used. */
SORTLAB_API sortlab_status sortlab_sort_host(sortlab_context *context,
                                             const sortlab_options *options,
                                             const sortlab_shape *shape,
                                             const sortlab_buffers *buffers, sortlab_error *error);

/* ---- Device memory and timing, for callers that have none of their own. Offsets are bytes. ----
 */

SORTLAB_API sortlab_status sortlab_alloc(sortlab_context *context, uint64_t bytes, void **memory,
                                         sortlab_error *error);
SORTLAB_API void sortlab_free(sortlab_context *context, void *memory);
/* Uploads and downloads wait; a copy only enqueues. */
SORTLAB_API sortlab_status sortlab_upload(sortlab_context *context, void *memory, uint64_t offset,
                                          const void *host, uint64_t bytes, sortlab_error *error);
SORTLAB_API sortlab_status sortlab_download(sortlab_context *context, void *host, void *memory,
                                            uint64_t offset, uint64_t bytes, sortlab_error *error);
SORTLAB_API sortlab_status sortlab_copy(sortlab_context *context, void *to, uint64_t to_offset,
                                        void *from, uint64_t from_offset, uint64_t bytes,
                                        sortlab_error *error);
/* Times what is enqueued between the two calls on the device's clock. Stopping waits for it. */
SORTLAB_API sortlab_status sortlab_timer_start(sortlab_context *context, sortlab_error *error);
SORTLAB_API sortlab_status sortlab_timer_stop(sortlab_context *context, double *milliseconds,
                                              sortlab_error *error);

/* ---- A function of your own, on any backend. docs/api.md has the dialect of its source. ---- */

#define SORTLAB_KERNEL_BUFFERS 8
#define SORTLAB_KERNEL_NUMBERS 16

typedef struct sortlab_kernel sortlab_kernel;

/* `source` defines INLINE void run(ulong thread, GLOBAL void *const *buffers, const ulong
 * *numbers). Destroy the kernel, which waits for the queue, before its context is closed. */
SORTLAB_API sortlab_status sortlab_kernel_create(sortlab_context *context, const char *source,
                                                 sortlab_kernel **created, sortlab_error *error);
SORTLAB_API void sortlab_kernel_destroy(sortlab_kernel *own);
/* Only enqueues: `run` is called for each thread from 0 to `threads` - 1. Buffers may be NULL. */
SORTLAB_API sortlab_status sortlab_kernel_run(sortlab_kernel *own, uint64_t threads,
                                              void *const buffers[SORTLAB_KERNEL_BUFFERS],
                                              const uint64_t numbers[SORTLAB_KERNEL_NUMBERS],
                                              sortlab_error *error);

/* ---- Plans ---- */

typedef struct sortlab_plan sortlab_plan;

typedef struct sortlab_plan_info {
    size_t size;
    const char *algorithm; /* what "auto" picked; the strings live as long as the plan */
    const char *tuning;    /* "built-in", or what identifies the stored tuning in force */
    uint64_t scratch_bytes;
    uint64_t launches;
    uint64_t modelled_bytes; /* read and written in device memory by those launches */

    uint64_t threads, items, fan_in; /* the tile that runs, as the params of these names set it */
} sortlab_plan_info;

/* Compiles all that is needed to sort `bounds`, or a shape like it with no extent larger. */
SORTLAB_API sortlab_status sortlab_plan_create(sortlab_context *context,
                                               const sortlab_options *options,
                                               const sortlab_shape *bounds, sortlab_plan **plan,
                                               sortlab_error *error);
SORTLAB_API void sortlab_plan_destroy(sortlab_plan *plan);
SORTLAB_API uint64_t sortlab_plan_scratch_bytes(const sortlab_plan *plan);
SORTLAB_API sortlab_status sortlab_plan_describe(const sortlab_plan *plan, sortlab_plan_info *info,
                                                 sortlab_error *error);
/* Only enqueues: it never allocates, copies to the host or waits. A NULL shape is the bounds. */
SORTLAB_API sortlab_status sortlab_run(sortlab_plan *plan, const sortlab_shape *shape,
                                       const sortlab_buffers *buffers, sortlab_error *error);

/* ---- Merging two sorted arrays. Ties go to the left one. ---- */

typedef struct sortlab_merge_buffers {
    size_t size;
    uint64_t left_count, right_count;
    sortlab_buffer left_keys, right_keys, keys_out;
    sortlab_buffer left_values, right_values, values_out;
    sortlab_buffer scratch;
    uint64_t scratch_bytes;

    sortlab_buffer data;
    sortlab_buffer left_columns[SORTLAB_MAX_FIELDS], right_columns[SORTLAB_MAX_FIELDS];
    void *queue;
} sortlab_merge_buffers;

/* Plans merges whose two counts add up to `max_count` at most. */
SORTLAB_API sortlab_status sortlab_merge_plan_create(sortlab_context *context,
                                                     const sortlab_options *options,
                                                     uint64_t max_count, sortlab_plan **plan,
                                                     sortlab_error *error);
/* Only enqueues, as sortlab_run does. */
SORTLAB_API sortlab_status sortlab_merge(sortlab_plan *plan, const sortlab_merge_buffers *buffers,
                                         sortlab_error *error);

/* ---- Stored tuning ---- */

/* Stores `options->params` for later plans of this device model, algorithm, types and size class.
 * NULL params remove the entry. docs/tuning.md describes the file. */
SORTLAB_API sortlab_status sortlab_tuning_store(const sortlab_context *context,
                                                const sortlab_options *options,
                                                const sortlab_shape *shape, sortlab_error *error);

#ifdef __cplusplus
}
#endif
#endif
