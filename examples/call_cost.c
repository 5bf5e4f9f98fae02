/* Prints what a whole call on host memory costs, beside qsort: the median of 15, in microseconds.
 */
#define _POSIX_C_SOURCE 199309L
#include <sortlab/sortlab.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { RUNS = 15, MOST_KEYS = 1000000 };
typedef enum call { QSORT, ONCE, IN_CONTEXT } call;

static uint32_t keys[MOST_KEYS];

static int compare(const void *a, const void *b) {
    const uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void sort(call way, sortlab_context *context, uint32_t count) {
    const sortlab_options options = {.size = sizeof options, .key = SORTLAB_U32};
    const sortlab_shape shape = {.size = sizeof shape, .rank = 1, .extents = {count}};
    const sortlab_buffers buffers = {.size = sizeof buffers, .keys = {keys}};
    sortlab_error error;
    if (way == QSORT) {
        qsort(keys, count, sizeof *keys, compare);
    } else if (way == ONCE ? sortlab_sort(&options, keys, NULL, count, &error)
                           : sortlab_sort_host(context, &options, &shape, &buffers, &error)) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static double microseconds(call way, sortlab_context *context, uint32_t count) {
    uint32_t nanoseconds[RUNS];
    uint64_t random = 1;
    for (int run = 0; run < RUNS; run++) {
        for (uint32_t i = 0; i < count; i++)
            keys[i] = (uint32_t)((random = random * 6364136223846793005U + 1) >> 32);
        const double started = seconds();
        sort(way, context, count);
        const double taken = 1e9 * (seconds() - started);
        nanoseconds[run] = taken < UINT32_MAX ? (uint32_t)taken : UINT32_MAX;
    }
    qsort(nanoseconds, RUNS, sizeof *nanoseconds, compare);
    const uint32_t median = nanoseconds[RUNS / 2];
    return median / 1e3;
}

int main(void) {
    sortlab_context *context;
    sortlab_error error;
    if (sortlab_context_open(NULL, &context, &error))
        return fprintf(stderr, "%s\n", error.message), 1;
    puts("| u32 keys | qsort | sortlab_sort | sortlab_sort_host |\n|--:|--:|--:|--:|");
    for (uint32_t count = 10; count <= MOST_KEYS; count *= 10) {
        printf("| %u |", count);
        for (call way = QSORT; way <= IN_CONTEXT; way++)
            printf(" %.1f |", microseconds(way, context, count));
        putchar('\n');
    }
    sortlab_context_close(context);
}
