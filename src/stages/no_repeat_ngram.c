#include "../survivors/edits.h"
#include "repeats.h"

enum { N };

static sieve_status apply(sieve_candidates *c, const sieve_stage *stage) {
    const sieve_history history = sieve_recent(stage->state, -1);
    if (stage->params[N] == 0 || stage->params[N] > history.length) return SIEVE_OK;
    const uint32_t context = (uint32_t)stage->params[N] - 1;
    uint32_t *lengths = (uint32_t *)stage->scratch;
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
    .params = {{COUNT, REQUIRED}},
    .scratch_size = sieve_repeats_scratch,
    .tail_use = always_leaves_tail,
    .apply = apply,
};
