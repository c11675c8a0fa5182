#include "horizon.h"

double sieve_lowest_read(const sieve_candidates *c, sieve_lookahead later) {
    if (!c->row_is_open || !c->may_set_horizon || later.depth == INFINITY ||
        later.rank > HORIZON_RANK) {
        return -INFINITY;
    }
    double lowest = value_at(c, -later.depth);
    if (later.rank > 1) lowest = lesser(lowest, sieve_row_bar(&c->row, (uint32_t)later.rank));
    return lowest > LOWEST_LOGIT ? lowest : -INFINITY;
}

void sieve_guess_horizon(sieve_candidates *c, sieve_lookahead later) {
    /* Deep enough for the usual top-k, min-p and entro-p, even if the top tokens are lowered. */
    const sieve_lookahead generous = {10, HORIZON_RANK};
    if (c->horizon == -INFINITY && later.depth < INFINITY) {
        c->horizon = sieve_lowest_read(c, generous);
    }
}
