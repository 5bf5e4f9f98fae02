#include "harness/measure/inventory.h"

#include "harness/measure/device.h"

/* By sortlab_backend, which is also the number of the SORTLAB_ON_ bit. */
static const char *const backends[] = {"host", "opencl", "cuda"};

json_t *device_to_json(const sortlab_device_info *info) {
    return json_pack("{ss ss ss so so sI sI sI sI sI sI}", "id", info->id, "backend",
                     backends[info->backend], "type", info->is_gpu ? "gpu" : "cpu", "name",
                     json_text(info->name), "driver", json_text(info->driver), "compute_units",
                     (json_int_t)info->compute_units, "max_threads", (json_int_t)info->max_threads,
                     "local_bytes", (json_int_t)info->local_bytes, "cache_bytes",
                     (json_int_t)info->cache_bytes, "memory_bytes", (json_int_t)info->memory_bytes,
                     "largest_buffer_bytes", (json_int_t)info->largest_buffer_bytes);
}

json_t *sorter_to_json(const sorter *entry) {
    json_t *runs_on = json_array();
    for (size_t bit = 0; bit < COUNT_OF(backends); bit++)
        if (entry->calls.platforms >> bit & 1)
            json_array_append_new(runs_on, json_string(backends[bit]));
    return json_pack("{ss ss so so so sb sb sb sb}", "name", entry->calls.name, "kind",
                     kind_name(entry->kind), "version", json_text(entry->calls.version), "backends",
                     runs_on, "description", json_text(entry->calls.description), "heeds_bit_range",
                     (entry->calls.heeds & SORTLAB_HEEDS_BIT_RANGE) != 0, "heeds_top",
                     (entry->calls.heeds & SORTLAB_HEEDS_TOP) != 0, "heeds_records",
                     (entry->calls.heeds & SORTLAB_HEEDS_RECORDS) != 0, "heeds_wide_values",
                     (entry->calls.heeds & SORTLAB_HEEDS_WIDE_VALUES) != 0);
}

json_t *all_devices(sortlab_error *absence) {
    json_t *devices = json_array();
    sortlab_device_info info = {.size = sizeof info};
    while (!sortlab_device_at(json_array_size(devices), &info, absence))
        json_array_append_new(devices, device_to_json(&info));
    info = host_info();
    json_array_append_new(devices, device_to_json(&info));
    return devices;
}
