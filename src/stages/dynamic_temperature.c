/* A temperature that rises with the survivors' entropy, as a share of the most they could have. */
#include "stage.h"

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const dynamic_temperature_params *params = call->stage.params;
    const uint32_t count = sieve_count_survivors(c);
    if (count == 1) return SIEVE_OK;

    const double evenness = lesser(entropy_of(sieve_totals(c, true)) / sieve_log(count), 1);
    const double low = greater(params->value - params->range, 0);
    const double high = lesser(params->value + params->range, DBL_MAX);
    sieve_apply_temperature(c, low + (high - low) * sieve_pow(evenness, params->exponent));
    return SIEVE_OK;
}

const sieve_method sieve_dynamic_temperature = {
    .apply = apply,
};
