/* The kernels that a context has built, which all its plans share. */
#include "algorithms/planning/planning.h"
#include "library/context.h"

#include <stdlib.h>
#include <string.h>

_Static_assert((int)LAUNCH_BUFFERS == (int)KERNEL_BUFFERS, "backends pass every launch's buffers");

/* Some drivers finish compiling only at a kernel's first launch. Intel's CPU runtime reads the head
 * of a work list before the kernel returns, so the buffers are real. */
static sortlab_status launch_empty(device *owner, const kernel *built, size_t block_bytes,
                                   sortlab_error *error) {
    static const char zeros[4096];
    launch_block block = {0};
    kernel_arguments arguments = {.block = &block, .block_bytes = block_bytes};
    void *memory;
    TRY(owner->backend->alloc(owner, sizeof zeros, &memory, error));
    for (int i = 0; i < KERNEL_BUFFERS; i++)
        arguments.buffers[i] = memory;
    sortlab_status status = owner->backend->upload(owner, memory, 0, zeros, sizeof zeros, error);
    if (status == SORTLAB_OK)
        status = owner->backend->launch(owner, built, 1, &arguments, error);
    if (status == SORTLAB_OK)
        status = owner->backend->finish(owner, error);
    owner->backend->free(owner, memory);
    return status;
}

sortlab_status build_kernel(device *owner, const kernel_request *request, size_t block_bytes,
                            kernel *built, sortlab_error *error) {
    save_signal_handlers();
    sortlab_status status = owner->backend->build(owner, request, built, error);
    if (status == SORTLAB_OK && kernel_fits(built)) {
        status = launch_empty(owner, built, block_bytes, error);
        if (status != SORTLAB_OK)
            owner->backend->release(owner, built);
    }
    restore_signal_handlers();
    return status;
}

/* A record of the wrong size breaks an assertion in order_records.cl, which is no help to read. */
static sortlab_status build(device *owner, const kernel_spec *spec, kernel *built,
                            sortlab_error *error) {
    char *text = kernel_text(spec, &owner->capabilities);
    if (!text)
        return out_of_host_memory(error);
    kernel_request request = {spec->source->name, text, spec->threads, kernel_local_bytes(spec),
                              spec->subgroup_width};
    sortlab_error cause;
    sortlab_status status = build_kernel(owner, &request, sizeof(launch_block), built, &cause);
    free(text);
    if (status == SORTLAB_BUILD_FAILED && strstr(cause.message, "record_has_another_size") &&
        !strstr(cause.message, "less:") && !strstr(cause.message, "less("))
        return fail_with(
            error, SORTLAB_INVALID,
            "the source of `less` defines no type `record` of %u bytes, as record_bytes states",
            spec->record_bytes);
    return status ? fail_with(error, status, "%s", cause.message) : SORTLAB_OK;
}

sortlab_status context_text(sortlab_context *context, const char *text, const char **kept,
                            sortlab_error *error) {
    kept_text *found = context->texts;
    while (text && found && strcmp(found->text, text) != 0)
        found = found->next;
    if (text && !found) {
        found = malloc(sizeof *found + strlen(text) + 1);
        if (!found)
            return out_of_host_memory(error);
        memcpy(found->text, text, strlen(text) + 1);
        found->next = context->texts;
        context->texts = found;
    }
    *kept = text ? found->text : NULL;
    return SORTLAB_OK;
}

sortlab_status context_kernel(sortlab_context *context, const kernel_spec *spec,
                              const built_kernel **found, sortlab_error *error) {
    for (*found = context->kernels; *found; *found = (*found)->next)
        if (memcmp(&(*found)->spec, spec, sizeof *spec) == 0)
            return SORTLAB_OK;

    built_kernel *added = malloc(sizeof *added);
    if (!added)
        return out_of_host_memory(error);
    *added = (built_kernel){.spec = *spec, .next = context->kernels};
    sortlab_status status = build(context->device, spec, &added->kernel, error);
    if (status == SORTLAB_OK)
        *found = context->kernels = added;
    else
        free(added);
    return status;
}
