#include "harness/measure/trial.h"

#include "harness/system.h"
#include <stdlib.h>

/* Offsets take 32 bits wherever they fit, as most callers' do. */
static void upload_offsets(stage *site) {
    const dataset *data = site->input->data;
    uint64_t count = data->segments + 1;
    if (site->wide_offsets || data->stored > INT32_MAX) {
        site->unsorted[OFFSETS] = buffer_create(site->dev, count * sizeof(uint64_t), 0);
        buffer_upload(site->dev, &site->unsorted[OFFSETS], data->offsets);
        return;
    }
    uint32_t *narrow = allocate(count, sizeof *narrow);
    for (uint64_t i = 0; i < count; i++)
        narrow[i] = (uint32_t)data->offsets[i];
    site->unsorted[OFFSETS] = buffer_create(site->dev, count * sizeof *narrow, 0);
    buffer_upload(site->dev, &site->unsorted[OFFSETS], narrow);
    free(narrow);
}

static double upload_array(stage *site, array_role role, const void *host, size_t element_bytes) {
    buffer *memory = &site->unsorted[role];
    *memory =
        buffer_create(site->dev, site->input->data->stored * element_bytes, site->guard_bytes);
    buffer_spoil(site->dev, memory); /* so that the upload does not pay for first touches */
    device_finish(site->dev);
    double started = seconds_now();
    buffer_upload(site->dev, memory, host);
    return 1e3 * (seconds_now() - started);
}

void stage_upload(stage *site) {
    const subject *input = site->input;
    site->upload_ms = upload_array(site, KEYS, input->input.keys, input->key_bytes);
    if (input->value_bytes) {
        double ms = upload_array(site, VALUES, input->input.values, input->value_bytes);
        if (!is_index(input->value)) /* nobody needs to upload indices */
            site->upload_ms += ms;
    }
    if (input->data->offsets)
        upload_offsets(site);
}

void stage_clear(stage *site) {
    for (size_t role = 0; role < COUNT_OF(site->unsorted); role++)
        buffer_destroy(site->dev, &site->unsorted[role]);
}
