/* Where a sort's time goes, from the record of a cell that was explained. */
#ifndef HARNESS_EXPLAIN_ACCOUNT_H
#define HARNESS_EXPLAIN_ACCOUNT_H

#include "harness/results/record.h"

/* The record's JSON, with "copy_share" in each phase, and "causes_ms" and "verdict" beside them.
 * `copy` is that of the same input and device, or NULL. The caller owns the result. */
json_t *account_for(const record *cell, const record *copy);

void print_account(const record *cell, const json_t *account);
/* `accounts` has one for each of the cells. */
void print_side_by_side(const record *const *cells, const json_t *accounts);

#endif
