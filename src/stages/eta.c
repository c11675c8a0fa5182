/* Eta sampling (Hewitt et al. 2022): p >= min(epsilon, sqrt(epsilon) exp(-H)). */
#include "stage.h"

static double bar(double log_epsilon, double log_top, double entropy) {
    (void)log_top;
    return lesser(log_epsilon, log_epsilon / 2 - entropy);
}

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const eta_params *params = call->stage.params;
    if (params->epsilon > 0) {
        const sieve_probability_rule rule = {bar, .reads_entropy = true};
        sieve_keep_probable(c, rule, sieve_log(params->epsilon), params->min_keep);
    }
    return SIEVE_OK;
}

const sieve_method sieve_eta = {.apply = apply};
