/* Sorting host arrays. A CPU sorts packed ones where they lie. Any other goes to the device packed,
 * is sorted there, and comes back. */
#include "library/binding.h"
#include "library/plan.h"
#include "library/sized.h"
#include "support/arithmetic.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_KEPT_BYTES = 256 << 20 };

/* One of the caller's arrays, on its way to the device or back. */
typedef struct cargo {
    char *host; /* its element [0, ..., 0]; NULL if there is no such array */
    size_t element_bytes;
    array like;     /* whose extents and strides it has */
    char *staging;  /* a packed copy, where one is needed */
    void *memory;   /* on the device */
    bool is_shared; /* so `memory` is the host's own */
} cargo;

typedef struct host_sort {
    sortlab_context *context;
    sortlab_options options;
    layout shape;
    uint64_t first, end; /* the elements that are sorted: all, or those in segments */
    uint64_t data_bytes;
    cargo loads[ROLE_RIGHT_COLUMNS];
    kept_buffer buffers[ROLE_RIGHT_COLUMNS]; /* the context's, while the sort lasts */
    sortlab_plan *plan;
} host_sort;

static char *host_address(const binding *bound, role which) {
    return bound->memory[which] ? (char *)bound->memory[which] + bound->byte_offset[which] : NULL;
}

static uint64_t offset_at(const host_sort *sort, uint64_t index) {
    uint32_t narrow = 0;
    uint64_t wide = 0;
    size_t bytes = sort->shape.offset_bytes;
    memcpy(bytes == 4 ? (void *)&narrow : (void *)&wide,
           sort->loads[ROLE_OFFSETS].host + index * bytes, bytes);
    return narrow + wide;
}

/* Checks the offsets, and narrows the sort to what they cover. */
static sortlab_status survey_segments(host_sort *sort, sortlab_error *error) {
    uint64_t longest = 0;
    sort->first = sort->end = offset_at(sort, 0);
    for (uint64_t i = 0; i <= sort->shape.segments; i++) {
        uint64_t offset = offset_at(sort, i);
        if (offset > sort->shape.count)
            return fail_with(error, SORTLAB_INVALID,
                             "offsets[%" PRIu64 "] is %" PRIu64 ", past the %" PRIu64 " keys", i,
                             offset, sort->shape.count);
        if (offset < sort->end)
            return fail_with(error, SORTLAB_INVALID,
                             "offsets[%" PRIu64 "] is %" PRIu64 ", below the %" PRIu64 " before it",
                             i, offset, sort->end);
        if (offset - sort->end > sort->shape.length)
            return fail_with(error, SORTLAB_INVALID,
                             "offsets[%" PRIu64 "] ends a segment of %" PRIu64
                             " keys, and longest_segment is %" PRIu64,
                             i, offset - sort->end, sort->shape.length);
        longest = offset - sort->end > longest ? offset - sort->end : longest;
        sort->end = offset;
    }
    sort->shape.length = longest ? longest : sort->shape.length;
    return SORTLAB_OK;
}

typedef enum direction { PACK, UNPACK } direction;

/* Copies between a strided array and its packed copy. */
static void repack(const layout *shape, array which, size_t element_bytes, char *strided,
                   char *packed, direction way) {
    const int64_t *strides = shape->strides[which];
    uint64_t index[SORTLAB_MAX_RANK] = {0};
    int64_t position = 0;
    for (uint64_t i = 0; i < count_of_array(shape, which); i++, packed += element_bytes) {
        char *element = strided + position * (int64_t)element_bytes;
        memcpy(way == PACK ? packed : element, way == PACK ? element : packed, element_bytes);
        for (uint32_t d = shape->dimensions; d-- > 0;) {
            position += strides[d];
            if (++index[d] < extent_of_array(shape, which, d))
                break;
            position -= strides[d] * (int64_t)index[d];
            index[d] = 0;
        }
    }
}

static uint64_t bytes_of(const host_sort *sort, const cargo *load) {
    return count_of_array(&sort->shape, load->like) * load->element_bytes;
}

