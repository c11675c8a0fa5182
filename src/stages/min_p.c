/* Min-p (Nguyen et al. 2024). A ratio to the top probability needs no normaliser. */
#include "stage.h"

enum { P, MIN_KEEP };

static sieve_tail_use tail_use(const double *params) {
    return params[P] > 0 ? DROPS_TAIL : LEAVES_TAIL;
}

static sieve_status apply(sieve_candidates *c, const sieve_stage *stage) {
    const double *params = stage->params;
    if (params[P] > 0) sieve_keep_from(c, threshold_at(c, sieve_log(params[P])), params[MIN_KEEP]);
    return SIEVE_OK;
}

const sieve_method sieve_min_p = {
    .params = {{UNIT, REQUIRED}, {COUNT, 1}},
    .tail_use = tail_use,
    .apply = apply,
};
