/* The reference's rows are cut to k. Where ties across the cut allow a choice, the sorter's own
 * choice is put in if it is a fair one. Then the two are judged as any sort's output is. */
#include "harness/verify/first_k.h"

#include "harness/verify/keys.h"
#include "support/text.h"
#include <stdlib.h>

static uint64_t row_to_alter(const row_map *rows) {
    for (uint64_t row = 0; row < rows->count; row++)
        if (row_length(rows, row) > 1)
            return row;
    return NO_ROW;
}

/* The first place in the input that holds the key of this rank. */
static uint64_t place_of(const output_pair *sides, const row_map *rows, uint64_t row,
                         uint64_t rank) {
    const size_t bytes = dataset_key_bytes(sides->data);
    uint64_t place = row_start(rows, row);
    const char *key = element_at(sides->expected.keys, bytes, place + rank * rows->stride);
    while (memcmp(element_at(sides->data->keys, bytes, place), key, bytes) != 0)
        place += rows->stride;
    return place;
}

bool find_alteration(const output_pair *sides, uint64_t *to, uint64_t *from) {
    const row_map rows = rows_of(sides->data);
    const uint64_t row = row_to_alter(&rows);
    if (row == NO_ROW)
        return false;
    *to = place_of(sides, &rows, row, 0);
    *from = place_of(sides, &rows, row, row_length(&rows, row) - 1);
    return true;
}

/* One row of the reference, and its place in the outputs. */
typedef struct row_pair {
    const first_k *first;
    size_t key_bytes, value_bytes;
    uint64_t start, stride, length, kept, output_start;
    bool is_altered; /* so each pair moves up, and the first value goes last */
} row_pair;

static const char *key_of_rank(const row_pair *row, uint64_t rank) {
    rank += row->is_altered && rank + 1 < row->length;
    return element_at(row->first->sides.expected.keys, row->key_bytes,
                      row->start + rank * row->stride);
}

static uint64_t value_place(const row_pair *row, uint64_t rank) {
    rank += row->is_altered;
    return row->start + (rank < row->length ? rank : 0) * row->stride;
}

static uint64_t output_place(const row_pair *row, uint64_t rank) {
    return row->output_start + rank * row->stride;
}

static void put_in_cut(const row_pair *row, uint64_t place, uint64_t rank) {
    const first_k *first = row->first;
    copy_element(row->key_bytes, first->cut.keys, place, key_of_rank(row, rank), 0);
    copy_element(row->value_bytes, first->cut.values, place, first->sides.expected.values,
                 value_place(row, rank));
}

static bool ties_with_last_kept(const row_pair *row, uint64_t rank) {
    const output_pair *sides = &row->first->sides;
    return elements_tie(sides->data, sides->ignored_bits, key_of_rank(row, rank),
                        key_of_rank(row, row->kept - 1));
}

static uint64_t pair_digest(const row_pair *row, const void *key, const void *values,
                            uint64_t place) {
    return scramble(load_bits(key, row->key_bytes, 0)) ^ load_bits(values, row->value_bytes, place);
}

typedef struct claim {
    uint64_t digest;
    uint64_t met; /* in the first of equal claims: how many of them have been */
} claim;

static int compare_claims(const void *left, const void *right) {
    const claim *a = left, *b = right;
    return (a->digest > b->digest) - (a->digest < b->digest);
}

static uint64_t first_claim_from(const claim *claims, uint64_t count, uint64_t digest) {
    uint64_t low = 0;
    while (low < count) {
        const uint64_t middle = low + (count - low) / 2;
        if (claims[middle].digest < digest)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/* Each of the sorter's pairs claims one of the reference's that tie with the kth. Those that get
 * one take the last places of the cut. */
static void accept_choice_of_ties(const row_pair *row) {
    const output_pair *sides = &row->first->sides;
    claim *claims = allocate(row->kept, sizeof *claims);
    for (uint64_t rank = 0; rank < row->kept; rank++) {
        const uint64_t place = output_place(row, rank);
        claims[rank].digest =
            pair_digest(row, element_at(sides->actual.keys, row->key_bytes, place),
                        sides->actual.values, place);
    }
    qsort(claims, row->kept, sizeof *claims, compare_claims);

    uint64_t filled = row->kept - 1;
    while (filled > 0 && ties_with_last_kept(row, filled - 1))
        filled--;
    for (uint64_t rank = filled;
         filled < row->kept && rank < row->length && ties_with_last_kept(row, rank); rank++) {
        const uint64_t digest = pair_digest(row, key_of_rank(row, rank), sides->expected.values,
                                            value_place(row, rank));
        const uint64_t first = first_claim_from(claims, row->kept, digest);
        const uint64_t next = first < row->kept ? first + claims[first].met : first;
        if (next < row->kept && claims[next].digest == digest) {
            claims[first].met++;
            put_in_cut(row, output_place(row, filled++), rank);
        }
    }
    free(claims);
}

static void cut_rows(const first_k *self, bool is_altered, bool allows_choice) {
    const row_map rows = rows_of(self->sides.data), outputs = rows_of(&self->shape);
    const uint64_t altered = is_altered ? row_to_alter(&rows) : NO_ROW;
#pragma omp parallel for schedule(guided) if (self->shape.stored > WORTH_THREADS)
    for (uint64_t nth = 0; nth < rows.count; nth++) {
        const uint64_t length = row_length(&rows, nth);
        const row_pair row = {self,
                              dataset_key_bytes(&self->shape),
                              self->sides.value_bytes,
                              row_start(&rows, nth),
                              rows.stride,
                              length,
                              length < self->k ? length : self->k,
                              row_start(&outputs, nth),
                              nth == altered};
        for (uint64_t rank = 0; rank < row.kept; rank++)
            put_in_cut(&row, output_place(&row, rank), rank);
        if (allows_choice && row.kept < length && ties_with_last_kept(&row, row.kept))
            accept_choice_of_ties(&row);
    }
}

finding judge_first_k(const first_k *self, bool is_altered) {
    output_pair sides = self->sides;
    sides.data = &self->shape;
    sides.expected = self->cut;
    sides.stable = sides.stable && !sides.in_any_order && !is_altered;
    cut_rows(self, is_altered, !sides.stable);
    return judge_output(&sides);
}
