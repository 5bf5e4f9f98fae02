/* Little-endian keys with no description: raw, or after a 64-bit count as SOSD writes them. */
#include "datasets/building.h"
#include "datasets/formats/input.h"

#include <inttypes.h>

#define COUNT_BYTES sizeof(uint64_t)

/* Whether the file is as long as a count and `count` keys of that size. */
static bool count_fits(const input *in, uint64_t count, size_t key_bytes) {
    uint64_t rest = in->bytes - COUNT_BYTES;
    return key_bytes && rest % key_bytes == 0 && rest / key_bytes == count;
}

static sortlab_status read_keys(const input *in, sortlab_key key, uint64_t count, dataset *data) {
    sortlab_status status = dataset_allocate(data, key, count, in->error);
    return status ? status : input_read(in, data->keys, count * dataset_key_bytes(data));
}

static sortlab_status check_first_key_is_no_count(const input *in) {
    uint64_t count = 0;
    bool has_room = in->bytes > COUNT_BYTES && fread(&count, sizeof count, 1, in->file) == 1;
    rewind(in->file);
    if (has_room && (count_fits(in, count, 4) || count_fits(in, count, 8) ||
                     count_fits(in, count, sortlab_key_bytes(in->source->key))))
        return input_fail(in, 0,
                          "it is ambiguous: its first 8 bytes, %" PRIu64
                          ", count the rest; give --format sosd if they are a count, or --format "
                          "bin if they are data",
                          count);
    return SORTLAB_OK;
}

sortlab_status bin_read(input *in, dataset *data) {
    bool is_settled =
        in->source->settings[SETTING_FORMAT] || in->source->is_companion || data->record;
    if (!is_settled && check_first_key_is_no_count(in))
        return SORTLAB_INVALID;
    sortlab_key key = data->key = in->source->key;
    size_t bytes = dataset_key_bytes(data);
    if (bytes == 0)
        return input_fail(in, 0, "a .bin file does not say its type; give it with --key");
    if (in->bytes % bytes != 0)
        return input_fail(in, 0, "its %" PRIu64 " bytes are not a whole number of %s keys",
                          in->bytes, dataset_key_name(data));
    if (in->bytes == 0)
        DATASET_NOTE(data, "the file is empty, so there are no keys\n");
    return read_keys(in, key, in->bytes / bytes, data);
}

/* The file's length gives the type. A name that says it too shows a file that was cut in half. */
sortlab_status sosd_read(input *in, dataset *data) {
    uint64_t count = 0;
    if (input_read(in, &count, sizeof count))
        return SORTLAB_INVALID;
    data->is_extract = true;
    if (count_fits(in, count, 8) && !has_ending(in->source->path, "_uint32"))
        return read_keys(in, SORTLAB_U64, count, data);
    if (count_fits(in, count, 4) && !has_ending(in->source->path, "_uint64"))
        return read_keys(in, SORTLAB_U32, count, data);
    return input_fail(in, 0,
                      "its count promises %" PRIu64 " keys, but %" PRIu64
                      " bytes follow; SOSD has 4 bytes for each uint32 and 8 for each uint64",
                      count, in->bytes - COUNT_BYTES);
}
