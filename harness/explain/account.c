#include "harness/explain/account.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum cause { LAUNCHES, MEMORY, ARITHMETIC, CAUSE_COUNT } cause;

enum { UNBELIEVABLE_COPIES = 4 }; /* as a launch's speed */

static const char *const cause_names[CAUSE_COUNT] = {"launches", "memory", "arithmetic"};

static double number_in(const json_t *object, const char *name) {
    return json_number_value(json_object_get(object, name));
}

static double cause_ms(const json_t *account, cause which) {
    return number_in(json_object_get(account, "causes_ms"), cause_names[which]);
}

static double total_of(const json_t *account, const char *name) {
    const json_t *phases = json_object_get(account, "phases");
    double total = 0;
    for (size_t i = 0; i < json_array_size(phases); i++)
        total += number_in(json_array_get(phases, i), name);
    return total;
}

static double percent(double part, double whole) {
    return whole > 0 ? 100 * part / whole : 0;
}

static char *verdict_on(const json_t *account) {
    static const char *const reasons[CAUSE_COUNT] = {
        "even empty launches would take that long", "a copy of the same bytes would take that long",
        "that is what launches and a copy of the same bytes leave unexplained"};
    if (total_of(account, "bytes") == 0)
        return text_copy(
            "It does not say how many bytes it moves, so its time can't be shared out.");
    cause most = LAUNCHES;
    for (cause which = MEMORY; which < CAUSE_COUNT; which++)
        most = cause_ms(account, which) > cause_ms(account, most) ? which : most;
    return text_format("The largest part of the time, %.0f%%, goes on %s: %s.",
                       percent(cause_ms(account, most), total_of(account, "ms")), cause_names[most],
                       reasons[most]);
}

json_t *account_for(const record *cell, const record *copy) {
    json_t *account = json_deep_copy(record_source(cell));
    const double launch_ms = number_in(account, "launch_ms");
    double copy_ms = 0, copy_bytes = 1, moving_ms = 0;
    if (copy && copy->modelled_bytes) {
        copy_ms = copy->median_ms;
        copy_bytes = (double)copy->modelled_bytes;
        moving_ms = fmax(copy_ms - (double)copy->launches * launch_ms, 0);
    }
    double causes[CAUSE_COUNT] = {0};
    const json_t *phases = json_object_get(account, "phases");
    /* A plug-in may declare only its totals. Its phases then share the launches evenly. */
    const size_t count = json_array_size(phases);
    if (count == 1 && total_of(account, "bytes") == 0)
        json_object_set_new(json_array_get(phases, 0), "bytes",
                            json_integer((json_int_t)cell->modelled_bytes));
    for (size_t i = 0; i < count; i++) {
        json_t *phase = json_array_get(phases, i);
        const double launches = fmax((double)cell->launches / (double)count, 1);
        const double ms = number_in(phase, "ms");
        /* The model gives the most that a launch may move, and the keys can leave it far less. */
        if (json_object_get(phase, "groups") &&
            number_in(phase, "bytes") / copy_bytes * moving_ms > UNBELIEVABLE_COPIES * ms)
            json_object_set_new(phase, "bytes", json_integer(0));
        const double copies = number_in(phase, "bytes") / copy_bytes;
        const double starting =
            json_is_true(json_object_get(phase, "idle")) ? ms : fmin(ms, launches * launch_ms);
        const double moving = fmin(ms - starting, copies * moving_ms);
        causes[LAUNCHES] += starting;
        causes[MEMORY] += moving;
        causes[ARITHMETIC] += ms - starting - moving;
        json_object_set_new(phase, "copy_share", json_real(ms > 0 ? copies * copy_ms / ms : 0));
        json_object_del(phase, "source");
    }
    json_t *shares = json_object();
    for (cause which = 0; which < CAUSE_COUNT; which++)
        json_object_set_new(shares, cause_names[which], json_real(causes[which]));
    json_object_set_new(account, "causes_ms", shares);
    json_object_set_new(account, "copy_ms", json_real(copy_ms));
    char *verdict = verdict_on(account);
    json_object_set_new(account, "verdict", json_string(verdict));
    free(verdict);
    return account;
}

/* ---- Printing ---- */

/* Three significant digits, or a dash for what is not known. */
static void print_amount(int width, double amount) {
    if (amount > 0)
        printf(" %*.*f", width, three_digit_precision(amount), amount);
    else
        printf(" %*s", width, "-");
}

static void print_count(int width, double count) {
    if (count > 0)
        printf(" %*.0f", width, count);
    else
        printf(" %*s", width, "-");
}

