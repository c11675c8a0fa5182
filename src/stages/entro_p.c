/* "entro-p: An Entropy-Based Logit Processor for Improved Pass@k Reasoning" (2025). The entropy of
 * the tokens near the top sets both how deep the cut goes and the temperature after it. */
#include "stage.h"

static sieve_lookahead lookahead(const void *stage_params, sieve_lookahead later) {
    const entro_p_params *params = stage_params;
    (void)later;
    return (sieve_lookahead){params->gap, 1};
}

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const entro_p_params *params = call->stage.params;
    sieve_keep_from(c, value_at(c, -params->gap), 1);
    const sieve_sums totals = sieve_totals(c, true);
    const double entropy = entropy_of(totals);
    const double margin = params->d + entropy;

    double threshold = value_at(c, -margin);
    if (params->rule != 0) {
        /* p >= top p - margin, divided through by top p. */
        threshold = threshold_at(c, sieve_log(1 - margin * ((double)totals.mass / WEIGHT_ONE)));
    }
    if (threshold > c->cutoff) sieve_keep_from(c, threshold, 1);
    sieve_divide(c, clamp(entropy, params->lower, params->upper));
    return SIEVE_OK;
}

const sieve_method sieve_entro_p = {
    .lookahead = lookahead,
    .apply = apply,
};
