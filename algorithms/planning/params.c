#include "algorithms/planning/planning.h"
#include "support/failure.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const struct param {
    const char *name;
    size_t offset;
    uint32_t least, most;
    const char *description;
} known[] = {
    {"threads", offsetof(params, threads), 4, 2048,
     "threads that share a tile on a GPU; vectors in a tile on a CPU"},
    {"items", offsetof(params, items), 2, 64, "keys for each thread or vector"},
    {"fan_in", offsetof(params, fan_in), 2, 32, "runs that a merge pass joins at once"},
    {"gpu_shape", offsetof(params, gpu_shape), 0, 1, "1 runs a GPU's kernels on a CPU device"},
    {"wide_index", offsetof(params, wide_index), 0, 1, "1 carries 64-bit positions in short rows"},
    {"max_groups", offsetof(params, max_groups), 1, UINT32_MAX, "a limit on a launch's groups"},
    {"max_threads", offsetof(params, max_threads), 1, UINT32_MAX, "a limit on a group's threads"},
    {"local_bytes", offsetof(params, local_bytes), 1, UINT32_MAX,
     "a limit on a group's local memory"},
    {"subgroup_width", offsetof(params, subgroup_width), 1, 64,
     "lanes in a subgroup, where the device offers a choice; 1 uses none"},
    {"radix_orders", offsetof(params, radix_orders), 1, 3,
     "radix on one row: 1 from the top digit, 2 from the lowest, 3 as the keys suggest"},
};
enum { PARAM_COUNT = sizeof known / sizeof *known };

const char *sortlab_param_name(size_t index) {
    return index < PARAM_COUNT ? known[index].name : NULL;
}

const char *sortlab_param_description(size_t index) {
    return index < PARAM_COUNT ? known[index].description : NULL;
}

static sortlab_status parse_one(const char *text, size_t length, params *into,
                                sortlab_error *error) {
    const size_t name_length = strcspn(text, "=,");
    for (const struct param *param = known; param < known + PARAM_COUNT; param++) {
        if (strlen(param->name) != name_length || strncmp(text, param->name, name_length) != 0)
            continue;
        const bool has_number =
            name_length < length && isdigit((unsigned char)text[name_length + 1]);
        char *end = NULL;
        const unsigned long long value =
            has_number ? strtoull(text + name_length + 1, &end, 10) : 0;
        if (end != text + length || value < param->least || value > param->most)
            return fail_with(error, SORTLAB_INVALID,
                             "\"%.*s\": %s takes a whole number from %u to %u", (int)length, text,
                             param->name, param->least, param->most);
        if (param->offset == offsetof(params, threads) && value % 2)
            return fail_with(error, SORTLAB_INVALID, "\"%.*s\": threads must be even", (int)length,
                             text);
        if (param->offset == offsetof(params, fan_in) && !is_power_of_two(value))
            return fail_with(error, SORTLAB_INVALID, "\"%.*s\": fan_in must be a power of two",
                             (int)length, text);
        const uint32_t field = (uint32_t)value;
        memcpy((char *)into + param->offset, &field, sizeof field);
        return SORTLAB_OK;
    }
    char names[256];
    return fail_with(error, SORTLAB_INVALID,
                     "there is no parameter \"%.*s\"; the parameters are %s", (int)name_length,
                     text, list_names(sortlab_param_name, names, sizeof names));
}

sortlab_status params_parse(const char *text, params *into, sortlab_error *error) {
    while (text && *text) {
        const size_t length = strcspn(text, ",");
        const sortlab_status status = parse_one(text, length, into, error);
        if (status != SORTLAB_OK)
            return status;
        text += length + (text[length] == ',');
    }
    return SORTLAB_OK;
}
