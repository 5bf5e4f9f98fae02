#include "harness/report/spreadsheet.h"

#include "harness/report/coverage.h"
#include "harness/report/escape.h"
#include <inttypes.h>
#include <stdlib.h>

/* Columns may be added at the end, and never moved. */
static const char header[] = SPREADSHEET_MARK
    "params,input_hash,count,tuning,version,picked,status,reason,median_ms,keys_per_second,wall_ms,"
    "transfer_ms,build_ms,scratch_bytes,launches,modelled_bytes,noisy,samples_ms,run,column,beats_"
    "copy,bits,top,caveat,tile,threads\n";

/* The fewest digits that give the same double again. */
static void put_exact(FILE *out, double number) {
    char digits[32];
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, number);
        if (strtod(digits, NULL) == number)
            break;
    }
    fputs(digits, out);
}

static void put_texts(FILE *out, const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        put_csv(out, texts[i]);
        fputc(',', out);
    }
}

static void put_description(FILE *out, const record *row) {
    const char *what[] = {
        row->algorithm, row->device,      row->device_type, row->device_name,
        row->key,       row->value,       row->order,       row->stable ? "true" : "false",
        row->layout,    row->distribution};
    const char *input[] = {row->seed, row->params, row->input_hash};
    const char *outcome[] = {row->tuning, row->version, row->picked, cell_status_name(row->status),
                             row->reason};
    put_texts(out, what, COUNT_OF(what));
    fprintf(out, "%" PRIu64 ",", row->size);
    put_texts(out, input, COUNT_OF(input));
    fprintf(out, "%" PRIu64 ",", row->count);
    put_texts(out, outcome, COUNT_OF(outcome));
}

static void put_measurements(FILE *out, const record *row) {
    if (row->status != CELL_OK) {
        fputs(",,,,,,,,,,", out);
        return;
    }
    put_exact(out, row->median_ms);
    fputc(',', out);
    if (row->median_ms > 0)
        put_exact(out, 1e3 * (double)row->count / row->median_ms);
    const double times[] = {row->wall_ms, row->transfer_ms, row->build_ms};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        fputc(',', out);
        put_exact(out, times[i]);
    }
    fprintf(out, ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%s,", row->scratch_bytes, row->launches,
            row->modelled_bytes, row->noisy ? "true" : "false");
    for (size_t i = 0; i < row->sample_count; i++) {
        fputs(i ? " " : "", out);
        put_exact(out, row->samples_ms[i]);
    }
    fputc(',', out);
}

void write_spreadsheet(FILE *out, const results *all) {
    fputs(header, out);
    char *run = NULL;
    for (const record *row = all->records; row < all->records + all->count; row++) {
        if (row == all->records || row->run != row[-1].run) {
            free(run);
            run = run_name(&all->runs[row->run]);
        }
        put_description(out, row);
        put_measurements(out, row);
        put_csv(out, run);
        fputc(',', out);
        put_csv(out, row->column);
        fputs(row->beats_copy ? ",true," : ",false,", out);
        put_csv(out, row->bits);
        fprintf(out, ",%.0" PRIu64 ",", row->top);
        put_csv(out, row->caveat);
        fputc(',', out);
        put_csv(out, row->tile);
        fprintf(out, ",%.0" PRIu64 "\n", row->threads);
    }
    free(run);
}
