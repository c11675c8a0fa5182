/* Half-precision floats, in and out. */
#include "dtype.h"

#include "kernels.h"

static inline f32x4 widen(u32x4 halves, sieve_dtype dtype) {
    if (dtype == SIEVE_BF16) return f32x4_from_bits(u32x4_shift_left(halves, 16));

    /* Shifted into place, a half is the right float but for its exponent's bias. A product mends
     * that, subnormals included; only the infinities and NaNs still need their top exponent. */
    const u32x4 sign = u32x4_shift_left(u32x4_and(halves, u32x4_splat(0x8000)), 16);
    const u32x4 shifted = u32x4_shift_left(u32x4_and(halves, u32x4_splat(0x7fff)), 13);
    const f32x4 size = f32x4_mul(f32x4_from_bits(shifted), f32x4_splat(0x1p112f));
    const f32x4 special =
        f32x4_where(f32x4_at_least(size, f32x4_splat(0x1p16f)), f32x4_splat(INFINITY));
    return f32x4_from_bits(u32x4_or(u32x4_or(f32x4_bits(size), f32x4_bits(special)), sign));
}

NEVER_INLINE float sieve_widen_one(uint16_t half, sieve_dtype dtype) {
    return f32x4_first(widen(u32x4_splat(half), dtype));
}

void sieve_widen(float *values, const void *bits, size_t count, sieve_dtype dtype) {
    if (dtype == SIEVE_F32) {
        memmove(values, bits, count * sizeof *values);
        return;
    }
    const char *halves = bits;
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        f32x4_store(values + i, widen(u32x4_load_halves(halves + 2 * i), dtype));
    }
    for (size_t rest = count % 4; rest > 0; rest--, i++) {
        uint16_t half;
        memcpy(&half, halves + 2 * i, sizeof half);
        values[i] = sieve_widen_one(half, dtype);
    }
}

/* Read as signed integers, positive halves are in order and negative ones in reverse order. So the
 * greatest of some halves is the highest integer, or the lowest if all are negative. The result has
 * the low 15 bits of a negative half inverted, which puts all halves in order. */
static inline i16x8 greatest_in_order(i16x8 highest, i16x8 lowest) {
    const i16x8 change = i16x8_xor(highest, i16x8_xor(lowest, i16x8_splat(INT16_MAX)));
    return i16x8_xor(highest, i16x8_and(change, i16x8_is_negative(highest)));
}

bool sieve_scan_halves(const uint16_t *halves, size_t blocks, sieve_dtype dtype, float *maxima) {
    char *narrow_maxima = (char *)maxima + blocks * sizeof *halves;
    /* A NaN's low 15 bits are larger than any number's, so it would end up in one of these. */
    i16x8 most_positive = i16x8_splat(0);
    i16x8 most_negative = i16x8_splat(INT16_MIN);
    for (size_t b = 0; b < blocks; b++, halves += BLOCK) {
        i16x8 highest = i16x8_load(halves);
        i16x8 lowest = highest;
        most_negative = i16x8_max_unsigned(most_negative, highest);
        UNROLLED
        for (size_t i = 8; i < BLOCK; i += 8) {
            const i16x8 eight = i16x8_load(halves + i);
            highest = i16x8_max(highest, eight);
            lowest = i16x8_min(lowest, eight);
            most_negative = i16x8_max_unsigned(most_negative, eight);
        }
        most_positive = i16x8_max(most_positive, highest);
        const int top = i16x8_largest(greatest_in_order(highest, lowest));
        const uint16_t half = (uint16_t)(top < 0 ? top ^ INT16_MAX : top);
        memcpy(narrow_maxima + b * sizeof half, &half, sizeof half);
    }
    sieve_widen(maxima, narrow_maxima, blocks, dtype);
    const i16x8 sizes = i16x8_max(most_positive, i16x8_and(most_negative, i16x8_splat(INT16_MAX)));
    return isnan(sieve_widen_one((uint16_t)i16x8_largest(sizes), dtype));
}

static uint32_t shift_to_nearest_even(uint32_t bits, int shift) {
    return (bits + (1u << (shift - 1)) - 1 + (bits >> shift & 1)) >> shift;
}

static uint32_t narrow_magnitude(float size, sieve_dtype dtype) {
    if (isnan(size)) return 0x7fff;
    if (dtype == SIEVE_BF16) return shift_to_nearest_even(float_bits(size), 16);
    if (size >= 0x1p16f) return 0x7c00;
    if (size < 0x1p-14f) return float_bits(size + 0.5f) - float_bits(0.5f); /* units of 2^-24 */
    return shift_to_nearest_even(float_bits(size * 0x1p-112f), 13);
}

void sieve_narrow(void *bits, const float *values, size_t count, sieve_dtype dtype) {
    if (dtype == SIEVE_F32) {
        memmove(bits, values, count * sizeof *values);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t sign = float_bits(values[i]) >> 16 & 0x8000;
        const uint16_t half = (uint16_t)(sign | narrow_magnitude(fabsf(values[i]), dtype));
        memcpy((char *)bits + 2 * i, &half, sizeof half);
    }
}
