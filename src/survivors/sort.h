#ifndef SIEVE_SORT_H
#define SIEVE_SORT_H

#include "candidates.h"

/* Sorts pairs by value, descending, then by id. The spare arrays are as long as the others. */
void sieve_sort(double *values, uint32_t *ids, uint32_t count, sieve_cell *spare_values,
                uint32_t *spare_ids);

/* Lists every survivor, in rank order. For what a cut has left, not for deciding one. */
void sieve_sort_survivors(sieve_candidates *c);

#endif
