/* P-less sampling: p >= the sum of p^2. */
#include "stage.h"

static double bar(double log_squares, double log_top, double entropy) {
    (void)entropy;
    return log_squares + 2 * log_top;
}

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    (void)call;
    /* The squares of the weights are the weights at half the temperature. */
    c->temperature /= 2;
    c->weighed = 0;
    const double log_squares = log_mass(sieve_totals(c, false).mass);
    c->temperature *= 2;
    c->weighed = 0;
    sieve_keep_probable(c, (sieve_probability_rule){bar, .reads_entropy = false}, log_squares, 1);
    return SIEVE_OK;
}

const sieve_method sieve_p_less = {.apply = apply};
