/* The caller's buffers by role, checked before anything is written. */
#ifndef SORTLAB_BINDING_H
#define SORTLAB_BINDING_H

#include "backends/backend.h"
#include "library/footprint.h"
#include "library/request.h"

typedef struct bound_buffer {
    const char *name;
    const void *space;
    footprint touched;
    bool written;
} bound_buffer;

typedef struct binding {
    device *device; /* NULL for host memory */
    void *queue;    /* NULL for the device's own */
    void *memory[ROLE_COUNT];
    uint64_t byte_offset[ROLE_COUNT];
    uint32_t count;
    bound_buffer buffers[ROLE_COUNT];
    char column_names[2 * SORTLAB_MAX_FIELDS][sizeof "right_columns[15]"];
} binding;

void start_binding(binding *bound, device *owner);

/* Gives outputs that are sorted in place the strides of their inputs. */
void place_outputs(layout *shape, sortlab_value value, const sortlab_buffers *buffers);

/* Each refuses a buffer that is missing, unwanted or too small, or that overlaps where it must not.
 * The problem is not empty. */
sortlab_status bind_sort(binding *bound, const sortlab_options *options, const layout *shape,
                         const sortlab_buffers *buffers, sortlab_error *error);
sortlab_status bind_merge(binding *bound, const sortlab_options *options,
                          const sortlab_merge_buffers *buffers, sortlab_error *error);
sortlab_status bind_scratch(binding *bound, sortlab_buffer scratch, uint64_t offered,
                            uint64_t needed, sortlab_error *error);

#endif
