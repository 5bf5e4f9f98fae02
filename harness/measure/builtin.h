/* The library's sorts and `copy`, behind the interface that peers and plug-ins use. */
#ifndef HARNESS_MEASURE_BUILTIN_H
#define HARNESS_MEASURE_BUILTIN_H

#include <sortlab/sorter.h>

#define COPY_NAME "copy"

/* Every task is the head of one of these, so that built-in sorters can reach the open context. */
typedef struct builtin_task {
    sortlab_task task;
    sortlab_context *context;
    sortlab_options options; /* the task points to these two */
    sortlab_shape shape;
} builtin_task;

/* `index` is that of sortlab_algorithm_name. */
sortlab_sorter library_sorter(size_t index);
sortlab_sorter copy_sorter(void);

#endif
