/* "Who wins where": a row for each stretch of sizes that one sorter wins. */
#include "harness/report/escape.h"
#include "harness/report/page.h"
#include "harness/report/slices.h"
#include "harness/report/words.h"

enum { ROWS_IN_VIEW = 10 };

static void put_against_peer(FILE *out, pool *memory, const contest *race, const cell *one) {
    if (one && race->peer)
        print_html(out, "<div>%s <small>%s ÷ %s</small></div>",
                   say_ratio(memory, speedup(one, race->peer)),
                   say_sorter(memory, one, one->device),
                   say_sorter(memory, race->peer, one->device));
}

static void write_stretch(FILE *out, pool *memory, const cell *first, const cell *last) {
    const contest *race = last->contest;
    print_html(out, "<tr class=stretch><td class=n>%s", say_size(memory, first->record->size));
    if (first != last)
        print_html(out, " – %s", say_size(memory, last->record->size));
    fputs("<td>", out);
    put_sorter(out, last, say_sorter(memory, last, last->device));
    print_html(out, "<td class=n>%s", say_rate(memory, last));
    if (has_fair_lead(race))
        print_html(out, "<td>%s <small>%s</small>",
                   are_level(last, race->runner_up)
                       ? "≈"
                       : say_ratio(memory, speedup(last, race->runner_up)),
                   say_sorter(memory, race->runner_up, last->device));
    else
        fputs(race->runner_up ? "<td>†" : "<td>–", out);
    bool has_challenger = race->own || race->plugin;
    fputs(has_challenger && race->peer          ? "<td>"
          : has_challenger && race->unfair_peer ? "<td>†"
                                                : "<td>–",
          out);
    put_against_peer(out, memory, race, race->own);
    put_against_peer(out, memory, race, race->plugin);
    print_html(out, "<td class=n>%s\n", say_ratio(memory, speedup(race->copy, last)));
}

/* A stretch shows its last size, so one that spanned a loss to a peer would hide it. */
static bool is_alike(const cell *one, const cell *next) {
    return text_equal(one->label, next->label) &&
           !faster_elsewhere(one->contest) == !faster_elsewhere(next->contest);
}

/* A heading, and a row for each stretch of sizes that one sorter wins. Returns the rows written. */
static size_t write_stretches(FILE *out, pool *memory, cell_list winners) {
    print_html(out, "<tr class=group><th colspan=6>%s\n",
               say_input(memory, winners.items[0], AXIS_BIT(AXIS_SIZE)));
    size_t rows = 1;
    for (size_t first = 0, last = 0; last < winners.count; last++) {
        const cell *one = winners.items[last];
        if (last + 1 < winners.count && is_alike(one, winners.items[last + 1]))
            continue;
        rows++;
        write_stretch(out, memory, winners.items[first], one);
        first = last + 1;
    }
    return rows;
}

static void open_winners_table(FILE *out) {
    open_table(out);
    fputs("<th class=n>Sizes<th>Fastest on this device<th class=n>Throughput<th>Lead over the next"
          "<th>Against the best peer<th class=n>Time ÷ a copy's\n",
          out);
}

static void write_device_winners(FILE *out, pool *memory, cell_list winners) {
    cell_groups slices = slices_of(memory, winners, AXIS_BIT(AXIS_SIZE));
    open_winners_table(out);
    size_t next = 0;
    for (size_t rows = 0; next < slices.count && rows < ROWS_IN_VIEW; next++)
        rows += write_stretches(out, memory, slices.items[next]);
    close_table(out);
    if (next == slices.count)
        return;
    print_html(out, "<details><summary>%s</summary>\n",
               say_count(memory, slices.count - next, "more input"));
    open_winners_table(out);
    for (; next < slices.count; next++)
        write_stretches(out, memory, slices.items[next]);
    close_table(out);
    fputs("</details>\n", out);
}

void write_winners(FILE *out, const standings *all) {
    fputs("<h2 id=where>Who wins where</h2>\n<p class=note>A row is a stretch of sizes with one "
          "winner, and its numbers are for the largest of them. ≈ is a lead within the noise. "
          "“Against the best peer” counts every peer on the same hardware, and below 1 is a loss.",
          out);
    bool has_cliff = false;
    for (size_t i = 0; i < all->cells.count; i++)
        has_cliff |= all->cells.items[i]->contest->unfair_peer != NULL;
    if (has_cliff)
        fputs(
            " † The best peer that ran is a CUB segmented sort, which is needlessly slow at these "
            "lengths, so no ratio to it is quoted; cub-block is the fair peer for such rows.",
            out);
    fputs("</p>\n", out);
    for (size_t d = 0, tables = 0; d < all->devices.count; d++) {
        cell_list winners = winners_among(all->memory, all->devices.items[d]);
        if (winners.count == 0)
            continue;
        print_html(out, "<details%s><summary><b>%s</b></summary>\n", tables++ ? "" : " open",
                   winners.items[0]->device);
        write_device_winners(out, all->memory, winners);
        fputs("</details>\n", out);
    }
}
