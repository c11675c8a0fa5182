#ifndef SIEVE_SIMD_WASM_H
#define SIEVE_SIMD_WASM_H

#include <stdint.h>
#include <wasm_simd128.h>

typedef v128_t f32x4;
typedef v128_t u32x4;
typedef v128_t f64x2;
typedef v128_t u64x2;
typedef v128_t i16x8;

/* clang-format off */
static inline f32x4 f32x4_load(const float *p) { return wasm_v128_load(p); }
static inline void f32x4_store(float *p, f32x4 a) { wasm_v128_store(p, a); }
static inline f32x4 f32x4_splat(float x) { return wasm_f32x4_splat(x); }
static inline f32x4 f32x4_add(f32x4 a, f32x4 b) { return wasm_f32x4_add(a, b); }
static inline f32x4 f32x4_sub(f32x4 a, f32x4 b) { return wasm_f32x4_sub(a, b); }
static inline f32x4 f32x4_mul(f32x4 a, f32x4 b) { return wasm_f32x4_mul(a, b); }
/* pmax and pmin are one x86 instruction; wasm's max and min take eight to propagate NaN. */
static inline f32x4 f32x4_max(f32x4 a, f32x4 b) { return wasm_f32x4_pmax(b, a); }
static inline f32x4 f32x4_min(f32x4 a, f32x4 b) { return wasm_f32x4_pmin(b, a); }
static inline u32x4 f32x4_at_least(f32x4 a, f32x4 b) { return wasm_f32x4_ge(a, b); }
static inline f32x4 f32x4_swap_halves(f32x4 a) { return wasm_i32x4_shuffle(a, a, 2, 3, 0, 1); }
static inline f32x4 f32x4_swap_pairs(f32x4 a) { return wasm_i32x4_shuffle(a, a, 1, 0, 3, 2); }
static inline float f32x4_first(f32x4 a) { return wasm_f32x4_extract_lane(a, 0); }
static inline u32x4 f32x4_bits(f32x4 a) { return a; }
static inline f32x4 f32x4_from_bits(u32x4 a) { return a; }

static inline f32x4 f32x4_narrow(f64x2 a, f64x2 b) {
    return wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(a), wasm_f32x4_demote_f64x2_zero(b), 0, 2);
}

static inline u32x4 u32x4_load(const uint32_t *p) { return wasm_v128_load(p); }
static inline u32x4 u32x4_splat(uint32_t x) { return wasm_u32x4_splat(x); }
static inline u32x4 u32x4_sub(u32x4 a, u32x4 b) { return wasm_i32x4_sub(a, b); }
static inline u32x4 u32x4_and(u32x4 a, u32x4 b) { return wasm_v128_and(a, b); }
static inline u32x4 u32x4_or(u32x4 a, u32x4 b) { return wasm_v128_or(a, b); }
static inline u32x4 u32x4_shift_left(u32x4 a, int n) { return wasm_i32x4_shl(a, (uint32_t)n); }
static inline u32x4 u32x4_load_halves(const void *p) { return wasm_u32x4_load16x4(p); }

static inline uint32_t u32x4_pack_masks(u32x4 a, u32x4 b, u32x4 c, u32x4 d) {
    return wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(a, b), wasm_i16x8_narrow_i32x4(c, d)));
}

static inline f64x2 f64x2_load(const double *p) { return wasm_v128_load(p); }
static inline f64x2 f64x2_load_floats(const float *p) { return wasm_f64x2_promote_low_f32x4(wasm_v128_load64_zero(p)); }
static inline f64x2 f64x2_splat(double x) { return wasm_f64x2_splat(x); }
static inline f64x2 f64x2_add(f64x2 a, f64x2 b) { return wasm_f64x2_add(a, b); }
static inline f64x2 f64x2_sub(f64x2 a, f64x2 b) { return wasm_f64x2_sub(a, b); }
static inline f64x2 f64x2_mul(f64x2 a, f64x2 b) { return wasm_f64x2_mul(a, b); }
static inline f64x2 f64x2_min(f64x2 a, f64x2 b) { return wasm_f64x2_pmin(b, a); }
static inline f64x2 f64x2_max(f64x2 a, f64x2 b) { return wasm_f64x2_pmax(b, a); }
static inline f64x2 f64x2_abs(f64x2 a) { return wasm_f64x2_abs(a); }
static inline f64x2 f64x2_widen_low(f32x4 a) { return wasm_f64x2_promote_low_f32x4(a); }
static inline u64x2 f64x2_bits(f64x2 a) { return a; }
static inline f64x2 f64x2_from_bits(u64x2 a) { return a; }

static inline u64x2 u64x2_load(const void *p) { return wasm_v128_load(p); }
static inline void u64x2_store(void *p, u64x2 a) { wasm_v128_store(p, a); }
static inline u64x2 u64x2_add(u64x2 a, u64x2 b) { return wasm_i64x2_add(a, b); }
static inline u64x2 u64x2_sub(u64x2 a, u64x2 b) { return wasm_i64x2_sub(a, b); }

static inline i16x8 i16x8_load(const void *p) { return wasm_v128_load(p); }
static inline i16x8 i16x8_splat(int16_t x) { return wasm_i16x8_splat(x); }
static inline i16x8 i16x8_and(i16x8 a, i16x8 b) { return wasm_v128_and(a, b); }
static inline i16x8 i16x8_xor(i16x8 a, i16x8 b) { return wasm_v128_xor(a, b); }
static inline i16x8 i16x8_max(i16x8 a, i16x8 b) { return wasm_i16x8_max(a, b); }
static inline i16x8 i16x8_min(i16x8 a, i16x8 b) { return wasm_i16x8_min(a, b); }
static inline i16x8 i16x8_max_unsigned(i16x8 a, i16x8 b) { return wasm_u16x8_max(a, b); }
static inline i16x8 i16x8_is_negative(i16x8 a) { return wasm_i16x8_shr(a, 15); }

static inline int16_t i16x8_largest(i16x8 a) {
    a = i16x8_max(a, f32x4_swap_halves(a));
    a = i16x8_max(a, f32x4_swap_pairs(a));
    return wasm_i16x8_extract_lane(i16x8_max(a, wasm_u32x4_shr(a, 16)), 0);
}
/* clang-format on */

#endif
