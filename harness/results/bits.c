#include "harness/results/bits.h"

#include "harness/verify/keys.h"
#include "support/failure.h"
#include "support/text.h"
#include <stdio.h>

enum { WIDEST_KEY = 64 };

sortlab_status bits_parse(const char *text, bit_range *range, sortlab_error *error) {
    *range = (bit_range){0};
    if (text_equal(text, ALL_BITS))
        return SORTLAB_OK;
    uint64_t begin = 0, end = 0;
    text_list parts = text_split(text, ':');
    bool is_pair = parts.count == 2 && text_to_u64(parts.items[0], &begin) &&
                   text_to_u64(parts.items[1], &end);
    text_list_free(&parts);
    if (!is_pair)
        return fail_with(error, SORTLAB_INVALID,
                         "bad bit range '%.200s'; write LO:HI for bits LO to HI - 1, or " ALL_BITS,
                         text);
    if (begin >= end || end > WIDEST_KEY)
        return fail_with(error, SORTLAB_INVALID, "the bit range %.200s is %s", text,
                         begin == end  ? "empty"
                         : begin > end ? "reversed"
                                       : "past the width of every key");
    *range = (bit_range){(uint32_t)begin, (uint32_t)end};
    return SORTLAB_OK;
}

bit_range bits_named(const char *name) {
    bit_range range = {0};
    if (name && *name)
        (void)bits_parse(name, &range, NULL);
    return range;
}

const char *bits_name(bit_range range, char name[BITS_NAME_BYTES]) {
    if (range.end)
        (void)snprintf(name, BITS_NAME_BYTES, "%u:%u", range.begin, range.end);
    else
        (void)snprintf(name, BITS_NAME_BYTES, ALL_BITS);
    return name;
}

sortlab_status bits_check_key(bit_range range, sortlab_key key, sortlab_error *error) {
    if (range.end && (key_is_signed(key) || key_is_float(key) || key == SORTLAB_RECORD))
        return fail_with(error, SORTLAB_INVALID, "the bit range %u:%u needs unsigned keys, not %s",
                         range.begin, range.end,
                         key == SORTLAB_RECORD ? "records" : sortlab_key_name(key));
    if (range.end > 8 * sortlab_key_bytes(key))
        return fail_with(error, SORTLAB_INVALID, "the bit range %u:%u is past the width of %s keys",
                         range.begin, range.end, sortlab_key_name(key));
    return SORTLAB_OK;
}

uint64_t bits_outside(bit_range range) {
    return range.end ? ~(UINT64_MAX >> (WIDEST_KEY - (range.end - range.begin)) << range.begin) : 0;
}
