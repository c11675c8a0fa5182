/* What a caller can ask of a row: a token, or the distribution that it would come from. */
#include "../survivors/sort.h"
#include "runner.h"
#include "tries.h"

/* Far below any probability that can be drawn, yet not a mask to whoever reads it next. */
#define LOWEST_LOGPROB (-1e29)

static double logprob_of(const sieve_candidates *c, double value, double log_total) {
    return greater(log_ratio_of(c, value) - log_total, LOWEST_LOGPROB);
}

static double feedback_at(const sieve_workspace *work, const sieve_chain *chain,
                          const sieve_state *state, uint32_t slot, double log_total) {
    const sieve_candidates *c = &work->candidates;
    const sieve_call call = sieve_call_at(work, chain, state, chain->length - 1);
    const double logprob = logprob_of(c, c->values[slot], log_total);
    return sieve_learner(chain)->feedback(&call, c->ids[slot], logprob);
}

static void begin_offer(sieve_workspace *work) {
    work->offer = (sieve_offer){.try_token = SIEVE_NO_TOKEN};
}

/* Offers the token that a try has just drawn. Unlike a draw, this needs the exact total. */
static void offer_try(sieve_workspace *work, const sieve_state *state, uint32_t slot) {
    sieve_candidates *c = &work->candidates;
    work->offer.try_token = c->ids[slot];
    const uint64_t weight = c->weights[slot].integer;
    uint64_t before = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        if (ranks_before(c->values[i], c->ids[i], c->values[slot], c->ids[slot])) {
            before += c->weights[i].integer;
        }
    }
    sieve_drop_copies(c);
    const uint64_t total = sieve_totals(c, false).mass;
    const sieve_share share = sieve_share_after(state->share, before, weight, total);
    work->offer.try_low = share.low;
    work->offer.try_high = share.high;
}

sieve_status sieve_draw(sieve_workspace *work, const sieve_chain *chain, const sieve_state *state,
                        const float *logits, const uint32_t *allowed, double uniform,
                        uint32_t *token, double *feedback) {
    SIEVE_ASSERT(chain && token && feedback);
    if (!(uniform >= 0 && uniform < 1)) return SIEVE_INVALID_OPTION;
    const sieve_status status = sieve_run_chain(work, chain, state, logits, allowed, NULL);
    if (status != SIEVE_OK) return status;

    sieve_candidates *c = &work->candidates;
    /* A try and a learner go on to need the exact total, which then saves the draw its estimates.
     */
    if (is_try(state)) sieve_finish_cut(c);
    const uint64_t total = is_try(state) || sieve_learner(chain) ? sieve_totals(c, false).mass : 0;
    const uint32_t slot = sieve_slot_drawn(c, uniform);
    *token = work->drawn = c->ids[slot];
    *feedback = SIEVE_NO_FEEDBACK;
    begin_offer(work);
    if (sieve_learner(chain)) {
        *feedback = work->drawn_feedback = feedback_at(work, chain, state, slot, log_mass(total));
        work->offer = (sieve_offer){1, &work->drawn, &work->drawn_feedback, SIEVE_NO_TOKEN, 0, 0};
    }
    if (is_try(state) && uniform == sieve_next_uniform(state)) offer_try(work, state, slot);
    return SIEVE_OK;
}

sieve_status sieve_commit(const sieve_chain *chain, sieve_state *state, uint32_t token,
                          double feedback) {
    const sieve_status status = sieve_feed(chain, state, &token, 1);
    if (status != SIEVE_OK) return status;
    const sieve_method *learner = sieve_learner(chain);
    if (learner && feedback >= 0 && feedback < INFINITY) {
        const uint32_t last = chain->length - 1;
        const sieve_stage stage = stage_at(chain, last);
        learner->learn(&stage, state->rest + chain->links[last].state_offset, feedback);
    }
    state->step++;
    state->share = WHOLE_SHARE;
    return SIEVE_OK;
}

/* A try that is given another token than its own gives up its share. Keeping any part of it would
 * bias the rest of the reply, since the caller may have chosen with the try's draw in mind. */
sieve_status sieve_commit_offered(const sieve_chain *chain, sieve_state *state, uint32_t token,
                                  const sieve_offer *offer) {
    SIEVE_ASSERT(offer);
    double feedback = SIEVE_NO_FEEDBACK;
    for (uint32_t i = 0; i < offer->count; i++) {
        if (offer->ids[i] == token) feedback = offer->feedback[i];
    }
    const sieve_status status = sieve_commit(chain, state, token, feedback);
    if (status == SIEVE_OK && token == offer->try_token) {
        state->share = (sieve_share){offer->try_low, offer->try_high};
        SIEVE_ASSERT(share_is_valid(state->share));
    }
    return status;
}

