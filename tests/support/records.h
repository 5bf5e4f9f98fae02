/* Records for tests: the options that order them, and seeded records that suit those. */
#ifndef SORTLAB_TESTS_RECORDS_H
#define SORTLAB_TESTS_RECORDS_H

#include "tests/support/random_keys.h"

enum { LESS_DATA_BYTES = 256 };

/* Its `less` reads `data`, and writes there if it is shown anything but a record of the test's. */
sortlab_options options_by_less(const char *algorithm, uint32_t record_bytes, sortlab_value value);
/* Draws up to `most` fields, in a record, in columns or both. The options point to `fields`. */
sortlab_options options_by_fields(const char *algorithm, sortlab_value value, uint32_t most,
                                  uint64_t seed, sortlab_field fields[SORTLAB_MAX_FIELDS]);

size_t key_bytes_for(const sortlab_options *options);
size_t value_bytes_for(const sortlab_options *options);

/* Writes a key, or the parts of a record that order it. */
void draw_key(uint64_t *random, const sortlab_options *options, key_pattern pattern, void *key);
/* What options_by_less orders a record by. Under any other `less`, all records tie. */
uint64_t rank_by_less(const sortlab_options *options, const void *record, const void *data);

/* Orders u32 keys upwards, with names and habits that could clash with a kernel's. */
#define CLASHING_LESS                                                                              \
    "#define min(a, b) ((a) < (b) ? (a) : (b))\n"                                                  \
    "#ifndef INLINE\n#define INLINE static inline\n#endif\n"                                       \
    "#define TILE '{'\n"                                                                           \
    "typedef unsigned int uint;\n"                                                                 \
    "typedef struct { uint key; } record;\n"                                                       \
    "enum { item = 2, tile, order_pair = sizeof(uint) };\n"                                        \
    "INLINE uint before /* a helper */ (record r) { return r.key + 0 * '('; }\n"                   \
    "int less(record a, record b, GLOBAL const void *data) {\n"                                    \
    "    return min(before(a), before(b)) != b.key ? item : 0;\n"                                  \
    "}\n"

#endif
