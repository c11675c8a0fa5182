/* Masks each token whose bytes would complete a phrase within the reply. */
#include "../survivors/edits.h"
#include "../text/matcher.h"
#include "stage.h"

typedef struct {
    sieve_cursor cursor;
    uint32_t completed; /* as in sieve_phrase_progress */
} reading;

static uint64_t prepared_size(const sieve_stage *stage) {
    const ban_phrases_params *params = stage->params;
    return sieve_matcher_size(params->phrases.length, stage->vocabulary);
}

static sieve_status prepare(const sieve_stage *stage, void *matcher) {
    const ban_phrases_params *params = stage->params;
    sieve_matcher_init(matcher, list_text(&params->phrases), params->ignore_case != 0,
                       params->word_start != 0, stage->vocabulary);
    return SIEVE_OK;
}

/* What was read of the prompt does not count. */
static sieve_cursor cursor_in_reply(const reading *r, uint32_t reply_length) {
    return reply_length > 0 ? r->cursor : (sieve_cursor){0};
}

static void hear(const sieve_stage *stage, void *state, uint32_t token, uint32_t reply_length) {
    const ban_phrases_params *params = stage->params;
    reading *r = state;
    r->cursor = cursor_in_reply(r, reply_length);
    r->completed =
        sieve_matcher_read(stage->prepared, &r->cursor, token_text(stage->vocabulary, token));
    if (list_has(&params->exempt, token)) r->completed = 0;
}

static sieve_phrase_progress find_phrase(const sieve_stage *stage, const void *state) {
    const reading *r = state;
    return (sieve_phrase_progress){r->completed, sieve_matcher_pending(stage->prepared, r->cursor)};
}

static bool state_is_valid(const sieve_stage *stage, const void *state) {
    return sieve_cursor_is_valid(stage->prepared, ((const reading *)state)->cursor);
}

static uint64_t banned_among(const void *user, uint32_t block, uint64_t tokens) {
    const sieve_call *call = user;
    const ban_phrases_params *params = call->stage.params;
    const sieve_cursor cursor = cursor_in_reply(call->state, call->reply_length);
    uint64_t banned = sieve_completing_tokens(call->stage.prepared, cursor, call->stage.vocabulary,
                                              block, tokens);
    for (uint64_t rest = banned; rest; rest &= rest - 1) {
        const uint32_t i = lowest_bit(rest);
        banned ^= (uint64_t)list_has(&params->exempt, block * BLOCK + i) << i;
    }
    return banned;
}

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    if (!call->defers_bans) sieve_ban_where(c, banned_among, call, call->later);
    return SIEVE_OK;
}

const sieve_method sieve_ban_phrases = {
    .apply = apply,
    .lookahead = lowers_some,
    .needs_vocabulary = always,
    .prepared_size = prepared_size,
    .prepare = prepare,
    .state_size = sizeof(reading),
    .state_is_valid = state_is_valid,
    .hear = hear,
    .find_phrase = find_phrase,
};
