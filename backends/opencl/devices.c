/* Finding, describing and opening OpenCL devices. */
#include "backends/opencl/opencl.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PLATFORMS = 16, MAX_DEVICES = 128, MAX_TEXT = 1024 };

/* Listed once, since PoCL shows no devices to a thread that asks while another starts it. */
static pthread_once_t listing = PTHREAD_ONCE_INIT;
static cl_device_id listed[MAX_DEVICES];
static cl_uint listed_count;
static char absence[MAX_TEXT] = "install your GPU's OpenCL driver, or PoCL to sort on the CPU "
                                "(Debian and Ubuntu: apt install pocl-opencl-icd)";

static void explain_empty_platform(cl_platform_id platform) {
    char name[MAX_TEXT];
    if (opencl.clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL) ==
            CL_SUCCESS &&
        strcmp(name, "Portable Computing Language") == 0)
        (void)pocl_lacks_cache(absence, sizeof absence);
}

struct opencl_functions opencl;

/* Looking in the whole program lets a preloaded tool, such as Oclgrind, stand in for the loader. */
static bool load_functions(void) {
#define OPENCL_SYMBOL(name) {#name, &opencl.name},
    static const symbol symbols[] = {OPENCL_FUNCTIONS(OPENCL_SYMBOL){0}};
    (void)dlopen(OPENCL_LOADER, RTLD_NOW | RTLD_GLOBAL);
    return resolve(dlopen(NULL, RTLD_NOW), symbols);
}

static void list_devices(void) {
    if (!load_functions()) {
        (void)snprintf(absence, sizeof absence,
                       "install the OpenCL loader and a driver, such as PoCL to sort on the CPU "
                       "(Debian and Ubuntu: apt install ocl-icd-libopencl1 pocl-opencl-icd)");
        return;
    }
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    if (opencl.clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        return;
    for (cl_uint i = 0; i < platform_count && i < MAX_PLATFORMS; i++) {
        cl_uint room = MAX_DEVICES - listed_count;
        cl_uint found = 0;
        if (opencl.clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, room, listed + listed_count,
                                  &found) == CL_SUCCESS)
            listed_count += found < room ? found : room;
        else
            explain_empty_platform(platforms[i]);
    }
}

size_t opencl_count(const char **advice) {
    (void)pthread_once(&listing, list_devices);
    *advice = absence;
    return listed_count;
}

static sortlab_status ask(cl_device_id id, cl_device_info what, void *answer, size_t bytes,
                          sortlab_error *error) {
    return opencl_check(opencl.clGetDeviceInfo(id, what, bytes, answer, NULL), "clGetDeviceInfo",
                        error);
}

static sortlab_status ask_platform_name(cl_device_id id, char name[MAX_TEXT],
                                        sortlab_error *error) {
    cl_platform_id platform;
    TRY(ask(id, CL_DEVICE_PLATFORM, &platform, sizeof(cl_platform_id), error));
    return opencl_check(opencl.clGetPlatformInfo(platform, CL_PLATFORM_NAME, MAX_TEXT, name, NULL),
                        "clGetPlatformInfo", error);
}

static sortlab_status ask_names(cl_device_id id, sortlab_device_info *info, sortlab_error *error) {
    char name[MAX_TEXT];
    char platform[MAX_TEXT];
    char version[MAX_TEXT];
    TRY(ask(id, CL_DEVICE_NAME, name, sizeof name, error));
    TRY(ask(id, CL_DRIVER_VERSION, version, sizeof version, error));
    TRY(ask_platform_name(id, platform, error));
    (void)snprintf(info->name, sizeof info->name, "%.255s", name);
    (void)snprintf(info->driver, sizeof info->driver, "%.127s %.127s", platform, version);

    /* A borrowed queue may be on a sub-device, which has no number. */
    (void)snprintf(info->id, sizeof info->id, "opencl");
    for (cl_uint i = 0; i < listed_count; i++)
        if (listed[i] == id)
            (void)snprintf(info->id, sizeof info->id, "opencl:%u", i);
    return SORTLAB_OK;
}

