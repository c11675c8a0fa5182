/* Don't repeat yourself: a penalty that grows exponentially with the length of the repetition that
 * a token would extend. */
#include "../survivors/edits.h"
#include "../text/phrase_set.h"
#include "breakers.h"
#include "repeats.h"

/* Breakers that are given as text are found as each token joins the history. */
typedef struct {
    sieve_cursor cursor;
    uint32_t since; /* tokens after the one in which the last such breaker ended */
} text_breaks;

static bool has_text_breakers(const void *params) {
    return ((const dry_params *)params)->breakers_as_text.length > 0;
}

/* What is prepared is the phrase set, if there is one, and then the index of the other breakers. */
static uint64_t phrase_set_size(const sieve_stage *stage) {
    const dry_params *params = stage->params;
    if (!has_text_breakers(params)) return 0;
    return sieve_phrase_set_size(params->breakers_as_text.length, stage->vocabulary);
}

static uint64_t prepared_size(const sieve_stage *stage) {
    const dry_params *params = stage->params;
    return phrase_set_size(stage) + sieve_breakers_index_size(params->breakers.length);
}

static sieve_breakers breakers_of(const sieve_stage *stage, const void *prepared) {
    const dry_params *params = stage->params;
    uint32_t *index = (uint32_t *)((const char *)prepared + phrase_set_size(stage));
    return (sieve_breakers){list_items(&params->breakers), params->breakers.length, index};
}

static sieve_status prepare(const sieve_stage *stage, void *prepared) {
    const dry_params *params = stage->params;
    if (has_text_breakers(params)) {
        const sieve_text breakers = list_text(&params->breakers_as_text);
        sieve_phrase_set_init(prepared, breakers, (sieve_match_rules){0}, stage->vocabulary);
    }
    sieve_index_breakers(breakers_of(stage, prepared));
    return SIEVE_OK;
}

static void read_token(const sieve_stage *stage, void *state, sieve_next_token next) {
    text_breaks *breaks = state;
    const sieve_text text = token_text(stage->vocabulary, next.id);
    const bool ends_breaker = sieve_phrase_set_read(stage->prepared, &breaks->cursor, text) > 0;
    breaks->since = ends_breaker ? 0 : breaks->since + (breaks->since < UINT32_MAX);
}

static bool state_is_valid(const sieve_stage *stage, const void *state) {
    return sieve_cursor_is_valid(stage->prepared, ((const text_breaks *)state)->cursor);
}

static bool is_spared(const sieve_stage *stage, uint32_t token) {
    const dry_params *params = stage->params;
    return list_has(&params->exempt, token) ||
           sieve_is_breaker(breakers_of(stage, stage->prepared), token) ||
           (has_text_breakers(params) && sieve_token_holds_phrase(stage->prepared, token));
}

static void penalise_tallies(sieve_candidates *c, const sieve_stage *stage) {
    const dry_params *params = stage->params;
    const double log_base = sieve_log(params->base);
    /* As in llama.cpp, the power stays within float range. */
    const double most = params->base > 1.000001 ? (uint32_t)(88.7228391 / log_base) : DBL_MAX;
    for (uint32_t slot = 0; slot < c->count; slot++) {
        const uint32_t tally = (uint32_t)c->weights[slot].integer;
        if (tally == 0 || is_spared(stage, c->ids[slot])) continue;
        const double power = sieve_exp(lesser(tally - 1, most) * log_base);
        edit_logit(c, slot, c->values[slot], params->multiplier * power);
    }
}

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const dry_params *params = call->stage.params;
    const sieve_history history = in_scope(call, params->window, params->scope);
    if (params->multiplier == 0 || params->allowed_length >= history.length) return SIEVE_OK;
    const uint32_t allowed = (uint32_t)params->allowed_length;
    uint32_t *lengths = (uint32_t *)call->scratch;
    const uint32_t longest = sieve_find_repeats(history, lengths);
    if (longest < allowed) return SIEVE_OK;
    uint32_t cap =
        sieve_since_breaker(breakers_of(&call->stage, call->stage.prepared), history, longest);
    const text_breaks *breaks = call->state;
    if (has_text_breakers(params) && breaks->since < cap) cap = breaks->since;
    if (cap < allowed) return SIEVE_OK;

    /* A token's tally is 1 plus the excess of its longest repetition. */
    sieve_begin_edits(c);
    for (uint32_t back = 1; back < history.length; back++) {
        if (lengths[back] < allowed) continue;
        const uint32_t tally = 1 + (lengths[back] < cap ? lengths[back] : cap) - allowed;
        const uint32_t slot = sieve_slot_to_edit(c, history.tokens[history.length - back]);
        if (slot != NO_SLOT && tally > c->weights[slot].integer) c->weights[slot].integer = tally;
    }
    penalise_tallies(c, &call->stage);
    sieve_settle(c);
    return SIEVE_OK;
}

static double window(const void *params) { return ((const dry_params *)params)->window; }

const sieve_method sieve_dry = {
    .apply = apply,
    .scratch_size = sieve_repeats_scratch,
    .window = window,
    .lookahead = lowers_some,
    .prepared_size = prepared_size,
    .prepare = prepare,
    .state_size = sizeof(text_breaks),
    .state_is_valid = state_is_valid,
    .read_token = read_token,
};