static sortlab_status stage(const host_sort *sort, cargo *load, sortlab_error *error) {
    load->staging = malloc(max64(bytes_of(sort, load), 1));
    return load->staging ? SORTLAB_OK : out_of_host_memory(error);
}

static sortlab_status send_bytes(host_sort *sort, cargo *load, const char *packed, uint64_t bytes,
                                 sortlab_error *error) {
    if (bytes == 0)
        return SORTLAB_OK;
    kept_buffer *kept = &sort->buffers[load - sort->loads];
    if (kept->bytes < bytes) {
        sortlab_free(sort->context, kept->memory);
        kept->bytes = 0;
        TRY(sortlab_alloc(sort->context, bytes, &kept->memory, error));
        kept->bytes = bytes;
    }
    load->memory = kept->memory;
    return packed ? sortlab_upload(sort->context, load->memory, 0, packed, bytes, error)
                  : SORTLAB_OK;
}

static bool can_share(const host_sort *sort, const cargo *load) {
    const sortlab_device_info *info = &sort->context->device->info;
    return !info->is_gpu && is_packed(&sort->shape, load->like) &&
           bytes_of(sort, load) <= info->largest_buffer_bytes &&
           (uintptr_t)load->host % alignment_for((uint32_t)load->element_bytes) == 0;
}

static sortlab_status share(host_sort *sort, cargo *load, bool is_written, sortlab_error *error) {
    device *owner = sort->context->device;
    load->is_shared = true;
    return owner->backend->wrap(owner, load->host, bytes_of(sort, load), is_written, &load->memory,
                                error);
}

static sortlab_status send(host_sort *sort, cargo *load, bool is_written, sortlab_error *error) {
    if (!load->host)
        return SORTLAB_OK;
    if (can_share(sort, load))
        return share(sort, load, is_written, error);
    if (is_packed(&sort->shape, load->like))
        return send_bytes(sort, load, load->host, bytes_of(sort, load), error);
    TRY(stage(sort, load, error));
    repack(&sort->shape, load->like, load->element_bytes, load->host, load->staging, PACK);
    return send_bytes(sort, load, load->staging, bytes_of(sort, load), error);
}

/* A copy of the input is sorted in place. Short segments leave some of their first k as they were.
 */
static sortlab_status send_both(host_sort *sort, cargo *input, cargo *output,
                                sortlab_error *error) {
    const bool is_in_place = input->host == output->host;
    TRY(send(sort, input, is_in_place, error));
    if (!output->host || is_in_place || (input->host && !input->is_shared && !sort->shape.top))
        return SORTLAB_OK;
    if (can_share(sort, output))
        return share(sort, output, true, error);
    const bool has_gaps = sort->shape.top && sort->shape.offset_bytes;
    return send_bytes(sort, output, has_gaps ? output->host : NULL, bytes_of(sort, output), error);
}

static sortlab_status send_all(host_sort *sort, sortlab_buffers *sent, sortlab_error *error) {
    cargo *loads = sort->loads;
    const layout *shape = &sort->shape;
    sent->scratch_bytes = sortlab_plan_scratch_bytes(sort->plan);
    sent->data_bytes = sort->data_bytes;
    TRY(send_bytes(sort, &loads[ROLE_SCRATCH], NULL, sent->scratch_bytes, error));
    TRY(send_bytes(sort, &loads[ROLE_DATA], loads[ROLE_DATA].host, sort->data_bytes, error));
    TRY(send_bytes(sort, &loads[ROLE_OFFSETS], loads[ROLE_OFFSETS].host,
                   (shape->segments + !shape->is_counted) * shape->offset_bytes, error));
    TRY(send_both(sort, &loads[ROLE_KEYS_IN], &loads[ROLE_KEYS_OUT], error));
    TRY(send_both(sort, &loads[ROLE_VALUES_IN], &loads[ROLE_VALUES_OUT], error));
    for (uint32_t nth = 0; nth < sort->options.field_count; nth++) {
        TRY(send(sort, &loads[ROLE_COLUMNS + nth], false, error));
        sent->columns[nth].memory = loads[ROLE_COLUMNS + nth].memory;
    }
    sent->keys.memory = loads[ROLE_KEYS_IN].memory;
    sent->keys_out.memory = loads[ROLE_KEYS_OUT].memory;
    sent->values.memory = loads[ROLE_VALUES_IN].memory;
    sent->values_out.memory = loads[ROLE_VALUES_OUT].memory;
    sent->scratch.memory = loads[ROLE_SCRATCH].memory;
    sent->data.memory = loads[ROLE_DATA].memory;
    (shape->is_counted ? &sent->count : &sent->offsets)->memory = loads[ROLE_OFFSETS].memory;
    return SORTLAB_OK;
}

