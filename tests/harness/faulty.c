/* A plug-in of host sorters for u32 keys, one sound and the rest each with one fault. With
 * --param at=N, a fault shows only on inputs of N keys. */
#include <sortlab/sorter.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

typedef struct item {
    uint32_t key, rank;
    uint64_t position, value;
} item;

static int compare_items(const void *left, const void *right) {
    const item *a = left;
    const item *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return a->position < b->position ? -1 : 1;
}

/* Padding at the end would hide a new field from `size`. */
#define ENDS_WITH(type, last)                                                                      \
    _Static_assert(offsetof(type, last) + sizeof((type){0}.last) == sizeof(type),                  \
                   #type " is padded")
ENDS_WITH(sortlab_prepared, threads);
ENDS_WITH(sortlab_arrays, phases);
ENDS_WITH(sortlab_sorter, params);

static void sort_row(const sortlab_task *task, sortlab_arrays *arrays, uint64_t start,
                     uint64_t length, uint64_t stride) {
    uint32_t *keys = (uint32_t *)arrays->keys + start;
    uint32_t *values = arrays->values ? (uint32_t *)arrays->values + start : NULL;
    uint32_t flip = task->options->order == SORTLAB_DESCENDING ? UINT32_MAX : 0;
    bool carries = values && task->options->value == SORTLAB_VALUE_U32;
    uint32_t begin = task->options->begin_bit, end = task->options->end_bit;
    bool heeds = end && strcmp(task->options->algorithm, "ignores-bits") != 0;
    uint32_t mask = heeds ? (uint32_t)((UINT64_C(1) << end) - (UINT64_C(1) << begin)) : UINT32_MAX;
    item *items = calloc(length + 1, sizeof *items);
    for (uint64_t i = 0; i < length; i++)
        items[i] = (item){keys[i * stride], (keys[i * stride] ^ flip) & mask, i,
                          carries ? values[i * stride] : i};
    qsort(items, length, sizeof *items, compare_items);
    for (uint64_t i = 0; i < length; i++) {
        keys[i * stride] = items[i].key;
        if (values)
            values[i * stride] = (uint32_t)items[i].value;
    }
    free(items);
}

static sortlab_status sound(void *state, sortlab_arrays *arrays, sortlab_error *error) {
    (void)error;
    const sortlab_task *task = state;
    const uint32_t *offsets = arrays->offsets;
    uint64_t rows = task->length ? task->count / task->length : 0;
    for (uint64_t row = 0; row < (offsets ? task->shape->segments : rows); row++) {
        if (offsets)
            sort_row(task, arrays, offsets[row], offsets[row + 1] - offsets[row], 1);
        else if (task->layout == SORTLAB_COLUMNS)
            sort_row(task, arrays, row, task->length, rows);
        else
            sort_row(task, arrays, row * task->length, task->length, 1);
    }
    return SORTLAB_OK;
}

static bool strikes(const sortlab_task *task) {
    const char *at = task->options->params ? strstr(task->options->params, "at=") : NULL;
    return !at || strtoull(at + 3, NULL, 10) == task->count;
}

static void swap(uint32_t *array, uint64_t i, uint64_t j) {
    uint32_t kept = array[i];
    array[i] = array[j];
    array[j] = kept;
}

static void nap(long milliseconds) {
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
}

/* Each fault acts on the sorted output. */
typedef void fault(const sortlab_task *task, uint32_t *keys, uint32_t *values);

static void lose_key(const sortlab_task *task, uint32_t *keys, uint32_t *values) {
    (void)values;
    if (task->count >= 5)
        keys[4] ^= 1;
}

static void misplace_in_later_row(const sortlab_task *task, uint32_t *keys, uint32_t *values) {
    (void)values;
    if (task->layout != SORTLAB_FLAT && task->count >= 12)
        swap(keys, 0, task->count - 1);
}

static void swap_values(const sortlab_task *task, uint32_t *keys, uint32_t *values) {
    (void)keys;
    if (values && task->count >= 2)
        swap(values, 0, task->count - 1);
}

static void break_tie(const sortlab_task *task, uint32_t *keys, uint32_t *values) {
    for (uint64_t i = 1; values && i < task->length; i++)
        if (keys[i] == keys[i - 1])
            swap(values, i, i - 1);
}

static void overrun(const sortlab_task *task, uint32_t *keys, uint32_t *values) {
    (void)values;
    keys[task->count] = 0;
}

static void underrun(const sortlab_task *task, uint32_t *keys, uint32_t *values) {
    (void)task;
    (values ? values : keys)[-1] = UINT32_MAX;
}

static void crash(const sortlab_task *task, uint32_t *keys, uint32_t *values) {
    (void)task, (void)keys, (void)values;
    if (!getenv("FAULTY_MENDED"))
        abort();
}

/* Says who it is, so that a test can see that it is gone later. */
static void hang(const sortlab_task *task, uint32_t *keys, uint32_t *values) {
    (void)task, (void)keys, (void)values;
    if (getenv("FAULTY_MENDED"))
        return;
    dprintf(STDOUT_FILENO, "hanging in %ld\n", (long)getpid());
    nap(600000);
}

static void dawdle(const sortlab_task *task, uint32_t *keys, uint32_t *values) {
    (void)keys, (void)values;
    nap((long)task->count / 1000);
}

/* Succeeds, and makes every later run in the process fail, as a sticky device error does. */
static bool poisoned;
static void poison(const sortlab_task *task, uint32_t *keys, uint32_t *values) {
    (void)task, (void)keys, (void)values;
    poisoned = true;
}

static void trace(const sortlab_task *task, uint32_t *keys, uint32_t *values) {
    (void)keys, (void)values;
    dprintf(STDOUT_FILENO, "ran with %s\n", task->options->params);
}

static const struct {
    const char *name;
    fault *act;
} faults[] = {{"sound", NULL},
              {"`a` \"b\" <c>=&'", lose_key},
              {"loses-key", lose_key},
              {"mixes-rows", misplace_in_later_row},
              {"swaps-values", swap_values},
              {"breaks-ties", break_tie},
              {"overruns", overrun},
              {"underruns", underrun},
              {"crashes", crash},
              {"hangs", hang},
              {"dawdles", dawdle},
              {"poisons", poison},
              {"traces", trace},
              {"heeds-bits", NULL},
              {"ignores-bits", NULL},
              {"declines-bits", NULL}};
enum { FAULTS = sizeof faults / sizeof faults[0] };

static sortlab_status fail(sortlab_error *error, sortlab_status status, const char *message) {
    (void)snprintf(error->message, sizeof error->message, "%s", message);
    return status;
}

static sortlab_status faulty(void *state, sortlab_arrays *arrays, sortlab_error *error) {
    const sortlab_task *task = state;
    if (poisoned)
        return fail(error, SORTLAB_DEVICE_FAILED, "the device is poisoned");
    sound(state, arrays, error);
    for (size_t i = 0; i < FAULTS; i++)
        if (strcmp(faults[i].name, task->options->algorithm) == 0 && faults[i].act && strikes(task))
            faults[i].act(task, arrays->keys, arrays->values);
    return SORTLAB_OK;
}

static sortlab_status insists_on_unsorted(void *state, sortlab_arrays *arrays,
                                          sortlab_error *error) {
    const uint32_t *keys = arrays->keys;
    for (uint64_t i = 1; i < ((const sortlab_task *)state)->count; i++)
        if (keys[i] < keys[i - 1])
            return sound(state, arrays, error);
    return fail(error, SORTLAB_INVALID, "the input was sorted already");
}

/* Sorts into the spare buffer once, and then points to what it left there. */
static sortlab_status rests_on_its_laurels(void *state, sortlab_arrays *arrays,
                                           sortlab_error *error) {
    static bool has_run;
    arrays->result_in_spare = 1;
    if (has_run)
        return SORTLAB_OK;
    has_run = true;
    sound(state, arrays, error);
    memcpy(arrays->spare_keys, arrays->keys, ((const sortlab_task *)state)->count * 4);
    if (arrays->values)
        memcpy(arrays->spare_values, arrays->values, ((const sortlab_task *)state)->count * 4);
    return SORTLAB_OK;
}

static const char *const top_sorters[] = {"keeps-top",       "late-ties-top", "skips-one-top",
                                          "reversed-top",    "unsorted-top",  "repeats-top",
                                          "spoils-input-top"};

/* Which key of the sorted row a sorter of that name puts at `rank`. */
static uint64_t rank_to_keep(const char *name, const uint32_t *row, uint64_t rank, uint64_t k) {
    if (strcmp(name, "reversed-top") == 0 || strcmp(name, "unsorted-top") == 0)
        return k - 1 - rank;
    if (strcmp(name, "repeats-top") == 0)
        return rank - (rank == k - 1);
    uint64_t later = rank;
    while (strcmp(name, "skips-one-top") == 0 && rank == k - 1 && row[later] == row[rank])
        later++;
    return later + (strcmp(name, "late-ties-top") == 0 && rank == k - 1 && row[k] == row[rank]);
}

/* For flat arrays and rows, with indices or no values. */
static sortlab_status keep_top(void *state, sortlab_arrays *arrays, sortlab_error *error) {
    const sortlab_task *task = state;
    const char *name = task->options->algorithm;
    const uint64_t k = task->options->top;
    uint32_t *copy = calloc(2 * task->count + 1, sizeof *copy);
    sortlab_arrays sorted =
        k ? (sortlab_arrays){.keys = memcpy(copy, arrays->keys, 4 * task->count),
                             .values = copy + task->count}
          : *arrays;
    sound(state, &sorted, error);
    sortlab_end_phase(arrays, "sort", 8 * task->count);
    for (uint64_t nth = 0; nth < task->count / task->length * k; nth++) {
        const uint32_t *row = copy + nth / k * task->length;
        const uint64_t rank = rank_to_keep(name, row, nth % k, k);
        ((uint32_t *)arrays->keys_out)[nth] = row[rank];
        if (arrays->values_out)
            ((uint32_t *)arrays->values_out)[nth] = row[task->count + rank];
    }
    sortlab_end_phase(arrays, "cut", 0);
    ((uint32_t *)arrays->keys)[task->count - 1] ^= strcmp(name, "spoils-input-top") == 0;
    free(copy);
    return SORTLAB_OK;
}

static sortlab_status prepare(const sortlab_task *task, sortlab_prepared *prepared,
                              sortlab_error *error) {
    sortlab_value value = task->options->value;
    if (task->options->key != SORTLAB_U32 || value == SORTLAB_VALUE_U64 ||
        value == SORTLAB_VALUE_INDEX64)
        return fail(error, SORTLAB_UNSUPPORTED, "only 32-bit unsigned keys and values");
    if (task->options->end_bit && strcmp(task->options->algorithm, "declines-bits") == 0)
        return fail(error, SORTLAB_UNSUPPORTED, "not those bits");
    /* As "0,1,0,0": the one layout, value, order and ties that it accepts. */
    char kind[64];
    (void)snprintf(kind, sizeof kind, "%d,%d,%d,%d", task->layout, value, task->options->order,
                   task->options->ties);
    const char *takes = getenv("FAULTY_TAKES");
    if (takes && (strcmp(takes, kind) != 0 || task->count > 3000))
        return fail(error, SORTLAB_UNSUPPORTED, "not that kind");
    prepared->state = (void *)task;
    prepared->needs_spare = strcmp(task->options->algorithm, "lazy") == 0;
    return SORTLAB_OK;
}

const sortlab_sorter *sortlab_sorter_at(size_t index) {
    static sortlab_sorter sorter;
    sorter = (sortlab_sorter){.size = sizeof sorter,
                              .interface_version = SORTLAB_SORTER_INTERFACE,
                              .platforms = SORTLAB_ON_HOST,
                              .departures = SORTLAB_OTHER_NAN_ORDER,
                              .version = "7",
                              .prepare = prepare,
                              .run = faulty};
    if (getenv("FAULTY_FROM_THE_FUTURE"))
        sorter.interface_version++;
    if (index < FAULTS) {
        sorter.name = faults[index].name;
        sorter.heeds = strstr(sorter.name, "-bits") ? SORTLAB_HEEDS_BIT_RANGE : 0;
    } else if (index == FAULTS) {
        sorter.name = "needs-unsorted";
        sorter.run = insists_on_unsorted;
    } else if (index == FAULTS + 1) {
        sorter.name = "lazy";
        sorter.run = rests_on_its_laurels;
    } else if (index - FAULTS - 2 < sizeof top_sorters / sizeof *top_sorters) {
        sorter.name = top_sorters[index - FAULTS - 2];
        sorter.run = keep_top;
        sorter.heeds = SORTLAB_HEEDS_TOP;
        sorter.params = "at";
        if (strcmp(sorter.name, "unsorted-top") == 0) {
            sorter.departures |= SORTLAB_OTHER_TOP_ORDER;
            sorter.caveat = "it does less";
        }
    }
    return sorter.name ? &sorter : NULL;
}
