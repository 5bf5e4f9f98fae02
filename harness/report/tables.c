/* The end of the page, where no cell is left out. */
#include "harness/report/escape.h"
#include "harness/report/page.h"
#include "harness/report/words.h"

enum { MOST_FAILURES_IN_VIEW = 10 };

static cell_list with_status(pool *memory, cell_list cells, cell_status status) {
    cell_list chosen = cells_new(memory, cells.count);
    for (size_t i = 0; i < cells.count; i++)
        if (cells.items[i]->record->status == status)
            chosen.items[chosen.count++] = cells.items[i];
    return chosen;
}

/* The cells have one device, one sorter and one status. */
static void write_reasons(FILE *out, pool *memory, cell_list cells) {
    const cell *first = cells.items[0];
    const char *status = cell_status_name(first->record->status);
    print_html(out, "<details%s><summary><span class=%s>%zu %s</span>: ",
               has_failed(first) && cells.count <= MOST_FAILURES_IN_VIEW ? " open" : "", status,
               cells.count, status);
    put_sorter(out, first, first->sorter);
    print_html(out, " on %s</summary>\n", first->device);
    open_table(out);
    fputs("<th>Input<th>Reason\n", out);
    for (size_t i = 0; i < cells.count; i++)
        print_html(out, "<tr><td class=input>%s<td>%s\n", say_input(memory, cells.items[i], 0),
                   cells.items[i]->record->reason);
    close_table(out);
    fputs("</details>\n", out);
}

void write_untimed(FILE *out, const standings *all) {
    if (with_status(all->memory, all->cells, CELL_OK).count == all->cells.count)
        return;
    const size_t failed = with_status(all->memory, all->cells, CELL_WRONG).count +
                          with_status(all->memory, all->cells, CELL_ERROR).count;
    print_html(
        out,
        "<details%s><summary>Which cells have no time, and why?</summary><div id=untimed></div>\n",
        failed ? " open" : "");
    for (cell_status status = CELL_WRONG; status < CELL_STATUS_COUNT; status++) {
        for (size_t d = 0; d < all->devices.count; d++) {
            cell_list cells = with_status(all->memory, all->devices.items[d], status);
            cell_groups sorters = cells_by_sorter(all->memory, cells);
            for (size_t s = 0; s < sorters.count; s++)
                write_reasons(out, all->memory, sorters.items[s]);
        }
    }
    fputs("</details>\n", out);
}

static void write_time(FILE *out, pool *memory, const cell *one) {
    const record *source = one->record;
    if (!is_ok(one)) {
        const char *status = cell_status_name(source->status);
        print_html(out, "<td class=\"n %s\">%s", status, status);
        return;
    }
    fputs(one == one->contest->winner ? "<td class=\"n best\">" : "<td class=n>", out);
    print_html(out, "%s%s",
               source->beats_copy ? "!"
               : source->noisy    ? "~"
                                  : "",
               say_number(memory, source->median_ms));
    if (picked_another(one))
        print_html(out, " <small>%s</small>", source->picked);
}

static void write_row(FILE *out, pool *memory, cell_list row, cell_groups sorters) {
    print_html(out, "<tr><td class=n>%s", say_size(memory, row.items[0]->record->size));
    for (size_t s = 0; s < sorters.count; s++) {
        size_t i = 0;
        while (i < row.count &&
               !text_equal(row.items[i]->sorter, sorters.items[s].items[0]->sorter))
            i++;
        if (i < row.count)
            write_time(out, memory, row.items[i]);
        else
            fputs("<td>", out);
    }
    fputc('\n', out);
}

static void write_times(FILE *out, pool *memory, cell_list slice, bool open) {
    print_html(out, "<details%s><summary>%s</summary>\n", open ? " open" : "",
               say_input(memory, slice.items[0], AXIS_BIT(AXIS_SIZE)));
    cell_groups sorters = cells_by_sorter(memory, slice);
    open_table(out);
    fputs("<th class=n>Size", out);
    for (size_t s = 0; s < sorters.count; s++)
        print_html(out, "<th class=n>%s%s", sorters.items[s].items[0]->sorter,
                   any_timed(sorters.items[s])->terms);
    cell_groups rows = cells_group(memory, slice, AXIS_BIT(AXIS_ALGORITHM));
    for (size_t r = 0; r < rows.count; r++)
        write_row(out, memory, rows.items[r], sorters);
    close_table(out);
    fputs("</details>\n", out);
}

void write_every_cell(FILE *out, const standings *all) {
    fputs("<details><summary>What did every cell take?</summary>\n<p id=cells class=note>Median "
          "times in milliseconds, with the "
          "fastest sort in bold. ~ marks a noisy cell, and ! one that beat a copy. results.csv has "
          "them in full precision.</p>\n",
          out);
    for (const cell_list *device = all->devices.items;
         device < all->devices.items + all->devices.count; device++) {
        cell_groups slices =
            cells_group(all->memory, *device, AXIS_BIT(AXIS_ALGORITHM) | AXIS_BIT(AXIS_SIZE));
        print_html(out, "<details><summary><b>%s</b>: %s</summary>\n", device->items[0]->device,
                   say_count(all->memory, device->count, "cell"));
        for (size_t i = 0; i < slices.count; i++)
            write_times(out, all->memory, slices.items[i], i == 0);
        fputs("</details>\n", out);
    }
    fputs("</details>\n", out);
}
