/* Epsilon sampling (Hewitt et al. 2022): p >= epsilon. */
#include "stage.h"

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const epsilon_params *params = call->stage.params;
    if (params->epsilon > 0) {
        sieve_keep_log_probability(c, sieve_log(params->epsilon), params->min_keep);
    }
    return SIEVE_OK;
}

const sieve_method sieve_epsilon = {.apply = apply};
