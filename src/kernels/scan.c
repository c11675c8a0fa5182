#include "scan.h"

#include "simd/wide.h"

bool sieve_scan(const float *logits, size_t blocks, float *maxima) {
    enum { PARTS = BLOCK / (4 * WIDE_LANES) };
    /* A maximum forgets a NaN and a sum does not. The adders would otherwise be idle. */
    wide witness = wide_splat(0);
    for (size_t b = 0; b < blocks; b++) {
        wide top = wide_splat(-INFINITY);
        UNROLLED
        for (size_t part = 0; part < PARTS; part++, logits += 4 * WIDE_LANES) {
            if (part == PARTS / 2) COMPUTE_NOW(top), COMPUTE_NOW(witness);
            wide four[4];
            UNROLLED
            for (size_t k = 0; k < 4; k++) four[k] = wide_load(logits + k * WIDE_LANES);
            top = part == 0 ? wide_max_four(four) : wide_max(wide_max_four(four), top);
            witness = wide_add(witness, wide_add_four(four));
        }
        maxima[b] = wide_largest(top);
    }
    return isnan(wide_sum(witness));
}

float sieve_largest(const float *values, size_t blocks) {
    wide top = wide_splat(-INFINITY);
    for (const float *end = values + blocks * BLOCK; values < end; values += 4 * WIDE_LANES) {
        wide four[4];
        UNROLLED
        for (size_t k = 0; k < 4; k++) four[k] = wide_load(values + k * WIDE_LANES);
        top = wide_max(wide_max_four(four), top);
    }
    return wide_largest(top);
}

/* Sets all the bits, which makes a NaN, of each logit whose bit is among the low four of `hidden`.
 */
static ALWAYS_INLINE f32x4 hide_four(f32x4 logits, uint64_t hidden) {
#define LANES(n)                                                                                   \
    {                                                                                              \
        -((n) & 1u), -((n) >> 1 & 1u), -((n) >> 2 & 1u), -((n) >> 3 & 1u)                          \
    }
    static const _Alignas(16) uint32_t masks[16][4] = {
        LANES(0), LANES(1), LANES(2),  LANES(3),  LANES(4),  LANES(5),  LANES(6),  LANES(7),
        LANES(8), LANES(9), LANES(10), LANES(11), LANES(12), LANES(13), LANES(14), LANES(15)};
#undef LANES
    return f32x4_from_bits(u32x4_or(f32x4_bits(logits), u32x4_load(masks[hidden % 16])));
}

bool sieve_scan_shown(const float *logits, const uint64_t *hidden, size_t blocks, float *maxima) {
    f32x4 witness = f32x4_splat(0);
    for (size_t b = 0; b < blocks; b++, logits += BLOCK) {
        const uint64_t bits = hidden[b];
        maxima[b] = -INFINITY;
        if (bits == UINT64_MAX) continue;

        f32x4 top = f32x4_splat(-INFINITY);
        UNROLLED
        for (size_t i = 0; i < BLOCK; i += 16) {
            if (i > 0) COMPUTE_NOW(top), COMPUTE_NOW(witness);
            f32x4 four[4];
            UNROLLED
            for (size_t k = 0; k < 4; k++) {
                four[k] = f32x4_load(logits + i + 4 * k);
                top = f32x4_max(hide_four(four[k], bits >> (i + 4 * k)), top);
            }
            witness = f32x4_add(witness, f32x4_add_four(four));
        }
        maxima[b] = f32x4_largest(top);
    }
    return isnan(f32x4_sum(witness));
}

void sieve_hide(float *copy, const float *block, uint64_t hidden) {
    UNROLLED
    for (size_t i = 0; i < BLOCK; i += 4) {
        f32x4_store(copy + i, hide_four(f32x4_load(block + i), hidden >> i));
    }
}
