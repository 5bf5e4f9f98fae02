#include "library/devices.h"

#include "backends/process.h"
#include "library/sized.h"

#include <stdlib.h>
#include <string.h>

/* In order of preference. */
static const backend *const backends[] = {&cuda_backend, &opencl_backend};
enum { BACKEND_COUNT = 2 };

const backend *backend_of_kind(sortlab_backend kind) {
    for (size_t i = 0; i < BACKEND_COUNT; i++)
        if (backends[i]->kind == kind)
            return backends[i];
    return NULL;
}

/* Every use of a backend begins here, which loads its driver. */
static size_t count_devices(const backend *owner) {
    const char *advice;
    size_t count = owner->count(&advice);
    if (count > 0)
        note_driver_started();
    return count;
}

static const char *advice_of(const backend *owner) {
    const char *advice;
    (void)owner->count(&advice);
    return advice;
}

static sortlab_status no_device_at_all(sortlab_error *error) {
    return fail_with(error, SORTLAB_NO_DEVICE, "there is no OpenCL or CUDA device: %s",
                     advice_of(&opencl_backend));
}

static sortlab_status describe_at(size_t index, sortlab_device_info *info, sortlab_error *error) {
    size_t before = 0;
    for (size_t i = 0; i < BACKEND_COUNT; i++) {
        size_t count = count_devices(backends[i]);
        if (index - before < count) {
            sortlab_device_info found;
            TRY(backends[i]->describe(index - before, &found, error));
            return sized_write(&sized_device_info, info, &found, error);
        }
        before += count;
    }
    if (before == 0)
        return no_device_at_all(error);
    return fail_with(error, SORTLAB_NO_DEVICE, "there is no device number %zu: the last is %zu",
                     index, before - 1);
}

sortlab_status sortlab_device_at(size_t index, sortlab_device_info *info, sortlab_error *error) {
    TRY(refuse_inherited_driver(error));
    save_signal_handlers();
    sortlab_status status = describe_at(index, info, error);
    restore_signal_handlers();
    return status;
}

/* Sets `index` to the first such device, or to the count of devices. */
static sortlab_status find_type(const backend *owner, bool gpu, size_t *index,
                                sortlab_error *error) {
    size_t count = count_devices(owner);
    for (*index = 0; *index < count; ++*index) {
        sortlab_device_info info;
        TRY(owner->describe(*index, &info, error));
        if ((info.is_gpu != 0) == gpu)
            break;
    }
    return SORTLAB_OK;
}

/* A device that no kernel can be built for is the last resort: planning then gives the remedy. */
typedef enum preference { USABLE_GPU, USABLE_DEVICE, ANY_DEVICE } preference;

static sortlab_status open_default(device **opened, sortlab_error *error) {
    for (preference wanted = USABLE_GPU; wanted <= ANY_DEVICE; wanted++)
        for (const backend *const *next = backends; next < backends + BACKEND_COUNT; next++)
            for (size_t index = 0; index < count_devices(*next); index++) {
                const backend *owner = *next;
                sortlab_device_info info;
                TRY(owner->describe(index, &info, error));
                bool usable = !owner->can_build_for || owner->can_build_for(index);
                if (wanted == ANY_DEVICE || (usable && (info.is_gpu || wanted == USABLE_DEVICE)))
                    return owner->open(index, opened, error);
            }
    return no_device_at_all(error);
}

static sortlab_status refuse_name(const char *name, sortlab_error *error) {
    return fail_with(error, SORTLAB_INVALID,
                     "unknown device \"%.200s\": use cuda:N, opencl:N, opencl:gpu or opencl:cpu",
                     name);
}

static sortlab_status open_named(const backend *owner, const char *name, device **opened,
                                 sortlab_error *error) {
    const char *which = strchr(name, ':') + 1;
    bool by_type = strcmp(which, "gpu") == 0 || strcmp(which, "cpu") == 0;
    if (!by_type && (!which[0] || which[strspn(which, "0123456789")]))
        return refuse_name(name, error);

    size_t count = count_devices(owner);
    size_t index = strtoul(which, NULL, 10);
    if (by_type)
        TRY(find_type(owner, which[0] == 'g', &index, error));
    if (index < count)
        return owner->open(index, opened, error);
    if (count == 0 || (by_type && owner->kind == SORTLAB_OPENCL))
        return fail_with(error, SORTLAB_NO_DEVICE, "there is no device %.200s: %s", name,
                         advice_of(owner));
    return fail_with(error, SORTLAB_NO_DEVICE, "there is no device %.200s: the last is %s:%zu",
                     name, owner->name, count - 1);
}

static sortlab_status find_and_open(const char *name, device **opened, sortlab_error *error) {
    if (!name)
        return open_default(opened, error);
    for (size_t i = 0; i < BACKEND_COUNT; i++) {
        size_t length = strlen(backends[i]->name);
        if (strncmp(name, backends[i]->name, length) == 0 && name[length] == ':')
            return open_named(backends[i], name, opened, error);
    }
    return refuse_name(name, error);
}

sortlab_status open_device(const char *name, device **opened, sortlab_error *error) {
    TRY(refuse_inherited_driver(error));
    save_signal_handlers();
    sortlab_status status = find_and_open(name, opened, error);
    restore_signal_handlers();
    return status;
}

sortlab_status borrow_device(sortlab_backend kind, void *queue, device **opened,
                             sortlab_error *error) {
    const backend *owner = backend_of_kind(kind);
    if (!owner)
        return fail_with(error, SORTLAB_INVALID, "unknown backend %d", (int)kind);
    TRY(refuse_inherited_driver(error));
    save_signal_handlers();
    sortlab_status status = count_devices(owner)
                                ? owner->borrow(queue, opened, error)
                                : fail_with(error, SORTLAB_NO_DEVICE, "there is no %s device: %s",
                                            owner->name, advice_of(owner));
    restore_signal_handlers();
    return status;
}
