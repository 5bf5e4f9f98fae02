/* The worker's side: the only part of a sweep that loads drivers and modules or starts threads.
 *
 *   request              replies, the last of which is {"done": ...}
 *   {"survey": true}     done: {"devices", "sorters", "files"}, or {"refusal": why}
 *   {"cells": [record]}  {"input_hash"}, then {"cell": k, "record", "fault"} for each
 *   {"shrink": record, "name": stem}   done: {"count", "reason", "input", "layout" or "offsets"} */
#ifndef HARNESS_SWEEP_BENCH_H
#define HARNESS_SWEEP_BENCH_H

#include "harness/sweep/job.h"

typedef struct bench {
    const job *job;
    watch *watch;
    void (*reply)(void *context, json_t *message); /* takes the message over */
    void *context;

    catalog catalog;
    device *devices;
    size_t device_count;
    forecast forecast;

    char *input_name; /* says which input `data` holds */
    dataset data;
    subject subject;
} bench;

void bench_serve(bench *lab, const json_t *request);
void bench_close(bench *lab);

/* What the requests share. Each keeps what it made for the next call, and gives NULL on failure. */
const catalog *bench_catalog(bench *lab, sortlab_error *error);
device *bench_device(bench *lab, const char *selector, sortlab_error *error);
const dataset *bench_input(bench *lab, const record *cell, sortlab_error *error);
/* A batch with the job's limits, which lacks only its trials and its `ended`. */
batch bench_batch(bench *lab, device *dev, subject *input);

/* In survey.c and reproduce.c. */
json_t *bench_survey(bench *lab);
json_t *bench_shrink(bench *lab, const record *cell, const char *name);

#endif
