/* Changing single logits, at a cost that does not depend on the vocabulary:
 *
 *     sieve_begin_edits(c);
 *     uint32_t slot = sieve_slot_to_edit(c, token);
 *     if (slot != NO_SLOT) edit_logit(c, slot, c->values[slot], amount);
 *     sieve_settle(c);
 *
 * In between, each slot's weight is free for use as a tally, and starts at 0. */
#ifndef SIEVE_EDITS_H
#define SIEVE_EDITS_H

#include "horizon.h"

void sieve_begin_edits(sieve_candidates *c);

/* In place of sieve_begin_edits and sieve_slot_to_edit: lists these tokens if they survive, and
 * tallies how often each occurs. Skips those below the horizon. Slots cannot be looked up
 * afterwards. */
void sieve_tally(sieve_candidates *c, const uint32_t *tokens, uint32_t count);

/* A token's place in the list, or NO_SLOT. The map is never cleared: a stale entry gives itself
 * away by not pointing back (Briggs and Torczon 1993). */
static ALWAYS_INLINE uint32_t listed_slot(const sieve_candidates *c, uint32_t token) {
    if (token >= c->row.length) return NO_SLOT;
    const uint32_t slot = c->slots[token];
    return slot < c->count && c->ids[slot] == token ? slot : NO_SLOT;
}

/* For a token that the row has just hidden. */
static ALWAYS_INLINE uint32_t move_to_list(sieve_candidates *c, uint32_t token, uint32_t tally) {
    const uint32_t slot = c->count++;
    row_note_hidden(&c->row, token);
    c->values[slot] = row_logit(&c->row, token);
    c->ids[slot] = token;
    c->weights[slot].integer = tally;
    return slot;
}

/* Like listed_slot, but first moves the token to the list if it survives in the row. */
uint32_t sieve_slot_to_edit(sieve_candidates *c, uint32_t token);

/* Values stay within a range where no difference or ratio of two overflows, so that no penalty
 * turns into a mask or a NaN. */
#define SMALLEST_VALUE 1e-250
#define LARGEST_VALUE 1e250

double sieve_in_value_range(double value);

/* Sets the logit to `scaled`, which is on the input's scale, less `amount`, which is on the
 * current one. An infinite logit stays infinite. */
static ALWAYS_INLINE void edit_logit(sieve_candidates *c, uint32_t slot, double scaled,
                                     double amount) {
    if (c->infinite || c->values[slot] == NEAR_INFINITY) return;
    double value = scaled - amount * c->temperature;
    if (!(fabs(value) >= SMALLEST_VALUE && fabs(value) <= LARGEST_VALUE)) {
        value = sieve_in_value_range(sieve_in_value_range(scaled) - amount * c->temperature);
    }
    c->values[slot] = value;
}

static inline void ban_token(sieve_candidates *c, uint32_t token) {
    const uint32_t slot = sieve_slot_to_edit(c, token);
    if (slot != NO_SLOT) c->values[slot] = -INFINITY;
}

/* A whole edit, from sieve_begin_edits to sieve_settle. */
void sieve_ban(sieve_candidates *c, const uint32_t *tokens, uint32_t count);

typedef struct sieve_veto {
    /* `tokens` has a bit for each token of a block. Returns those of them that are banned. */
    uint64_t (*banned_among)(struct sieve_veto *veto, uint32_t block, uint64_t tokens);
    /* NULL, or a bit for each token that may be banned. That call may set it, and may keep the
     * bits in `copied`, which is idle between stages. */
    const uint64_t *suspects;
} sieve_veto;

/* A whole edit, for a ban that is too costly to work out for every token. It asks only about those
 * that the later stages can reach, and sets the horizon below them. */
void sieve_ban_where(sieve_candidates *c, sieve_veto *veto, sieve_lookahead later);

#endif
