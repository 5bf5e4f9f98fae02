#include "harness/results/axes.h"

#include "datasets/generate.h"
#include "support/failure.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Sizes stop here, so that no count of bytes made from one can overflow. */
enum { LARGEST_SIZE_LOG2 = 56 };
#define LARGEST_SIZE (UINT64_C(1) << LARGEST_SIZE_LOG2)
#define WIDE_VALUE "bytes:"

typedef sortlab_status axis_parser(text_list *values, const char *text, sortlab_error *error);

sortlab_status refuse_name(const char *what, const char *name, const text_list *valid,
                           sortlab_error *error) {
    char *names = text_join(valid, ", ");
    fail_with(error, SORTLAB_INVALID, "unknown %s '%.200s'; choose from %s", what, name, names);
    free(names);
    return SORTLAB_INVALID;
}

/* Frees `valid`. */
static sortlab_status add_choice(text_list *values, const char *what, const char *text,
                                 text_list valid, sortlab_error *error) {
    sortlab_status status = SORTLAB_OK;
    if (text_list_has(&valid, text))
        text_list_add(values, text);
    else
        status = refuse_name(what, text, &valid, error);
    text_list_free(&valid);
    return status;
}

static void add_numbered(text_list *values, const char *prefix, uint64_t number) {
    char *text = text_format("%s%" PRIu64, prefix, number);
    text_list_add(values, text);
    free(text);
}

static bool parse_size(const char *text, uint64_t *size) {
    return !count_parse("size", text, size, NULL) && *size <= LARGEST_SIZE;
}

const char *size_label(uint64_t size, char label[NUMBER_TEXT_BYTES]) {
    if (size >= 1024 && (size & (size - 1)) == 0)
        (void)snprintf(label, NUMBER_TEXT_BYTES, "2^%d", __builtin_ctzll(size));
    else
        (void)snprintf(label, NUMBER_TEXT_BYTES, "%" PRIu64, size);
    return label;
}

/* FIRST..LAST doubles from one to the other; FIRST..LAST:STEP doubles STEP times at once. */
static bool add_size_range(text_list *values, char *text) {
    char *dots = strstr(text, "..");
    char *colon = strchr(dots, ':');
    *dots = 0;
    if (colon)
        *colon = 0;
    uint64_t first = 0;
    uint64_t last = 0;
    uint64_t step = 1;
    if (!parse_size(text, &first) || !parse_size(dots + 2, &last) || !first || first > last ||
        (colon && !text_to_u64(colon + 1, &step)) || !step || step > LARGEST_SIZE_LOG2)
        return false;
    for (uint64_t size = first;; size <<= step) {
        add_numbered(values, "", size);
        if (size > last >> step)
            return true;
    }
}

static sortlab_status add_size(text_list *values, const char *text, sortlab_error *error) {
    uint64_t size = 0;
    if (parse_size(text, &size)) {
        add_numbered(values, "", size);
        return SORTLAB_OK;
    }
    char *range = text_copy(text);
    bool added = strstr(range, "..") && add_size_range(values, range);
    free(range);
    if (added)
        return SORTLAB_OK;
    return fail_with(error, SORTLAB_INVALID,
                     "bad size '%.200s'; write a whole number up to 2^%d, as in 1000, 1e6 or 2^20, "
                     "or a rising range, as in 2^10..2^24 or 2^10..2^24:2",
                     text, LARGEST_SIZE_LOG2);
}

static sortlab_status add_name(text_list *values, const char *text, sortlab_error *error) {
    (void)error;
    text_list_add(values, text);
    return SORTLAB_OK;
}

static sortlab_status add_device(text_list *values, const char *text, sortlab_error *error) {
    static const char *const backends[] = {"cuda:", "opencl:"};
    for (size_t i = 0; i < COUNT_OF(backends); i++) {
        const char *digits = text_after(text, backends[i]);
        uint64_t number = 0;
        if (digits && text_to_u64(digits, &number)) {
            add_numbered(values, backends[i], number);
            return SORTLAB_OK;
        }
    }
    text_list valid = text_split("cuda:0,opencl:0,opencl:gpu,opencl:cpu,host,all", ',');
    return add_choice(values, "device", text, valid, error);
}

