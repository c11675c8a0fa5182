/* A temperature that rises with the survivors' entropy, as a share of the most they could have. */
#include "stage.h"

enum { VALUE, RANGE, EXPONENT };

static sieve_status apply(sieve_candidates *c, const sieve_stage *stage) {
    const double *params = stage->params;
    const uint32_t count = sieve_count_survivors(c);
    if (count == 1) return SIEVE_OK;

    const double evenness = lesser(entropy_of(sieve_totals(c, true)) / sieve_log(count), 1);
    const double low = greater(params[VALUE] - params[RANGE], 0);
    const double high = lesser(params[VALUE] + params[RANGE], DBL_MAX);
    sieve_apply_temperature(c, low + (high - low) * sieve_pow(evenness, params[EXPONENT]));
    return SIEVE_OK;
}

const sieve_method sieve_dynamic_temperature = {
    .params = {{NON_NEGATIVE, REQUIRED}, {NON_NEGATIVE, REQUIRED}, {NON_NEGATIVE, 1}},
    .apply = apply,
};
