/* Arithmetic sampling (Vilnis et al. 2023), with a stratum for each try.
 *
 * Lay every possible reply along [0, 1), each as long as it is likely. A try owns an interval of
 * that line and draws a point in it, one token at a time: after each token, what the interval has
 * of that token's range is stretched as the range is, to [0, 1). Soon the interval is all of it. */
#ifndef SIEVE_TRIES_H
#define SIEVE_TRIES_H

#include "state.h"

static inline bool is_try(const sieve_state *state) {
    return state->interval.low > 0 || state->interval.high < 1;
}

static inline bool interval_is_valid(sieve_interval interval) {
    return interval.low >= 0 && interval.low < interval.high && interval.high <= 1;
}

/* The interval after a token of this weight, which has `before` of the `total` ahead of it. */
sieve_interval sieve_interval_after(sieve_interval interval, uint64_t before, uint64_t weight,
                                    uint64_t total);

#endif
