#include "stage.h"

enum { K };

static sieve_tail_use tail_use(const double *params) {
    if (params[K] == 0) return LEAVES_TAIL;
    return params[K] < HORIZON_RANK ? DROPS_TAIL : READS_TAIL;
}

static sieve_status apply(sieve_candidates *c, const sieve_stage *stage) {
    const double k = stage->params[K];
    if (k > 0 && k < c->row.length) sieve_keep_first(c, k);
    return SIEVE_OK;
}

const sieve_method sieve_top_k = {
    .params = {{COUNT, REQUIRED}},
    .tail_use = tail_use,
    .apply = apply,
};