/* Brings an output to the host: to its own place, unless that is strided or it is `held_back`. */
static sortlab_status fetch(const host_sort *sort, const cargo *input, cargo *output,
                            bool held_back, sortlab_error *error) {
    if (!output->host)
        return SORTLAB_OK;
    const cargo *sorted = output->memory ? output : input;
    if (!sorted->is_shared && (held_back || !is_packed(&sort->shape, output->like)))
        TRY(stage(sort, output, error));
    const uint64_t start = sort->first * output->element_bytes;
    return sortlab_download(
        sort->context, (output->staging ? output->staging : output->host) + start, sorted->memory,
        start, (sort->end - sort->first) * output->element_bytes, error);
}

static void unstage(const host_sort *sort, const cargo *output) {
    const uint64_t start = sort->first * output->element_bytes;
    if (output->staging && is_packed(&sort->shape, output->like))
        memcpy(output->host + start, output->staging + start,
               (sort->end - sort->first) * output->element_bytes);
    else if (output->staging)
        repack(&sort->shape, output->like, output->element_bytes, output->host, output->staging,
               UNPACK);
}

/* The values are held back until the keys have arrived, so that a failure can't part them. */
static sortlab_status receive(host_sort *sort, sortlab_error *error) {
    cargo *loads = sort->loads;
    if (sort->shape.top) {
        sort->first = 0;
        sort->end = count_of_array(&sort->shape, KEYS_OUT);
    }
    TRY(fetch(sort, &loads[ROLE_VALUES_IN], &loads[ROLE_VALUES_OUT], true, error));
    TRY(fetch(sort, &loads[ROLE_KEYS_IN], &loads[ROLE_KEYS_OUT], false, error));
    unstage(sort, &loads[ROLE_KEYS_OUT]);
    unstage(sort, &loads[ROLE_VALUES_OUT]);
    return SORTLAB_OK;
}

static sortlab_status round_trip(host_sort *sort, sortlab_error *error) {
    layout packed = packed_layout(&sort->shape);
    sortlab_buffers sent = {.size = sizeof sent};
    TRY(plan_sort(sort->context, &sort->options, &packed, &sort->plan, error));
    if (sort->first == sort->end)
        return SORTLAB_OK;
    TRY(send_all(sort, &sent, error));
    TRY(sortlab_run(sort->plan, NULL, &sent, error));
    return receive(sort, error);
}