static sortlab_status add_distribution(text_list *values, const char *text, sortlab_error *error) {
    if (text_after(text, "file:"))
        return add_name(values, text, error);
    distribution drawn;
    char name[DISTRIBUTION_NAME_BYTES];
    sortlab_status status = distribution_parse(text, &drawn, error);
    return status ? status : add_name(values, distribution_name(drawn, name), error);
}

static sortlab_status add_key(text_list *values, const char *text, sortlab_error *error) {
    if (text_after(text, RECORD_PREFIX))
        return add_name(values, text, error);
    text_list valid = {0};
    for (sortlab_key key = SORTLAB_U8; sortlab_key_name(key); key++)
        text_list_add(&valid, sortlab_key_name(key));
    for (size_t i = 0; record_type_at(i); i++)
        text_list_add(&valid, record_type_at(i)->name);
    text_list_add(&valid, RECORD_PREFIX "FILE");
    return add_choice(values, "key type", text, valid, error);
}

static sortlab_status add_value(text_list *values, const char *text, sortlab_error *error) {
    uint64_t bytes = 0;
    if (text_after(text, WIDE_VALUE)) {
        if (!text_to_u64(text_after(text, WIDE_VALUE), &bytes) || !bytes ||
            bytes > SORTLAB_MAX_RECORD_BYTES)
            return fail_with(error, SORTLAB_INVALID,
                             "bad value type '%.200s'; write bytes:B with B from 1 to %d", text,
                             SORTLAB_MAX_RECORD_BYTES);
        add_numbered(values, WIDE_VALUE, bytes);
        return SORTLAB_OK;
    }
    text_list valid = {0};
    for (sortlab_value value = SORTLAB_VALUE_NONE; sortlab_value_name(value); value++)
        text_list_add(&valid, sortlab_value_name(value));
    text_list_add(&valid, WIDE_VALUE "B");
    return add_choice(values, "value type", text, valid, error);
}

static sortlab_status add_order(text_list *values, const char *text, sortlab_error *error) {
    return add_choice(values, "order", text, text_split("ascending,descending", ','), error);
}

static sortlab_status add_stable(text_list *values, const char *text, sortlab_error *error) {
    return add_choice(values, "--stable value", text, text_split("no,yes", ','), error);
}

static sortlab_status add_layout(text_list *values, const char *text, sortlab_error *error) {
    layout cut;
    char name[LAYOUT_NAME_BYTES];
    sortlab_status status = layout_parse(text, &cut, error);
    return status ? status : add_name(values, layout_name(cut, name), error);
}

static sortlab_status add_seed(text_list *values, const char *text, sortlab_error *error) {
    uint64_t seed = 0;
    if (!text_to_u64(text, &seed))
        return fail_with(error, SORTLAB_INVALID,
                         "bad seed '%.200s'; write a whole number from 0 to %" PRIu64, text,
                         UINT64_MAX);
    add_numbered(values, "", seed);
    return SORTLAB_OK;
}

static sortlab_status add_bits(text_list *values, const char *text, sortlab_error *error) {
    bit_range range;
    char name[BITS_NAME_BYTES];
    sortlab_status status = bits_parse(text, &range, error);
    return status ? status : add_name(values, bits_name(range, name), error);
}

static sortlab_status add_top(text_list *values, const char *text, sortlab_error *error) {
    if (text_equal(text, WHOLE_ROWS))
        return add_name(values, text, error);
    if (add_size(values, text, NULL) || text_equal(values->items[values->count - 1], "0"))
        return fail_with(error, SORTLAB_INVALID,
                         "bad --top '%.200s'; write a k from 1 up, as in 50 or 1..1024, or all",
                         text);
    return SORTLAB_OK;
}

