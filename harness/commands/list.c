#include "harness/commands/commands.h"

#include "datasets/generate.h"
#include "harness/cli/cli.h"
#include "harness/measure/inventory.h"
#include "harness/measure/python.h"

typedef const char *text_at(size_t index);

static json_t *describe_all(text_at *name, text_at *description) {
    json_t *items = json_array();
    for (size_t i = 0; name(i); i++)
        json_array_append_new(items,
                              json_pack("{ss ss}", "name", name(i), "description", description(i)));
    return items;
}

static json_t *make_listing(const catalog *all) {
    static const char *const sections[] = {[KIND_ALGORITHM] = "algorithms",
                                           [KIND_FLOOR] = "algorithms",
                                           [KIND_PEER] = "peers",
                                           [KIND_PLUGIN] = "plugins"};
    json_t *listing =
        json_pack("{s[] s[] s[] so so}", "algorithms", "peers", "plugins", "distributions",
                  describe_all(distribution_name_at, distribution_description_at), "parameters",
                  describe_all(sortlab_param_name, sortlab_param_description));
    json_t *workloads = describe_all(workload_name_at, workload_description_at);
    json_array_extend(json_object_get(listing, "distributions"), workloads);
    json_decref(workloads);
    for (size_t i = 0; i < all->count; i++)
        json_array_append_new(json_object_get(listing, sections[all->sorters[i].kind]),
                              sorter_to_json(&all->sorters[i]));
    text_list in_python = {0};
    add_python_peers(&in_python);
    json_t *peers = json_array();
    for (size_t i = 0; i < in_python.count; i++)
        json_array_append_new(peers, json_pack("{ss ss}", "name", in_python.items[i], "description",
                                               "runs only if it is named, and needs its library"));
    json_object_set_new(listing, "python_peers", peers);
    text_list_free(&in_python);
    return listing;
}

static void print_listing(json_t *listing) {
    const char *section = NULL;
    const json_t *items = NULL;
    json_object_foreach(listing, section, items) {
        if (json_array_size(items))
            printf("%s:\n", section);
        for (size_t i = 0; i < json_array_size(items); i++)
            printf("  %-23s %s\n", json_field(json_array_get(items, i), "name"),
                   json_field(json_array_get(items, i), "description"));
    }
}

int command_list(int argc, char **argv) {
    bool as_json = false;
    text_list plugins = {0};
    const cli_option options[] = {
        {"json", NULL, "print JSON", .flag = &as_json},
        {"plugin", "FILE", "list the sorters of a .so or .py file too", .list = &plugins},
        {0}};
    cli_parse(
        &(cli_command){.usage = "list [--json] [--plugin FILE]",
                       .about = "Show the algorithms, peers, plug-ins, distributions and "
                                "parameters.",
                       .examples = "  sortlab list\n  sortlab list --plugin ./mine.so --json\n",
                       .options = options},
        argc, argv);
    catalog all = {0};
    sortlab_error error;
    int status = EXIT_FINE;
    if (python_provide(&plugins, &(text_list){0}, &error) ||
        catalog_load(&all, &plugins, &(text_list){0}, &error)) {
        status = complain("%s", error.message);
    } else {
        json_t *listing = make_listing(&all);
        if (as_json)
            json_print(listing);
        else
            print_listing(listing);
        json_decref(listing);
    }
    for (size_t i = 0; i < all.warnings.count; i++)
        notify("a peer is left out: %s", all.warnings.items[i]);
    catalog_free(&all);
    text_list_free(&plugins);
    return status;
}
