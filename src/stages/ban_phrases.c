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

/* Once this many tokens have been checked one by one, it pays to narrow down the rest. */
enum { MANY_TOKENS = 256 };

typedef struct {
    sieve_veto veto;
    const sieve_call *call;
    sieve_candidates *candidates;
    uint32_t checked;
} search;

static uint64_t completing_among(search *s, uint32_t block, uint64_t tokens) {
    const sieve_stage *stage = &s->call->stage;
    const sieve_cursor cursor = cursor_in_reply(s->call->state, s->call->reply_length);
    if (SHORTCUTS && !s->veto.suspects && s->checked >= MANY_TOKENS) {
        sieve_candidates *c = s->candidates;
        sieve_find_suspects(stage->prepared, cursor, stage->vocabulary, c->copied, c->row.blocks);
        s->veto.suspects = c->copied;
    }
    s->checked += count_bits(tokens);
    return sieve_completing_tokens(stage->prepared, cursor, stage->vocabulary, block, tokens);
}

static uint64_t banned_among(sieve_veto *veto, uint32_t block, uint64_t tokens) {
    search *s = (search *)veto;
    const sieve_call *call = s->call;
    const ban_phrases_params *params = call->stage.params;
    const sieve_phrase_set *set = call->stage.prepared;
    const sieve_vocabulary *vocabulary = call->stage.vocabulary;
    const uint64_t control = tokens & control_tokens_in(vocabulary, block);
    uint64_t banned = call->defers_bans ? 0 : completing_among(s, block, tokens & ~control);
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
        search s = {.veto.banned_among = banned_among, .call = call, .candidates = c};
        sieve_ban_where(c, &s.veto, call->later);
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
