#include "tests/algorithms/variants.h"

#include "library/context.h"
#include "tests/support/records.h"

#include <sortlab/explain.h>
#include <stdlib.h>
#include <string.h>

static void name_variant(const kernel_spec *spec, char name[VARIANT_NAME_BYTES]) {
    static const char *const accesses[] = {"", " segments", " columns"};
    const bool ranks_by_team = strstr(spec->source->file, "scatter") && THREADS > TEAM;
    (void)snprintf(name, VARIANT_NAME_BYTES, "%s/%02u%s%s%s %s", spec->source->name, SWITCHES,
                   accesses[ACCESS], FAN_IN > 2 ? " multiway" : "", LIST_MODE ? " listed" : "",
                   ranks_by_team ? "with teams" : "");
}

static size_t index_of(const variants *set, const char *name) {
    size_t index = 0;
    while (index < set->count && strcmp(set->names[index], name) != 0)
        index++;
    return index;
}

/* Several teams run all the code that one does. */
bool has_variant(const variants *set, const char *name) {
    char with_teams[2 * VARIANT_NAME_BYTES];
    (void)snprintf(with_teams, sizeof with_teams, "%swith teams", name);
    return index_of(set, name) < set->count || index_of(set, with_teams) < set->count;
}

void add_variant(variants *set, const kernel_spec *spec) {
    if (set->count == MOST_VARIANTS)
        abort();
    name_variant(spec, set->names[set->count]);
    const size_t index = index_of(set, set->names[set->count]);
    if (index == set->count || tile_slots(spec) > tile_slots(&set->largest[index]))
        set->largest[index] = *spec;
    set->count += index == set->count;
}

problem rows_of(problem task, uint64_t rows, uint64_t length, bool as_columns) {
    const row_strides packed = {1, {(int64_t)length}}, columns = {(int64_t)rows, {1}};
    task.count = rows * length;
    task.length = length;
    task.rows = task.batch_extents[0] = rows;
    task.batch_dimensions = rows > 1;
    task.keys_in = task.keys_out = task.values_in = task.values_out = as_columns ? columns : packed;
    return task;
}

static void note_launch(void *set, const launch *next) {
    add_variant(set, &next->kernel);
}

static void add_plan(variants *set, const char *sort, const capabilities *limits, problem task) {
    strategy chosen;
    if (strategy_choose(sort, &task, limits, &(params){0}, &chosen, NULL) == SORTLAB_OK)
        (void)strategy_schedule(&chosen, &task, note_launch, set);
}

void add_planned_variants(variants *set, const char *sort, const capabilities *limits, item_kind of,
                          uint32_t record_bytes) {
    const sortlab_options by_less = options_by_less(sort, record_bytes, of.value);
    const problem typed = {.key = of.key,
                           .value = of.value,
                           .stable = of.ties == SORTLAB_STABLE,
                           .record_bytes = record_bytes,
                           .less = record_bytes ? by_less.less : NULL};
    const uint64_t longest = strcmp(sort, "odd-even-transposition") ? UINT64_C(1) << 30 : 1 << 18;
    for (uint64_t length = 4; length <= longest; length *= 4) {
        add_plan(set, sort, limits, rows_of(typed, 1, length, false));
        add_plan(set, sort, limits, rows_of(typed, longest / length, length, false));
        add_plan(set, sort, limits, rows_of(typed, longest / length, length, true));
        problem other = rows_of(typed, longest / length, length, false);
        for (other.top = 1; other.top <= min64(length, 512);
             other.top *= 8) /* a larger k sets the tile */
            add_plan(set, sort, limits, other);
        other = rows_of(typed, 1, length, false);
        other.kind = PROBLEM_MERGE;
        other.left_count = length / 2;
        if (!makes_indices(of.value))
            add_plan(set, sort, limits, other);
        other.kind = PROBLEM_SEGMENTS;
        other.segments = length / 4;
        other.offset_bytes = 8;
        add_plan(set, sort, limits, other);
    }
    /* Only with a range do the widest keys reach the LSD sort in one group. */
    if (of.key == SORTLAB_U64) {
        problem ranged = typed;
        ranged.end_bit = 32;
        add_plan(set, sort, limits, rows_of(ranged, 1, 8192, false));
        add_plan(set, sort, limits, rows_of(ranged, 1, 4096, false));
    }
}

static struct {
    sortlab_context *context;
    variants *set;
    const backend *real;
    backend watching;
} watch;

/* A plan launches each kernel once with no groups, and a list on the device may be empty. */
static sortlab_status watch_launch(device *owner, const kernel *built, uint32_t groups,
                                   kernel_arguments *arguments, sortlab_error *error) {
    enum { WORK_LIST = 6 };
    const launch_block *block = arguments->block;
    for (const built_kernel *each = watch.context->kernels; each; each = each->next) {
        uint32_t pieces = &each->kernel == built ? block->end_group : 0;
        if (pieces && each->spec.list_mode)
            TRY(watch.real->download(owner, &pieces, arguments->buffers[WORK_LIST],
                                     block->byte_offsets[WORK_LIST], sizeof pieces, error));
        if (pieces)
            add_variant(watch.set, &each->spec);
    }
    return watch.real->launch(owner, built, groups, arguments, error);
}

void watch_variants(sortlab_context *context, variants *set) {
    watch.context = context;
    watch.set = set;
    watch.real = context->device->backend;
    watch.watching = *watch.real;
    watch.watching.launch = watch_launch;
    context->device->backend = &watch.watching;
}

typedef struct work_query {
    sortlab_context *context;
    const char *kernel_name;
    bool has_work;
} work_query;

static void read_work_word(void *state, const sortlab_launch *enqueued) {
    work_query *query = state;
    uint32_t work = 1;
    if (strcmp(enqueued->kernel, query->kernel_name) != 0)
        return;
    if (enqueued->work.memory && sortlab_download(query->context, &work, enqueued->work.memory,
                                                  enqueued->work.offset, sizeof work, NULL))
        abort();
    query->has_work |= work != 0;
}

bool gives_work_to(sortlab_context *context, const sort_case *given, const char *kernel_name) {
    work_query query = {context, kernel_name, false};
    sortlab_watch(context, read_work_word, &query);
    if (!run_case(context, given))
        abort();
    sortlab_watch(context, NULL, NULL);
    return query.has_work;
}
