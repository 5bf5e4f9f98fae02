#include "harness/explain/trace.h"

#include "datasets/keys.h"
#include "support/arithmetic.h"
#include "support/failure.h"
#include <sortlab/explain.h>
#include <stdlib.h>
#include <string.h>

/* ---- The keys after each launch ---- */

typedef struct key_row {
    uint64_t bits[MOST_TRACED_KEYS];
} key_row;

/* A launch may have written either of the two buffers that a sort takes turns with. */
typedef struct onlooker {
    sortlab_context *context;
    const dataset *data;
    trace *found;
    key_row *rows; /* one for each step */
    sortlab_buffer places[2];
    key_row last_seen[2];
    sortlab_error error;
} onlooker;

static key_row row_of(const dataset *data, const void *keys) {
    key_row row = {0};
    for (uint64_t i = 0; i < data->count; i++)
        row.bits[i] = key_get(keys, dataset_key_bytes(data), i);
    return row;
}

static size_t occurrences(const key_row *row, uint64_t count, uint64_t bits) {
    size_t found = 0;
    for (uint64_t i = 0; i < count; i++)
        found += row->bits[i] == bits;
    return found;
}

static void add_step(onlooker *self, const char *kernel, key_row row) {
    trace *found = self->found;
    self->rows = grow(self->rows, found->step_count, sizeof *self->rows);
    found->steps = grow(found->steps, found->step_count, sizeof *found->steps);
    self->rows[found->step_count] = row;
    (void)snprintf(found->steps[found->step_count++].kernel, sizeof found->steps->kernel, "%s",
                   kernel);
}

/* Takes from a buffer the keys that changed. A key that was written over its like shows no change,
 * but is then missing, and something else is there twice. */
static void take_changes(const key_row *input, uint64_t count, const key_row *before,
                         const key_row *seen, key_row *now) {
    for (uint64_t i = 0; i < count; i++)
        if (seen->bits[i] != before->bits[i] && occurrences(input, count, seen->bits[i]))
            now->bits[i] = seen->bits[i];
    for (uint64_t turn = 0; turn < count * count; turn++) {
        const uint64_t i = turn % count, old = now->bits[i];
        if (occurrences(now, count, old) > occurrences(input, count, old) &&
            occurrences(input, count, seen->bits[i]))
            now->bits[i] = seen->bits[i];
    }
}

static bool has_the_same_keys(const key_row *one, const key_row *other, uint64_t count) {
    for (uint64_t i = 0; i < count; i++)
        if (occurrences(one, count, one->bits[i]) != occurrences(other, count, one->bits[i]))
            return false;
    return true;
}

/* A launch that works from a list moves only some keys. Any other writes them all. */
static void look_at(onlooker *self, size_t which, bool has_list, key_row *now) {
    const sortlab_buffer place = self->places[which];
    const uint64_t count = self->data->count;
    uint64_t raw[MOST_TRACED_KEYS];
    if (!place.memory || sortlab_download(self->context, raw, place.memory, place.offset,
                                          count * dataset_key_bytes(self->data), &self->error))
        return;
    const key_row seen = row_of(self->data, raw);
    if (memcmp(&seen, &self->last_seen[which], sizeof seen) == 0)
        return;
    if (!has_list && has_the_same_keys(&seen, self->rows, count))
        *now = seen;
    else
        take_changes(self->rows, count, &self->last_seen[which], &seen, now);
    self->last_seen[which] = seen;
}

static void after_launch(void *state, const sortlab_launch *launch) {
    onlooker *self = state;
    uint32_t work = 1;
    if (launch->work.memory)
        (void)sortlab_download(self->context, &work, launch->work.memory, launch->work.offset,
                               sizeof work, &self->error);
    const sortlab_buffer named[] = {launch->keys, launch->spare_keys};
    for (size_t i = 0; i < COUNT_OF(named) && !self->places[1].memory; i++)
        if (named[i].memory != self->places[0].memory)
            self->places[1] = named[i];
    key_row now = self->rows[self->found->step_count - 1];
    look_at(self, 1, launch->work.memory, &now);
    look_at(self, 0, launch->work.memory, &now);
    if (work)
        add_step(self, launch->kernel, now);
}

