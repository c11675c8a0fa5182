/* Cheap stand-ins for a block's exact sums, in floats, each with a known error. */
#ifndef SIEVE_ESTIMATES_H
#define SIEVE_ESTIMATES_H

#include "kernels.h"

typedef enum { ROUGH, FINE } sieve_grade;

/* A true weight lies between these multiples of its estimate, give or take one unit. */
static inline float low_multiple(sieve_grade grade) { return grade == FINE ? 0.99991f : 0.9418f; }
static inline float high_multiple(sieve_grade grade) { return grade == FINE ? 1.00009f : 1.0001f; }
static inline float doubt_of(sieve_grade grade) {
    return high_multiple(grade) - low_multiple(grade);
}

static inline f32x4 float_depths(f32x4 logits, f32x4 top, f32x4 per_logit) {
    return f32x4_min(f32x4_mul(f32x4_sub(top, logits), per_logit), f32x4_splat(60));
}

/* A float read as an integer is nearly its own logarithm (Schraudolph 1999). So a sum with 512
 * puts 40 - depth into fixed point, and a shift turns that into exponent and mantissa. */
static inline f32x4 rough_weights(f32x4 depths) {
    const f32x4 fixed_point = f32x4_sub(f32x4_splat(512 + 127 + 40), depths);
    return f32x4_from_bits(u32x4_shift_left(f32x4_bits(fixed_point), 9));
}

/* The cubic is the minimax one for the relative error of 2^r on [-1/2, 1/2]. */
static inline f32x4 fine_weights(f32x4 depths) {
    const f32x4 rounder = f32x4_splat(0x1.8p23f - 40);
    const f32x4 shifted = f32x4_add(depths, rounder);
    const f32x4 r = f32x4_sub(f32x4_sub(shifted, rounder), depths);

    f32x4 power = f32x4_splat(0x1.c3f760p-5f);
    power = f32x4_add(f32x4_mul(power, r), f32x4_splat(0x1.f0de1ap-3f));
    power = f32x4_add(f32x4_mul(power, r), f32x4_splat(0x1.62f31ap-1f));
    power = f32x4_add(f32x4_mul(power, r), f32x4_splat(0x1.fff692p-1f));
    return f32x4_from_bits(u32x4_sub(f32x4_bits(power), u32x4_shift_left(f32x4_bits(shifted), 23)));
}

/* For each block, a sum lies in [low, low + doubt]. */
typedef struct {
    float *low, *doubt;
} sieve_bounds;

/* The first and loosest bounds, for a number of blocks that is a multiple of four. */
void sieve_bound_by_maxima(const float *maxima, uint32_t blocks, sieve_scale scale,
                           sieve_bounds mass, sieve_bounds terms, bool with_terms);

/* Closer bounds for the blocks of a batch. */
void sieve_estimate_batch(const sieve_batch *batch, sieve_scale scale, sieve_grade grade,
                          sieve_bounds mass, sieve_bounds terms, bool with_terms);

/* Reads on to a multiple of 16 blocks. */
sieve_span sieve_sum_bounds(sieve_bounds bounds, uint32_t blocks);

#endif
