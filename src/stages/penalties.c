/* The repetition penalty (Keskar et al. 2019), and OpenAI's frequency and presence penalties. */
#include "../survivors/edits.h"
#include "stage.h"

enum { REPEAT, FREQUENCY, PRESENCE, WINDOW_LENGTH, REPLY_ONLY };

static sieve_tail_use tail_use(const double *params) {
    const bool only_lowers = params[REPEAT] >= 1 && params[FREQUENCY] >= 0 && params[PRESENCE] >= 0;
    return only_lowers ? LEAVES_TAIL : READS_TAIL;
}

static sieve_status apply(sieve_candidates *c, const sieve_stage *stage) {
    const double *params = stage->params;
    const double repeat = params[REPEAT];
    if (repeat == 1 && params[FREQUENCY] == 0 && params[PRESENCE] == 0) return SIEVE_OK;

    sieve_history history = sieve_recent(stage->state, params[WINDOW_LENGTH]);
    if (params[REPLY_ONLY] != 0 && history.length > stage->state->reply_length) {
        history = sieve_recent(stage->state, stage->state->reply_length);
    }
    if (sieve_tail_is_doomed(stage)) sieve_set_horizon(c);
    sieve_tally(c, history.tokens, history.length);

    /* Indexed by the logit's sign, which no branch predictor could guess. */
    const double multipliers[2] = {repeat, 1};
    const double divisors[2] = {1, repeat};
    const double frequency = params[FREQUENCY];
    const double presence = params[PRESENCE];
    for (uint32_t slot = 0; slot < c->count; slot++) {
        const int32_t seen = (int32_t)c->weights[slot].whole;
        if (seen == 0) continue;
        const double value = c->values[slot];
        edit_logit(c, slot, value * multipliers[value > 0] / divisors[value > 0],
                   seen * frequency + presence);
    }
    sieve_settle(c);
    return SIEVE_OK;
}

const sieve_method sieve_penalties = {
    .params = {{POSITIVE, 1}, {ANY_REAL, 0}, {ANY_REAL, 0}, {WINDOW, 64}, {SWITCH, 0}},
    .tail_use = tail_use,
    .apply = apply,
};