static void rank_steps(const onlooker *self) {
    trace *found = self->found;
    const key_row *sorted = &self->last_seen[0];
    for (size_t step = 0; step < found->step_count; step++)
        for (uint32_t i = 0, rank = 0; i < found->count; found->steps[step].ranks[i++] = rank)
            for (rank = 0;
                 rank + 1 < found->count && sorted->bits[rank] != self->rows[step].bits[i];)
                rank++;
}

/* Sorts in place. `log` is what a `less` gets, and is brought back afterwards. */
static sortlab_status run_once(sortlab_context *context, const sortlab_options *options,
                               uint64_t count, const void *keys, void *log, uint64_t log_bytes,
                               onlooker *watcher, sortlab_error *error) {
    const sortlab_shape shape = {.size = sizeof shape, .rank = 1, .extents = {count}};
    const uint64_t bytes = count * (options->record_bytes + sortlab_key_bytes(options->key));
    sortlab_plan *plan;
    TRY(sortlab_plan_create(context, options, &shape, &plan, error));
    sortlab_buffers buffers = {.size = sizeof buffers,
                               .scratch_bytes = sortlab_plan_scratch_bytes(plan)};
    void *blank = memset(allocate(buffers.scratch_bytes + 1, 1), 0xa5, buffers.scratch_bytes);
    const struct {
        void **memory;
        const void *contents;
        uint64_t bytes;
    } loads[] = {{&buffers.keys.memory, keys, bytes},
                 {&buffers.scratch.memory, blank, buffers.scratch_bytes},
                 {&buffers.data.memory, log, log_bytes}};
    sortlab_status status = SORTLAB_OK;
    for (size_t i = 0; i < COUNT_OF(loads) && !status; i++)
        if (loads[i].bytes &&
            !(status = sortlab_alloc(context, loads[i].bytes, loads[i].memory, error)))
            status = sortlab_upload(context, *loads[i].memory, 0, loads[i].contents, loads[i].bytes,
                                    error);
    if (watcher)
        watcher->places[0] = buffers.keys;
    sortlab_watch(context, watcher ? after_launch : NULL, watcher);
    status = status ? status : sortlab_run(plan, NULL, &buffers, error);
    sortlab_watch(context, NULL, NULL);
    if (!status && log)
        status = sortlab_download(context, log, buffers.data.memory, 0, log_bytes, error);
    for (size_t i = 0; i < COUNT_OF(loads); i++)
        sortlab_free(context, *loads[i].memory);
    free(blank);
    sortlab_plan_destroy(plan);
    return status;
}

static sortlab_status trace_launches(sortlab_context *context, const record *cell,
                                     const dataset *data, trace *found, sortlab_error *error) {
    const bit_range bits = bits_named(cell->bits);
    const sortlab_options options = {.size = sizeof options,
                                     .key = data->key,
                                     .order = order_named(cell->order),
                                     .ties = cell->stable ? SORTLAB_STABLE : SORTLAB_UNSTABLE,
                                     .algorithm = cell->algorithm,
                                     .params = cell->params,
                                     .begin_bit = bits.begin,
                                     .end_bit = bits.end};
    onlooker watcher = {context, data, found, .last_seen = {row_of(data, data->keys)}};
    add_step(&watcher, "input", watcher.last_seen[0]);
    sortlab_status status =
        run_once(context, &options, data->count, data->keys, NULL, 0, &watcher, error);
    if (!status && watcher.error.status)
        status = (*error = watcher.error).status;
    watcher.rows[found->step_count - 1] = watcher.last_seen[0];
    rank_steps(&watcher);
    free(watcher.rows);
    return status;
}

/* ---- A network's comparators ---- */

enum { LOG_ENTRIES = MOST_TRACED_KEYS * MOST_TRACED_KEYS };

