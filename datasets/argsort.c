#include "datasets/argsort.h"

#include "datasets/building.h"
#include "datasets/keys.h"
#include "support/failure.h"

#include <stdlib.h>

sortlab_status argsort_allocate(const dataset *keys, uint64_t top, dataset *indices,
                                sortlab_error *error) {
    const dataset shape = top ? shape_of_first_k(keys, top) : *keys;
    TRY(dataset_allocate(indices, SORTLAB_I64, shape.stored, error));
    indices->rank = shape.rank;
    memcpy(indices->extents, shape.extents, sizeof shape.extents);
    memset(indices->keys, 0xff, shape.stored * sizeof(int64_t));
    return SORTLAB_OK;
}

typedef struct gather {
    const uint64_t *indices;
    const void *from;
    void *to;
    size_t bytes;
    uint64_t stride; /* of the sorted axis */
    uint64_t top;
} gather;

/* Moves the lines of `length` that lie interleaved from `first` on, which are the block of this
 * number. False for a stray index. */
static bool gather_lines(const gather *g, uint64_t block, uint64_t first, uint64_t length) {
    uint64_t place = g->top ? block * g->top * g->stride : first;
    for (uint64_t position = 0; position < length && (!g->top || position < g->top); position++) {
        for (uint64_t line = 0; line < g->stride; line++, place++) {
            if (g->indices[place] >= length)
                return false;
            uint64_t former = first + g->indices[place] * g->stride + line;
            key_put(g->to, g->bytes, place, key_get(g->from, g->bytes, former));
        }
    }
    return true;
}

sortlab_status argsort_apply(const dataset *keys, uint64_t top, const dataset *indices,
                             dataset *values, sortlab_error *error) {
    dataset moved = {0};
    TRY(dataset_allocate(&moved, values->key, indices->stored, error));
    gather g = {indices->keys, values->keys, moved.keys, sortlab_key_bytes(values->key), 1, top};
    if (top)
        memset(moved.keys, 0, indices->stored * g.bytes);
    else
        memcpy(moved.keys, values->keys, indices->stored * g.bytes);
    for (uint32_t d = keys->axis + 1; d < keys->rank; d++)
        g.stride *= keys->extents[d];

    bool sound = true;
    const uint64_t length = keys->extents[keys->axis], block = length * g.stride;
    for (uint64_t i = 0; sound && i < keys->segments; i++)
        sound = gather_lines(&g, i, keys->offsets[i], keys->offsets[i + 1] - keys->offsets[i]);
    for (uint64_t i = 0; sound && !keys->offsets && i * block < keys->stored; i++)
        sound = gather_lines(&g, i, i * block, length);

    free(values->keys);
    values->keys = moved.keys;
    values->stored = indices->stored;
    values->rank = indices->rank;
    memcpy(values->extents, indices->extents, sizeof values->extents);
    return sound ? SORTLAB_OK
                 : fail_with(error, SORTLAB_DEVICE_FAILED, "the sort gave an index out of range");
}
