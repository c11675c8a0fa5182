/* What a caller can ask of a row: a token, or the distribution that it would come from. */
#include "../survivors/sort.h"
#include "workspace.h"

/* Far below any probability that can be drawn, yet not a mask to whoever reads it next. */
#define LOWEST_LOGPROB (-1e29)

static double logprob_of(const sieve_candidates *c, double value, double log_total) {
    return greater(log_ratio_of(c, value) - log_total, LOWEST_LOGPROB);
}

static double feedback_at(const sieve_workspace *work, const sieve_chain *chain,
                          const sieve_state *state, uint32_t slot, double log_total) {
    const sieve_candidates *c = &work->candidates;
    const sieve_stage stage = sieve_stage_at(work, chain, state, chain->length - 1);
    const double logprob = logprob_of(c, c->values[slot], log_total);
    return sieve_learner(chain)->feedback(&stage, c->ids[slot], logprob);
}

sieve_status sieve_draw(sieve_workspace *work, const sieve_chain *chain, const sieve_state *state,
                        const float *logits, const uint32_t *allowed, double uniform,
                        uint32_t *token, double *feedback) {
    if (!(uniform >= 0 && uniform < 1)) return SIEVE_INVALID_OPTION;
    const sieve_status status = sieve_run_chain(work, chain, state, logits, allowed, NULL);
    if (status != SIEVE_OK) return status;

    sieve_candidates *c = &work->candidates;
    const sieve_aim aim = {PAST_UNIFORM, uniform};
    const uint32_t slot = sieve_reach(c, c->top, aim, sieve_bracket_totals(c, false));
    *token = c->ids[slot];
    *feedback = sieve_learner(chain)
                    ? feedback_at(work, chain, state, slot, log_mass(sieve_totals(c, false).mass))
                    : SIEVE_NO_FEEDBACK;
    return SIEVE_OK;
}

sieve_status sieve_commit(const sieve_chain *chain, sieve_state *state, uint32_t token,
                          double feedback) {
    const sieve_status status = sieve_accept(state, &token, 1);
    if (status != SIEVE_OK) return status;
    const sieve_method *learner = sieve_learner(chain);
    if (learner && feedback >= 0 && feedback < INFINITY) {
        const double *params = params_at(chain, chain->length - 1);
        state->drift = clamp(learner->learn(params, state->drift, feedback), -1e300, 1e300);
    }
    state->step++;
    return SIEVE_OK;
}

sieve_status sieve_sample(sieve_workspace *work, const sieve_chain *chain, sieve_state *state,
                          const float *logits, const uint32_t *allowed, uint32_t *token) {
    double feedback;
    const sieve_status status = sieve_draw(work, chain, state, logits, allowed,
                                           sieve_next_uniform(state), token, &feedback);
    return status == SIEVE_OK ? sieve_commit(chain, state, *token, feedback) : status;
}

/* Turns the list into the caller's result, in place. */
static sieve_survivors publish(sieve_workspace *work, const sieve_chain *chain,
                               const sieve_state *state, uint64_t total, bool logarithms) {
    sieve_candidates *c = &work->candidates;
    const bool learns = chain && sieve_learner(chain);
    const double log_total = log_mass(total);
    for (uint32_t i = 0; i < c->count; i++) {
        const double result = logarithms ? logprob_of(c, c->values[i], log_total)
                                         : (double)c->weights[i].whole / (double)total;
        if (learns) c->weights[i].real = feedback_at(work, chain, state, i, log_total);
        c->values[i] = result;
    }
    return (sieve_survivors){c->count, c->ids, c->values, learns ? &c->weights->real : NULL};
}

sieve_status sieve_filter(sieve_workspace *work, const sieve_chain *chain, const sieve_state *state,
                          const float *logits, const uint32_t *allowed,
                          sieve_survivors *survivors) {
    const sieve_status status = sieve_run_chain(work, chain, state, logits, allowed, NULL);
    if (status != SIEVE_OK) return status;
    sieve_sort_survivors(&work->candidates);
    *survivors = publish(work, chain, state, sieve_totals(&work->candidates, false).mass, false);
    return SIEVE_OK;
}

sieve_status sieve_process(sieve_workspace *work, const sieve_chain *chain,
                           const sieve_state *state, float *logits, const uint32_t *allowed,
                           sieve_survivors *survivors) {
    const sieve_status status = sieve_run_chain(work, chain, state, logits, allowed, NULL);
    if (status != SIEVE_OK) return status;
    sieve_candidates *c = &work->candidates;
    sieve_open_all(c);
    *survivors = publish(work, chain, state, sieve_totals(c, false).mass, true);

    const uint32_t length = c->row.length;
    for (uint32_t i = 0; i < length; i++) logits[i] = -INFINITY;
    for (uint32_t i = 0; i < c->count; i++) logits[c->ids[i]] = (float)c->values[i];
    return SIEVE_OK;
}

static double value_of(const sieve_candidates *c, uint32_t token) {
    if (c->row_is_open && token < c->row.length && row_shows(&c->row, token)) {
        return c->row.logits[token];
    }
    for (uint32_t i = 0; i < c->count; i++) {
        if (c->ids[i] == token) return c->values[i];
    }
    return -INFINITY;
}

sieve_status sieve_logprobs(sieve_workspace *work, const sieve_chain *chain,
                            const sieve_state *state, const float *logits, const uint32_t *allowed,
                            uint32_t token, double *logprob, uint32_t count, sieve_survivors *top) {
    const sieve_status status = sieve_run_chain(work, chain, state, logits, allowed, NULL);
    if (status != SIEVE_OK) return status;
    sieve_candidates *c = &work->candidates;
    const uint64_t total = sieve_totals(c, false).mass;
    const double value = value_of(c, token);
    *logprob = value == -INFINITY ? value : logprob_of(c, value, log_mass(total));

    sieve_keep_first(c, count);
    sieve_sort_survivors(c);
    *top = publish(work, NULL, state, total, true);
    if (count == 0) top->count = 0;
    return SIEVE_OK;
}
