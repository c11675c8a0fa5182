#include "stage.h"

enum { VALUE };

static sieve_tail_use tail_use(const double *params) {
    return params[VALUE] > 0 ? LEAVES_TAIL : DROPS_TAIL;
}

static sieve_status apply(sieve_candidates *c, const sieve_stage *stage) {
    sieve_apply_temperature(c, stage->params[VALUE]);
    return SIEVE_OK;
}

const sieve_method sieve_temperature = {
    .params = {{NON_NEGATIVE, REQUIRED}},
    .tail_use = tail_use,
    .apply = apply,
};
