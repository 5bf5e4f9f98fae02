#include "harness/explain/picture.h"

#include "harness/report/escape.h"
#include "support/arithmetic.h"
#include "support/plural.h"
#include "support/staging.h"
#include <stdlib.h>
#include <string.h>

/* In pixels. */
enum {
    MARGIN = 12,
    LINE = 22,
    KEYS_LEFT = 190,
    KEY = 24,
    STEP = 54,
    WIRE = 14,
    SLOT = 7,
    LEAST_WIDTH = 590
};

typedef struct canvas {
    FILE *out;
    uint32_t y, width;
} canvas;

static void put_text(canvas *page, uint32_t x, uint32_t y, const char *style, const char *text) {
    print_html(page->out, "<text x='%zu' y='%zu' class='%s'>%s</text>\n", (size_t)x, (size_t)y,
               style, text);
}

static void put_heading(canvas *page, const char *style, const char *text) {
    page->y += LINE;
    put_text(page, MARGIN, page->y - 6, style, text);
}

static uint32_t middle_of_key(uint32_t place) {
    return KEYS_LEFT + place * KEY + KEY / 2;
}

/* Keys with the same bits are joined in order. */
static void draw_moves(canvas *page, const trace_step *from, const trace_step *to, uint32_t count) {
    bool is_taken[MOST_TRACED_KEYS] = {0};
    (void)fputs("<path class='move' d='", page->out);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t j = 0;
        while (j < count && (is_taken[j] || to->ranks[j] != from->ranks[i]))
            j++;
        if (j == count)
            continue;
        is_taken[j] = true;
        (void)fprintf(page->out, "M%u %uL%u %u", middle_of_key(i), page->y - STEP + KEY,
                      middle_of_key(j), page->y);
    }
    (void)fputs("'/>\n", page->out);
}

static void draw_keys(canvas *page, const trace_step *step, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t share = 100 * step->ranks[i] / count;
        (void)fprintf(page->out,
                      "<rect x='%u' y='%u' width='%u' height='%u' fill='hsl(205,70%%,%u%%)'/>"
                      "<text x='%u' y='%u' class='key' fill='%s'>%u</text>\n",
                      KEYS_LEFT + i * KEY + 1, page->y, KEY - 2, KEY, 95 - share * 7 / 10,
                      middle_of_key(i), page->y + 16, share < 60 ? "black" : "white",
                      step->ranks[i]);
    }
}

static void draw_steps(canvas *page, const trace *found) {
    put_heading(page, "note",
                "The keys after each launch, numbered by their places in the output.");
    page->y += MARGIN / 2;
    for (size_t nth = 0; nth < found->step_count; nth++, page->y += STEP) {
        const trace_step *step = &found->steps[nth];
        put_text(page, MARGIN, page->y + 16, "step", step->kernel);
        if (nth)
            draw_moves(page, step - 1, step, found->count);
        draw_keys(page, step, found->count);
    }
    page->y -= STEP - KEY - MARGIN;
    page->width = max32(page->width, KEYS_LEFT + found->count * KEY + MARGIN);
}

static int by_depth_and_wire(const void *left, const void *right) {
    const comparator *a = left, *b = right;
    return a->depth != b->depth ? (int)a->depth - (int)b->depth : (int)a->low - (int)b->low;
}

/* Comparators of one depth stand close together, each in the first slot that has room for it. */
static void draw_wires(canvas *page, const trace *found) {
    put_heading(page, "note",
                "The network. Each comparator leaves the smaller key on the upper wire.");
    qsort(found->comparators, found->comparator_count, sizeof *found->comparators,
          by_depth_and_wire);
    const uint32_t top = page->y + MARGIN;
    uint32_t free_from[MOST_TRACED_KEYS] = {0}, left = 0, right = MARGIN, depth = 0;
    (void)fputs("<g class='comparator'>\n", page->out);
    for (const comparator *one = found->comparators;
         one < found->comparators + found->comparator_count; one++) {
        if (one->depth > depth) {
            memset(free_from, 0, sizeof free_from);
            left = right + 3 * SLOT;
            depth = one->depth;
        }
        uint32_t slot = 0;
        while (free_from[slot] > one->low)
            slot++;
        free_from[slot] = one->high + 1;
        right = max32(right, left + slot * SLOT);
        (void)fprintf(page->out, "<path d='M%u %uV%u'/>\n", left + slot * SLOT,
                      top + one->low * WIRE, top + one->high * WIRE);
    }
    (void)fputs("</g><path class='move' d='", page->out);
    for (uint32_t wire = 0; wire < found->count; wire++)
        (void)fprintf(page->out, "M%u %uH%u", MARGIN, top + wire * WIRE, right + 3 * SLOT);
    (void)fputs("'/>\n", page->out);
    page->y = top + found->count * WIRE;
    page->width = max32(page->width, right + 3 * SLOT + MARGIN);
}

char *trace_counts(const trace *found) {
    const size_t launches = found->step_count - 1;
    if (!found->comparator_count)
        return text_format("%zu launch%s", launches, launches == 1 ? "" : "es");
    return text_format("%zu comparison%s, depth %u", found->comparator_count,
                       plural(found->comparator_count), found->depth);
}

static void draw_sort(canvas *page, const record *cell, const trace *found) {
    char *counts = trace_counts(found);
    char *title = text_format("%s on %u keys: %s", cell->algorithm, found->count, counts);
    put_heading(page, "title", title);
    draw_steps(page, found);
    if (found->comparator_count)
        draw_wires(page, found);
    page->y += MARGIN;
    free(title);
    free(counts);
}

bool write_picture(const char *path, const record *cells, const trace *traces, size_t count) {
    char *body = NULL;
    canvas page = {or_exit(open_memstream(&body, &(size_t){0})), MARGIN / 2, LEAST_WIDTH};
    for (size_t i = 0; i < count; i++)
        draw_sort(&page, &cells[i], &traces[i]);
    (void)fclose(page.out);

    staged_file staged;
    FILE *file = staged_begin(&staged, path);
    if (file)
        (void)fprintf(file,
                      "<svg xmlns='http://www.w3.org/2000/svg' width='%u' height='%u' "
                      "font-family='sans-serif' font-size='12'>\n"
                      "<style>.title{font-size:15px;font-weight:bold} .note{fill:#555} "
                      ".key{text-anchor:middle} .move{stroke:#999}\n"
                      ".comparator path{stroke:black;marker:url(#dot)}</style>\n"
                      "<marker id='dot' overflow='visible'><circle r='2.2'/></marker>\n"
                      "<rect width='100%%' height='100%%' fill='white'/>\n%s</svg>\n",
                      page.width, page.y, body);
    free(body);
    return file && staged_finish(&staged, file);
}
