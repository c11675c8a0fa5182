/* Adaptive-p favours tokens whose probability is near a target, and moves its aim to make up for
 * what was drawn. Of the moving average W / N, N stays at its start of 1 / (1 - decay), so the
 * drift of W from its own start is all the state there is. */
#include "stage.h"

enum { TARGET, DECAY };

/* Each token's probability before this stage, which the draw's feedback needs. */
static uint64_t scratch_size(const double *params, sieve_shape shape) {
    (void)params;
    return (uint64_t)shape.vocab_size * sizeof(float);
}

static sieve_status apply(sieve_candidates *c, const sieve_stage *stage) {
    const double *params = stage->params;
    const double aim = clamp(params[TARGET] - stage->state->drift * (1 - params[DECAY]), 0, 1);
    float *before = (float *)stage->scratch;

    sieve_open_all(c);
    const double per_weight = 1 / (double)sieve_totals(c, false).mass;
    for (uint32_t i = 0; i < c->count; i++) {
        const double p = (double)(int64_t)c->weights[i].whole * per_weight;
        const double miss = fabs(p - aim) * (1 / 0.3);
        before[c->ids[i]] = (float)p;
        c->values[i] = 5 - 10 * miss * miss / (1 + miss);
    }
    c->temperature = 1;
    sieve_settle(c);
    return SIEVE_OK;
}

static double probability_before(const sieve_stage *stage, uint32_t token, double logprob) {
    (void)logprob;
    return ((const float *)stage->scratch)[token];
}

static double learn(const double *params, double drift, double p) {
    return p - params[TARGET] + params[DECAY] * drift;
}

const sieve_method sieve_adaptive_p = {
    .params = {{UNIT, REQUIRED}, {UNIT, 0.9}},
    .scratch_size = scratch_size,
    .apply = apply,
    .feedback = probability_before,
    .learn = learn,
};
