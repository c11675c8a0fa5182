#include "../survivors/edits.h"
#include "stage.h"

enum { TOKEN, BIAS, PAIR };

/* Bans go first, so that a trace weighs what they leave before any logit has moved. */
static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const logit_bias_params *params = call->stage.params;
    const uint32_t *banned = list_items(&params->ban);
    const double *pairs = list_items(&params->bias);
    const double *end = pairs + params->bias.length;
    sieve_begin_edits(c);
    for (uint32_t i = 0; i < params->ban.length; i++) ban_token(c, banned[i]);
    for (const double *pair = pairs; pair < end; pair += PAIR) {
        if (pair[BIAS] == -INFINITY) ban_token(c, (uint32_t)pair[TOKEN]);
    }
    sieve_settle(c);

    sieve_begin_edits(c);
    for (const double *pair = pairs; pair < end; pair += PAIR) {
        const uint32_t slot = sieve_slot_to_edit(c, (uint32_t)pair[TOKEN]);
        if (slot != NO_SLOT) edit_logit(c, slot, c->values[slot], -pair[BIAS]);
    }
    sieve_settle(c);
    return SIEVE_OK;
}

const sieve_method sieve_logit_bias = {.apply = apply};
