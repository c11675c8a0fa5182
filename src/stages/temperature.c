#include "stage.h"

static sieve_lookahead lookahead(const void *stage_params, sieve_lookahead later) {
    const temperature_params *params = stage_params;
    if (params->value == 0) return (sieve_lookahead){0, 1};
    return (sieve_lookahead){later.depth * params->value, later.rank};
}

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const temperature_params *params = call->stage.params;
    sieve_apply_temperature(c, params->value);
    return SIEVE_OK;
}

const sieve_method sieve_temperature = {
    .lookahead = lookahead,
    .apply = apply,
};
