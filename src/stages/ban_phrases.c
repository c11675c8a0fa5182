/* Masks each token whose bytes would complete a phrase within the reply. A control token is no
 * text: no phrase runs into it or out of it, and it is masked only if it is a phrase itself. */
#include "../survivors/edits.h"
#include "../text/phrase_set.h"
#include "stage.h"

typedef struct {
    sieve_cursor cursor;
    uint32_t completed;   /* as in sieve_phrase_progress */
    uint32_t folds_forms; /* see state_is_outdated */
} reading;

static uint64_t prepared_size(const sieve_stage *stage) {
    const ban_phrases_params *params = stage->params;
    return sieve_phrase_set_size(params->phrases.length, stage->vocabulary);
}

static sieve_status prepare(const sieve_stage *stage, void *set) {
    const ban_phrases_params *params = stage->params;
    const sieve_match_rules rules = {
        .ignore_case = params->ignore_case != 0,
        .ignore_forms = true,
        .word_start = params->word_start != 0 || params->whole_word != 0,
        .word_end = params->whole_word != 0,
    };
    sieve_phrase_set_init(set, list_text(&params->phrases), rules, stage->vocabulary);
    return SIEVE_OK;
}

/* What was read of the prompt does not count. */
static sieve_cursor cursor_in_reply(const reading *r, uint32_t reply_length) {
    return reply_length > 0 ? r->cursor : (sieve_cursor){0};
}

static void read_token(const sieve_stage *stage, void *state, sieve_next_token next) {
    const ban_phrases_params *params = stage->params;
    const sieve_phrase_set *set = stage->prepared;
    const sieve_text text = token_text(stage->vocabulary, next.id);
    reading *r = state;
    r->cursor = cursor_in_reply(r, next.position);
    r->completed = is_control(stage->vocabulary, next.id)
                       ? sieve_phrase_set_skip(set, &r->cursor, text)
                       : sieve_phrase_set_read(set, &r->cursor, text);
    if (next.was_forced || list_has(&params->exempt, next.id)) r->completed = 0;
    r->folds_forms = sieve_phrase_set_folded_forms(set);
}

/* Version 0.2 told typographic forms from straight ones, so for a list that has any, its cursors
 * count the set's nodes differently. */
static bool state_is_outdated(const sieve_stage *stage, const void *state) {
    return sieve_phrase_set_folded_forms(stage->prepared) && !((const reading *)state)->folds_forms;
}

static sieve_phrase_progress find_phrase(const sieve_stage *stage, const void *state) {
    const reading *r = state;
    return (sieve_phrase_progress){r->completed,
                                   sieve_phrase_set_pending(stage->prepared, r->cursor)};
}

static bool state_is_valid(const sieve_stage *stage, const void *state) {
    return sieve_cursor_is_valid(stage->prepared, ((const reading *)state)->cursor);
}

static uint64_t banned_among(const void *user, uint32_t block, uint64_t tokens) {
    const sieve_call *call = user;
    const ban_phrases_params *params = call->stage.params;
    const sieve_phrase_set *set = call->stage.prepared;
    const sieve_vocabulary *vocabulary = call->stage.vocabulary;
    const uint64_t control = tokens & control_tokens_in(vocabulary, block);
    uint64_t banned = 0;
    if (!call->defers_bans) {
        const sieve_cursor cursor = cursor_in_reply(call->state, call->reply_length);
        banned = sieve_completing_tokens(set, cursor, vocabulary, block, tokens & ~control);
    }
    for (uint64_t rest = control; rest; rest &= rest - 1) {
        const uint32_t i = lowest_bit(rest);
        banned |= (uint64_t)sieve_is_phrase(set, token_text(vocabulary, block * BLOCK + i)) << i;
    }
    for (uint64_t rest = banned; rest; rest &= rest - 1) {
        const uint32_t i = lowest_bit(rest);
        banned ^= (uint64_t)list_has(&params->exempt, block * BLOCK + i) << i;
    }
    return banned;
}

/* A banned control token is masked even when bans are deferred: there is no text to take back. */
static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    if (!call->defers_bans || sieve_phrase_set_names_control_token(call->stage.prepared)) {
        sieve_ban_where(c, banned_among, call, call->later);
    }
    return SIEVE_OK;
}

const sieve_method sieve_ban_phrases = {
    .apply = apply,
    .lookahead = lowers_some,
    .prepared_size = prepared_size,
    .prepare = prepare,
    .state_size = sizeof(reading),
    .state_is_valid = state_is_valid,
    .state_is_outdated = state_is_outdated,
    .read_token = read_token,
    .find_phrase = find_phrase,
};
