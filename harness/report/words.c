#include "harness/report/words.h"

#include "support/arithmetic.h"
#include "support/plural.h"
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED = 6 };

const char *say_number(pool *memory, double number) {
    return pool_format(memory, "%.*f", three_digit_precision(number), number);
}

const char *say_ratio(pool *memory, double ratio) {
    return isnan(ratio) ? "–" : pool_format(memory, "%s×", say_number(memory, ratio));
}

const char *const raised_digits[10] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};

const char *say_power(pool *memory, uint64_t size) {
    int power = ilogb((double)size);
    return pool_format(memory, "2%s%s", power < 10 ? "" : raised_digits[power / 10],
                       raised_digits[power % 10]);
}

const char *say_size(pool *memory, uint64_t size) {
    return size >= 1024 && is_power_of_two(size) ? say_power(memory, size)
                                                 : pool_format(memory, "%" PRIu64, size);
}

const char *say_roughly(pool *memory, uint64_t size) {
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P", "E"};
    double number = (double)size;
    size_t thousands = 0;
    for (; number >= 999.5; thousands++)
        number /= 1000;
    return pool_format(memory, "%.3g%s", number, prefixes[thousands]);
}

const char *say_count(pool *memory, size_t count, const char *noun) {
    return pool_format(memory, "%zu %s%s", count, noun, plural(count));
}

rate_unit unit_for(double keys_per_second) {
    if (keys_per_second >= 1e9)
        return (rate_unit){1e9, "Gkeys/s"};
    return (rate_unit){1e6, "Mkeys/s"};
}

const char *say_rate(pool *memory, const cell *timed) {
    double rate = keys_per_second(timed);
    rate_unit unit = unit_for(rate);
    return pool_format(memory, "%s %s", say_number(memory, rate / unit.keys_per_second), unit.name);
}

static const char *say_layout(pool *memory, const cell *one, bool with_length) {
    static const char *const kinds[] = {"flat", "rows", "columns", "segments"};
    if (one->layout.kind == LAYOUT_FLAT)
        return one->record->layout;
    if (!with_length)
        return kinds[one->layout.kind];
    return pool_format(memory, "%s of %s%" PRIu64, kinds[one->layout.kind],
                       one->layout.kind == LAYOUT_SEGMENTS ? "about " : "", one->layout.length);
}

const char *say_input(pool *memory, const cell *one, unsigned omitted) {
    const record *input = one->record;
    const char *text = pool_format(memory, "%s keys", input->key);
    if (!(omitted & AXIS_BIT(AXIS_SIZE)))
        text = pool_format(memory, "%s %s", say_size(memory, input->size), text);
    if (*one->bits)
        text =
            pool_format(memory, text_equal(one->bits, ALL_BITS) ? "%s by %s bits" : "%s by bits %s",
                        text, one->bits);
    if (input->top && (omitted & AXIS_BIT(AXIS_TOP)))
        text = pool_format(memory, "%s, first k", text);
    else if (input->top)
        text = pool_format(memory, "%s, first %" PRIu64, text, input->top);
    if (!text_equal(input->value, "none"))
        text = pool_format(memory, "%s, %s values", text, input->value);
    text = pool_format(memory, "%s%s%s, %s", text, input->stable ? ", stable" : "",
                       text_equal(input->order, "descending") ? ", descending" : "",
                       say_layout(memory, one, !(omitted & AXIS_BIT(AXIS_LAYOUT))));
    if (!(omitted & AXIS_BIT(AXIS_DISTRIBUTION)))
        text = pool_format(memory, "%s, %s", text, one->distribution);
    if (*input->seed && !text_equal(input->seed, DEFAULT_SEED))
        text = pool_format(memory, "%s, seed %s", text, input->seed);
    return text;
}

const char *say_sorter(pool *memory, const cell *one, const char *here) {
    const char *backend = strrchr(one->device, '(');
    const char *where = "";
    if (strncmp(one->device, here, (size_t)(backend - one->device) + 1) != 0)
        where = pool_format(memory, " on %s", one->device);
    else if (!text_equal(one->device, here))
        where = pool_format(memory, " %s", backend);
    return pool_format(memory, "%s%s%s%s", one->role == ROLE_PLUGIN ? "the plug-in " : "",
                       one->label, one->terms, where);
}

static int by_most_cells(const void *left, const void *right) {
    const cell_list *a = left, *b = right;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return strcmp(a->items[0]->label, b->items[0]->label);
}

const char *say_tally(pool *memory, cell_list cells, const char *here) {
    cell_groups sorters = cells_by_label(memory, cells);
    qsort(sorters.items, sorters.count, sizeof *sorters.items, by_most_cells);
    const char *text = "";
    size_t others = cells.count;
    for (size_t i = 0; i < sorters.count && i < MOST_NAMED; i++) {
        text = pool_format(memory, "%s%s%s (%zu)", text, i ? ", " : "",
                           say_sorter(memory, sorters.items[i].items[0], here),
                           sorters.items[i].count);
        others -= sorters.items[i].count;
    }
    return others ? pool_format(memory, "%s, others (%zu)", text, others) : text;
}

static bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

size_t character_count(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += !continues_character(*text);
    return count;
}

static const char *after_characters(const char *text, size_t count) {
    while (count > 0)
        count -= !continues_character(*++text);
    return text;
}

const char *shortened(pool *memory, const char *text, size_t most) {
    size_t length = character_count(text);
    if (length <= most)
        return text;
    size_t head = most / 2, tail = most - head - 1;
    return pool_format(memory, "%.*s…%s", (int)(after_characters(text, head) - text), text,
                       after_characters(text, length - tail));
}
