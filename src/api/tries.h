/* Arithmetic sampling (Vilnis et al. 2023), with a stratum for each try.
 *
 * Lay every possible reply along [0, 1), each as long as it is likely. A try owns a share of that
 * line and draws a point in it, one token at a time: after each token, what the share has of that
 * token's range is stretched as the range is, to [0, 1). Soon the share is all of it. */
#ifndef SIEVE_TRIES_H
#define SIEVE_TRIES_H

#include "state.h"

static inline bool is_try(const sieve_state *state) {
    return state->share.low > 0 || state->share.high < 1;
}

static inline bool share_is_valid(sieve_share share) {
    return share.low >= 0 && share.low < share.high && share.high <= 1;
}

/* The share after a token of this weight, which has `before` of the `total` ahead of it. */
sieve_share sieve_share_after(sieve_share share, uint64_t before, uint64_t weight, uint64_t total);

#endif
