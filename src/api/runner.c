#include "runner.h"

sieve_call sieve_call_at(const sieve_workspace *work, const sieve_chain *chain,
                         const sieve_state *state, uint32_t index) {
    const sieve_link *link = chain->links + index;
    return (sieve_call){
        .stage = stage_at(chain, index),
        .state = work->states + link->state_offset,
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

/* A bit for each stage of a chain. */
typedef uint32_t stage_set;

/* If a stage leaves no token, `emptied_by` is set to it. */
static sieve_status apply_stages(sieve_workspace *work, const sieve_chain *chain,
                                 const sieve_state *state, const sieve_observer *observer,
                                 stage_set skipped, stage_set *emptied_by) {
    sieve_candidates *c = &work->candidates;
    if (observer) observer->see(observer->user, c, -1);
    for (uint32_t i = 0; chain && i < chain->length; i++) {
        const sieve_method *method = method_at(chain, i);
        const sieve_call call = sieve_call_at(work, chain, state, i);
        SIEVE_ASSERT(!chain->links[i].has_state || method->state_is_valid(&call.stage, call.state));
        const sieve_status status = skipped >> i & 1 ? SIEVE_OK : method->apply(c, &call);
        if (status != SIEVE_OK || c->passed_horizon) return status;
        if (c->top == -INFINITY) {
            *emptied_by = 1u << i;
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
    if (chain) {
        if (!sieve_workspace_fits(work, chain, state) || !state_fits(state, chain)) {
            return SIEVE_OUT_OF_MEMORY;
        }
        work->states = sieve_heard_states(chain, state, &work->spare_states);
    }
    const unsigned first_flags = work->mask_nan ? NAN_IS_MASKED : NAN_IS_ERROR;
    stage_set skipped = 0;
    for (unsigned flags = first_flags;;) {
        stage_set emptied_by = 0;
        sieve_status status = sieve_load(c, logits, allowed, flags);
        if (status == SIEVE_OK) {
            status = apply_stages(work, chain, state, observer, skipped, &emptied_by);
        }
        if (c->passed_horizon) {
            flags |= NO_HORIZON;
        } else if (status == SIEVE_NO_CANDIDATES && c->infinite_input && c->may_run_again) {
            flags |= INFINITY_IS_FINITE;
        } else if (emptied_by && allowed && work->allowed_wins) {
            skipped |= emptied_by;
            flags = first_flags;
        } else {
            return status;
        }
    }
}
