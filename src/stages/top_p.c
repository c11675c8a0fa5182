/* Nucleus sampling (Holtzman et al. 2020). */
#include "stage.h"

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const top_p_params *params = call->stage.params;
    if (params->p < 1) sieve_keep_nucleus(c, params->p, params->min_keep, call->is_last);
    return SIEVE_OK;
}

const sieve_method sieve_top_p = {.apply = apply};