sieve_status sieve_sample(sieve_workspace *work, const sieve_chain *chain, sieve_state *state,
                          const float *logits, const uint32_t *allowed, uint32_t *token) {
    double feedback;
    const sieve_status status = sieve_draw(work, chain, state, logits, allowed,
                                           sieve_next_uniform(state), token, &feedback);
    return status == SIEVE_OK ? sieve_commit_offered(chain, state, *token, &work->offer) : status;
}

/* Turns the list into the caller's result, in place. */
static sieve_survivors publish(sieve_workspace *work, const sieve_chain *chain,
                               const sieve_state *state, uint64_t total, bool logarithms) {
    sieve_candidates *c = &work->candidates;
    const bool learns = chain && sieve_learner(chain);
    const double log_total = log_mass(total);
    for (uint32_t i = 0; i < c->count; i++) {
        const double result = logarithms ? logprob_of(c, c->values[i], log_total)
                                         : (double)c->weights[i].integer / (double)total;
        if (learns) c->weights[i].real = feedback_at(work, chain, state, i, log_total);
        c->values[i] = result;
    }
    if (learns) {
        work->offer.count = c->count;
        work->offer.ids = c->ids;
        work->offer.feedback = &c->weights->real;
    }
    return (sieve_survivors){c->count, c->ids, c->values, learns ? &c->weights->real : NULL};
}

/* Runs the chain for a caller who will choose the token. */
static sieve_status run_and_offer(sieve_workspace *work, const sieve_chain *chain,
                                  const sieve_state *state, const float *logits,
                                  const uint32_t *allowed) {
    const sieve_status status = sieve_run_chain(work, chain, state, logits, allowed, NULL);
    if (status != SIEVE_OK) return status;
    sieve_finish_cut(&work->candidates);
    begin_offer(work);
    if (is_try(state)) {
        offer_try(work, state, sieve_slot_drawn(&work->candidates, sieve_next_uniform(state)));
    }
    return SIEVE_OK;
}

sieve_status sieve_filter(sieve_workspace *work, const sieve_chain *chain, const sieve_state *state,
                          const float *logits, const uint32_t *allowed,
                          sieve_survivors *survivors) {
    SIEVE_ASSERT(survivors);
    const sieve_status status = run_and_offer(work, chain, state, logits, allowed);
    if (status != SIEVE_OK) return status;
    sieve_sort_survivors(&work->candidates);
    *survivors = publish(work, chain, state, sieve_totals(&work->candidates, false).mass, false);
    return SIEVE_OK;
}

sieve_status sieve_process(sieve_workspace *work, const sieve_chain *chain,
                           const sieve_state *state, float *logits, const uint32_t *allowed,
                           sieve_survivors *survivors) {
    SIEVE_ASSERT(survivors);
    const sieve_status status = run_and_offer(work, chain, state, logits, allowed);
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
        return row_logit(&c->row, token);
    }
    for (uint32_t i = 0; i < c->count; i++) {
        if (c->ids[i] == token) return c->values[i];
    }
    return -INFINITY;
}

void sieve_drawn_logprobs(sieve_workspace *work, uint32_t token, double *logprob, uint32_t count,
                          sieve_survivors *top) {
    SIEVE_ASSERT(work && logprob && top);
    sieve_candidates *c = &work->candidates;
    sieve_finish_cut(c);
    sieve_drop_copies(c);
    const uint64_t total = sieve_totals(c, false).mass;
    const double value = value_of(c, token);
    *logprob = value == -INFINITY ? value : logprob_of(c, value, log_mass(total));

    sieve_keep_first(c, count);
    sieve_sort_survivors(c);
    *top = publish(work, NULL, NULL, total, true);
    if (count == 0) top->count = 0;
}

sieve_status sieve_logprobs(sieve_workspace *work, const sieve_chain *chain,
                            const sieve_state *state, const float *logits, const uint32_t *allowed,
                            uint32_t token, double *logprob, uint32_t count, sieve_survivors *top) {
    const sieve_status status = sieve_run_chain(work, chain, state, logits, allowed, NULL);
    if (status == SIEVE_OK) sieve_drawn_logprobs(work, token, logprob, count, top);
    return status;
}
