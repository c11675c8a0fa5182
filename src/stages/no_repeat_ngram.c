#include "../survivors/edits.h"
#include "repeats.h"

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const no_repeat_ngram_params *params = call->stage.params;
    const sieve_history history = call->history;
    if (params->n == 0 || params->n > history.length) return SIEVE_OK;
    const uint32_t context = (uint32_t)params->n - 1;
    uint32_t *lengths = (uint32_t *)call->scratch;
    if (sieve_find_repeats(history, lengths) < context) return SIEVE_OK;

    sieve_begin_edits(c);
    if (context == 0) ban_token(c, history.tokens[0]); /* the one token that follows nothing */
    for (uint32_t back = 1; back < history.length; back++) {
        if (lengths[back] >= context) ban_token(c, history.tokens[history.length - back]);
    }
    sieve_settle(c);
    return SIEVE_OK;
}

const sieve_method sieve_no_repeat_ngram = {
    .scratch_size = sieve_repeats_scratch,
    .lookahead = lowers_some,
    .apply = apply,
    .window = whole_history,
};
