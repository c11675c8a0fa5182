/* Adaptive-p favours tokens whose probability is near a target, and moves its aim to make up for
 * what was drawn. Of the moving average W / N, N stays at its start of 1 / (1 - decay), so the
 * drift of W from its own start is all the state there is. */
#include "stage.h"

/* Each token's probability before this stage, which the draw's feedback needs. */
static uint64_t scratch_size(const void *params, sieve_shape shape) {
    (void)params;
    return (uint64_t)shape.vocab_size * sizeof(float);
}

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const adaptive_p_params *params = call->stage.params;
    const double *drift = call->state;
    const double aim = clamp(params->target - *drift * (1 - params->decay), 0, 1);
    float *before = (float *)call->scratch;

    sieve_open_all(c);
    const double per_weight = 1 / (double)sieve_totals(c, false).mass;
    for (uint32_t i = 0; i < c->count; i++) {
        const double p = (double)(int64_t)c->weights[i].integer * per_weight;
        const double miss = fabs(p - aim) * (1 / 0.3);
        before[c->ids[i]] = (float)p;
        c->values[i] = 5 - 10 * miss * miss / (1 + miss);
    }
    c->temperature = 1;
    sieve_settle(c);
    return SIEVE_OK;
}

static double probability_before(const sieve_call *call, uint32_t token, double logprob) {
    (void)logprob;
    return ((const float *)call->scratch)[token];
}

static void learn(const sieve_stage *stage, void *state, double p) {
    const adaptive_p_params *params = stage->params;
    double *drift = state;
    *drift = clamp(p - params->target + params->decay * *drift, -MAX_DRIFT, MAX_DRIFT);
}

const sieve_method sieve_adaptive_p = {
    .scratch_size = scratch_size,
    .apply = apply,
    .state_size = sizeof(double),
    .state_is_valid = drift_is_valid,
    .feedback = probability_before,
    .learn = learn,
};