/* The first word counts the comparisons, and each of the others holds the two keys of one. */
static const char logging_less[] =
    "typedef struct { uint32_t key; } record;\n"
    "bool less(record a, record b, GLOBAL const void *data) {\n"
    "    GLOBAL uint32_t *log = (GLOBAL uint32_t *)data;\n"
    "    log[1 + add_global(log, 1) % (64 * 64)] = a.key << 16 | b.key;\n"
    "    return a.key < b.key;\n"
    "}\n";

/* The tile in which the whole array meets only the network. NULL for any other sort. */
static char *tile_of_network(const char *algorithm, uint32_t count) {
    if (text_equal(algorithm, "odd-even-transposition")) /* it merges whole strips */
        return text_format("threads=4,items=%u", max32(count, 2));
    if (text_equal(algorithm, "bitonic") || text_equal(algorithm, "odd-even-merge"))
        return text_format("threads=%u,items=2", max32((uint32_t)next_power_of_two(count) / 2, 4));
    return NULL;
}

/* Key i starts on wire count - 1 - i, and each comparison leaves the smaller on the lower wire. */
static bool replay(const uint32_t *log, trace *found) {
    uint32_t wire_of[MOST_TRACED_KEYS] = {0}, depth_of[MOST_TRACED_KEYS] = {0};
    for (uint32_t key = 0; key < found->count; key++)
        wire_of[key] = found->count - 1 - key;
    found->comparators = allocate(LOG_ENTRIES, sizeof *found->comparators);
    for (uint32_t nth = 1; nth <= min32(log[0], LOG_ENTRIES); nth++) {
        const uint32_t a = (log[nth] >> 16) % MOST_TRACED_KEYS, b = log[nth] % MOST_TRACED_KEYS;
        const uint32_t low = min32(wire_of[a], wire_of[b]), high = max32(wire_of[a], wire_of[b]);
        const uint32_t depth = max32(depth_of[low], depth_of[high]) + 1;
        found->comparators[found->comparator_count++] = (comparator){low, high, depth};
        found->depth = max32(found->depth, depth);
        depth_of[low] = depth_of[high] = depth;
        wire_of[min32(a, b)] = low;
        wire_of[max32(a, b)] = high;
    }
    for (uint32_t key = 0; key < found->count; key++)
        if (wire_of[key] != key)
            return false;
    return true;
}

/* A network compares the same places whatever the keys are, so any distinct ones show its wires. */
static sortlab_status trace_comparators(sortlab_context *context, const char *algorithm,
                                        trace *found, sortlab_error *error) {
    char *tile = tile_of_network(algorithm, found->count);
    if (!tile)
        return SORTLAB_OK;
    const sortlab_options options = {.size = sizeof options,
                                     .key = SORTLAB_RECORD,
                                     .ties = SORTLAB_UNSTABLE,
                                     .algorithm = algorithm,
                                     .params = tile,
                                     .record_bytes = sizeof(uint32_t),
                                     .less = logging_less};
    uint32_t keys[MOST_TRACED_KEYS], log[1 + LOG_ENTRIES] = {0};
    for (uint32_t i = 0; i < found->count; i++)
        keys[i] = found->count - 1 - i;
    const sortlab_status status =
        run_once(context, &options, found->count, keys, log, sizeof log, NULL, error);
    free(tile);
    if (!status && !replay(log, found))
        return fail_with(error, SORTLAB_DEVICE_FAILED,
                         "the comparisons of %s make no sorting network", algorithm);
    return status;
}

sortlab_status trace_sort(const record *cell, const dataset *data, trace *found,
                          sortlab_error *error) {
    *found = (trace){.count = (uint32_t)data->count};
    sortlab_context *context;
    TRY(sortlab_context_open(cell->device, &context, error));
    sortlab_status status = trace_launches(context, cell, data, found, error);
    if (!status)
        status = trace_comparators(context, *cell->picked ? cell->picked : cell->algorithm, found,
                                   error);
    sortlab_context_close(context);
    return status;
}

void trace_free(trace *found) {
    free(found->steps);
    free(found->comparators);
}
