/* The repetition penalty (Keskar et al. 2019), and OpenAI's frequency and presence penalties. */
#include "../survivors/edits.h"
#include "stage.h"

static sieve_lookahead lookahead(const void *stage_params, sieve_lookahead later) {
    const penalties_params *params = stage_params;
    const bool only_lowers = params->repeat >= 1 && params->frequency >= 0 && params->presence >= 0;
    return only_lowers ? lowers_some(params, later) : WHOLE_ROW;
}

static double window(const void *params) { return ((const penalties_params *)params)->window; }

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const penalties_params *params = call->stage.params;
    const double repeat = params->repeat;
    if (repeat == 1 && params->frequency == 0 && params->presence == 0) return SIEVE_OK;

    const sieve_history history = in_scope(call, params->window, params->scope);
    sieve_guess_horizon(c, lookahead(params, call->later));
    sieve_tally(c, history.tokens, history.length);

    /* Indexed by the logit's sign, because a branch on that could not be predicted. */
    const double multipliers[2] = {repeat, 1};
    const double divisors[2] = {1, repeat};
    const double frequency = params->frequency;
    const double presence = params->presence;
    const bool exempts_any = params->exempt.length > 0;
    for (uint32_t slot = 0; slot < c->count; slot++) {
        const int32_t seen = (int32_t)c->weights[slot].integer;
        if (seen == 0 || (exempts_any && list_has(&params->exempt, c->ids[slot]))) continue;
        const double value = c->values[slot];
        edit_logit(c, slot, value * multipliers[value > 0] / divisors[value > 0],
                   seen * frequency + presence);
    }
    sieve_settle(c);
    return SIEVE_OK;
}

const sieve_method sieve_penalties = {
    .lookahead = lookahead,
    .apply = apply,
    .window = window,
};