static const struct {
    const char *name;
    axis_parser *add;
    const char *help;
} table[AXIS_COUNT] = {
    {"algorithm", add_name, "sorts, peers and plug-ins, as in 'sortlab list'"},
    {"device", add_device, "cuda:N, opencl:N, opencl:gpu, opencl:cpu, host, all"},
    {"size", add_size, "total keys: 1000, 1e6, 2^20, 2^10..2^24, 2^10..2^24:2"},
    {"distribution", add_distribution, "uniform, zipf and the rest in 'sortlab list'"},
    {"key", add_key, "u8 i8 u16 i16 f16 bf16 u32 i32 f32 u64 i64 f64, record:NAME, record:FILE"},
    {"value", add_value, "none, u32, u64, index, index64, bytes:B"},
    {"order", add_order, "ascending, descending"},
    {"stable", add_stable, "no, yes"},
    {"layout", add_layout, "flat, rows:L, columns:L, segments:M"},
    {"seed", add_seed, "any 64-bit number"},
    {"bits", add_bits, "LO:HI orders unsigned keys by bits LO to HI - 1 alone; all"},
    {"top", add_top, "keep only the first k of each row: 50, 1..1024; all"},
};

const char *axis_name(axis which) {
    return table[which].name;
}

const char *axis_help(axis which) {
    return table[which].help;
}

sortlab_status axes_add(axes *set, axis which, const char *list, sortlab_error *error) {
    text_list items = text_split(list, ',');
    sortlab_status status = SORTLAB_OK;
    if (text_list_has(&items, ""))
        status = fail_with(error, SORTLAB_INVALID, "--%s has an empty item in '%.200s'",
                           axis_name(which), list);
    for (size_t i = 0; i < items.count && !status; i++)
        status = table[which].add(&set->values[which], items.items[i], error);
    text_list_drop_repeats(&set->values[which]);
    text_list_free(&items);
    return status;
}

void axes_default(axes *set, axis which, const char *list) {
    if (!set->values[which].count)
        (void)axes_add(set, which, list, NULL);
}

double axes_product(const axes *set, unsigned varied) {
    double count = 1;
    for (axis which = 0; which < AXIS_COUNT; which++)
        if ((varied & AXIS_BIT(which)) && set->values[which].count)
            count *= (double)set->values[which].count;
    return count;
}

void axes_free(axes *set) {
    for (axis which = 0; which < AXIS_COUNT; which++)
        text_list_free(&set->values[which]);
}

bool device_matches(const char *selector, const char *device, bool is_gpu) {
    if (text_equal(selector, is_gpu ? "opencl:gpu" : "opencl:cpu"))
        return text_after(device, "opencl:") != NULL;
    return text_equal(selector, "all") || text_equal(selector, device);
}

sortlab_key key_named(const char *name) {
    sortlab_key key = text_after(name, RECORD_PREFIX) ? SORTLAB_RECORD : 0;
    (void)key_parse(name, &key, NULL);
    return key;
}

sortlab_value value_named(const char *name) {
    sortlab_value value = SORTLAB_VALUE_NONE;
    if (text_after(name, WIDE_VALUE))
        return SORTLAB_VALUE_BYTES;
    while (sortlab_value_name(value) && !text_equal(sortlab_value_name(value), name))
        value++;
    return value;
}

size_t value_bytes_named(const char *name) {
    const char *width = text_after(name, WIDE_VALUE);
    return width ? strtoul(width, NULL, 10) : sortlab_value_bytes(value_named(name));
}

sortlab_order order_named(const char *name) {
    return text_equal(name, "descending") ? SORTLAB_DESCENDING : SORTLAB_ASCENDING;
}

char *shorten_keys(const char *list) {
    text_list items = text_split(list, ',');
    for (size_t i = 0; i < items.count; i++) {
        char *folder_end = strrchr(items.items[i], '/');
        if (folder_end && text_after(items.items[i], RECORD_PREFIX))
            memmove(items.items[i] + strlen(RECORD_PREFIX), folder_end + 1, strlen(folder_end));
    }
    char *shorter = text_join(&items, ",");
    text_list_free(&items);
    return shorter;
}

const char *typical_distribution(size_t index) {
    static const char *const usual[] = {"entropy:5", "radix-deep:11", "radix-crowded:11"};
    const char *name = distribution_name_at(index);
    for (size_t i = 0; name && i < sizeof usual / sizeof *usual; i++)
        if (strncmp(name, usual[i], strcspn(usual[i], ":") + 1) == 0)
            return usual[i];
    return name;
}
