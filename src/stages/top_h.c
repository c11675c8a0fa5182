/* Top-H (Baghaei et al. 2025), and the different rule that Hugging Face ships under its name. */
#include "../survivors/sort.h"
#include "stage.h"

enum { TRANSFORMERS_POOL = 100 };

/* A prefix's entropy grows with every token, so the longest within the bound ends just before the
 * shortest that exceeds it. */
static void bound_entropy(sieve_candidates *c, double alpha) {
    const sieve_aim aim = {SHARE_OF_ENTROPY, alpha};
    sieve_bracket totals = sieve_bracket_totals(c, true);
    const uint32_t too_far = sieve_reach(c, c->top, aim, &totals);
    if (too_far != NO_SLOT) {
        sieve_keep_before(c, c->values[too_far], c->ids[too_far]);
    } else {
        /* What is left weighs nothing in the sums, but on paper it would break the bound. */
        sieve_keep_from(c, value_at(c, -41 * SIEVE_LN2), 1);
    }
    c->cutoff = CUT_BY_RANK;
}

static void bound_partial_sum(sieve_candidates *c, double alpha) {
    sieve_keep_first(c, TRANSFORMERS_POOL);
    if (alpha == 1) return;
    sieve_sort_survivors(c);

    double terms[TRANSFORMERS_POOL];
    double mass = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        terms[i] = sieve_exp(log_ratio_of(c, c->values[i]));
        mass += terms[i];
    }
    const double log_total = sieve_log(mass);
    double sum = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        sum += terms[i] * (log_total - log_ratio_of(c, c->values[i]));
        terms[i] = sum;
    }
    uint32_t kept = 1;
    while (kept < c->count && sum > 0 && terms[kept] <= alpha * (1 + SLACK) * sum) kept++;
    sieve_keep_through(c, kept - 1);
}

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const top_h_params *params = call->stage.params;
    const double alpha = params->alpha;
    if (params->rule != 0) {
        bound_partial_sum(c, alpha);
    } else if (alpha < 1) {
        bound_entropy(c, alpha);
    }
    return SIEVE_OK;
}

const sieve_method sieve_top_h = {.apply = apply};
