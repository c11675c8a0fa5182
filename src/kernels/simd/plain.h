#ifndef SIEVE_SIMD_PLAIN_H
#define SIEVE_SIMD_PLAIN_H

#include <math.h>
#include <stdint.h>
#include <string.h>

/* clang-format off */
typedef struct { float lane[4]; } f32x4;
typedef struct { uint32_t lane[4]; } u32x4;
typedef struct { double lane[2]; } f64x2;
typedef struct { uint64_t lane[2]; } u64x2;
typedef struct { int16_t lane[8]; } i16x8;

#define EACH_LANE(type, value)                                                   \
    type result;                                                                 \
    for (unsigned i = 0; i < sizeof result.lane / sizeof result.lane[0]; i++) {  \
        result.lane[i] = (value);                                                \
    }                                                                            \
    return result

#define FROM_BYTES(type, bytes)             \
    type result;                            \
    memcpy(&result, bytes, sizeof result);  \
    return result

#define A a.lane[i]
#define B b.lane[i]

static inline f32x4 f32x4_load(const float *p) { FROM_BYTES(f32x4, p); }
static inline void f32x4_store(float *p, f32x4 a) { memcpy(p, &a, sizeof a); }
static inline f32x4 f32x4_splat(float x) { EACH_LANE(f32x4, x); }
static inline f32x4 f32x4_add(f32x4 a, f32x4 b) { EACH_LANE(f32x4, A + B); }
static inline f32x4 f32x4_sub(f32x4 a, f32x4 b) { EACH_LANE(f32x4, A - B); }
static inline f32x4 f32x4_mul(f32x4 a, f32x4 b) { EACH_LANE(f32x4, A * B); }
static inline f32x4 f32x4_max(f32x4 a, f32x4 b) { EACH_LANE(f32x4, A > B ? A : B); }
static inline f32x4 f32x4_min(f32x4 a, f32x4 b) { EACH_LANE(f32x4, A < B ? A : B); }
static inline u32x4 f32x4_at_least(f32x4 a, f32x4 b) { EACH_LANE(u32x4, A >= B ? ~0u : 0u); }
static inline f32x4 f32x4_swap_halves(f32x4 a) { EACH_LANE(f32x4, a.lane[i ^ 2]); }
static inline f32x4 f32x4_swap_pairs(f32x4 a) { EACH_LANE(f32x4, a.lane[i ^ 1]); }
static inline float f32x4_first(f32x4 a) { return a.lane[0]; }
static inline u32x4 f32x4_bits(f32x4 a) { FROM_BYTES(u32x4, &a); }
static inline f32x4 f32x4_from_bits(u32x4 a) { FROM_BYTES(f32x4, &a); }
static inline f32x4 f32x4_narrow(f64x2 a, f64x2 b) { EACH_LANE(f32x4, (float)(i < 2 ? A : b.lane[i - 2])); }

static inline u32x4 u32x4_load(const uint32_t *p) { FROM_BYTES(u32x4, p); }
static inline u32x4 u32x4_splat(uint32_t x) { EACH_LANE(u32x4, x); }
static inline u32x4 u32x4_sub(u32x4 a, u32x4 b) { EACH_LANE(u32x4, A - B); }
static inline u32x4 u32x4_and(u32x4 a, u32x4 b) { EACH_LANE(u32x4, A & B); }
static inline u32x4 u32x4_or(u32x4 a, u32x4 b) { EACH_LANE(u32x4, A | B); }
static inline u32x4 u32x4_shift_left(u32x4 a, int n) { EACH_LANE(u32x4, A << n); }

/* Four 16-bit values, zero-extended. */
static inline u32x4 u32x4_load_halves(const void *p) {
    uint16_t halves[4];
    memcpy(halves, p, sizeof halves);
    EACH_LANE(u32x4, halves[i]);
}

/* One bit for each of sixteen comparison results, the first lowest. */
static inline uint32_t u32x4_pack_masks(u32x4 a, u32x4 b, u32x4 c, u32x4 d) {
    uint32_t bits = 0;
    for (unsigned i = 0; i < 4; i++) {
        bits |= ((A & 1u) | (B & 0x10u) | (c.lane[i] & 0x100u) | (d.lane[i] & 0x1000u)) << i;
    }
    return bits;
}

static inline f64x2 f64x2_load(const double *p) { FROM_BYTES(f64x2, p); }
static inline f64x2 f64x2_load_floats(const float *p) { EACH_LANE(f64x2, p[i]); }
static inline f64x2 f64x2_splat(double x) { EACH_LANE(f64x2, x); }
static inline f64x2 f64x2_add(f64x2 a, f64x2 b) { EACH_LANE(f64x2, A + B); }
static inline f64x2 f64x2_sub(f64x2 a, f64x2 b) { EACH_LANE(f64x2, A - B); }
static inline f64x2 f64x2_mul(f64x2 a, f64x2 b) { EACH_LANE(f64x2, A * B); }
static inline f64x2 f64x2_min(f64x2 a, f64x2 b) { EACH_LANE(f64x2, A < B ? A : B); }
static inline f64x2 f64x2_max(f64x2 a, f64x2 b) { EACH_LANE(f64x2, A > B ? A : B); }
static inline f64x2 f64x2_abs(f64x2 a) { EACH_LANE(f64x2, fabs(A)); }
static inline f64x2 f64x2_widen_low(f32x4 a) { EACH_LANE(f64x2, A); }
static inline u64x2 f64x2_bits(f64x2 a) { FROM_BYTES(u64x2, &a); }
static inline f64x2 f64x2_from_bits(u64x2 a) { FROM_BYTES(f64x2, &a); }

static inline u64x2 u64x2_load(const void *p) { FROM_BYTES(u64x2, p); }
static inline void u64x2_store(void *p, u64x2 a) { memcpy(p, &a, sizeof a); }
static inline u64x2 u64x2_add(u64x2 a, u64x2 b) { EACH_LANE(u64x2, A + B); }
static inline u64x2 u64x2_sub(u64x2 a, u64x2 b) { EACH_LANE(u64x2, A - B); }

static inline i16x8 i16x8_load(const void *p) { FROM_BYTES(i16x8, p); }
static inline i16x8 i16x8_splat(int16_t x) { EACH_LANE(i16x8, x); }
static inline i16x8 i16x8_and(i16x8 a, i16x8 b) { EACH_LANE(i16x8, (int16_t)(A & B)); }
static inline i16x8 i16x8_xor(i16x8 a, i16x8 b) { EACH_LANE(i16x8, (int16_t)(A ^ B)); }
static inline i16x8 i16x8_max(i16x8 a, i16x8 b) { EACH_LANE(i16x8, (int16_t)(A > B ? A : B)); }
static inline i16x8 i16x8_min(i16x8 a, i16x8 b) { EACH_LANE(i16x8, (int16_t)(A < B ? A : B)); }
static inline i16x8 i16x8_max_unsigned(i16x8 a, i16x8 b) { EACH_LANE(i16x8, (int16_t)((uint16_t)A > (uint16_t)B ? A : B)); }
static inline i16x8 i16x8_is_negative(i16x8 a) { EACH_LANE(i16x8, (int16_t)(A < 0 ? -1 : 0)); }

static inline int16_t i16x8_largest(i16x8 a) {
    int16_t largest = a.lane[0];
    for (unsigned i = 1; i < 8; i++) largest = (int16_t)(A > largest ? A : largest);
    return largest;
}
/* clang-format on */

#undef A
#undef B
#undef EACH_LANE
#undef FROM_BYTES

#endif
