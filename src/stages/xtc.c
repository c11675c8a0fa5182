/* Exclude top choices: on a coin's toss, of the tokens above a threshold only the least stays. */
#include "stage.h"

static bool is_excluded(const sieve_candidates *c, const xtc_params *params, uint32_t slot,
                        double threshold, uint32_t last) {
    return c->values[slot] >= threshold && slot != last && !list_has(&params->exempt, c->ids[slot]);
}

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const xtc_params *params = call->stage.params;
    if (call->coin >= params->probability) return SIEVE_OK;

    sieve_open_all(c);
    const double log_ratio = sieve_log(params->threshold) + log_mass(sieve_totals(c, false).mass);
    const double threshold = threshold_at(c, log_ratio);
    const uint32_t choices = sieve_count_listed(c, threshold);
    if (log_ratio > SLACK || choices < 2) return SIEVE_OK;

    const uint32_t last = sieve_slot_of_rank(c, choices);
    uint32_t kept = 0;
    for (uint32_t i = 0; params->min_keep > 1 && i < c->count; i++) {
        kept += !is_excluded(c, params, i, threshold, last);
    }
    if (params->min_keep > 1 && kept < params->min_keep) return SIEVE_OK;
    for (uint32_t i = 0; i < c->count; i++) {
        if (is_excluded(c, params, i, threshold, last)) c->values[i] = -INFINITY;
    }
    sieve_settle(c);
    return SIEVE_OK;
}

const sieve_method sieve_xtc = {
    .apply = apply,
};
