/* Top-n-sigma (Tang et al. 2024): within n deviations of the top logit. */
#include "../kernels/moments.h"
#include "stage.h"

/* The definition. Distances from the top, as shares of the largest, are rounded to whole units so
 * that their sums do not depend on order. */
static double exact_deviation(sieve_candidates *c) {
    sieve_open_all(c);
    double range = 0;
    for (uint32_t i = 0; i < c->count; i++) range = greater(range, c->top - c->values[i]);
    if (range == 0) return 0;

    const double rounder = 0x1p10; /* units of 2^-42 */
    const double per_range = 1 / range;
    uint64_t shares = 0;
    uint64_t squares = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        const double share = (c->top - c->values[i]) * per_range;
        shares += double_bits(share + rounder) - double_bits(rounder);
        squares += double_bits(share * share + rounder) - double_bits(rounder);
    }
    const double mean = (double)shares * 0x1p-42 / c->count;
    return range * sqrt(greater((double)squares * 0x1p-42 / c->count - mean * mean, 0));
}

static sieve_moments row_moments(sieve_row *row, float origin) {
    sieve_moment_lanes lanes;
    memset(&lanes, 0, sizeof lanes);
    for (uint32_t first = 0; first < row->blocks; first += BLOCK) {
        const uint64_t blocks = sieve_at_least(row->maxima + first, LOWEST_LOGIT);
        const sieve_batch *batch = sieve_row_batch(row, first, blocks);
        for (uint32_t b = 0; b < batch->count; b++) {
            add_block_moments(&lanes, batch->logits[b], origin, LOWEST_LOGIT);
        }
    }
    return total_moments(&lanes);
}

/* One float pass brackets the deviation. That decides the cut unless a token lies in between. */
static bool cut_by_estimate(sieve_candidates *c, double n) {
    if (!c->row_is_open || !(fabs(c->top) < 1e15)) return false;
    const float origin = (float)c->top;
    sieve_moments m = row_moments(&c->row, origin);
    for (uint32_t i = 0; i < c->moved; i++) {
        const double offset = c->values[i] - origin;
        m = (sieve_moments){m.count + 1, m.sum + offset, m.squares + offset * offset};
    }
    const double mean = m.sum / m.count;
    const double mean_square = m.squares / m.count;
    if (!(mean_square > 1e-20 && mean_square < 1e30)) return false;

    /* The second term is the definition's own rounding. */
    const double doubt = mean_square * (4e-6 + m.count * 0x1p-39);
    const double variance = mean_square - mean * mean;
    return sieve_keep_from_between(c, c->top - n * sqrt(variance + doubt),
                                   c->top - n * sqrt(greater(variance - doubt, 0)), 1);
}

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const top_n_sigma_params *params = call->stage.params;
    const double n = params->n;
    if (!cut_by_estimate(c, n)) sieve_keep_from(c, c->top - n * exact_deviation(c), 1);
    return SIEVE_OK;
}

const sieve_method sieve_top_n_sigma = {.apply = apply};
