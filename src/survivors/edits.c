#include "edits.h"

/* A guess, deep enough for the usual top-k, min-p and entro-p. A wrong one only costs time. */
void sieve_set_horizon(sieve_candidates *c) {
    if (!c->row_is_open || !c->may_set_horizon) return;
    const double guess = lesser(value_at(c, -10), sieve_row_bar(&c->row, HORIZON_RANK));
    if (guess > LOWEST_LOGIT) c->horizon = guess;
    c->may_set_horizon = false;
}

/* Hides the tokens, lists the ids of those that were shown, and counts each in its entry of the
 * slot map. Whether a token is new is a coin's toss, so that is not branched on. */
static uint32_t hide_and_count(sieve_candidates *c, const uint32_t *tokens, uint32_t count) {
    uint64_t *hidden = c->row.hidden;
    uint32_t *seen = c->slots;
    uint32_t *ids = c->ids;
    const float *logits = c->row.logits;
    const uint32_t length = c->row.length;
    const double lowest = greater(c->horizon, LOWEST_LOGIT);
    uint32_t end = c->count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t token = tokens[i];
        if (token >= length || !(logits[token] >= lowest)) continue;
        const uint64_t word = hidden[token / BLOCK];
        const uint32_t was_hidden = word >> token % BLOCK & 1;
        hidden[token / BLOCK] = word | UINT64_C(1) << token % BLOCK;
        seen[token] = seen[token] * was_hidden + 1;
        ids[end] = token;
        end += 1 - was_hidden;
    }
    return end;
}

void sieve_tally(sieve_candidates *c, const uint32_t *tokens, uint32_t count) {
    sieve_begin_edits(c);
    for (uint32_t i = 0; c->count > 0 && i < count; i++) {
        const uint32_t slot = listed_slot(c, tokens[i]);
        if (slot != NO_SLOT) c->weights[slot].whole++;
    }
    if (!c->row_is_open) return;

    const uint32_t end = hide_and_count(c, tokens, count);
    for (uint32_t i = c->count; i < end; i++) move_to_list(c, c->ids[i], c->slots[c->ids[i]]);
}

void sieve_begin_edits(sieve_candidates *c) {
    const uint32_t *ids = c->ids;
    uint32_t *slots = c->slots;
    const uint32_t count = c->count;
    for (uint32_t i = 0; i < count; i++) slots[ids[i]] = i;
    memset(c->weights, 0, count * sizeof *c->weights);
}

double sieve_in_value_range(double value) {
    return fabs(value) < SMALLEST_VALUE ? 0 : clamp(value, -LARGEST_VALUE, LARGEST_VALUE);
}
