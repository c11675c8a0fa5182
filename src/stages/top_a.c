/* Top-a: p >= a (top p)^2. */
#include "stage.h"

enum { A, MIN_KEEP };

static double bar(double log_a, double log_top, double entropy) {
    (void)entropy;
    return log_a + 2 * log_top;
}

static sieve_status apply(sieve_candidates *c, const sieve_stage *stage) {
    const double *params = stage->params;
    if (params[A] > 0) {
        const sieve_probability_rule rule = {bar, .reads_entropy = false};
        sieve_keep_probable(c, rule, sieve_log(params[A]), params[MIN_KEEP]);
    }
    return SIEVE_OK;
}

const sieve_method sieve_top_a = {.params = {{UNIT, REQUIRED}, {COUNT, 1}}, .apply = apply};
