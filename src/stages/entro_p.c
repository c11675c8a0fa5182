/* "entro-p: An Entropy-Based Logit Processor for Improved Pass@k Reasoning" (2025). The entropy of
 * the tokens near the top sets both how deep the cut goes and the temperature after it. */
#include "stage.h"

enum { D, LOWER, UPPER, GAP, ON_PROBABILITIES };

static bool is_valid(const double *params, uint32_t list_length) {
    (void)list_length;
    return params[LOWER] <= params[UPPER];
}

static sieve_tail_use tail_use(const double *params) {
    (void)params;
    return DROPS_TAIL;
}

static sieve_status apply(sieve_candidates *c, const sieve_stage *stage) {
    const double *params = stage->params;
    sieve_keep_from(c, value_at(c, -params[GAP]), 1);
    const sieve_sums totals = sieve_totals(c, true);
    const double entropy = entropy_of(totals);
    const double margin = params[D] + entropy;

    double threshold = value_at(c, -margin);
    if (params[ON_PROBABILITIES] != 0) {
        /* p >= top p - margin, divided through by top p. */
        threshold = threshold_at(c, sieve_log(1 - margin * ((double)totals.mass / WEIGHT_ONE)));
    }
    if (threshold > c->cutoff) sieve_keep_from(c, threshold, 1);
    sieve_divide(c, clamp(entropy, params[LOWER], params[UPPER]));
    return SIEVE_OK;
}

const sieve_method sieve_entro_p = {
    .params = {{NON_NEGATIVE, 0.5}, {POSITIVE, 0.7}, {POSITIVE, 2}, {NON_NEGATIVE, 7}, {SWITCH, 0}},
    .is_valid = is_valid,
    .tail_use = tail_use,
    .apply = apply,
};
