#include "datasets/generate.h"
#include "datasets/formats/save.h"
#include "harness/cli/cli.h"
#include "harness/commands/commands.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct generate_request {
    const char *output, *offsets;
    const char *distribution, *key, *size, *layout, *seed;
} generate_request;

static generate_request parse_request(int argc, char **argv) {
    generate_request request = {.distribution = "uniform", .layout = "flat", .seed = DEFAULT_SEED};
    const cli_option options[] = {
        {"output", "FILE", "the keys: .npy, .bin, or one a line for .txt, .csv and .tsv", 'o',
         .text = &request.output},
        {"size", "N", "total keys: 1000, 1e6 or 2^20", .text = &request.size},
        {"distribution", "NAME", "one from 'sortlab list' (default uniform)",
         .text = &request.distribution},
        {"key", "TYPE",
         "u8 i8 u16 i16 f16 bf16 u32 i32 f32 u64 i64 f64 (default u32, or the workload's)",
         .text = &request.key},
        {"layout", "LAYOUT", "flat, rows:L, columns:L or segments:M (default flat)",
         .text = &request.layout},
        {"seed", "N", "any 64-bit number (default " DEFAULT_SEED ")", .text = &request.seed},
        {"offsets", "FILE", "where the offsets of segments:M go, as i64", .text = &request.offsets},
        {0}};
    const cli_command command = {
        .usage = "generate --size N -o FILE [OPTIONS]",
        .about = "Write the exact input of a sweep's cell, and print its count and input_hash.",
        .examples = "  sortlab generate --size 2^20 -o keys.npy\n"
                    "  sortlab generate --size 1e6 --key f32 --distribution gaussian --layout "
                    "rows:1000 -o rows.npy\n"
                    "  sortlab generate --size 1e6 --layout segments:16 -o keys.npy --offsets "
                    "offsets.npy\n",
        .options = options};
    cli_parse(&command, argc, argv);
    return request;
}

static int make_recipe(const generate_request *request, dataset_recipe *recipe) {
    sortlab_error error;
    recipe->record = request->key ? record_type_named(request->key) : NULL;
    recipe->key = SORTLAB_RECORD;
    if (distribution_parse(request->distribution, &recipe->distribution, &error) ||
        (request->key && !recipe->record && key_parse(request->key, &recipe->key, &error)) ||
        layout_parse(request->layout, &recipe->layout, &error) ||
        (request->size && count_parse("size", request->size, &recipe->size, &error)))
        return complain("%s", error.message);
    if (!request->key)
        recipe->key =
            workload_key(recipe->distribution) ? workload_key(recipe->distribution) : SORTLAB_U32;
    if (!text_to_u64(request->seed, &recipe->seed))
        return complain("bad seed '%.200s'; write a whole number from 0 to %" PRIu64, request->seed,
                        UINT64_MAX);
    if (!request->size)
        return complain("say how many keys with --size N");
    if (!request->output)
        return complain("name the output with -o FILE");
    if (request->offsets && recipe->layout.kind != LAYOUT_SEGMENTS)
        return complain("--offsets is only for --layout segments:M");
    return EXIT_FINE;
}

int command_generate(int argc, char **argv) {
    generate_request request = parse_request(argc, argv);
    dataset_recipe recipe = {0};
    int status = make_recipe(&request, &recipe);
    if (status != EXIT_FINE)
        return status;

    dataset data = {0};
    sortlab_error error;
    const dataset_output outputs[] = {{request.output, NULL}, {request.offsets, NULL}};
    if (dataset_check_outputs(outputs, request.offsets ? 2 : 1, &error) ||
        dataset_generate(&recipe, &data, &error) ||
        dataset_save(&data, request.output, request.offsets, &error)) {
        status = complain("%s", error.message);
    } else {
        if (data.table)
            notify("the table of %s was not saved", data.record->name);
        if (data.offsets && !request.offsets)
            notify("the segments' offsets were not saved; --offsets FILE does that");
        printf("%s: %" PRIu64 " %s keys, input_hash %016" PRIx64 "\n", request.output, data.count,
               dataset_key_name(&data), data.hash);
    }
    dataset_free(&data);
    return status;
}
