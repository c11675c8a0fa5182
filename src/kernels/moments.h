/* Sums for a mean and a variance, estimated in one pass. */
#ifndef SIEVE_MOMENTS_H
#define SIEVE_MOMENTS_H

#include "kernels.h"

typedef struct {
    double count, sum, squares;
} sieve_moments;

/* Running sums, kept in lanes until total_moments. They start as all zeros. */
typedef struct {
    f64x2 sums, squares;
    u32x4 counts;
} sieve_moment_lanes;

/* Adds `logit - origin` for each logit of a block that is at least `lowest`. Within the block the
 * sums are floats, which lose at most 2e-6; across blocks they are doubles. */
static ALWAYS_INLINE void add_block_moments(sieve_moment_lanes *lanes, const float *block,
                                            float origin, float lowest) {
    const f32x4 from = f32x4_splat(origin);
    const f32x4 bar = f32x4_splat(lowest);
    f32x4 sum = f32x4_splat(0);
    f32x4 square = sum;
    for (size_t i = 0; i < BLOCK; i += 16) {
        f32x4 offsets[4];
        f32x4 products[4];
        UNROLLED
        for (size_t k = 0; k < 4; k++) {
            const f32x4 logits = f32x4_load(block + i + 4 * k);
            const u32x4 counted = f32x4_at_least(logits, bar);
            offsets[k] = f32x4_where(counted, f32x4_sub(logits, from));
            products[k] = f32x4_mul(offsets[k], offsets[k]);
            lanes->counts = u32x4_sub(lanes->counts, counted);
        }
        sum = f32x4_add(sum, f32x4_add_four(offsets));
        square = f32x4_add(square, f32x4_add_four(products));
    }
    lanes->sums = f64x2_accumulate(lanes->sums, sum);
    lanes->squares = f64x2_accumulate(lanes->squares, square);
}

static inline sieve_moments total_moments(const sieve_moment_lanes *lanes) {
    return (sieve_moments){u32x4_sum(lanes->counts), f64x2_sum(lanes->sums),
                           f64x2_sum(lanes->squares)};
}

#endif
