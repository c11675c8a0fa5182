/* Epsilon sampling (Hewitt et al. 2022): p >= epsilon. */
#include "stage.h"

enum { EPSILON, MIN_KEEP };

static sieve_status apply(sieve_candidates *c, const sieve_stage *stage) {
    const double *params = stage->params;
    if (params[EPSILON] > 0) {
        sieve_keep_log_probability(c, sieve_log(params[EPSILON]), params[MIN_KEEP]);
    }
    return SIEVE_OK;
}

const sieve_method sieve_epsilon = {.params = {{UNIT, REQUIRED}, {COUNT, 1}}, .apply = apply};
