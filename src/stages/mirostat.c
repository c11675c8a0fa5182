/* Mirostat (Basu et al. 2021) steers the text's surprise towards tau bits a token, by moving a
 * ceiling mu = 2 tau + drift. */
#include "../survivors/sort.h"
#include "stage.h"

enum { FITTED = 100 };

/* Zipf's exponent, by least squares on the steps between the first tokens. NaN for one token. */
static double zipf_exponent(sieve_candidates *c) {
    const uint32_t last = sieve_slot_of_rank(c, FITTED);
    double values[FITTED];
    uint32_t ids[FITTED];
    uint32_t count = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        if (last != NO_SLOT && runs_before(c, c->top, last, i)) continue;
        values[count] = c->values[i];
        ids[count++] = c->ids[i];
    }
    sieve_cell spare_values[FITTED];
    uint32_t spare_ids[FITTED];
    sieve_sort(values, ids, count, spare_values, spare_ids);

    double products = 0;
    double squares = 0;
    for (uint32_t rank = 1; rank < count; rank++) {
        const double step = sieve_log((rank + 1.0) / rank);
        products += step * ((values[rank - 1] - values[rank]) / c->temperature);
        squares += step * step;
    }
    return count > 1 ? products / squares : NAN;
}

/* The k at which top-k on a Zipf distribution would have a surprise of mu. */
static double zipf_count(sieve_candidates *c, double mu) {
    const double s = zipf_exponent(c);
    const double log_vocab =
        sieve_log(sieve_row_count(&c->row, c->infinite_input ? INFINITY : LOWEST_LOGIT));
    const double normaliser =
        fabs(s - 1) < 1e-9 ? log_vocab : (1 - sieve_exp((1 - s) * log_vocab)) / (s - 1);
    const double k = sieve_exp((mu * SIEVE_LN2 - sieve_log(normaliser)) / s);
    return isnan(k) ? 1 : k;
}

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const mirostat_params *params = call->stage.params;
    const double mu = 2 * params->tau + *(const double *)call->state;
    if (params->version == 1) {
        sieve_keep_first(c, zipf_count(c, mu));
    } else {
        sieve_keep_log_probability(c, -mu * SIEVE_LN2, 1);
    }
    return SIEVE_OK;
}

static double surprise(const sieve_call *call, uint32_t token, double logprob) {
    (void)call, (void)token;
    return -logprob * SIEVE_LOG2E;
}

static void learn(const sieve_stage *stage, void *state, double bits) {
    const mirostat_params *params = stage->params;
    double *drift = state;
    *drift = clamp(*drift - params->eta * (bits - params->tau), -MAX_DRIFT, MAX_DRIFT);
}

const sieve_method sieve_mirostat = {
    .apply = apply,
    .state_size = sizeof(double),
    .state_is_valid = drift_is_valid,
    .feedback = surprise,
    .learn = learn,
};
