/* A complete plug-in: a plain bitonic sort in OpenCL, with one launch for each step of the network.
 * docs/tutorial.md walks through it. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <sortlab/sorter.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Every comparison puts the earlier key first, so one that reaches past the row can be left out. */
static const char *source =
    "kernel void compare(global uint *keys, uint count, uint length, uint flip, uint mask) {\n"
    "    uint id = get_global_id(0), low = id % length, high = low ^ mask;\n"
    "    if (id >= count || high < low || high >= length) return;\n"
    "    global uint *row = keys + (id - low);\n"
    "    uint a = row[low], b = row[high];\n"
    "    if ((b ^ flip) < (a ^ flip)) { row[low] = b; row[high] = a; }\n"
    "}\n";

typedef struct network {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_uint count, length, flip;
    size_t threads;
} network;

static sortlab_status fail(sortlab_error *error, sortlab_status status, const char *why, int code) {
    snprintf(error->message, sizeof error->message, code ? "%s: OpenCL error %d" : "%s", why, code);
    return error->status = status;
}

static cl_kernel build(cl_command_queue queue, cl_int *code) {
    cl_context context = NULL;
    clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, code);
    if (!program)
        return NULL;
    *code = clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    if (*code) {
        static char log[1 << 16];
        cl_device_id device = NULL;
        clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
        fprintf(stderr, "%s\n", log);
    }
    cl_kernel kernel = *code ? NULL : clCreateKernel(program, "compare", code);
    clReleaseProgram(program);
    return kernel;
}

static sortlab_status prepare(const sortlab_task *task, sortlab_prepared *prepared,
                              sortlab_error *error) {
    /* Integer keys that tie can't be told apart, so without values this sort counts as stable. */
    if (task->options->key != SORTLAB_U32 || task->options->value != SORTLAB_VALUE_NONE)
        return fail(error, SORTLAB_UNSUPPORTED, "only u32 keys, without values", 0);
    if ((task->layout != SORTLAB_FLAT && task->layout != SORTLAB_ROWS) || task->count > INT32_MAX)
        return fail(error, SORTLAB_UNSUPPORTED, "only flat arrays and rows, below 2^31 keys", 0);
    const char *param = task->options->params ? strstr(task->options->params, "threads=") : NULL;
    const size_t threads = param ? strtoul(param + strlen("threads="), NULL, 10) : 64;
    if (threads == 0)
        return fail(error, SORTLAB_INVALID, "threads must be at least 1", 0);

    network *sort = malloc(sizeof *sort);
    if (!sort)
        return fail(error, SORTLAB_OUT_OF_MEMORY, "out of memory", 0);
    cl_int code;
    *sort = (network){.queue = task->queue,
                      .kernel = build(task->queue, &code),
                      .count = (cl_uint)task->count,
                      .length = (cl_uint)task->length,
                      .flip = task->options->order == SORTLAB_DESCENDING ? UINT32_MAX : 0,
                      .threads = threads};
    if (!sort->kernel) {
        free(sort);
        return fail(error, SORTLAB_BUILD_FAILED, "the kernel did not build", code);
    }
    for (uint64_t level = 1; UINT64_C(1) << (level - 1) < task->length; level++)
        prepared->launches += level;
    prepared->state = sort;
    return SORTLAB_OK;
}

static cl_int launch(const network *sort, cl_mem keys, cl_uint mask) {
    const cl_uint numbers[] = {sort->count, sort->length, sort->flip, mask};
    cl_int code = clSetKernelArg(sort->kernel, 0, sizeof(cl_mem), &keys);
    for (cl_uint i = 0; i < 4 && !code; i++)
        code = clSetKernelArg(sort->kernel, i + 1, sizeof(cl_uint), &numbers[i]);
    const size_t total = (sort->count / sort->threads + 1) * sort->threads;
    return code ? code
                : clEnqueueNDRangeKernel(sort->queue, sort->kernel, 1, NULL, &total, &sort->threads,
                                         0, NULL, NULL);
}

static sortlab_status run(void *state, sortlab_arrays *arrays, sortlab_error *error) {
    const network *sort = state;
    cl_int code = CL_SUCCESS;
    uint64_t steps = 0; /* of a level, each of which reads and writes the keys */
    for (cl_uint half = 1; half < sort->length && !code; half *= 2) {
        code = launch(sort, arrays->keys, 2 * half - 1);
        for (cl_uint distance = half / 2; distance > 0 && !code; distance /= 2)
            code = launch(sort, arrays->keys, distance);
        sortlab_end_phase(arrays, "level", ++steps * 2 * sizeof(cl_uint) * sort->count);
    }
    return code ? fail(error, SORTLAB_DEVICE_FAILED, "a launch failed", code) : SORTLAB_OK;
}

static void release(void *state) {
    clReleaseKernel(((network *)state)->kernel);
    free(state);
}

const sortlab_sorter *sortlab_sorter_at(size_t index) {
    static const sortlab_sorter sorter = {.size = sizeof sorter,
                                          .interface_version = SORTLAB_SORTER_INTERFACE,
                                          .platforms = SORTLAB_ON_OPENCL,
                                          .name = "plain-bitonic",
                                          .version = "1",
                                          .description = "bitonic sort, one launch for each step",
                                          .prepare = prepare,
                                          .run = run,
                                          .release = release,
                                          .params = "threads"};
    return index == 0 ? &sorter : NULL;
}
