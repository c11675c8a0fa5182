/* Top-a: p >= a (top p)^2. */
#include "stage.h"

static double bar(double log_a, double log_top, double entropy) {
    (void)entropy;
    return log_a + 2 * log_top;
}

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const top_a_params *params = call->stage.params;
    if (params->a > 0) {
        const sieve_probability_rule rule = {bar, .reads_entropy = false};
        sieve_keep_probable(c, rule, sieve_log(params->a), params->min_keep);
    }
    return SIEVE_OK;
}

const sieve_method sieve_top_a = {.apply = apply};
