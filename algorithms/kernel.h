/* What a kernel is made of, and how much local memory it takes. */
#ifndef SORTLAB_KERNEL_H
#define SORTLAB_KERNEL_H

#include "algorithms/arguments.h"
#include "algorithms/launch.h"

/* Declares the text of an embedded file where it is needed. */
#define KERNEL_FILE(name) extern const char embedded_##name##_cl[]

enum { MOST_KERNEL_FILES = 8 };
/* A slot's number must fit in a 16-bit tag, below the padding's. */
enum { MOST_SLOTS = 1 << 15 };

typedef enum kernel_trait {
    /* The tile primitives come before the kernel's own files, and its workspace holds a tile. */
    USES_TILE = 1,
    POWER_OF_TWO_PITCH = 2, /* of its rows, and of its lanes and items too */
    SKEWED = 4,
    TWO_SHELVES = 8,
    FACING_SLICES = 16,
    MERGES_IN_ROUNDS = 32, /* which takes a second shelf on a CPU */
    SHORT_ITEMS = 64 /* one word, with as many low bits of a rank as the tag leaves room for */
} kernel_trait;

struct kernel_source {
    const char *name;      /* of the entry point */
    const char *function;  /* that a group runs */
    const char *arguments; /* the struct that it takes */
    unsigned traits;
    uint32_t spare_registers; /* that a thread needs beside its items; 0 sets no limit */
    const char *files[MOST_KERNEL_FILES];
};

static inline uint32_t tile_slots(const kernel_spec *spec) {
    return spec->lanes * spec->items;
}

/* How many rows of this length the tile stage puts in a tile; 0 if one is too long. */
uint32_t rows_per_tile(const kernel_spec *spec, uint64_t length);

/* The fewest column bits for a tile of stripes, so that it reads memory in whole lines. */
uint32_t stripe_bits(const kernel_spec *spec);

/* The bytes of registers that one item takes. */
uint32_t item_bytes(const kernel_spec *spec);

/* A kernel with the types and tile of `like`. */
kernel_spec tile_kernel(const kernel_source *source, const kernel_spec *like, uint32_t variant);

#endif
