#include "harness/measure/measurement.h"

#include "support/system.h"
#include <stdlib.h>

/* Offsets take 32 bits wherever they fit, as most callers' do. */
static void upload_offsets(device_input *source) {
    const dataset *data = source->input->data;
    uint64_t count = data->segments + 1;
    if (source->wide_offsets || data->stored > INT32_MAX) {
        source->unsorted[OFFSETS] = buffer_create(source->dev, count * sizeof(uint64_t), 0);
        buffer_upload(source->dev, &source->unsorted[OFFSETS], data->offsets);
        return;
    }
    uint32_t *narrow = allocate(count, sizeof *narrow);
    for (uint64_t i = 0; i < count; i++)
        narrow[i] = (uint32_t)data->offsets[i];
    source->unsorted[OFFSETS] = buffer_create(source->dev, count * sizeof *narrow, 0);
    buffer_upload(source->dev, &source->unsorted[OFFSETS], narrow);
    free(narrow);
}

static double upload_array(device_input *source, array_role role, const void *host,
                           size_t element_bytes) {
    buffer *memory = &source->unsorted[role];
    *memory = buffer_create(source->dev, source->input->data->stored * element_bytes,
                            source->guard_bytes);
    buffer_fill_noise(source->dev, memory); /* so that the upload does not pay for first touches */
    device_finish(source->dev);
    double started = seconds_now();
    buffer_upload(source->dev, memory, host);
    return 1e3 * (seconds_now() - started);
}

void device_input_upload(device_input *source) {
    const host_input *input = source->input;
    source->upload_ms = upload_array(source, KEYS, input->input.keys, input->key_bytes);
    if (input->value_bytes) {
        double ms = upload_array(source, VALUES, input->input.values, input->value_bytes);
        if (!is_index(input->value)) /* nobody needs to upload indices */
            source->upload_ms += ms;
    }
    if (input->data->table)
        source->upload_ms +=
            upload_array(source, DATA, input->data->table, sizeof *input->data->table);
    if (input->data->offsets)
        upload_offsets(source);
}

void device_input_clear(device_input *source) {
    for (size_t role = 0; role < COUNT_OF(source->unsorted); role++)
        buffer_destroy(source->dev, &source->unsorted[role]);
}
