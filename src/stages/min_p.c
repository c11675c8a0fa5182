/* Min-p (Nguyen et al. 2024). A ratio to the top probability needs no normaliser. */
#include "stage.h"

static sieve_lookahead lookahead(const void *stage_params, sieve_lookahead later) {
    const min_p_params *params = stage_params;
    if (params->p == 0) return later;
    return (sieve_lookahead){2 * SLACK - sieve_log(params->p), params->min_keep};
}

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const min_p_params *params = call->stage.params;
    if (params->p > 0) sieve_keep_from(c, threshold_at(c, sieve_log(params->p)), params->min_keep);
    return SIEVE_OK;
}

const sieve_method sieve_min_p = {
    .lookahead = lookahead,
    .apply = apply,
};
