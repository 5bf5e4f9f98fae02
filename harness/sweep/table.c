#include "harness/sweep/table.h"

#include "harness/measure/builtin.h"
#include <stdlib.h>
#include <string.h>

enum { COLUMNS_IN_BLOCK = 7, COLUMN_WIDTH = 11, LEAST_NAME_WIDTH = 22 };

typedef struct entry {
    const record *cell;
    size_t section; /* numbered as they first appear */
    size_t place;
} entry;

static int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int compare_entries(const void *left, const void *right) {
    const entry *a = left;
    const entry *b = right;
    int order = compare_numbers(a->section, b->section);
    order = order ? order : compare_numbers(a->cell->size, b->cell->size);
    return order ? order : compare_numbers(a->place, b->place);
}

static char *section_title(const record *cell) {
    char *input = record_input_name(cell);
    char *sort = record_sort_words(cell, record_chosen_bits(cell));
    char *title = text_format("%s, %s\n%s %s keys, %s", cell->device, cell->device_name, input,
                              cell->key, sort);
    free(sort);
    free(input);
    return text_disarm(title);
}

static char *line_name(const record *cell) {
    return text_format("%s%s%s", cell->algorithm, *cell->params ? " " : "", cell->params);
}

/* The entries of one size in one section. */
typedef struct column {
    const entry *first, *end;
    const record *fastest;
} column;

static column take_column(const entry *first, const entry *end) {
    column taken = {first, first, NULL};
    for (; taken.end < end && taken.end->cell->size == first->cell->size; taken.end++) {
        const record *cell = taken.end->cell;
        if (cell->status == CELL_OK && !text_equal(cell->algorithm, COPY_NAME) &&
            (!taken.fastest || cell->median_ms < taken.fastest->median_ms))
            taken.fastest = cell;
    }
    return taken;
}

static void print_number(double number, const char *before, char after) {
    char *text = text_format("%s%.*f", before, three_digit_precision(number), number);
    printf(" %*s%c", COLUMN_WIDTH - 1, text, after);
    free(text);
}

/* The column's cells by the names of their lines, as numbers from its first entry. */
static json_t *index_column(const column *sizes) {
    json_t *lines = json_object();
    for (const entry *item = sizes->end; item-- > sizes->first;) {
        char *name = line_name(item->cell);
        json_object_set_new_nocheck(lines, name, json_integer(item - sizes->first));
        free(name);
    }
    return lines;
}

static void print_time(const column *sizes, const record *found) {
    if (found && found->status == CELL_OK)
        print_number(found->median_ms,
                     found->beats_copy ? "!"
                     : found->noisy    ? "~"
                                       : "",
                     found == sizes->fastest ? '*' : ' ');
    else if (found && found->status == CELL_UNSUPPORTED)
        printf(" %*s", COLUMN_WIDTH, cell_status_name(found->status));
    else
        printf(" %*s ", COLUMN_WIDTH - 1, found ? cell_status_name(found->status) : "-");
}

static void print_block(const column *columns, size_t count, const text_list *names, int width) {
    char size[NUMBER_TEXT_BYTES];
    printf("  %-*s", width, "median ms, by size");
    for (size_t i = 0; i < count; i++)
        printf(" %*s ", COLUMN_WIDTH - 1, size_label(columns[i].first->cell->size, size));
    json_t *lines = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(lines, index_column(&columns[i]));
    for (size_t line = 0; line < names->count; line++) {
        printf("\n  %-*s", width, names->items[line]);
        const record *timed = NULL;
        for (size_t i = 0; i < count; i++) {
            const json_t *place = json_object_get(json_array_get(lines, i), names->items[line]);
            const record *found = place ? columns[i].first[json_integer_value(place)].cell : NULL;
            print_time(&columns[i], found);
            timed = found && found->status == CELL_OK ? found : timed;
        }
        char *terms = timed ? record_terms(timed) : NULL;
        fputs(terms ? terms : "", stdout);
        free(terms);
    }
    json_decref(lines);
    printf("\n  %-*s", width, "fastest, Mkeys/s");
    for (size_t i = 0; i < count; i++) {
        const record *best = columns[i].fastest;
        if (best && best->median_ms > 0)
            print_number((double)best->count / best->median_ms / 1e3, "", ' ');
        else
            printf(" %*s ", COLUMN_WIDTH - 1, "-");
    }
    for (size_t i = 0; i < count; i++) {
        const record *best = columns[i].fastest;
        if (!best || !*best->picked)
            continue;
        char *text = text_format("at %s, %s picked %s", size_label(best->size, size),
                                 best->algorithm, best->picked);
        printf("\n  * %s", text_disarm(text));
        free(text);
    }
    printf("\n\n");
}

static void print_section(const entry *first, const entry *end) {
    text_list names = {0};
    int width = LEAST_NAME_WIDTH;
    for (const entry *item = first; item < end; item++) {
        char *name = line_name(item->cell);
        text_list_add(&names, name);
        width = (int)strlen(name) > width ? (int)strlen(name) : width;
        free(name);
    }
    text_list_drop_repeats(&names);
    char *title = section_title(first->cell);
    printf("%s\n", title);
    free(title);
    while (first < end) {
        column columns[COLUMNS_IN_BLOCK];
        size_t count = 0;
        for (; count < COLUMNS_IN_BLOCK && first < end; first = columns[count++].end)
            columns[count] = take_column(first, end);
        print_block(columns, count, &names, width);
    }
    text_list_free(&names);
}

void print_table(const record *records, size_t count) {
    entry *entries = allocate(count, sizeof *entries);
    json_t *sections = json_object();
    for (size_t i = 0; i < count; i++)
        entries[i] =
            (entry){&records[i], json_number_name(sections, section_title(&records[i])), i};
    json_decref(sections);
    qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && entries[end].section == entries[first].section)
            end++;
        print_section(entries + first, entries + end);
    }
    if (count)
        printf("* the fastest sort on that device   ~ noisy   Every timed run was verified.\n");
    size_t too_fast = 0;
    for (size_t i = 0; i < count; i++)
        too_fast += records[i].beats_copy;
    text_list caveats = {0};
    for (const record *cell = records; cell < records + count; cell++) {
        char *line = text_format(CAVEAT_MARK " %s: %s", cell->algorithm, cell->caveat);
        if (*cell->caveat && !text_list_has(&caveats, text_disarm(line))) {
            text_list_add(&caveats, line);
            puts(line);
        }
        free(line);
    }
    text_list_free(&caveats);
    if (too_fast)
        printf("! faster than a copy of its unsorted input: make sure that the timer sees all its "
               "work\n");
    free(entries);
}
