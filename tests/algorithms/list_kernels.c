/* Writes the text of every kernel that plans build on a device, for scripts/gpu-resources. Each is
 * at its largest tile. Usage: list_kernels DEVICE KEY|RECORD_BYTES VALUE stable|unstable FOLDER */
#include "tests/algorithms/devices.h"
#include "tests/algorithms/variants.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool write_kernel(const char *folder, size_t number, const kernel_spec *spec,
                         const capabilities *device) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%zu", folder, number);
    FILE *file = fopen(path, "w");
    char *text = kernel_text(spec, device);
    const bool written = file && text && fputs(text, file) >= 0;
    free(text);
    return file && fclose(file) == 0 && written;
}

int main(int argc, char **argv) {
    const capabilities *device = NULL;
    item_kind of = {SORTLAB_U8, SORTLAB_VALUE_NONE,
                    argc > 4 && argv[4][0] == 'u' ? SORTLAB_UNSTABLE : SORTLAB_STABLE};
    for (size_t i = 0; argc == 6 && i < sizeof known_devices / sizeof *known_devices; i++)
        device = strcmp(argv[1], known_devices[i].name) ? device : &known_devices[i].limits;
    const uint32_t record_bytes = device ? (uint32_t)strtoul(argv[2], NULL, 10) : 0;
    of.key = record_bytes ? SORTLAB_RECORD : of.key;
    while (device && !record_bytes && sortlab_key_name(of.key) &&
           strcmp(argv[2], sortlab_key_name(of.key)) != 0)
        of.key++;
    while (device && sortlab_value_name(of.value) &&
           strcmp(argv[3], sortlab_value_name(of.value)) != 0)
        of.value++;
    if (!device || !sortlab_key_name(of.key) || !sortlab_value_name(of.value)) {
        (void)fputs("list_kernels: give a device of devices.h, a key, a value, ties and a folder\n",
                    stderr);
        return 2;
    }

    static variants set;
    for (size_t i = 0; sortlab_algorithm_name(i); i++)
        add_planned_variants(&set, sortlab_algorithm_name(i), device, of, record_bytes);
    for (size_t i = 0; i < set.count; i++) {
        const kernel_spec *spec = &set.largest[i];
        if (!write_kernel(argv[5], i, spec, device))
            return perror(argv[5]), 1;
        printf("%zu\t%s\t%u\t%u\t%u\t%u\t%u\n", i, set.names[i], THREADS, ITEMS, SUBGROUP_WIDTH,
               kernel_local_bytes(spec),
               device->unit.local_bytes / (kernel_local_bytes(spec) + device->unit.reserved_bytes));
    }
}
