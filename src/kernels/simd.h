/* Four float lanes, on wasm SIMD128, SSE2, NEON or plain C. Every operation is one IEEE rounding or
 * an integer operation, so the back ends agree bit for bit. simd/plain.h is the definition.
 *
 * A minimum or maximum gives its second operand if the first is a quiet NaN. The back ends differ
 * on any other NaN, and on which of two zeros they give, so no result may depend on those. */
#ifndef SIEVE_SIMD_H
#define SIEVE_SIMD_H

#include "maths.h"

#if defined(__wasm_simd128__) && !defined(SIEVE_PLAIN)
#include "simd/wasm.h"
#elif defined(__SSE2__) && !defined(SIEVE_PLAIN)
#include "simd/sse2.h"
#elif defined(__AARCH64EL__) && defined(__ARM_NEON) && !defined(SIEVE_PLAIN)
#include "simd/neon.h"
#else
#include "simd/plain.h"
#endif

/* The wasm is compiled for size, so the few loops and calls that pay for more code ask for it. */
#define UNROLLED _Pragma("GCC unroll 16")
#ifdef __wasm_simd128__
#define VECTORIZED _Pragma("clang loop vectorize(enable) interleave(disable)")
#else
#define VECTORIZED
#endif
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))

/* In a long stretch of wasm, V8 makes all the loads first, and runs out of registers. A store has
 * it compute this value before it loads any more. */
#ifdef __wasm__
#define COMPUTE_NOW(vector) ((void)(*(volatile f32x4 *)&(f32x4){0} = (vector)))
#else
#define COMPUTE_NOW(vector) ((void)0)
#endif

static inline float f32x4_largest(f32x4 a) {
    a = f32x4_max(a, f32x4_swap_halves(a));
    return f32x4_first(f32x4_max(a, f32x4_swap_pairs(a)));
}

static inline float f32x4_sum(f32x4 a) {
    a = f32x4_add(a, f32x4_swap_halves(a));
    return f32x4_first(f32x4_add(a, f32x4_swap_pairs(a)));
}

static inline f32x4 f32x4_add_four(const f32x4 *a) {
    return f32x4_add(f32x4_add(a[0], a[1]), f32x4_add(a[2], a[3]));
}

static inline f32x4 f32x4_max_four(const f32x4 *a) {
    return f32x4_max(f32x4_max(a[0], a[1]), f32x4_max(a[2], a[3]));
}

/* `a` where the mask is set, zero elsewhere. */
static inline f32x4 f32x4_where(u32x4 mask, f32x4 a) {
    return f32x4_from_bits(u32x4_and(mask, f32x4_bits(a)));
}

static inline uint32_t u32x4_sum(u32x4 a) {
    uint32_t lanes[4];
    memcpy(lanes, &a, sizeof lanes);
    return lanes[0] + lanes[1] + lanes[2] + lanes[3];
}

static inline double f64x2_lane(f64x2 a, int lane) {
    double lanes[2];
    memcpy(lanes, &a, sizeof lanes);
    return lanes[lane];
}

static inline double f64x2_sum(f64x2 a) { return f64x2_lane(a, 0) + f64x2_lane(a, 1); }

/* Adds four floats to a running sum that will not lose them. */
static inline f64x2 f64x2_accumulate(f64x2 sum, f32x4 a) {
    return f64x2_add(sum, f64x2_widen_low(f32x4_add(a, f32x4_swap_halves(a))));
}

static inline uint64_t u64x2_sum(u64x2 a) {
    uint64_t lanes[2];
    u64x2_store(lanes, a);
    return lanes[0] + lanes[1];
}

#endif
