/* Don't repeat yourself: a penalty that grows exponentially with the length of the repetition that
 * a token would extend. */
#include "../survivors/edits.h"
#include "repeats.h"

enum { MULTIPLIER, BASE, ALLOWED_LENGTH, WINDOW_LENGTH, BREAKERS };

/* Each breaker is its length followed by its tokens. */
#define FOR_BREAKERS(breaker, params, list_length)                                                 \
    for (const double *breaker = (params) + BREAKERS;                                              \
         (breaker) < (params) + BREAKERS + (list_length); (breaker) += 1 + (uint32_t)(breaker)[0])

static bool is_valid(const double *params, uint32_t list_length) {
    const double *end = params + BREAKERS + list_length;
    FOR_BREAKERS(breaker, params, list_length) {
        if (!is_whole(breaker[0]) || breaker[0] < 1 || breaker[0] >= (double)(end - breaker)) {
            return false;
        }
        for (uint32_t i = 1; i <= (uint32_t)breaker[0]; i++) {
            if (!is_token(breaker[i])) return false;
        }
    }
    return params[BASE] >= 1;
}

/* The length of the longest breaker that starts at `tokens` and fits in `room`, or 0. */
static uint32_t breaker_at(const sieve_stage *stage, const uint32_t *tokens, uint32_t room) {
    uint32_t longest = 0;
    FOR_BREAKERS(breaker, stage->params, stage->list_length) {
        const uint32_t length = (uint32_t)breaker[0];
        if (length > room || length <= longest) continue;
        uint32_t matched = 0;
        while (matched < length && tokens[matched] == breaker[1 + matched]) matched++;
        if (matched == length) longest = length;
    }
    return longest;
}

/* The tokens since the breaker that starts last, or `enough` if there are at least that many. A
 * vocabulary can have thousands of breakers, so a bit for each first token screens positions. */
static uint32_t since_breaker(const sieve_stage *stage, sieve_history history, uint32_t enough) {
    enum { BITS = 1 << 15 };
    uint32_t starts[BITS / 32] = {0};
    uint32_t longest = 0;
    FOR_BREAKERS(breaker, stage->params, stage->list_length) {
        const uint32_t bit = (uint32_t)breaker[1] % BITS;
        starts[bit / 32] |= 1u << bit % 32;
        if (breaker[0] > longest) longest = (uint32_t)breaker[0];
    }
    for (uint32_t back = 1; back <= history.length && back < enough + longest; back++) {
        const uint32_t *tokens = history.tokens + (history.length - back);
        const uint32_t bit = tokens[0] % BITS;
        if (!(starts[bit / 32] >> bit % 32 & 1)) continue;
        const uint32_t length = breaker_at(stage, tokens, back);
        if (length > 0) return back - length;
    }
    return enough;
}

static void penalise_tallies(sieve_candidates *c, const double *params) {
    const double log_base = sieve_log(params[BASE]);
    /* As in llama.cpp, the power stays within float range. */
    const double most = params[BASE] > 1.000001 ? (uint32_t)(88.7228391 / log_base) : DBL_MAX;
    for (uint32_t slot = 0; slot < c->count; slot++) {
        const uint32_t tally = (uint32_t)c->weights[slot].whole;
        if (tally == 0) continue;
        const double power = sieve_exp(lesser(tally - 1, most) * log_base);
        edit_logit(c, slot, c->values[slot], params[MULTIPLIER] * power);
    }
}

static sieve_status apply(sieve_candidates *c, const sieve_stage *stage) {
    const double *params = stage->params;
    const sieve_history history = sieve_recent(stage->state, params[WINDOW_LENGTH]);
    if (params[MULTIPLIER] == 0 || params[ALLOWED_LENGTH] >= history.length) return SIEVE_OK;
    const uint32_t allowed = (uint32_t)params[ALLOWED_LENGTH];
    uint32_t *lengths = (uint32_t *)stage->scratch;
    const uint32_t longest = sieve_find_repeats(history, lengths);
    if (longest < allowed) return SIEVE_OK;
    const uint32_t cap = since_breaker(stage, history, longest);
    if (cap < allowed) return SIEVE_OK;

    /* A token's tally is 1 plus the excess of its longest repetition. */
    sieve_begin_edits(c);
    for (uint32_t back = 1; back < history.length; back++) {
        if (lengths[back] < allowed) continue;
        const uint32_t tally = 1 + (lengths[back] < cap ? lengths[back] : cap) - allowed;
        const uint32_t slot = slot_to_edit(c, history.tokens[history.length - back]);
        if (slot != NO_SLOT && tally > c->weights[slot].whole) c->weights[slot].whole = tally;
    }
    FOR_BREAKERS(breaker, params, stage->list_length) {
        const uint32_t slot = breaker[0] == 1 ? listed_slot(c, (uint32_t)breaker[1]) : NO_SLOT;
        if (slot != NO_SLOT) c->weights[slot].whole = 0;
    }
    penalise_tallies(c, params);
    sieve_settle(c);
    return SIEVE_OK;
}

const sieve_method sieve_dry = {
    .params = {{NON_NEGATIVE, REQUIRED}, {POSITIVE, 1.75}, {COUNT, 2}, {WINDOW, -1}},
    .takes_list = true,
    .is_valid = is_valid,
    .scratch_size = sieve_repeats_scratch,
    .tail_use = always_leaves_tail,
    .apply = apply,
};
