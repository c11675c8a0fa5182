/* Where the history's ending has occurred before, for DRY and the n-gram ban. */
#ifndef SIEVE_REPEATS_H
#define SIEVE_REPEATS_H

#include "stage.h"

uint64_t sieve_repeats_scratch(const void *params, sieve_shape shape);

/* For each `back` in [1, length), sets lengths[back] to the number of tokens that match at the end
 * of the history and `back` tokens before its end. What followed that earlier match is
 * tokens[length - back]. Returns the longest. Linear time. */
uint32_t sieve_find_repeats(sieve_history history, uint32_t *lengths);

#endif
