/* Eta sampling (Hewitt et al. 2022): p >= min(epsilon, sqrt(epsilon) exp(-H)). */
#include "stage.h"

enum { EPSILON, MIN_KEEP };

static double bar(double log_epsilon, double log_top, double entropy) {
    (void)log_top;
    return lesser(log_epsilon, log_epsilon / 2 - entropy);
}

static sieve_status apply(sieve_candidates *c, const sieve_stage *stage) {
    const double *params = stage->params;
    if (params[EPSILON] > 0) {
        const sieve_probability_rule rule = {bar, .reads_entropy = true};
        sieve_keep_probable(c, rule, sieve_log(params[EPSILON]), params[MIN_KEEP]);
    }
    return SIEVE_OK;
}

const sieve_method sieve_eta = {.params = {{UNIT, REQUIRED}, {COUNT, 1}}, .apply = apply};
