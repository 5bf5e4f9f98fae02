/* The host's description of one kernel: its source file, and the settings that it is compiled
 * with. */
#ifndef SORTLAB_SPEC_H
#define SORTLAB_SPEC_H

#include "support/arithmetic.h"

#include <stddef.h>

typedef struct kernel_spec kernel_spec;

/* The size of a type in local memory. settings.h makes a `lay_out_` function for each. */
typedef struct extent {
    uint32_t bytes, alignment;
} extent;
typedef void memory_layout(const kernel_spec *spec, extent *whole);

typedef struct kernel_source {
    const char *name; /* of the entry point */
    const char *file;
    memory_layout *memory; /* NULL if it uses none */
    uint32_t traits;
    uint32_t spare_registers; /* that a thread needs beside its items; 0 sets no limit */
} kernel_source;

/* settings.cl says what each field means. There is no padding, so equal specs have equal bytes. */
struct kernel_spec {
    const kernel_source *source;
    const char *less; /* the caller's text, or NULL for numbers; a context keeps one copy of each */
    uint32_t record_bytes, reversed;
    uint32_t threads, strips, items, subgroup_width;
    uint32_t key_bytes, value_bytes, tags, bit_range, unlike_ties, wide;
    uint32_t access, fan_in, list_mode, switches;
};

/* The settings, for the headers that the host shares with kernels. They read a variable `spec`. */
#define THREADS (spec->threads)
#define STRIPS (spec->strips)
#define ITEMS (spec->items)
#define SUBGROUP_WIDTH (spec->subgroup_width)
#define KEY_BYTES (spec->key_bytes)
#define VALUE_BYTES (spec->value_bytes)
#define BY_LESS (spec->less != NULL)
#define RECORD_BYTES (spec->record_bytes)
#define REVERSED (spec->reversed)
#define TAGS (spec->tags)
#define BIT_RANGE (spec->bit_range)
#define UNLIKE_TIES (spec->unlike_ties)
#define WIDE (spec->wide)
#define ACCESS (spec->access)
#define FAN_IN (spec->fan_in)
#define LIST_MODE (spec->list_mode)
#define SWITCHES (spec->switches)
#define TRAITS (spec->source->traits)

static inline uint32_t tile_slots(const kernel_spec *spec) {
    return spec->strips * spec->items;
}

static inline extent extent_of(memory_layout *type, const kernel_spec *spec) {
    extent found = {0, 1};
    type(spec, &found);
    found.bytes = (uint32_t)round_up(found.bytes, found.alignment);
    return found;
}

static inline void add_array(extent *whole, extent element, uint32_t count) {
    whole->bytes =
        (uint32_t)round_up(whole->bytes, element.alignment) + element.bytes * max32(count, 1);
    whole->alignment = max32(whole->alignment, element.alignment);
}

static inline uint32_t kernel_local_bytes(const kernel_spec *spec) {
    return spec->source->memory ? extent_of(spec->source->memory, spec).bytes : 4;
}

/* A kernel from another source, with the types and tile of `like`. */
static inline kernel_spec kernel_like(const kernel_spec *like, const kernel_source *source) {
    kernel_spec spec = *like;
    spec.source = source;
    return spec;
}

/* Gives a kernel the keys and the order of `like`. */
static inline void order_like(kernel_spec *spec, const kernel_spec *like) {
    spec->key_bytes = like->key_bytes;
    spec->bit_range = like->bit_range;
    spec->unlike_ties = like->unlike_ties;
    spec->less = like->less;
    spec->record_bytes = like->record_bytes;
    spec->reversed = like->reversed;
}

#endif
