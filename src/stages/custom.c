/* The caller's own rule, on the survivors in rank order. */
#include "../survivors/edits.h"
#include "../survivors/sort.h"
#include "stage.h"

static double shown_logit(const sieve_candidates *c, double value) {
    return c->infinite ? INFINITY : clamp(value / c->temperature, -DBL_MAX, DBL_MAX);
}

/* Infinite logits share all the probability, so any one of them cuts every finite token. */
static bool stays(double logit, bool any_infinite) {
    return any_infinite ? logit == INFINITY : logit > -INFINITY;
}

/* The mass that a trace reports is that of the tokens that stay, before any edit. */
static void trace_cuts(sieve_candidates *c, const double *logits, bool any_infinite) {
    c->kept_mass = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        sieve_cell weights[4];
        const double values[4] = {stays(logits[i], any_infinite) ? c->values[i] : -INFINITY};
        sieve_weigh(weights, values, 1, scale_of(c));
        c->kept_mass += weights[0].integer;
    }
}

/* A logit that was left alone keeps its exact value, so a rule that does nothing changes no bit. */
static void take_edits(sieve_candidates *c, const double *logits, bool any_infinite) {
    for (uint32_t i = 0; i < c->count; i++) {
        if (!stays(logits[i], any_infinite)) {
            c->values[i] = -INFINITY;
        } else if (any_infinite) {
            c->values[i] = 0;
        } else if (logits[i] != shown_logit(c, c->values[i])) {
            c->values[i] = sieve_in_value_range(logits[i] * c->temperature);
        }
    }
    c->infinite = any_infinite;
}

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const custom_params *params = call->stage.params;
    sieve_sort_survivors(c);
    /* The function is called once a step: not on a run that will be repeated, nor on a later one.
     */
    if (c->passed_horizon) return SIEVE_OK;
    c->may_run_again = false;

    double *logits = (double *)c->weights;
    for (uint32_t i = 0; i < c->count; i++) logits[i] = shown_logit(c, c->values[i]);
    const sieve_custom_step step = {
        c->count, c->ids, logits, call->history.tokens, call->history.length, call->reply_length};
    if (!params->apply.call(params->apply.user, &step)) return SIEVE_CALLBACK_FAILED;

    bool any_infinite = false;
    for (uint32_t i = 0; i < c->count; i++) {
        any_infinite |= logits[i] == INFINITY;
        if (!isnan(logits[i]) || c->nan_is_masked) continue;
        c->row.nan_index = c->ids[i];
        return SIEVE_NAN_LOGIT;
    }
    if (c->tracing) trace_cuts(c, logits, any_infinite);
    const uint64_t kept_mass = c->kept_mass;
    take_edits(c, logits, any_infinite);
    sieve_settle(c);
    c->kept_mass = kept_mass;
    return SIEVE_OK;
}

const sieve_method sieve_custom = {.apply = apply, .window = whole_history};
