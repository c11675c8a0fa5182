/* Locally typical sampling (Meister et al. 2023). |-ln p - H| is a token's distance from the mean
 * logit, so this is top-p about another centre. */
#include "stage.h"

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const typical_params *params = call->stage.params;
    if (params->p == 1) return SIEVE_OK;
    sieve_keep_typical(c, params->p, params->min_keep);
    c->cutoff = NAN;
    return SIEVE_OK;
}

const sieve_method sieve_typical = {.apply = apply};
