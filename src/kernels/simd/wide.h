/* The widest vector of floats that the compiler targets. It is for maxima, and for sums whose value
 * does not matter: any other result would depend on the number of lanes. */
#ifndef SIEVE_SIMD_WIDE_H
#define SIEVE_SIMD_WIDE_H

#include "../simd.h"

/* clang-format off */
#if defined(__AVX2__) && !defined(SIEVE_PLAIN)
#include <immintrin.h>

typedef __m256 wide;
static inline wide wide_load(const float *p) { return _mm256_loadu_ps(p); }
static inline wide wide_splat(float x) { return _mm256_set1_ps(x); }
static inline wide wide_add(wide a, wide b) { return _mm256_add_ps(a, b); }
static inline wide wide_max(wide a, wide b) { return _mm256_max_ps(a, b); }
static inline f32x4 wide_low(wide a) { return _mm256_castps256_ps128(a); }
static inline f32x4 wide_high(wide a) { return _mm256_extractf128_ps(a, 1); }
static inline float wide_sum(wide a) { return f32x4_sum(f32x4_add(wide_low(a), wide_high(a))); }
static inline float wide_largest(wide a) { return f32x4_largest(f32x4_max(wide_low(a), wide_high(a))); }
#else
typedef f32x4 wide;
static inline wide wide_load(const float *p) { return f32x4_load(p); }
static inline wide wide_splat(float x) { return f32x4_splat(x); }
static inline wide wide_add(wide a, wide b) { return f32x4_add(a, b); }
static inline wide wide_max(wide a, wide b) { return f32x4_max(a, b); }
static inline float wide_sum(wide a) { return f32x4_sum(a); }
static inline float wide_largest(wide a) { return f32x4_largest(a); }
#endif
/* clang-format on */

#define WIDE_LANES (sizeof(wide) / sizeof(float))

static inline wide wide_add_four(const wide *a) {
    return wide_add(wide_add(a[0], a[1]), wide_add(a[2], a[3]));
}

static inline wide wide_max_four(const wide *a) {
    return wide_max(wide_max(a[0], a[1]), wide_max(a[2], a[3]));
}

#endif
