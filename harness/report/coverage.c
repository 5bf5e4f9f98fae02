#include "harness/report/coverage.h"

#include "harness/report/pool.h"
#include <stdlib.h>

enum { MOST_SHARDS_NAMED = 64 };

char *run_name(const run_info *run) {
    char *path = realpath(run->folder, NULL);
    char *name = text_copy(base_name(path ? path : run->folder));
    free(path);
    /* Folder names may hold any bytes, and the page is UTF-8. */
    json_t *valid = json_text(name);
    free(name);
    name = text_copy(json_string_value(valid));
    json_decref(valid);
    return name;
}

static bool same_sweep(const run_info *a, const run_info *b) {
    return a->shard_count == b->shard_count && text_equal(a->sweep, b->sweep);
}

static bool has_shard(const results *all, const run_info *sibling, size_t index) {
    for (size_t i = 0; i < all->run_count; i++)
        if (all->runs[i].shard_index == index && same_sweep(&all->runs[i], sibling))
            return true;
    return false;
}

static bool leads_its_sweep(const results *all, const run_info *run) {
    const run_info *first = all->runs;
    while (!same_sweep(first, run))
        first++;
    return first == run;
}

/* NULL if there are none. */
static const char *missing_shards(pool *memory, const results *all, const run_info *run) {
    const char *names = NULL;
    for (size_t index = 0, named = 0; index < run->shard_count; index++) {
        if (has_shard(all, run, index))
            continue;
        if (named++ == MOST_SHARDS_NAMED)
            return pool_format(memory, "%s and more", names);
        names = pool_format(memory, "%s%s%zu/%zu", names ? names : "", names ? ", " : "", index,
                            run->shard_count);
    }
    return names;
}

text_list find_gaps(const results *all) {
    pool memory = {0};
    text_list gaps = {0};
    for (const run_info *run = all->runs; run < all->runs + all->run_count; run++) {
        const char *name = pool_keep(&memory, run_name(run));
        const char *shards = leads_its_sweep(all, run) ? missing_shards(&memory, all, run) : NULL;
        if (shards)
            text_list_add(&gaps, pool_format(&memory, "The sweep of '%s' has missing shards: %s.",
                                             name, shards));
        if (run->record_count < run->planned_cells)
            text_list_add(&gaps, pool_format(&memory,
                                             "'%s' is unfinished: %zu of its %zu cells are "
                                             "missing. sweep --resume completes it.",
                                             name, run->planned_cells - run->record_count,
                                             run->planned_cells));
        else if (run->torn)
            text_list_add(
                &gaps,
                pool_format(&memory, "The last line of '%s' was cut off, and is left out.", name));
    }
    pool_free(&memory);
    return gaps;
}

static void add_names(text_list *names, const results *all, axis which) {
    char number[NUMBER_TEXT_BYTES];
    for (size_t i = 0; all && i < all->count; i++)
        text_list_add_once(names, record_axis(&all->records[i], which, number));
}

static sortlab_status require_name(const results *all, const results *more, axis which,
                                   const char *name, sortlab_error *error) {
    text_list names = {0};
    add_names(&names, all, which);
    add_names(&names, more, which);
    sortlab_status status = text_list_has(&names, name)
                                ? SORTLAB_OK
                                : refuse_name(axis_name(which), name, &names, error);
    text_list_free(&names);
    return status;
}

sortlab_status require_algorithm(const results *all, const char *name, sortlab_error *error) {
    return require_name(all, NULL, AXIS_ALGORITHM, name, error);
}

sortlab_status require_filter_names(const results *all, const results *more, const axes *filter,
                                    sortlab_error *error) {
    const text_list *algorithms = &filter->values[AXIS_ALGORITHM];
    const text_list *inputs = &filter->values[AXIS_DISTRIBUTION];
    sortlab_status status = SORTLAB_OK;
    for (size_t i = 0; i < algorithms->count && !status; i++)
        status = require_name(all, more, AXIS_ALGORITHM, algorithms->items[i], error);
    for (size_t i = 0; i < inputs->count && !status; i++)
        if (text_after(inputs->items[i], "file:"))
            status = require_name(all, more, AXIS_DISTRIBUTION, inputs->items[i], error);
    return status;
}
