#include "../survivors/edits.h"
#include "stage.h"

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const min_tokens_params *params = call->stage.params;
    if (call->reply_length < params->count) {
        sieve_ban(c, list_items(&params->end_tokens), params->end_tokens.length);
    }
    return SIEVE_OK;
}

const sieve_method sieve_min_tokens = {.apply = apply, .lookahead = lowers_some};
