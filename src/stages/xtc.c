/* Exclude top choices: on a coin's toss, of the tokens above a threshold only the least stays. */
#include "stage.h"

enum { PROBABILITY, THRESHOLD, MIN_KEEP };

static sieve_status apply(sieve_candidates *c, const sieve_stage *stage) {
    const double *params = stage->params;
    if (sieve_uniform(stage->state, stage->index + 1) >= params[PROBABILITY]) return SIEVE_OK;

    sieve_open_all(c);
    const double log_ratio = sieve_log(params[THRESHOLD]) + log_mass(sieve_totals(c, false).mass);
    const double threshold = threshold_at(c, log_ratio);
    const uint32_t choices = sieve_count_listed(c, threshold);
    if (log_ratio > SLACK || choices < 2 || c->count - choices + 1 < params[MIN_KEEP]) {
        return SIEVE_OK;
    }

    const uint32_t last = sieve_slot_of_rank(c, choices);
    for (uint32_t i = 0; i < c->count; i++) {
        if (c->values[i] >= threshold && i != last) c->values[i] = -INFINITY;
    }
    sieve_settle(c);
    return SIEVE_OK;
}

const sieve_method sieve_xtc = {
    .params = {{UNIT, REQUIRED}, {UNIT, 0.1}, {COUNT, 1}},
    .apply = apply,
};
