#include "estimates.h"

static ALWAYS_INLINE sieve_estimate estimate(const float *block, f32x4 top, f32x4 per_logit,
                                             sieve_grade grade, bool with_terms) {
    f32x4 mass = f32x4_splat(0);
    f32x4 terms = mass;
    for (const float *end = block + BLOCK; block < end; block += 16) {
        f32x4 weights[4];
        f32x4 products[4];
        UNROLLED
        for (size_t k = 0; k < 4; k++) {
            const f32x4 depths = float_depths(f32x4_load(block + 4 * k), top, per_logit);
            weights[k] = grade == FINE ? fine_weights(depths) : rough_weights(depths);
            products[k] = f32x4_mul(weights[k], depths);
        }
        mass = f32x4_add(mass, f32x4_add_four(weights));
        if (with_terms) terms = f32x4_add(terms, f32x4_add_four(products));
    }
    return (sieve_estimate){f32x4_sum(mass), f32x4_sum(terms)};
}

sieve_estimate sieve_estimate_block(const float *block, float top, float per_logit,
                                    sieve_grade grade, bool with_terms) {
    const f32x4 tops = f32x4_splat(top);
    const f32x4 scales = f32x4_splat(per_logit);
    /* Constant arguments, so that each loop is compiled without the tests. */
    if (grade == FINE && with_terms) return estimate(block, tops, scales, FINE, true);
    if (grade == FINE) return estimate(block, tops, scales, FINE, false);
    if (with_terms) return estimate(block, tops, scales, ROUGH, true);
    return estimate(block, tops, scales, ROUGH, false);
}
