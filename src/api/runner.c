#include "runner.h"

sieve_call sieve_call_at(const sieve_workspace *work, const sieve_chain *chain,
                         const sieve_state *state, uint32_t index) {
    const sieve_link *link = chain->links + index;
    return (sieve_call){
        .stage = stage_at(chain, index),
        .state = stage_state(chain, state, index),
        .history = history_of(state),
        .reply_length = state->reply_length,
        .coin = sieve_specs[link->type].random ? sieve_uniform(state, index + 1) : 0,
        .later = link->later,
        .is_last = index + 1 == chain->length,
        .defers_bans = work->defer_bans,
        .embeddings = work->embeddings,
        .scratch = work->scratch,
    };
}

double sieve_value_of(const sieve_candidates *c, uint32_t token) {
    if (c->row_is_open && token < c->row.length && row_shows(&c->row, token)) {
        return row_logit(&c->row, token);
    }
    for (uint32_t i = 0; i < c->count; i++) {
        if (c->ids[i] == token) return c->values[i];
    }
    return -INFINITY;
}

/* A step may have to start again from the row. This is what it carries from one run to the next. */
typedef struct {
    uint32_t forced;         /* a token that no ban may remove, or SIEVE_NO_TOKEN */
    sieve_stage_set skipped; /* stages that have had to give way */
    sieve_stage_set failed;  /* the stage that ended the last run, if one did */
    bool banned_forced;      /* it removed the forced token; otherwise it left no token */
} step_runs;

static bool survives(const sieve_candidates *c, uint32_t token) {
    return token != SIEVE_NO_TOKEN && sieve_value_of(c, token) > -INFINITY;
}

static sieve_status apply_stages(sieve_workspace *work, const sieve_chain *chain,
                                 const sieve_state *state, const sieve_observer *observer,
                                 step_runs *runs) {
    sieve_candidates *c = &work->candidates;
    if (observer) observer->see(observer->user, c, -1);
    for (uint32_t i = 0; chain && i < chain->length; i++) {
        const sieve_method *method = method_at(chain, i);
        const sieve_call call = sieve_call_at(work, chain, state, i);
        SIEVE_ASSERT(stage_state_is_valid(chain, i, call.state));
        const bool may_ban_forced =
            sieve_specs[chain->links[i].type].bans && survives(c, runs->forced);
        const sieve_status status = runs->skipped >> i & 1 ? SIEVE_OK : method->apply(c, &call);
        if (status != SIEVE_OK || c->passed_horizon) return status;
        runs->banned_forced = may_ban_forced && !survives(c, runs->forced);
        if (runs->banned_forced || c->top == -INFINITY) {
            runs->failed = 1u << i;
            return SIEVE_NO_CANDIDATES;
        }
        sieve_assert_survivors(c);
        if (observer) observer->see(observer->user, c, (int)i);
    }
    return SIEVE_OK;
}

sieve_status sieve_run_chain(sieve_workspace *work, const sieve_chain *chain,
                             const sieve_state *state, const float *logits, const uint32_t *allowed,
                             const sieve_observer *observer) {
    SIEVE_ASSERT(work && state && (logits || work->candidates.row.halves));
    sieve_candidates *c = &work->candidates;
    step_runs runs = {.forced = SIEVE_NO_TOKEN};
    if (chain) {
        if (!sieve_workspace_fits(work, chain, state)) return SIEVE_OUT_OF_MEMORY;
        const sieve_text forced = sieve_forced_text(chain, state, state->reply_length);
        if (forced.length > 0) runs.forced = sieve_longest_token(chain->vocabulary, forced);
    }
    const unsigned first_flags = work->mask_nan ? NAN_IS_MASKED : NAN_IS_ERROR;
    for (unsigned flags = first_flags;;) {
        runs.failed = 0;
        runs.banned_forced = false;
        sieve_status status = sieve_load(c, logits, allowed, flags);
        if (status == SIEVE_OK) status = apply_stages(work, chain, state, observer, &runs);
        const bool is_empty = status == SIEVE_NO_CANDIDATES && !runs.banned_forced;
        if (c->passed_horizon) {
            flags |= NO_HORIZON;
        } else if (is_empty && c->infinite_input && c->may_run_again) {
            flags |= INFINITY_IS_FINITE;
        } else if (runs.banned_forced || (runs.failed && allowed && work->allowed_wins)) {
            runs.skipped |= runs.failed;
            flags = first_flags;
        } else {
            return status;
        }
    }
}
