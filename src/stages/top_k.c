#include "stage.h"

static sieve_lookahead lookahead(const void *stage_params, sieve_lookahead later) {
    const top_k_params *params = stage_params;
    if (params->k == 0) return later;
    return params->k < HORIZON_RANK ? (sieve_lookahead){0, params->k} : WHOLE_ROW;
}

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const top_k_params *params = call->stage.params;
    const double k = params->k;
    if (k > 0 && k < c->row.length) sieve_keep_first(c, k);
    return SIEVE_OK;
}

const sieve_method sieve_top_k = {
    .lookahead = lookahead,
    .apply = apply,
};
