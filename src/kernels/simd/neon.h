#ifndef SIEVE_SIMD_NEON_H
#define SIEVE_SIMD_NEON_H

#include <arm_neon.h>
#include <stdint.h>

typedef float32x4_t f32x4;
typedef uint32x4_t u32x4;
typedef float64x2_t f64x2;
typedef uint64x2_t u64x2;
typedef int16x8_t i16x8;

/* clang-format off */
static inline f32x4 f32x4_load(const float *p) { return vld1q_f32(p); }
static inline void f32x4_store(float *p, f32x4 a) { vst1q_f32(p, a); }
static inline f32x4 f32x4_splat(float x) { return vdupq_n_f32(x); }
static inline f32x4 f32x4_add(f32x4 a, f32x4 b) { return vaddq_f32(a, b); }
static inline f32x4 f32x4_sub(f32x4 a, f32x4 b) { return vsubq_f32(a, b); }
static inline f32x4 f32x4_mul(f32x4 a, f32x4 b) { return vmulq_f32(a, b); }
/* The "nm" forms pass over a quiet NaN; the others would return it. */
static inline f32x4 f32x4_max(f32x4 a, f32x4 b) { return vmaxnmq_f32(a, b); }
static inline f32x4 f32x4_min(f32x4 a, f32x4 b) { return vminnmq_f32(a, b); }
static inline u32x4 f32x4_at_least(f32x4 a, f32x4 b) { return vcgeq_f32(a, b); }
static inline f32x4 f32x4_swap_halves(f32x4 a) { return vextq_f32(a, a, 2); }
static inline f32x4 f32x4_swap_pairs(f32x4 a) { return vrev64q_f32(a); }
static inline float f32x4_first(f32x4 a) { return vgetq_lane_f32(a, 0); }
static inline u32x4 f32x4_bits(f32x4 a) { return vreinterpretq_u32_f32(a); }
static inline f32x4 f32x4_from_bits(u32x4 a) { return vreinterpretq_f32_u32(a); }
static inline f32x4 f32x4_narrow(f64x2 a, f64x2 b) { return vcvt_high_f32_f64(vcvt_f32_f64(a), b); }

static inline u32x4 u32x4_load(const uint32_t *p) { return vld1q_u32(p); }
static inline u32x4 u32x4_splat(uint32_t x) { return vdupq_n_u32(x); }
static inline u32x4 u32x4_sub(u32x4 a, u32x4 b) { return vsubq_u32(a, b); }
static inline u32x4 u32x4_and(u32x4 a, u32x4 b) { return vandq_u32(a, b); }
static inline u32x4 u32x4_or(u32x4 a, u32x4 b) { return vorrq_u32(a, b); }
static inline u32x4 u32x4_shift_left(u32x4 a, int n) { return vshlq_u32(a, vdupq_n_s32(n)); }
static inline u32x4 u32x4_load_halves(const void *p) { return vmovl_u16(vreinterpret_u16_u8(vld1_u8(p))); }

/* NEON has no instruction that gathers a bit from each lane. So each lane keeps its own bit of the
 * result, and they are added up. */
static inline uint32_t u32x4_pack_masks(u32x4 a, u32x4 b, u32x4 c, u32x4 d) {
    static const uint16_t bits[16] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const uint16x8_t low = vuzp1q_u16(vreinterpretq_u16_u32(a), vreinterpretq_u16_u32(b));
    const uint16x8_t high = vuzp1q_u16(vreinterpretq_u16_u32(c), vreinterpretq_u16_u32(d));
    return vaddvq_u16(vorrq_u16(vandq_u16(low, vld1q_u16(bits)), vandq_u16(high, vld1q_u16(bits + 8))));
}

static inline f64x2 f64x2_load(const double *p) { return vld1q_f64(p); }
static inline f64x2 f64x2_load_floats(const float *p) { return vcvt_f64_f32(vld1_f32(p)); }
static inline f64x2 f64x2_splat(double x) { return vdupq_n_f64(x); }
static inline f64x2 f64x2_add(f64x2 a, f64x2 b) { return vaddq_f64(a, b); }
static inline f64x2 f64x2_sub(f64x2 a, f64x2 b) { return vsubq_f64(a, b); }
static inline f64x2 f64x2_mul(f64x2 a, f64x2 b) { return vmulq_f64(a, b); }
static inline f64x2 f64x2_min(f64x2 a, f64x2 b) { return vminnmq_f64(a, b); }
static inline f64x2 f64x2_max(f64x2 a, f64x2 b) { return vmaxnmq_f64(a, b); }
static inline f64x2 f64x2_abs(f64x2 a) { return vabsq_f64(a); }
static inline f64x2 f64x2_widen_low(f32x4 a) { return vcvt_f64_f32(vget_low_f32(a)); }
static inline u64x2 f64x2_bits(f64x2 a) { return vreinterpretq_u64_f64(a); }
static inline f64x2 f64x2_from_bits(u64x2 a) { return vreinterpretq_f64_u64(a); }

static inline u64x2 u64x2_load(const void *p) { return vreinterpretq_u64_u8(vld1q_u8(p)); }
static inline void u64x2_store(void *p, u64x2 a) { vst1q_u8(p, vreinterpretq_u8_u64(a)); }
static inline u64x2 u64x2_add(u64x2 a, u64x2 b) { return vaddq_u64(a, b); }
static inline u64x2 u64x2_sub(u64x2 a, u64x2 b) { return vsubq_u64(a, b); }

static inline i16x8 i16x8_load(const void *p) { return vreinterpretq_s16_u8(vld1q_u8(p)); }
static inline i16x8 i16x8_splat(int16_t x) { return vdupq_n_s16(x); }
static inline i16x8 i16x8_and(i16x8 a, i16x8 b) { return vandq_s16(a, b); }
static inline i16x8 i16x8_xor(i16x8 a, i16x8 b) { return veorq_s16(a, b); }
static inline i16x8 i16x8_min(i16x8 a, i16x8 b) { return vminq_s16(a, b); }
static inline i16x8 i16x8_max(i16x8 a, i16x8 b) { return vmaxq_s16(a, b); }
static inline i16x8 i16x8_is_negative(i16x8 a) { return vshrq_n_s16(a, 15); }
static inline int16_t i16x8_largest(i16x8 a) { return vmaxvq_s16(a); }

static inline i16x8 i16x8_max_unsigned(i16x8 a, i16x8 b) {
    return vreinterpretq_s16_u16(vmaxq_u16(vreinterpretq_u16_s16(a), vreinterpretq_u16_s16(b)));
}
/* clang-format on */

#endif
