/* Keys in host memory with the shape that they are sorted in. Generators and readers make them. */
#ifndef SORTLAB_DATASETS_DATASET_H
#define SORTLAB_DATASETS_DATASET_H

#include "datasets/layout.h"
#include "datasets/records.h"

#include <sortlab/sortlab.h>
#include <stdbool.h>

/* Below this many keys, waking threads costs more than it saves. */
enum { WORTH_THREADS = 1 << 16 };

typedef struct dataset {
    sortlab_key key;
    const record_type *record; /* NULL unless `key` is SORTLAB_RECORD */
    uint32_t *table;           /* `stored` numbers, if the record has a table */
    void *keys;                /* packed in C order; never NULL, even if there are none */
    uint64_t stored;           /* elements in `keys`: the product of the extents */
    uint64_t count;            /* keys that get sorted: `stored`, less any outside the segments */

    uint32_t rank, axis;
    uint64_t extents[SORTLAB_MAX_RANK];

    uint64_t *offsets; /* `segments + 1` of them, checked; NULL unless ragged, which has rank 1 */
    uint64_t segments;
    uint64_t longest_segment;

    /* The layout asked for, or else the nearest to a file's own shape: rows for its last axis,
     * columns for any other, segments with their mean length. */
    layout layout;
    uint64_t hash;    /* of type, shape, offsets and keys; the same on every machine */
    char notes[1024]; /* for the user, each a line that ends in a newline; often empty */

    /* How a file held the keys. In memory they are always in the host's byte order. */
    char npy_kind; /* NumPy's letter, where `key` does not imply it: 'b' for booleans */
    bool big_endian;
    bool is_extract;          /* the file holds more than these keys, such as other columns */
    bool offsets_are_extract; /* likewise for the file that the offsets came from */
} dataset;

static inline size_t dataset_key_bytes(const dataset *data) {
    return data->record ? data->record->bytes : sortlab_key_bytes(data->key);
}

static inline const char *dataset_key_name(const dataset *data) {
    return data->record ? data->record->name : sortlab_key_name(data->key);
}

/* Safe on a zeroed dataset, which is what a failed call leaves. */
void dataset_free(dataset *data);

/* The shape to pass to the library, with 64-bit offsets if there are segments. */
sortlab_shape dataset_shape(const dataset *data);

/* The shape of the first k of each row, with no keys. It borrows what `data` owns. */
dataset shape_of_first_k(const dataset *data, uint64_t k);

/* Reads a key type's name, such as "f32". */
sortlab_status key_parse(const char *text, sortlab_key *key, sortlab_error *error);

#endif
