/* The tests of what only radix does, in the GPU form. They run in test_kernels, so that their
 * kernels count as run. */
#ifndef SORTLAB_TESTS_RADIX_CASES_H
#define SORTLAB_TESTS_RADIX_CASES_H

void radix_sorts_long_rows(void **state);
void radix_adds_up_blocks_of_chunks(void **state);
void radix_sorts_one_tile_by_digits(void **state);
void radix_sorts_from_the_lowest_digit(void **state);
void radix_sorts_keys_near_their_places_in_windows(void **state);
void radix_sorts_up_to_a_count_from_the_lowest_digit(void **state);
void radix_leaves_only_even_keys_to_the_msd_sort(void **state);
void radix_leaves_keys_that_are_nearly_all_alike_to_the_msd_sort(void **state);

#endif
