/* Sorts whose lengths lie on the device, captured in a CUDA graph on a borrowed stream, and
 * replayed on new data. */
#include "tests/library/gpu/gpu.h"

#include <dlfcn.h>
#include <string.h>

enum { COUNT = 1 << 20, SEGMENTS = 5000, REPLAYS = 4 };
enum { STREAM_NON_BLOCKING = 1, CAPTURE_MODE_GLOBAL = 0 }; /* as in cuda.h */

/* The driver is loaded by hand, so that this program starts without one. */
static struct {
    int (*create_stream)(void **stream, unsigned flags);
    int (*destroy_stream)(void *stream);
    int (*begin_capture)(void *stream, int mode);
    int (*end_capture)(void *stream, void **graph);
    int (*instantiate)(void **executable, void *graph, unsigned long long flags);
    int (*launch)(void *executable, void *stream);
    int (*destroy_executable)(void *executable);
    int (*destroy_graph)(void *graph);
} cuda;

#define CUDA(call) DEMAND(cuda.call == 0, #call)

static void load(void *function, const char *name) {
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    void *address = library ? dlsym(library, name) : NULL;
    DEMAND(address, name);
    memcpy(function, &address, sizeof address);
}

static void load_driver(void) {
    load(&cuda.create_stream, "cuStreamCreate");
    load(&cuda.destroy_stream, "cuStreamDestroy_v2");
    load(&cuda.begin_capture, "cuStreamBeginCapture_v2");
    load(&cuda.end_capture, "cuStreamEndCapture");
    load(&cuda.instantiate, "cuGraphInstantiateWithFlags");
    load(&cuda.launch, "cuGraphLaunch");
    load(&cuda.destroy_executable, "cuGraphExecDestroy");
    load(&cuda.destroy_graph, "cuGraphDestroy");
}

static uint32_t keys[COUNT], sorted[COUNT], indices[COUNT], offsets[SEGMENTS + 1];
static size_t segments; /* 1 for a flat sort whose count is offsets[1] */

/* Each replay has other lengths: a few huge segments among thousands of short ones. */
static void make_input(uint64_t random) {
    for (size_t i = 0; i < COUNT; i++)
        keys[i] = (uint32_t)random_key(&random, SORTLAB_F32, KEYS_MIXED);
    for (size_t i = 0; i < SEGMENTS; i++) {
        uint64_t limit = random_below(&random, 1000) ? 200 : COUNT / 6;
        uint64_t end = offsets[i] + random_below(&random, limit);
        offsets[i + 1] = (uint32_t)(end < COUNT ? end : COUNT);
    }
    if (segments == 1)
        offsets[1] = (uint32_t)random_below(&random, COUNT);
}

static void check_output(const sortlab_options *options) {
    static item input[COUNT];
    static item actual[COUNT];
    for (size_t segment = 0; segment < segments; segment++) {
        size_t start = offsets[segment];
        size_t length = offsets[segment + 1] - start;
        for (size_t i = 0; i < length; i++) {
            input[i] = (item){.key = keys[start + i], .value = i};
            actual[i] = (item){.key = sorted[start + i], .value = indices[start + i]};
        }
        DEMAND(first_missorted(options, input, length, actual, length) == length,
               "a segment is wrong");
    }
    for (size_t i = offsets[segments]; i < COUNT; i++)
        DEMAND(sorted[i] == keys[i], "a key past the end has changed");
}

static void replay(sortlab_context *context, void *executable, const sortlab_buffers *buffers) {
    MUST(sortlab_upload(context, buffers->keys.memory, 0, keys, sizeof keys, &error));
    MUST(sortlab_upload(context, segments == 1 ? buffers->count.memory : buffers->offsets.memory, 0,
                        offsets, sizeof offsets, &error));
    CUDA(launch(executable, sortlab_context_queue(context)));
    MUST(sortlab_download(context, sorted, buffers->keys.memory, 0, sizeof sorted, &error));
    MUST(sortlab_download(context, indices, buffers->values_out.memory, 0, sizeof indices, &error));
}

static void capture_and_replay(sortlab_context *context, const sortlab_options *options,
                               sortlab_plan *plan, const sortlab_buffers *buffers) {
    void *stream = sortlab_context_queue(context);
    void *graph;
    void *executable;
    CUDA(begin_capture(stream, CAPTURE_MODE_GLOBAL)); /* the mode that forbids the most */
    MUST(sortlab_run(plan, NULL, buffers, &error));
    CUDA(end_capture(stream, &graph));
    CUDA(instantiate(&executable, graph, 0));
    for (uint64_t seed = 0; seed < REPLAYS; seed++) {
        make_input(seed);
        replay(context, executable, buffers);
        check_output(options);
    }
    CUDA(destroy_executable(executable));
    CUDA(destroy_graph(graph));
    printf("a captured sort of %zu segments was right on %d new inputs\n", segments, REPLAYS);
}

static void show_shape(sortlab_context *context, const char *algorithm, sortlab_shape shape) {
    sortlab_options options = options_for(algorithm, SORTLAB_F32, SORTLAB_VALUE_INDEX);
    segments = shape.count_bytes ? 1 : SEGMENTS;
    sortlab_plan *plan;
    MUST(sortlab_plan_create(context, &options, &shape, &plan, &error));
    sortlab_buffers buffers = {sizeof buffers, .scratch_bytes = sortlab_plan_scratch_bytes(plan)};
    buffers.count.offset = shape.count_bytes ? 1 : 0;
    void **memories[] = {&buffers.keys.memory, &buffers.values_out.memory,
                         shape.count_bytes ? &buffers.count.memory : &buffers.offsets.memory,
                         &buffers.scratch.memory};
    uint64_t sizes[] = {sizeof keys, sizeof indices, sizeof offsets, buffers.scratch_bytes};
    for (int i = 0; i < 4; i++)
        MUST(sortlab_alloc(context, sizes[i], memories[i], &error));

    capture_and_replay(context, &options, plan, &buffers);

    for (int i = 0; i < 4; i++)
        sortlab_free(context, *memories[i]);
    sortlab_plan_destroy(plan);
}

void show_graph(const test_target *tested) {
    if (tested->info.backend != SORTLAB_CUDA) {
        printf("only CUDA has graphs\n");
        return;
    }
    void *stream;
    sortlab_context *context;
    load_driver();
    CUDA(create_stream(&stream, STREAM_NON_BLOCKING));
    MUST(sortlab_context_borrow(SORTLAB_CUDA, stream, &context, &error));

    sortlab_shape counted = flat_shape(COUNT);
    counted.count_bytes = sizeof *offsets;
    show_shape(context, tested->algorithm, counted);
    show_shape(context, tested->algorithm, segments_shape(COUNT, SEGMENTS, sizeof *offsets));
    sortlab_context_close(context);
    CUDA(destroy_stream(stream));
}
