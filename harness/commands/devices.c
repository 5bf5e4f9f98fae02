#include "harness/commands/commands.h"

#include "harness/cli/cli.h"
#include "harness/commands/tested_drivers.h"
#include "harness/measure/inventory.h"

#include <string.h>

static void print_bytes(const char *label, const json_t *dev, const char *field) {
    static const char *const units[] = {"KiB", "MiB", "GiB", "TiB"};
    double amount = json_number_value(json_object_get(dev, field)) / 1024;
    size_t unit = 0;
    for (; amount >= 1024 && unit + 1 < COUNT_OF(units); unit++)
        amount /= 1024;
    if (amount > 0)
        printf("  %-16s %.4g %s\n", label, amount, units[unit]);
}

static void print_count(const char *label, const json_t *dev, const char *field) {
    long long count = json_integer_value(json_object_get(dev, field));
    if (count > 0)
        printf("  %-16s %lld\n", label, count);
}

static void judge_driver(json_t *dev) {
    if (strcmp(json_field(dev, "backend"), "host") == 0)
        return;
    bool tested =
        is_tested_driver(json_field(dev, "driver"), strcmp(json_field(dev, "type"), "gpu") == 0);
    json_object_set_new(dev, "driver_tested", json_boolean(tested));
    if (!tested)
        json_object_set_new(dev, "advice",
                            json_sprintf("run `sortlab check --preset quick --device %s` before "
                                         "you rely on it",
                                         json_field(dev, "id")));
}

static void print_device(const json_t *dev) {
    printf("%s  %s (%s)\n", json_field(dev, "id"), json_field(dev, "name"),
           json_field(dev, "type"));
    if (*json_field(dev, "driver"))
        printf("  %-16s %s\n", "driver", json_field(dev, "driver"));
    if (json_is_true(json_object_get(dev, "driver_tested")))
        printf("  %-16s yes\n", "driver tested");
    else if (json_object_get(dev, "advice"))
        printf("  %-16s no: %s\n", "driver tested", json_field(dev, "advice"));
    print_count("compute units", dev, "compute_units");
    print_count("threads a group", dev, "max_threads");
    print_bytes("local memory", dev, "local_bytes");
    print_bytes("cache", dev, "cache_bytes");
    print_bytes("memory", dev, "memory_bytes");
    print_bytes("largest buffer", dev, "largest_buffer_bytes");
}

int command_devices(int argc, char **argv) {
    bool as_json = false;
    const cli_option options[] = {{"json", NULL, "print JSON", .flag = &as_json}, {0}};
    cli_parse(&(cli_command){.usage = "devices [--json]",
                             .about =
                                 "Show the devices, by the names that --device takes, "
                                 "their limits, and whether sortlab is tested on their drivers.",
                             .examples = "  sortlab devices\n  sortlab devices --json\n",
                             .options = options},
              argc, argv);
    sortlab_error absence = {0};
    json_t *devices = all_devices(&absence);
    size_t count = json_array_size(devices);
    for (size_t i = 0; i < count; i++)
        judge_driver(json_array_get(devices, i));
    if (as_json)
        json_print(devices);
    for (size_t i = 0; i < count && !as_json; i++)
        print_device(json_array_get(devices, i));
    json_decref(devices);
    return count > 1 ? EXIT_FINE : complain("%s", absence.message);
}
