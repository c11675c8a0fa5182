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

static void begin_record(sieve_workspace *work) {
    work->record = (sieve_step_record){.try_token = SIEVE_NO_TOKEN};
}

/* Records the token that a try has just drawn. Unlike a draw, this needs the exact total. */
static void record_try(sieve_workspace *work, const sieve_state *state, uint32_t slot) {
    sieve_candidates *c = &work->candidates;
    work->record.try_token = c->ids[slot];
    const uint64_t weight = c->weights[slot].integer;
    uint64_t before = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        if (ranks_before(c->values[i], c->ids[i], c->values[slot], c->ids[slot])) {
            before += c->weights[i].integer;
        }
    }
    sieve_drop_copies(c);
    const uint64_t total = sieve_totals(c, false).mass;
    const sieve_interval interval = sieve_interval_after(state->interval, before, weight, total);
    work->record.try_low = interval.low;
    work->record.try_high = interval.high;
}

sieve_status sieve_draw(sieve_workspace *work, const sieve_chain *chain, const sieve_state *state,
                        const float *logits, const uint32_t *allowed, double uniform,
                        uint32_t *token) {
    SIEVE_ASSERT(chain && token);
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
    begin_record(work);
    if (sieve_learner(chain)) {
        work->drawn_feedback = feedback_at(work, chain, state, slot, log_mass(total));
        work->record =
            (sieve_step_record){1, &work->drawn, &work->drawn_feedback, SIEVE_NO_TOKEN, 0, 0};
    }
    if (is_try(state) && uniform == sieve_next_uniform(state)) record_try(work, state, slot);
    return SIEVE_OK;
}

static void learn_from(const sieve_chain *chain, sieve_state *state, uint32_t token,
                       const sieve_step_record *record) {
    const sieve_method *learner = sieve_learner(chain);
    for (uint32_t i = 0; learner && i < record->count; i++) {
        const double feedback = record->feedback[i];
        if (record->ids[i] != token || !(feedback >= 0 && feedback < INFINITY)) continue;
        const sieve_stage stage = stage_at(chain, chain->length - 1);
        learner->learn(&stage, stage_state(chain, state, chain->length - 1), feedback);
        return;
    }
}

sieve_status sieve_commit(const sieve_chain *chain, sieve_state *state, uint32_t token,
                          const sieve_step_record *record) {
    const sieve_status status = sieve_feed(chain, state, &token, 1);
    if (status != SIEVE_OK) return status;
    if (record) learn_from(chain, state, token, record);
    state->step++;
    /* A try that is given another token than its own loses its interval. Keeping any part of it
     * would bias the rest of the reply, since the caller may have chosen with the draw in mind. */
    const bool is_own = record && token == record->try_token;
    state->interval = is_own ? (sieve_interval){record->try_low, record->try_high} : WHOLE_INTERVAL;
    SIEVE_ASSERT(interval_is_valid(state->interval));
    return SIEVE_OK;
}

sieve_status sieve_sample(sieve_workspace *work, const sieve_chain *chain, sieve_state *state,
                          const float *logits, const uint32_t *allowed, uint32_t *token) {
    const sieve_status status =
        sieve_draw(work, chain, state, logits, allowed, sieve_next_uniform(state), token);
    return status == SIEVE_OK ? sieve_commit(chain, state, *token, &work->record) : status;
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
        work->record.count = c->count;
        work->record.ids = c->ids;
        work->record.feedback = &c->weights->real;
    }
    return (sieve_survivors){c->count, c->ids, c->values};
}

/* Runs the chain for a caller who will choose the token. */
static sieve_status run_and_record(sieve_workspace *work, const sieve_chain *chain,
                                   const sieve_state *state, const float *logits,
                                   const uint32_t *allowed) {
    const sieve_status status = sieve_run_chain(work, chain, state, logits, allowed, NULL);
    if (status != SIEVE_OK) return status;
    sieve_finish_cut(&work->candidates);
    begin_record(work);
    if (is_try(state)) {
        record_try(work, state, sieve_slot_drawn(&work->candidates, sieve_next_uniform(state)));
    }
    return SIEVE_OK;
}

sieve_status sieve_filter(sieve_workspace *work, const sieve_chain *chain, const sieve_state *state,
                          const float *logits, const uint32_t *allowed,
                          sieve_survivors *survivors) {
    SIEVE_ASSERT(survivors);
    const sieve_status status = run_and_record(work, chain, state, logits, allowed);
    if (status != SIEVE_OK) return status;
    sieve_sort_survivors(&work->candidates);
    *survivors = publish(work, chain, state, sieve_totals(&work->candidates, false).mass, false);
    return SIEVE_OK;
}

sieve_status sieve_process(sieve_workspace *work, const sieve_chain *chain,
                           const sieve_state *state, float *logits, const uint32_t *allowed,
                           sieve_survivors *survivors) {
    SIEVE_ASSERT(survivors);
    const sieve_status status = run_and_record(work, chain, state, logits, allowed);
    if (status != SIEVE_OK) return status;
    sieve_candidates *c = &work->candidates;
    sieve_open_all(c);
    *survivors = publish(work, chain, state, sieve_totals(c, false).mass, true);

    const uint32_t length = c->row.length;
    VECTORIZED
    for (uint32_t i = 0; i < length; i++) logits[i] = -INFINITY;
    for (uint32_t i = 0; i < c->count; i++) logits[c->ids[i]] = (float)c->values[i];
    return SIEVE_OK;
}

void sieve_drawn_logprobs(sieve_workspace *work, uint32_t token, double *logprob, uint32_t count,
                          sieve_survivors *top) {
    SIEVE_ASSERT(work && logprob && top);
    sieve_candidates *c = &work->candidates;
    sieve_finish_cut(c);
    sieve_drop_copies(c);
    const uint64_t total = sieve_close_mass(c);
    const double value = sieve_value_of(c, token);
    *logprob = value == -INFINITY ? value : logprob_of(c, value, log_mass(total));

    sieve_keep_first(c, count);
    sieve_sort_survivors(c);
    *top = publish(work, NULL, NULL, total, true);
    if (count == 0) top->count = 0;
}

void sieve_model_logprobs(sieve_workspace *work, uint32_t token, double *logprob, uint32_t count,
                          sieve_survivors *top) {
    /* A NaN that the mask hid from the draw must not fail it now. */
    sieve_load(&work->candidates, work->candidates.row.logits, NULL, SAME_ROW | NAN_IS_MASKED);
    sieve_drawn_logprobs(work, token, logprob, count, top);
}

sieve_status sieve_logprobs(sieve_workspace *work, const sieve_chain *chain,
                            const sieve_state *state, const float *logits, const uint32_t *allowed,
                            uint32_t token, double *logprob, uint32_t count, sieve_survivors *top) {
    const sieve_status status = sieve_run_chain(work, chain, state, logits, allowed, NULL);
    if (status == SIEVE_OK) sieve_drawn_logprobs(work, token, logprob, count, top);
    return status;
}