static sortlab_status find_arrays(host_sort *sort, const sortlab_buffers *buffers,
                                  sortlab_error *error) {
    const sortlab_options *options = &sort->options;
    place_outputs(&sort->shape, options->value, buffers);
    problem task = sort_problem(options, &sort->shape);
    if (is_empty(&task))
        return SORTLAB_OK;
    if (buffers->data.memory && !buffers->data_bytes)
        return fail_with(error, SORTLAB_INVALID, "`data` in host memory needs data_bytes");
    binding bound;
    start_binding(&bound, NULL);
    TRY(bind_sort(&bound, options, &sort->shape, buffers, error));
    sort->loads[ROLE_KEYS_IN] = (cargo){.element_bytes = key_size(options), .like = KEYS_IN};
    sort->loads[ROLE_KEYS_OUT] = (cargo){.element_bytes = key_size(options), .like = KEYS_OUT};
    sort->loads[ROLE_VALUES_IN] = (cargo){.element_bytes = value_size(options), .like = VALUES_IN};
    sort->loads[ROLE_VALUES_OUT] =
        (cargo){.element_bytes = value_size(options), .like = VALUES_OUT};
    for (uint32_t nth = 0; nth < options->field_count; nth++)
        sort->loads[ROLE_COLUMNS + nth].element_bytes =
            sortlab_key_bytes(options->fields[nth].type);
    for (role each = 0; each < ROLE_RIGHT_COLUMNS; each++)
        sort->loads[each].host = host_address(&bound, each);

    sort->data_bytes = buffers->data.memory ? buffers->data_bytes : 0;
    sort->end = task.is_counted ? min64(offset_at(sort, 0), task.count) : task.count;
    return task.offset_bytes && !task.is_counted ? survey_segments(sort, error) : SORTLAB_OK;
}

static void swap_buffers(host_sort *sort) {
    (void)pthread_mutex_lock(&sort->context->lock);
    for (role each = 0; each < ROLE_RIGHT_COLUMNS; each++) {
        const kept_buffer ours = sort->buffers[each];
        sort->buffers[each] = sort->context->buffers[each];
        sort->context->buffers[each] = ours;
    }
    (void)pthread_mutex_unlock(&sort->context->lock);
}

/* Allocating can cost more than a sort, so the context keeps what is not too large. What it gives
 * back in exchange is what another thread has left there since. */
static void let_go(host_sort *sort) {
    uint64_t room = MOST_KEPT_BYTES;
    for (role each = 0; each < ROLE_RIGHT_COLUMNS; each++) {
        if (sort->loads[each].is_shared)
            sortlab_free(sort->context, sort->loads[each].memory);
        free(sort->loads[each].staging);
        if (sort->buffers[each].bytes > room) {
            sortlab_free(sort->context, sort->buffers[each].memory);
            sort->buffers[each] = (kept_buffer){0};
        }
        room -= sort->buffers[each].bytes;
    }
    swap_buffers(sort);
    for (role each = 0; each < ROLE_RIGHT_COLUMNS; each++)
        sortlab_free(sort->context, sort->buffers[each].memory);
}

sortlab_status sortlab_sort_host(sortlab_context *context, const sortlab_options *options,
                                 const sortlab_shape *shape, const sortlab_buffers *buffers,
                                 sortlab_error *error) {
    host_sort sort = {.context = context};
    sortlab_buffers given;
    TRY(require_driver(context, error));
    TRY(read_options(options, &sort.options, error));
    TRY(read_shape(shape, &sort.options, &sort.shape, error));
    TRY(sized_read(&sized_buffers, &given, buffers, error));
    TRY(find_arrays(&sort, &given, error));

    swap_buffers(&sort);
    sortlab_status status = round_trip(&sort, error);
    if (status != SORTLAB_OK) /* launches that did go out may still write the caller's memory */
        (void)sortlab_finish(context, NULL);
    let_go(&sort);
    sortlab_plan_destroy(sort.plan);
    return status;
}

sortlab_status sortlab_sort(const sortlab_options *options, void *keys, void *values,
                            uint64_t count, sortlab_error *error) {
    sortlab_options checked;
    TRY(read_options(options, &checked, error));
    if (checked.top)
        return fail_with(error, SORTLAB_INVALID,
                         "the first k can't be kept in place: use sortlab_sort_host");
    sortlab_shape shape = {.size = sizeof shape, .rank = 1, .extents = {count}};
    sortlab_buffers buffers = {.size = sizeof buffers, .keys.memory = keys};
    (makes_indices(checked.value) ? &buffers.values_out : &buffers.values)->memory = values;

    sortlab_context *context;
    TRY(sortlab_context_open(NULL, &context, error));
    sortlab_status status = sortlab_sort_host(context, &checked, &shape, &buffers, error);
    sortlab_context_close(context);
    return status;
}
