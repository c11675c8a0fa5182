#include "estimates.h"

static ALWAYS_INLINE void set_bounds(sieve_bounds bounds, uint32_t block, f32x4 estimate,
                                     sieve_grade grade) {
    bounds.low[block] = f32x4_sum(estimate) * low_multiple(grade);
    bounds.doubt[block] = f32x4_sum(estimate) * doubt_of(grade);
}

static ALWAYS_INLINE void estimate(const sieve_batch *batch, sieve_scale scale, sieve_grade grade,
                                   sieve_bounds mass_bounds, sieve_bounds term_bounds,
                                   bool with_terms) {
    const f32x4 top = f32x4_splat((float)scale.top);
    const f32x4 per_logit = f32x4_splat((float)scale.per_logit);
    for (uint32_t b = 0, count = batch->count; b < count; b++) {
        f32x4 mass = f32x4_splat(0);
        f32x4 terms = mass;
        for (const float *next = batch->logits[b], *end = next + BLOCK; next < end; next += 16) {
            f32x4 weights[4];
            f32x4 products[4];
            UNROLLED
            for (size_t k = 0; k < 4; k++) {
                const f32x4 depths = float_depths(f32x4_load(next + 4 * k), top, per_logit);
                weights[k] = grade == FINE ? fine_weights(depths) : rough_weights(depths);
                products[k] = f32x4_mul(weights[k], depths);
            }
            mass = f32x4_add(mass, f32x4_add_four(weights));
            if (with_terms) terms = f32x4_add(terms, f32x4_add_four(products));
        }
        set_bounds(mass_bounds, batch->blocks[b], mass, grade);
        if (with_terms) set_bounds(term_bounds, batch->blocks[b], terms, grade);
    }
}

void sieve_estimate_batch(const sieve_batch *batch, sieve_scale scale, sieve_grade grade,
                          sieve_bounds mass, sieve_bounds terms, bool with_terms) {
    /* Constant arguments, so that each loop is compiled without the tests. */
    if (grade == FINE && with_terms)
        estimate(batch, scale, FINE, mass, terms, true);
    else if (grade == FINE)
        estimate(batch, scale, FINE, mass, terms, false);
    else if (with_terms)
        estimate(batch, scale, ROUGH, mass, terms, true);
    else
        estimate(batch, scale, ROUGH, mass, terms, false);
}

/* A block weighs from 1 to 64 times its maximum. Its tokens lie no higher than that, and on average
 * at most log2(64) bits deeper. */
void sieve_bound_by_maxima(const float *maxima, uint32_t blocks, sieve_scale scale,
                           sieve_bounds mass, sieve_bounds terms, bool with_terms) {
    const f32x4 top = f32x4_splat((float)scale.top);
    const f32x4 per_logit = f32x4_splat((float)scale.per_logit);
    const f32x4 least = f32x4_splat(low_multiple(ROUGH));
    const f32x4 most = f32x4_splat(BLOCK * high_multiple(ROUGH));
    for (uint32_t b = 0; b < blocks; b += 4) {
        const f32x4 depths = float_depths(f32x4_load(maxima + b), top, per_logit);
        const f32x4 low = f32x4_mul(rough_weights(depths), least);
        const f32x4 doubt = f32x4_mul(rough_weights(depths), most);
        f32x4_store(mass.low + b, low);
        f32x4_store(mass.doubt + b, doubt);
        if (!with_terms) continue;
        f32x4_store(terms.low + b, f32x4_mul(low, depths));
        f32x4_store(terms.doubt + b, f32x4_mul(doubt, f32x4_add(depths, f32x4_splat(6))));
    }
}

sieve_span sieve_sum_bounds(sieve_bounds bounds, uint32_t blocks) {
    f64x2 low = f64x2_splat(0);
    f64x2 doubt = low;
    for (uint32_t b = 0; b < blocks; b += 16) {
        f32x4 lows[4];
        f32x4 doubts[4];
        UNROLLED
        for (uint32_t k = 0; k < 4; k++) {
            lows[k] = f32x4_load(bounds.low + b + 4 * k);
            doubts[k] = f32x4_load(bounds.doubt + b + 4 * k);
        }
        low = f64x2_accumulate(low, f32x4_add_four(lows));
        doubt = f64x2_accumulate(doubt, f32x4_add_four(doubts));
    }
    return (sieve_span){f64x2_sum(low), f64x2_sum(f64x2_add(low, doubt))};
}