static void print_phase(size_t number, int name_width, const json_t *phase) {
    char *name = text_disarm(text_copy(json_field(phase, "name")));
    printf("%4zu %-*s", number, name_width, name);
    print_amount(9, number_in(phase, "ms"));
    print_amount(8, number_in(phase, "bytes") / 1e6);
    print_count(9, ceil(100 * number_in(phase, "copy_share")));
    print_count(8, number_in(phase, "groups"));
    print_count(7, number_in(phase, "threads"));
    print_count(9, number_in(phase, "registers"));
    print_amount(9, floor(number_in(phase, "local_bytes") / 102.4) / 10);
    puts(json_is_true(json_object_get(phase, "idle")) ? "  idle" : "");
    free(name);
}

void print_account(const record *cell, const json_t *account) {
    const json_t *phases = json_object_get(account, "phases");
    int name_width = (int)strlen("kernel");
    for (size_t i = 0; i < json_array_size(phases); i++)
        name_width =
            (int)fmax(name_width, (double)strlen(json_field(json_array_get(phases, i), "name")));
    char *label = cell_label(cell);
    printf("%s\n", label);
    free(label);
    if (cell->threads)
        printf("Threads: %" PRIu64 ".\n", cell->threads);
    if (*cell->caveat) {
        char *caveat = text_disarm(text_copy(cell->caveat));
        printf(CAVEAT_MARK " %s.\n", caveat);
        free(caveat);
    }
    if (*cell->picked)
        printf("It picked %s.\n", cell->picked);
    printf("%4s %-*s %9s %8s %9s %8s %7s %9s %9s\n", "", name_width, "kernel", "ms", "MB",
           "% of copy", "groups", "threads", "registers", "local KiB");
    for (size_t i = 0; i < json_array_size(phases); i++)
        print_phase(i + 1, name_width, json_array_get(phases, i));
    const double total_ms = total_of(account, "ms");
    printf("They add up to %.*f ms. Unwatched, the sort takes %.*f ms.\n%s\n\n",
           three_digit_precision(total_ms), total_ms, three_digit_precision(cell->median_ms),
           cell->median_ms, json_field(account, "verdict"));
}

/* Names the cause that makes up most of the gap between the slowest and the fastest. */
static void print_gap(const record *const *cells, const json_t *accounts) {
    size_t slowest = 0, fastest = 0;
    for (size_t i = 1; i < json_array_size(accounts); i++) {
        slowest = cells[i]->median_ms >= cells[slowest]->median_ms ? i : slowest;
        fastest = cells[i]->median_ms < cells[fastest]->median_ms ? i : fastest;
    }
    const json_t *slow = json_array_get(accounts, slowest),
                 *fast = json_array_get(accounts, fastest);
    cause most = LAUNCHES;
    for (cause which = MEMORY; which < CAUSE_COUNT; which++)
        if (cause_ms(slow, which) - cause_ms(fast, which) >
            cause_ms(slow, most) - cause_ms(fast, most))
            most = which;
    char *names[] = {record_sorter_name(cells[slowest]), record_sorter_name(cells[fastest])};
    printf("%s takes %.2f times as long as %s", names[0],
           cells[slowest]->median_ms / cells[fastest]->median_ms, names[1]);
    if (total_of(slow, "bytes") > 0 && total_of(fast, "bytes") > 0)
        printf(", and the largest part of the gap is %s", cause_names[most]);
    puts(".\n");
    free(names[0]);
    free(names[1]);
}

void print_side_by_side(const record *const *cells, const json_t *accounts) {
    enum { ROWS = 3 + CAUSE_COUNT };
    static const char *const rows[ROWS] = {
        "ms", "launches", "MB", "ms on launches", "ms on memory", "ms on arithmetic"};
    for (int row = -1; row < ROWS; row++) {
        printf("%-16s", row < 0 ? "" : rows[row]);
        for (size_t i = 0; i < json_array_size(accounts); i++) {
            const json_t *account = json_array_get(accounts, i);
            const double bytes = total_of(account, "bytes");
            char *name = record_sorter_name(cells[i]);
            const int width = 1 + (int)fmax(9, (double)strlen(name));
            if (row < 0)
                printf(" %*s", width, name);
            else if (row == 1)
                print_count(width, (double)cells[i]->launches);
            else
                print_amount(width, row == 0   ? cells[i]->median_ms
                                    : row == 2 ? bytes / 1e6
                                    : bytes    ? cause_ms(account, (cause)(row - 3))
                                               : 0);
            free(name);
        }
        putchar('\n');
    }
    print_gap(cells, accounts);
}
