/* A caller's own function, run by many threads on a context's queue. */
#include "library/context.h"
#include "library/sized.h"
#include "support/storage.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { GROUP_THREADS = 64 };

_Static_assert(SORTLAB_KERNEL_BUFFERS + 2 == KERNEL_BUFFERS && SORTLAB_KERNEL_NUMBERS == 16,
               "the entry point spells these out");

struct sortlab_kernel {
    sortlab_context *context;
    kernel built;
};

typedef struct user_block {
    uint64_t numbers[SORTLAB_KERNEL_NUMBERS];
    uint64_t first_thread, threads;
} user_block;

static const char entry[] =
    "typedef struct sortlab_block { ulong numbers[16], first_thread, threads; } sortlab_block;\n"
    "ENTRY(SORTLAB_THREADS, 1) sortlab_entry(GLOBAL void *a, GLOBAL void *b, GLOBAL void *c,\n"
    "    GLOBAL void *d, GLOBAL void *e, GLOBAL void *f, GLOBAL void *g, GLOBAL void *h,\n"
    "    GLOBAL void *unused, GLOBAL void *unused_too, sortlab_block block) {\n"
    "    await_earlier_launch();\n"
    "    GLOBAL void *buffers[] = {a, b, c, d, e, f, g, h};\n"
    "    ulong thread = block.first_thread + (ulong)group_index() * SORTLAB_THREADS;\n"
    "    if (thread + thread_index() < block.threads)\n"
    "        run(thread + thread_index(), buffers, block.numbers);\n"
    "}\n";

static sortlab_status build(device *owner, const char *source, kernel *built,
                            sortlab_error *error) {
    uint32_t threads = min32(owner->info.max_threads, GROUP_THREADS);
    char *text = format_text("#define SORTLAB_THREADS %u\n#line 1 \"source\"\n%s\n%s", threads,
                             source, entry);
    if (!text)
        return out_of_host_memory(error);
    kernel_request request = {.name = "sortlab_entry", .text = text, .threads = threads};
    sortlab_status status = build_kernel(owner, &request, sizeof(user_block), built, error);
    free(text);
    if (status != SORTLAB_OK || kernel_fits(built))
        return status;
    owner->backend->release(owner, built);
    return fail_with(error, SORTLAB_UNSUPPORTED, "%s can't run the kernel in groups of %" PRIu32,
                     owner->info.name, threads);
}

sortlab_status sortlab_kernel_create(sortlab_context *context, const char *source,
                                     sortlab_kernel **created, sortlab_error *error) {
    TRY(require(created, "kernel", error));
    *created = NULL;
    TRY(require_driver(context, error));
    TRY(require(source, "source", error));
    sortlab_kernel *own = malloc(sizeof *own);
    if (!own)
        return out_of_host_memory(error);
    own->context = context;
    sortlab_status status = build(context->device, source, &own->built, error);
    if (status == SORTLAB_OK)
        *created = own;
    else
        free(own);
    return status;
}

void sortlab_kernel_destroy(sortlab_kernel *own) {
    if (own && !driver_is_inherited()) {
        device *owner = own->context->device;
        (void)owner->backend->finish(owner, NULL); /* enqueued work still needs it */
        owner->backend->release(owner, &own->built);
    }
    free(own);
}

sortlab_status sortlab_kernel_run(sortlab_kernel *own, uint64_t threads,
                                  void *const buffers[SORTLAB_KERNEL_BUFFERS],
                                  const uint64_t numbers[SORTLAB_KERNEL_NUMBERS],
                                  sortlab_error *error) {
    TRY(require(own, "kernel", error));
    TRY(require_driver(own->context, error));
    TRY(require(buffers, "buffers", error));
    TRY(require(numbers, "numbers", error));
    device *owner = own->context->device;
    user_block block = {.threads = threads};
    kernel_arguments arguments = {.block = &block, .block_bytes = sizeof block};
    memcpy(block.numbers, numbers, sizeof block.numbers);
    memcpy(arguments.buffers, buffers, SORTLAB_KERNEL_BUFFERS * sizeof *buffers);
    const kernel *built = &own->built;
    for (uint64_t left = threads / built->threads + (threads % built->threads != 0); left > 0;) {
        uint32_t groups = left < built->max_groups ? (uint32_t)left : built->max_groups;
        TRY(owner->backend->launch(owner, built, groups, &arguments, error));
        note_work(owner);
        block.first_thread += (uint64_t)groups * built->threads;
        left -= groups;
    }
    return SORTLAB_OK;
}
