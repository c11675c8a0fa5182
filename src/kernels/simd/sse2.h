#ifndef SIEVE_SIMD_SSE2_H
#define SIEVE_SIMD_SSE2_H

#include <emmintrin.h>
#include <stdint.h>

typedef __m128 f32x4;
typedef __m128i u32x4;
typedef __m128d f64x2;
typedef __m128i u64x2;
typedef __m128i i16x8;

/* clang-format off */
static inline f32x4 f32x4_load(const float *p) { return _mm_loadu_ps(p); }
static inline void f32x4_store(float *p, f32x4 a) { _mm_storeu_ps(p, a); }
static inline f32x4 f32x4_splat(float x) { return _mm_set1_ps(x); }
static inline f32x4 f32x4_add(f32x4 a, f32x4 b) { return _mm_add_ps(a, b); }
static inline f32x4 f32x4_sub(f32x4 a, f32x4 b) { return _mm_sub_ps(a, b); }
static inline f32x4 f32x4_mul(f32x4 a, f32x4 b) { return _mm_mul_ps(a, b); }
static inline f32x4 f32x4_max(f32x4 a, f32x4 b) { return _mm_max_ps(a, b); }
static inline f32x4 f32x4_min(f32x4 a, f32x4 b) { return _mm_min_ps(a, b); }
static inline u32x4 f32x4_at_least(f32x4 a, f32x4 b) { return _mm_castps_si128(_mm_cmpge_ps(a, b)); }
static inline f32x4 f32x4_swap_halves(f32x4 a) { return _mm_shuffle_ps(a, a, _MM_SHUFFLE(1, 0, 3, 2)); }
static inline f32x4 f32x4_swap_pairs(f32x4 a) { return _mm_shuffle_ps(a, a, _MM_SHUFFLE(2, 3, 0, 1)); }
static inline float f32x4_first(f32x4 a) { return _mm_cvtss_f32(a); }
static inline u32x4 f32x4_bits(f32x4 a) { return _mm_castps_si128(a); }
static inline f32x4 f32x4_from_bits(u32x4 a) { return _mm_castsi128_ps(a); }
static inline f32x4 f32x4_narrow(f64x2 a, f64x2 b) { return _mm_movelh_ps(_mm_cvtpd_ps(a), _mm_cvtpd_ps(b)); }

static inline u32x4 u32x4_load(const uint32_t *p) { return _mm_loadu_si128((const void *)p); }
static inline u32x4 u32x4_splat(uint32_t x) { return _mm_set1_epi32((int)x); }
static inline u32x4 u32x4_sub(u32x4 a, u32x4 b) { return _mm_sub_epi32(a, b); }
static inline u32x4 u32x4_and(u32x4 a, u32x4 b) { return _mm_and_si128(a, b); }
static inline u32x4 u32x4_or(u32x4 a, u32x4 b) { return _mm_or_si128(a, b); }
static inline u32x4 u32x4_shift_left(u32x4 a, int n) { return _mm_slli_epi32(a, n); }
static inline u32x4 u32x4_load_halves(const void *p) { return _mm_unpacklo_epi16(_mm_loadl_epi64(p), _mm_setzero_si128()); }

static inline uint32_t u32x4_pack_masks(u32x4 a, u32x4 b, u32x4 c, u32x4 d) {
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(_mm_packs_epi32(a, b), _mm_packs_epi32(c, d)));
}

static inline f64x2 f64x2_load(const double *p) { return _mm_loadu_pd(p); }
static inline f64x2 f64x2_load_floats(const float *p) { return _mm_cvtps_pd(_mm_castsi128_ps(_mm_loadl_epi64((const void *)p))); }
static inline f64x2 f64x2_splat(double x) { return _mm_set1_pd(x); }
static inline f64x2 f64x2_add(f64x2 a, f64x2 b) { return _mm_add_pd(a, b); }
static inline f64x2 f64x2_sub(f64x2 a, f64x2 b) { return _mm_sub_pd(a, b); }
static inline f64x2 f64x2_mul(f64x2 a, f64x2 b) { return _mm_mul_pd(a, b); }
static inline f64x2 f64x2_min(f64x2 a, f64x2 b) { return _mm_min_pd(a, b); }
static inline f64x2 f64x2_max(f64x2 a, f64x2 b) { return _mm_max_pd(a, b); }
static inline f64x2 f64x2_abs(f64x2 a) { return _mm_andnot_pd(_mm_set1_pd(-0.0), a); }
static inline f64x2 f64x2_widen_low(f32x4 a) { return _mm_cvtps_pd(a); }
static inline u64x2 f64x2_bits(f64x2 a) { return _mm_castpd_si128(a); }
static inline f64x2 f64x2_from_bits(u64x2 a) { return _mm_castsi128_pd(a); }

static inline u64x2 u64x2_load(const void *p) { return _mm_loadu_si128(p); }
static inline void u64x2_store(void *p, u64x2 a) { _mm_storeu_si128(p, a); }
static inline u64x2 u64x2_add(u64x2 a, u64x2 b) { return _mm_add_epi64(a, b); }
static inline u64x2 u64x2_sub(u64x2 a, u64x2 b) { return _mm_sub_epi64(a, b); }

static inline i16x8 i16x8_load(const void *p) { return _mm_loadu_si128(p); }
static inline i16x8 i16x8_splat(int16_t x) { return _mm_set1_epi16(x); }
static inline i16x8 i16x8_and(i16x8 a, i16x8 b) { return _mm_and_si128(a, b); }
static inline i16x8 i16x8_xor(i16x8 a, i16x8 b) { return _mm_xor_si128(a, b); }
static inline i16x8 i16x8_max(i16x8 a, i16x8 b) { return _mm_max_epi16(a, b); }
static inline i16x8 i16x8_min(i16x8 a, i16x8 b) { return _mm_min_epi16(a, b); }
static inline i16x8 i16x8_max_unsigned(i16x8 a, i16x8 b) { return _mm_add_epi16(_mm_subs_epu16(a, b), b); }
static inline i16x8 i16x8_is_negative(i16x8 a) { return _mm_srai_epi16(a, 15); }

static inline int16_t i16x8_largest(i16x8 a) {
    a = i16x8_max(a, _mm_srli_si128(a, 8));
    a = i16x8_max(a, _mm_srli_si128(a, 4));
    return (int16_t)_mm_cvtsi128_si32(i16x8_max(a, _mm_srli_si128(a, 2)));
}
/* clang-format on */

#endif
