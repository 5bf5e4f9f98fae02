/* How the harness sees a sort: sortlab's own, a peer, or a user's plug-in. A module is a shared
 * library that exports sortlab_sorter_at, and need not link sortlab.
 *
 * Each struct grows at its end, so none holds another or ends in padding. Use a field that a later
 * release adds only if `size` covers it. */
#ifndef SORTLAB_SORTER_H
#define SORTLAB_SORTER_H

#include <sortlab/sortlab.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SORTLAB_SORTER_INTERFACE 1

/* Where a sorter runs. */
enum { SORTLAB_ON_HOST = 1, SORTLAB_ON_OPENCL = 2, SORTLAB_ON_CUDA = 4 };

/* Where a sorter's order departs from sortlab's. Inputs that would show either of the first two are
 * unsupported. */
enum {
    SORTLAB_OTHER_NAN_ORDER = 1,  /* NaNs are not all tied after +inf */
    SORTLAB_OTHER_ZERO_ORDER = 2, /* -0.0 and +0.0 do not tie */
    SORTLAB_OTHER_TOP_ORDER = 4   /* the first k come in any order, with any of the tied keys */
};

/* What a sorter heeds beyond the first release's options. It is not given a task that needs more,
 * and may still decline one that it is given. */
enum {
    SORTLAB_HEEDS_BIT_RANGE = 1,  /* `begin_bit` and `end_bit` */
    SORTLAB_HEEDS_TOP = 2,        /* `top` */
    SORTLAB_HEEDS_RECORDS = 4,    /* SORTLAB_RECORD */
    SORTLAB_HEEDS_WIDE_VALUES = 8 /* SORTLAB_VALUE_BYTES */
};

typedef enum sortlab_layout {
    SORTLAB_FLAT = 0,
    SORTLAB_ROWS,    /* packed rows of `length` keys */
    SORTLAB_COLUMNS, /* axis 0 of a packed matrix of `length` rows */
    SORTLAB_SEGMENTS,
    SORTLAB_OTHER_AXIS /* an inner axis of a packed array: see `shape` */
} sortlab_layout;

/* One cell of a sweep. It and all that it points to stay valid until `release`. */
typedef struct sortlab_task {
    size_t size;
    uint32_t platform; /* one SORTLAB_ON_ value */
    void *queue;       /* the cl_command_queue or CUDA stream (its context is current), or NULL */
    const sortlab_options *options; /* `params` holds what --param set, as "a=1,b=2", or NULL */
    sortlab_layout layout;
    uint64_t count;             /* keys in the buffers */
    uint64_t length;            /* keys in a row or column; `count` when flat or in segments */
    const sortlab_shape *shape; /* the same, as the library takes it */

    /* For records: the name that --key gave them, such as "record:pair", and source text that
     * defines their order, even where the options give fields. */
    const char *record_name, *record_source;
} sortlab_task;

/* What `prepare` tells the harness. It arrives zeroed. */
typedef struct sortlab_prepared {
    size_t size;
    void *state;             /* handed to `run` and `release` */
    uint64_t scratch_bytes;  /* the harness allocates it, between guard bytes */
    uint64_t launches;       /* 0 if unknown */
    uint64_t modelled_bytes; /* 0 if unknown */
    const char *picked;      /* the algorithm behind a name such as "auto", or NULL */
    const char *tuning;      /* NULL for "built-in" */
    uint64_t needs_spare;    /* set to be given the spare buffers of sortlab_arrays */
    const char *tile;        /* the sizes that will run, such as "threads=256,items=8", or NULL */
    uint64_t threads;        /* that a sorter on the host works with; 0 if unknown */
} sortlab_prepared;

/* Each is a cl_mem, a CUDA device pointer or a host pointer whose data starts at offset 0. */
typedef struct sortlab_arrays {
    size_t size;
    void *keys;
    void *values;  /* for indices it holds nothing yet: making them is part of the sort */
    void *offsets; /* shape->segments + 1 of shape->offset_bytes each */
    void *scratch;
    void *spare_keys, *spare_values; /* as large as keys and values; they count as scratch */
    uint64_t result_in_spare;        /* set by `run` if the output is there and not in place */

    /* The outputs of a task with `top`, which must leave `keys`, and any `values` but indices, as
     * they are. Both are packed, with `top` in place of the sorted extent. */
    void *keys_out, *values_out;
    void *data; /* what the records' `less` reads, or NULL */

    /* For sortlab_end_phase. Both are NULL in a run that is not being explained. */
    void (*end_phase)(void *phases, const char *name, uint64_t modelled_bytes);
    void *phases;
} sortlab_arrays;

/* In `run`, names for `sortlab explain` the work that was enqueued since the last phase, and the
 * bytes that it reads and writes in device memory, or 0 if unknown. */
static inline void sortlab_end_phase(const sortlab_arrays *arrays, const char *name,
                                     uint64_t modelled_bytes) {
    if (arrays->size > offsetof(sortlab_arrays, phases) && arrays->end_phase)
        arrays->end_phase(arrays->phases, name, modelled_bytes);
}

typedef struct sortlab_sorter {
    size_t size;
    uint32_t interface_version; /* SORTLAB_SORTER_INTERFACE */
    uint32_t platforms;         /* SORTLAB_ON_ flags */
    uint32_t departures;        /* SORTLAB_OTHER_ flags */
    const char *name;
    const char *version;
    const char *description;

    /* Compiles and sizes, untimed. SORTLAB_UNSUPPORTED, with a message, declines the task. */
    sortlab_status (*prepare)(const sortlab_task *task, sortlab_prepared *prepared,
                              sortlab_error *error);
    /* The timed part. On a device it enqueues on the task's queue, and need not wait. */
    sortlab_status (*run)(void *state, sortlab_arrays *arrays, sortlab_error *error);
    void (*release)(void *state);

    uint64_t heeds;     /* SORTLAB_HEEDS_ flags */
    const char *caveat; /* NULL, or what to say beside its times, such as that it does less */
    const char *params; /* the names that it reads, as "a,b"; NULL if it does not say */
} sortlab_sorter;

/* The module's sorters from 0 up, then NULL. */
SORTLAB_API const sortlab_sorter *sortlab_sorter_at(size_t index);

#ifdef __cplusplus
}
#endif
#endif
