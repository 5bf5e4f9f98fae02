#include "harness/measure/device.h"

#include "harness/verify/keys.h"
#include "harness/verify/rows.h"
#include "support/failure.h"
#include "support/system.h"
#include "support/text.h"
#include <dlfcn.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

/* The library has loaded OpenCL by the time that it has a device. */
#define OPENCL_FUNCTION(name) ((__typeof__(name) *)dlsym(dlopen(NULL, RTLD_NOW), #name))

/* NVIDIA's OpenCL reports the first-level caches: 4 MiB for a last level of 50. */
#define LEAST_FLUSH_BYTES (UINT64_C(256) << 20)
enum { CPU_DELAY_BYTES = 8 << 20, PATTERN_BYTES = 4096 };

sortlab_device_info host_info(void) {
    sortlab_device_info info = {.size = sizeof info, .id = "host"};
    char *name = host_processor_name();
    (void)snprintf(info.name, sizeof info.name, "%s", name);
    free(name);
    info.compute_units = (uint32_t)sysconf(_SC_NPROCESSORS_ONLN);
    info.memory_bytes = info.largest_buffer_bytes = host_memory_bytes();
    return info;
}

uint32_t platform_of(const char *device_id) {
    if (text_after(device_id, "cuda:"))
        return SORTLAB_ON_CUDA;
    return text_after(device_id, "opencl:") ? SORTLAB_ON_OPENCL : SORTLAB_ON_HOST;
}

sortlab_status device_open(device *dev, const char *selector, sortlab_error *error) {
    *dev = (device){.info = {.size = sizeof dev->info}, .platform = platform_of(selector)};
    if (dev->platform == SORTLAB_ON_HOST) {
        dev->info = host_info();
        return SORTLAB_OK;
    }
    sortlab_status status = sortlab_context_open(selector, &dev->context, error);
    return status ? status : sortlab_context_device(dev->context, &dev->info, error);
}

void device_close(device *dev) {
    buffer_destroy(dev, &dev->flush);
    checksummer_close(&dev->sums);
    if (dev->context)
        sortlab_context_close(dev->context);
    dev->context = NULL;
}

void device_select(device *dev) {
    if (dev->context && !dev->sums.context && !dev->error.status) {
        dev->error.status = checksummer_open(&dev->sums, dev->context, &dev->info, &dev->error);
        if (dev->error.status)
            checksummer_close(&dev->sums);
    }
    if (dev->platform != SORTLAB_ON_CUDA || dev->error.status)
        return;
    int (*context_of)(void *stream, void **context) = NULL;
    int (*make_current)(void *context) = NULL;
    void *driver = dlopen("libcuda.so.1", RTLD_NOW); /* the library has loaded it already */
    if (driver) {
        *(void **)&context_of = dlsym(driver, "cuStreamGetCtx");
        *(void **)&make_current = dlsym(driver, "cuCtxSetCurrent");
    }
    void *context = NULL;
    if (!context_of || !make_current || context_of(sortlab_context_queue(dev->context), &context) ||
        make_current(context))
        fail_with(&dev->error, SORTLAB_DEVICE_FAILED, "cannot make %s current", dev->info.id);
    if (driver)
        dlclose(driver);
}

static void write_bytes(device *dev, void *to, uint64_t offset, const void *host, uint64_t bytes) {
    if (dev->error.status || !bytes)
        return;
    if (dev->context)
        dev->error.status = sortlab_upload(dev->context, to, offset, host, bytes, &dev->error);
    else
        copy_bytes((char *)to + offset, host, bytes);
}

static void read_bytes(device *dev, void *host, void *from, uint64_t offset, uint64_t bytes) {
    if (dev->error.status || !bytes)
        return;
    if (dev->context)
        dev->error.status = sortlab_download(dev->context, host, from, offset, bytes, &dev->error);
    else
        copy_bytes(host, (char *)from + offset, bytes);
}

static void move_bytes(device *dev, void *to, uint64_t to_offset, void *from, uint64_t from_offset,
                       uint64_t bytes) {
    if (dev->error.status || !bytes)
        return;
    if (dev->context)
        dev->error.status =
            sortlab_copy(dev->context, to, to_offset, from, from_offset, bytes, &dev->error);
    else /* one thread, so that none is left spinning beside a timed sort */
        memcpy((char *)to + to_offset, (char *)from + from_offset, bytes);
}

/* Each guard has a pattern of its own, so that a copy that overruns two buffers alike shows. */
static void make_pattern(unsigned char pattern[GUARD_BYTES], const buffer *memory,
                         uint64_t offset) {
    uint64_t seed = scramble((uintptr_t)memory->whole + offset);
    for (size_t i = 0; i < PATTERN_BYTES; i++)
        pattern[i] = (unsigned char)(1 + scramble(seed + i) % 254); /* neither 0 nor 255 */
    for (size_t done = PATTERN_BYTES; done < GUARD_BYTES; done *= 2)
        memcpy(pattern + done, pattern, done);
}

static void *allocate_on(device *dev, uint64_t bytes) {
    void *memory = NULL;
    if (dev->error.status)
        return NULL;
    if (dev->context)
        dev->error.status = sortlab_alloc(dev->context, bytes, &memory, &dev->error);
    else if (posix_memalign(&memory, PATTERN_BYTES, bytes) != 0)
        fail_with(&dev->error, SORTLAB_OUT_OF_MEMORY, "cannot allocate %" PRIu64 " bytes", bytes);
    return dev->error.status ? NULL : memory;
}

