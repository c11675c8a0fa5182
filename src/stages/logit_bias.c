#include "../survivors/edits.h"
#include "stage.h"

enum { TOKEN, BIAS, PAIR };

static bool is_valid(const double *params, uint32_t list_length) {
    if (list_length % PAIR != 0) return false;
    for (const double *pair = params; pair < params + list_length; pair += PAIR) {
        if (!is_token(pair[TOKEN]) || !(pair[BIAS] < INFINITY)) return false;
    }
    return true;
}

/* Bans go first, so that a trace weighs what they leave before any logit has moved. */
static sieve_status apply(sieve_candidates *c, const sieve_stage *stage) {
    const double *end = stage->params + stage->list_length;
    sieve_begin_edits(c);
    for (const double *pair = stage->params; pair < end; pair += PAIR) {
        if (pair[BIAS] == -INFINITY) ban_token(c, (uint32_t)pair[TOKEN]);
    }
    sieve_settle(c);

    sieve_begin_edits(c);
    for (const double *pair = stage->params; pair < end; pair += PAIR) {
        const uint32_t slot = slot_to_edit(c, (uint32_t)pair[TOKEN]);
        if (slot != NO_SLOT) edit_logit(c, slot, c->values[slot], -pair[BIAS]);
    }
    sieve_settle(c);
    return SIEVE_OK;
}

const sieve_method sieve_logit_bias = {.takes_list = true, .is_valid = is_valid, .apply = apply};
