#include "edits.h"

/* Hides the tokens, lists the ids of those that were shown, and counts each in its entry of the
 * slot map. There is no branch on whether a token is new, since it could not be predicted. */
static uint32_t hide_and_count(sieve_candidates *c, const uint32_t *tokens, uint32_t count) {
    uint64_t *hidden = c->row.hidden;
    uint32_t *seen = c->slots;
    uint32_t *ids = c->ids;
    const uint32_t length = c->row.length;
    const double lowest = greater(c->horizon, LOWEST_LOGIT);
    uint32_t end = c->count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t token = tokens[i];
        if (token >= length || !(row_logit(&c->row, token) >= lowest)) continue;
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
        if (slot != NO_SLOT) c->weights[slot].integer++;
    }
    if (!c->row_is_open) return;

    const uint32_t end = hide_and_count(c, tokens, count);
    for (uint32_t i = c->count; i < end; i++) move_to_list(c, c->ids[i], c->slots[c->ids[i]]);
}

void sieve_begin_edits(sieve_candidates *c) {
    SIEVE_ASSERT(!c->row_is_open || c->count == c->moved);
    const uint32_t *ids = c->ids;
    uint32_t *slots = c->slots;
    const uint32_t count = c->count;
    for (uint32_t i = 0; i < count; i++) slots[ids[i]] = i;
    memset(c->weights, 0, count * sizeof *c->weights);
    c->row.hides_any = true;
}

uint32_t sieve_slot_to_edit(sieve_candidates *c, uint32_t token) {
    if (!c->row_is_open || token >= c->row.length || !row_shows(&c->row, token)) {
        return listed_slot(c, token);
    }
    c->row.hidden[token / BLOCK] |= UINT64_C(1) << token % BLOCK;
    return c->slots[token] = move_to_list(c, token, 0);
}

void sieve_ban(sieve_candidates *c, const uint32_t *tokens, uint32_t count) {
    if (count == 0) return;
    sieve_begin_edits(c);
    for (uint32_t i = 0; i < count; i++) ban_token(c, tokens[i]);
    sieve_settle(c);
}

static void hide_banned(sieve_row *row, sieve_veto *veto, float lowest) {
    row->hides_any = true;
    FOR_BLOCKS_REACHING(b, row, row->maxima, lowest) {
        const uint64_t suspects =
            (veto->suspects ? veto->suspects[b] : UINT64_MAX) & ~row->hidden[b];
        if (!suspects) continue;
        uint64_t banned =
            veto->banned_among(veto, b, suspects & sieve_at_least(row_block(row, b), lowest));
        row->hidden[b] |= banned;
        for (; banned; banned &= banned - 1) row_note_hidden(row, b * BLOCK + lowest_bit(banned));
    }
}

void sieve_ban_where(sieve_candidates *c, sieve_veto *veto, sieve_lookahead later) {
    for (uint32_t i = 0; i < c->count; i++) {
        const uint32_t id = c->ids[i];
        if (veto->banned_among(veto, id / BLOCK, UINT64_C(1) << id % BLOCK))
            c->values[i] = -INFINITY;
    }
    sieve_settle(c);

    /* Banning the top token lets the later stages reach deeper, so this may take another round. */
    enum { MOST_ROUNDS = 4 };
    double checked = INFINITY;
    for (uint32_t round = 1; c->row_is_open; round++) {
        const double lowest = sieve_lowest_read(c, round < MOST_ROUNDS ? later : WHOLE_ROW);
        if (lowest >= checked) break;
        hide_banned(&c->row, veto, (float)clamp(lowest, LOWEST_LOGIT, FLT_MAX));
        sieve_settle(c);
        checked = lowest;
    }
    if (c->row_is_open) c->horizon = greater(c->horizon, checked);
}

double sieve_in_value_range(double value) {
    return fabs(value) < SMALLEST_VALUE ? 0 : clamp(value, -LARGEST_VALUE, LARGEST_VALUE);
}
