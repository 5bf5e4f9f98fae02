#include "library/options.h"

#include "library/sized.h"

#include <inttypes.h>

static sortlab_status check_bit_range(const sortlab_options *options, sortlab_error *error) {
    unsigned begin = options->begin_bit, end = options->end_bit;
    const char *key = sortlab_key_name(options->key);
    if (begin == 0 && end == 0)
        return SORTLAB_OK;
    if (key[0] != 'u')
        return fail_with(error, SORTLAB_INVALID, "the bit range %u:%u needs unsigned keys, not %s",
                         begin, end, key);
    if (begin >= end)
        return fail_with(error, SORTLAB_INVALID, "the bit range %u:%u is %s", begin, end,
                         begin == end ? "empty" : "reversed");
    if (end > 8 * sortlab_key_bytes(options->key))
        return fail_with(error, SORTLAB_INVALID, "the bit range %u:%u is past the width of %s keys",
                         begin, end, key);
    return SORTLAB_OK;
}

static sortlab_status check_field(const sortlab_options *options, uint32_t nth,
                                  sortlab_error *error) {
    const sortlab_field *field = &options->fields[nth];
    const uint64_t bytes = sortlab_key_bytes(field->type);
    if (bytes == 0)
        return fail_with(error, SORTLAB_INVALID, "fields[%u] has the type %d, which is no number",
                         nth, (int)field->type);
    if (field->order != SORTLAB_ASCENDING && field->order != SORTLAB_DESCENDING)
        return fail_with(error, SORTLAB_INVALID, "fields[%u] has the unknown order %d", nth,
                         (int)field->order);
    if (field->is_column && field->offset)
        return fail_with(error, SORTLAB_INVALID,
                         "fields[%u] is a column, and so has no offset in the record", nth);
    if (!field->is_column && field->offset + bytes > options->record_bytes)
        return fail_with(error, SORTLAB_INVALID,
                         "fields[%u], a %s at offset %u, ends past a record of %u bytes", nth,
                         sortlab_key_name(field->type), field->offset, options->record_bytes);
    return SORTLAB_OK;
}

static sortlab_status check_records(const sortlab_options *options, sortlab_error *error) {
    if (options->key != SORTLAB_RECORD)
        return options->record_bytes || options->field_count || options->less
                   ? fail_with(
                         error, SORTLAB_INVALID,
                         "record_bytes, fields and less need the key type SORTLAB_RECORD, not %s",
                         sortlab_key_name(options->key))
                   : SORTLAB_OK;
    if (!options->less == !options->field_count)
        return fail_with(error, SORTLAB_INVALID,
                         "records need either fields or a less, and have %s",
                         options->less ? "both" : "neither");
    if (options->record_bytes > SORTLAB_MAX_RECORD_BYTES ||
        (options->less && !options->record_bytes))
        return fail_with(error, SORTLAB_INVALID, "record_bytes is %u, not from 1 to %d",
                         options->record_bytes, SORTLAB_MAX_RECORD_BYTES);
    if (options->field_count > SORTLAB_MAX_FIELDS)
        return fail_with(error, SORTLAB_INVALID, "%" PRIu64 " fields are too many: the limit is %d",
                         options->field_count, SORTLAB_MAX_FIELDS);
    if (options->field_count)
        TRY(require(options->fields, "fields", error));
    for (uint32_t nth = 0; nth < options->field_count; nth++)
        TRY(check_field(options, nth, error));
    if (!options->record_bytes && options->value == SORTLAB_VALUE_NONE)
        return fail_with(error, SORTLAB_INVALID,
                         "columns are only read, so with no records and no values or indices there "
                         "is nothing to sort");
    return SORTLAB_OK;
}

static sortlab_status read_value_bytes(sortlab_options *options, sortlab_error *error) {
    const uint32_t bytes = options->value_bytes;
    if (options->value != SORTLAB_VALUE_BYTES)
        return bytes ? fail_with(error, SORTLAB_INVALID,
                                 "value_bytes needs the value type SORTLAB_VALUE_BYTES, not %s",
                                 sortlab_value_name(options->value))
                     : SORTLAB_OK;
    if (bytes < 1 || bytes > SORTLAB_MAX_RECORD_BYTES)
        return fail_with(error, SORTLAB_INVALID, "value_bytes is %u, not from 1 to %d", bytes,
                         SORTLAB_MAX_RECORD_BYTES);
    if (bytes == 4 || bytes == 8) {
        options->value = bytes == 4 ? SORTLAB_VALUE_U32 : SORTLAB_VALUE_U64;
        options->value_bytes = 0;
    }
    return SORTLAB_OK;
}

sortlab_status read_options(const sortlab_options *given, sortlab_options *options,
                            sortlab_error *error) {
    TRY(sized_read(&sized_options, options, given, error));
    if (options->key == 0)
        return fail_with(error, SORTLAB_INVALID, "the options name no key type");
    if (!sortlab_key_name(options->key))
        return fail_with(error, SORTLAB_INVALID, "unknown key type %d", (int)options->key);
    if (!sortlab_value_name(options->value))
        return fail_with(error, SORTLAB_INVALID, "unknown value type %d", (int)options->value);
    if (options->order != SORTLAB_ASCENDING && options->order != SORTLAB_DESCENDING)
        return fail_with(error, SORTLAB_INVALID, "unknown order %d", (int)options->order);
    if (options->ties != SORTLAB_STABLE && options->ties != SORTLAB_UNSTABLE)
        return fail_with(error, SORTLAB_INVALID, "unknown rule for ties %d", (int)options->ties);
    if (!options->algorithm)
        options->algorithm = "auto";
    TRY(read_value_bytes(options, error));
    TRY(check_records(options, error));
    return check_bit_range(options, error);
}