static void *make_view(device *dev, const buffer *memory) {
    if (dev->platform != SORTLAB_ON_OPENCL || !memory->guard_bytes)
        return (char *)memory->whole + memory->guard_bytes;
    cl_buffer_region region = {memory->guard_bytes, memory->bytes ? memory->bytes : 1};
    cl_int code = CL_SUCCESS;
    cl_mem view = OPENCL_FUNCTION(clCreateSubBuffer)(memory->whole, CL_MEM_READ_WRITE,
                                                     CL_BUFFER_CREATE_TYPE_REGION, &region, &code);
    if (code != CL_SUCCESS)
        fail_with(&dev->error, SORTLAB_DEVICE_FAILED, "clCreateSubBuffer failed with %d", code);
    return view;
}

buffer buffer_create(device *dev, uint64_t bytes, uint64_t guard_bytes) {
    buffer memory = {.bytes = bytes, .guard_bytes = guard_bytes};
    memory.whole = allocate_on(dev, bytes || guard_bytes ? bytes + 2 * guard_bytes : 1);
    if (!memory.whole)
        return (buffer){0};
    memory.view = make_view(dev, &memory);
    const uint64_t guards[] = {0, guard_bytes + bytes};
    for (size_t side = 0; guard_bytes && side < COUNT_OF(guards); side++) {
        unsigned char pattern[GUARD_BYTES];
        make_pattern(pattern, &memory, guards[side]);
        write_bytes(dev, memory.whole, guards[side], pattern, guard_bytes);
    }
    return memory;
}

void buffer_destroy(device *dev, buffer *memory) {
    if (dev->platform == SORTLAB_ON_OPENCL && memory->guard_bytes && memory->view)
        OPENCL_FUNCTION(clReleaseMemObject)(memory->view);
    if (!dev->context)
        free(memory->whole);
    else if (memory->whole)
        sortlab_free(dev->context, memory->whole);
    *memory = (buffer){0};
}

void buffer_upload(device *dev, const buffer *to, const void *host) {
    write_bytes(dev, to->whole, to->guard_bytes, host, to->bytes);
}

void buffer_download(device *dev, void *host, const buffer *from) {
    read_bytes(dev, host, from->whole, from->guard_bytes, from->bytes);
}

void buffer_copy_part(device *dev, const buffer *to, uint64_t to_offset, const buffer *from,
                      uint64_t from_offset, uint64_t bytes) {
    move_bytes(dev, to->whole, to->guard_bytes + to_offset, from->whole,
               from->guard_bytes + from_offset, bytes);
}

void buffer_copy(device *dev, const buffer *to, const buffer *from) {
    buffer_copy_part(dev, to, 0, from, 0, to->bytes);
}

/* The leading guard is the noise. Each copy doubles how much of it there is. */
void buffer_fill_noise(device *dev, const buffer *memory) {
    uint64_t end = memory->guard_bytes + memory->bytes;
    for (uint64_t done = memory->guard_bytes; done && done < end; done *= 2)
        move_bytes(dev, memory->whole, done, memory->whole, 0,
                   done < end - done ? done : end - done);
}

bool buffer_overrun(device *dev, const buffer *memory, int64_t *offset) {
    const uint64_t guards[] = {0, memory->guard_bytes + memory->bytes};
    for (size_t side = 0; memory->guard_bytes && side < COUNT_OF(guards); side++) {
        unsigned char pattern[GUARD_BYTES];
        unsigned char found[GUARD_BYTES] = {0};
        make_pattern(pattern, memory, guards[side]);
        read_bytes(dev, found, memory->whole, guards[side], memory->guard_bytes);
        if (memcmp(found, pattern, memory->guard_bytes) == 0)
            continue;
        for (size_t i = 0; i < memory->guard_bytes && !dev->error.status; i++) {
            *offset = (int64_t)(guards[side] + i) - (int64_t)memory->guard_bytes;
            if (found[i] != pattern[i])
                return true;
        }
    }
    return false;
}

checksum device_checksum(device *dev, const checksum_request *request) {
    checksum found = {0};
    if (!dev->error.status)
        dev->error.status = checksum_take(&dev->sums, request, &found, &dev->error);
    return found;
}

uint64_t flush_bytes(const sortlab_device_info *gpu) {
    uint64_t wanted = 4 * gpu->cache_bytes, affordable = gpu->memory_bytes / 16;
    if (wanted < LEAST_FLUSH_BYTES)
        wanted = LEAST_FLUSH_BYTES;
    return wanted < affordable ? wanted : affordable;
}

void device_delay(device *dev) {
    if (!dev->context)
        return;
    if (!dev->flush.whole) {
        dev->flush = buffer_create(
            dev, dev->info.is_gpu ? flush_bytes(&dev->info) : CPU_DELAY_BYTES, GUARD_BYTES);
        buffer_fill_noise(dev, &dev->flush); /* zeros could be compressed */
    }
    uint64_t half = dev->flush.bytes / 2 / GUARD_BYTES * GUARD_BYTES;
    move_bytes(dev, dev->flush.whole, GUARD_BYTES + half, dev->flush.whole, GUARD_BYTES, half);
}

void device_flush_cache(device *dev) {
    if (dev->info.is_gpu)
        device_delay(dev);
}

void device_finish(device *dev) {
    if (dev->context && !dev->error.status)
        dev->error.status = sortlab_finish(dev->context, &dev->error);
}

void device_timer_start(device *dev) {
    if (dev->context && !dev->error.status)
        dev->error.status = sortlab_timer_start(dev->context, &dev->error);
    dev->timer_started = seconds_now();
}

double device_timer_stop(device *dev) {
    double milliseconds = 1e3 * (seconds_now() - dev->timer_started);
    if (dev->context && !dev->error.status)
        dev->error.status = sortlab_timer_stop(dev->context, &milliseconds, &dev->error);
    return milliseconds;
}
