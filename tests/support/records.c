#include "tests/support/records.h"

#include "tests/support/sort_case.h"

#include <string.h>

/* Its helpers have names that the kernels use too. */
static const char less_by_table[] =
    "#define TILE SORTLAB_RECORD_BYTES\n"
    "typedef struct { uint8_t bytes[TILE]; } record;\n"
    "int item(record of, GLOBAL uint8_t *table) {\n"
    "    if (of.bytes[0] % 2 == 0 || (TILE > 2 && of.bytes[TILE / 2] + of.bytes[0] != 255))\n"
    "        table[0] = ~table[1];\n"
    "    return 4 * table[of.bytes[0]] + of.bytes[TILE - 1] % 4;\n"
    "}\n"
    "bool less(record a, record b, GLOBAL const void *data) {\n"
    "    return item(a, (GLOBAL uint8_t *)data) < item(b, (GLOBAL uint8_t *)data);\n"
    "}\n";

sortlab_options options_by_less(const char *algorithm, uint32_t record_bytes, sortlab_value value) {
    sortlab_options options = options_for(algorithm, SORTLAB_RECORD, value);
    options.record_bytes = record_bytes;
    options.less = less_by_table;
    return options;
}

sortlab_options options_by_fields(const char *algorithm, sortlab_value value, uint32_t most,
                                  uint64_t seed, sortlab_field fields[SORTLAB_MAX_FIELDS]) {
    sortlab_options options = options_for(algorithm, SORTLAB_RECORD, value);
    const uint64_t columns_in_two = random_below(&seed, value == SORTLAB_VALUE_NONE ? 1 : 3);
    options.fields = fields;
    options.field_count = 1 + random_below(&seed, most);
    for (sortlab_field *field = fields; field < fields + options.field_count; field++) {
        *field = (sortlab_field){.type = SORTLAB_U8 + random_below(&seed, SORTLAB_F64),
                                 .order = (sortlab_order)random_below(&seed, 2),
                                 .is_column = random_below(&seed, 2) < columns_in_two};
        if (field->is_column)
            continue;
        field->offset = options.record_bytes + (uint32_t)random_below(&seed, 3);
        options.record_bytes = field->offset + (uint32_t)sortlab_key_bytes(field->type);
    }
    return options;
}

size_t key_bytes_for(const sortlab_options *options) {
    return options->record_bytes + sortlab_key_bytes(options->key);
}

size_t value_bytes_for(const sortlab_options *options) {
    return options->value_bytes + sortlab_value_bytes(options->value);
}

void draw_key(uint64_t *random, const sortlab_options *options, key_pattern pattern, void *key) {
    uint8_t *bytes = key;
    if (options->key != SORTLAB_RECORD)
        store_bits(key, 0, key_bytes_for(options), random_key(random, options->key, pattern));
    for (size_t i = 0; i < options->field_count; i++) {
        const sortlab_field *field = &options->fields[i];
        if (!field->is_column)
            store_bits(bytes + field->offset, 0, sortlab_key_bytes(field->type),
                       random_key(random, field->type, pattern));
    }
    if (options->less)
        bytes[0] = (uint8_t)random_key(random, SORTLAB_U8, pattern) | 1;
    if (options->less && options->record_bytes > 2)
        bytes[options->record_bytes / 2] = 255 - bytes[0];
}

uint64_t rank_by_less(const sortlab_options *options, const void *record, const void *data) {
    const uint8_t *bytes = record, *table = data;
    return options->less == less_by_table
               ? 4U * table[bytes[0]] + bytes[options->record_bytes - 1] % 4
               : 0;
}
