/* The cells of a job, in the order that they run. Those that share an input are neighbours. */
#ifndef HARNESS_SWEEP_PLAN_H
#define HARNESS_SWEEP_PLAN_H

#include "harness/sweep/worker.h"

enum { MOST_CELLS = 200000 }; /* in one shard */

/* Its cells are records with the status CELL_OK and no times, whose strings last as long as it and
 * its job do. */
typedef struct plan {
    const job *job;
    json_t *survey;
    text_list texts;
    size_t missing; /* algorithms that were named and can run on none of the devices */

    record *entrants; /* each a sorter with its parameters on a device */
    size_t entrant_count;
    record *cells;
    size_t count;
} plan;

/* Has the worker find what the job names. Free the plan after a failure too. */
sortlab_status plan_open(plan *cells, worker *hand, sortlab_error *error);
void plan_free(plan *cells);

/* Adds the product of the axes: of all inputs, or of every `shards`-th one from `shard` on. */
sortlab_status plan_add_product(plan *cells, const axes *product, uint64_t shard, uint64_t shards,
                                sortlab_error *error);
/* Refuses a plan whose cases, with every entrant in each, would be too many. */
sortlab_status plan_check_size(const plan *cells, double cases, uint64_t shards,
                               sortlab_error *error);
/* Adds one input, sorted in one way, for every entrant. */
void plan_add_case(plan *cells, const record *sort);
/* Lists the cells, for --dry-run. */
void plan_print(const plan *cells);

/* In matrix.c: the conformance matrix, with the job's axes in place of its own. */
sortlab_status plan_add_matrix(plan *cells, sortlab_error *error);
/* Keeps the job's shard of the kernels, since compiling is most of a check. */
void plan_shard_by_kernel(plan *cells);

#endif
