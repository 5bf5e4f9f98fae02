/* A caller's options, and checking them. */
#ifndef SORTLAB_OPTIONS_H
#define SORTLAB_OPTIONS_H

#include <sortlab/sortlab.h>
#include <stdbool.h>

/* The copy always names an algorithm, if only "auto", and calls values of 4 or 8 bytes u32 or u64.
 */
sortlab_status read_options(const sortlab_options *given, sortlab_options *options,
                            sortlab_error *error);

static inline bool carries_values(sortlab_value value) {
    return value == SORTLAB_VALUE_U32 || value == SORTLAB_VALUE_U64 || value == SORTLAB_VALUE_BYTES;
}

static inline uint32_t key_size(const sortlab_options *options) {
    return options->record_bytes + (uint32_t)sortlab_key_bytes(options->key);
}

static inline uint32_t value_size(const sortlab_options *options) {
    return options->value_bytes + (uint32_t)sortlab_value_bytes(options->value);
}

#endif