static sortlab_status describe(cl_device_id id, sortlab_device_info *info, sortlab_error *error) {
    *info = (sortlab_device_info){.size = sizeof *info, .backend = SORTLAB_OPENCL};
    cl_device_type type;
    size_t group_limit;
    size_t item_limits[16];
    TRY(ask_names(id, info, error));
    TRY(ask(id, CL_DEVICE_TYPE, &type, sizeof type, error));
    TRY(ask(id, CL_DEVICE_MAX_WORK_GROUP_SIZE, &group_limit, sizeof group_limit, error));
    TRY(ask(id, CL_DEVICE_MAX_WORK_ITEM_SIZES, item_limits, sizeof item_limits, error));
    info->is_gpu = (type & CL_DEVICE_TYPE_GPU) != 0;
    info->max_threads = (uint32_t)(item_limits[0] < group_limit ? item_limits[0] : group_limit);
    TRY(ask(id, CL_DEVICE_MAX_COMPUTE_UNITS, &info->compute_units, sizeof(cl_uint), error));
    TRY(ask(id, CL_DEVICE_LOCAL_MEM_SIZE, &info->local_bytes, sizeof(cl_ulong), error));
    TRY(ask(id, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, &info->cache_bytes, sizeof(cl_ulong), error));
    TRY(ask(id, CL_DEVICE_GLOBAL_MEM_SIZE, &info->memory_bytes, sizeof(cl_ulong), error));
    return ask(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, &info->largest_buffer_bytes, sizeof(cl_ulong),
               error);
}

sortlab_status opencl_describe(size_t index, sortlab_device_info *info, sortlab_error *error) {
    return describe(listed[index], info, error);
}

static sortlab_status make_queue(opencl_device *self, sortlab_error *error) {
    cl_platform_id platform;
    cl_int code;
    TRY(ask(self->id, CL_DEVICE_PLATFORM, &platform, sizeof(cl_platform_id), error));
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    self->context = opencl.clCreateContext(properties, 1, &self->id, NULL, NULL, &code);
    TRY(opencl_check(code, "clCreateContext", error));
    self->has_clock = true;
    self->base.queue =
        opencl.clCreateCommandQueue(self->context, self->id, CL_QUEUE_PROFILING_ENABLE, &code);
    return opencl_check(code, "clCreateCommandQueue", error);
}

static sortlab_status ask_queue(cl_command_queue queue, cl_command_queue_info what, void *answer,
                                size_t bytes, sortlab_error *error) {
    return opencl_check(opencl.clGetCommandQueueInfo(queue, what, bytes, answer, NULL),
                        "clGetCommandQueueInfo", error);
}

static sortlab_status adopt_queue(opencl_device *self, cl_command_queue queue,
                                  sortlab_error *error) {
    cl_command_queue_properties properties;
    cl_context context;
    TRY(ask_queue(queue, CL_QUEUE_PROPERTIES, &properties, sizeof properties, error));
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return fail_with(error, SORTLAB_INVALID,
                         "the queue is out-of-order, and a sort's launches must run in order");
    self->has_clock = (properties & CL_QUEUE_PROFILING_ENABLE) != 0;
    TRY(ask_queue(queue, CL_QUEUE_DEVICE, &self->id, sizeof(cl_device_id), error));
    TRY(ask_queue(queue, CL_QUEUE_CONTEXT, &context, sizeof(cl_context), error));
    TRY(opencl_check(opencl.clRetainContext(context), "clRetainContext", error));
    self->context = context;
    TRY(opencl_check(opencl.clRetainCommandQueue(queue), "clRetainCommandQueue", error));
    self->base.queue = queue;
    return SORTLAB_OK;
}

/* Opens `id`, or else the device of `queue`. */
static sortlab_status open_either(cl_device_id id, cl_command_queue queue, device **opened,
                                  sortlab_error *error) {
    opencl_device *self = malloc(sizeof *self);
    if (!self)
        return out_of_host_memory(error);
    *self = (opencl_device){.base.backend = &opencl_backend, .id = id};
    sortlab_status status = id ? make_queue(self, error) : adopt_queue(self, queue, error);
    if (status == SORTLAB_OK)
        status = describe(self->id, &self->base.info, error);
    if (status == SORTLAB_OK)
        opencl_learn_capabilities(self);
    if (status == SORTLAB_OK)
        *opened = &self->base;
    else
        opencl_close(&self->base);
    return status;
}

sortlab_status opencl_open(size_t index, device **opened, sortlab_error *error) {
    return open_either(listed[index], NULL, opened, error);
}

sortlab_status opencl_borrow(void *queue, device **opened, sortlab_error *error) {
    if (!queue)
        return fail_with(error, SORTLAB_INVALID, "the OpenCL queue to borrow is NULL");
    return open_either(NULL, queue, opened, error);
}

void opencl_close(device *base) {
    opencl_device *self = (opencl_device *)base;
    opencl_release(base, &self->stamp);
    if (base->queue)
        (void)opencl.clReleaseCommandQueue(base->queue);
    if (self->context)
        (void)opencl.clReleaseContext(self->context);
    free(self);
}
