#include "kernels.h"

uint64_t sieve_at_least(const float *block, float threshold) {
    const f32x4 bar = f32x4_splat(threshold);
    uint64_t bits = 0;
    UNROLLED
    for (int i = 0; i < BLOCK; i += 16) {
        const uint64_t part = u32x4_pack_masks(f32x4_at_least(f32x4_load(block + i), bar),
                                               f32x4_at_least(f32x4_load(block + i + 4), bar),
                                               f32x4_at_least(f32x4_load(block + i + 8), bar),
                                               f32x4_at_least(f32x4_load(block + i + 12), bar));
        bits |= part << i;
    }
    return bits;
}

uint32_t sieve_count_at_least(const float *values, size_t blocks, float threshold) {
    const f32x4 bar = f32x4_splat(threshold);
    u32x4 counts = u32x4_splat(0);
    for (size_t b = 0; b < blocks; b++, values += BLOCK) {
        UNROLLED
        for (int i = 0; i < BLOCK; i += 4) {
            counts = u32x4_sub(counts, f32x4_at_least(f32x4_load(values + i), bar)); /* true: -1 */
        }
    }
    return u32x4_sum(counts);
}

void sieve_fold_blocks(float *folded, size_t width, const float *values, size_t blocks) {
    memcpy(folded, values, width * BLOCK * sizeof *folded);
    for (size_t b = width; b < blocks; b++) {
        float *into = folded + b % width * BLOCK;
        const float *from = values + b * BLOCK;
        UNROLLED
        for (size_t i = 0; i < BLOCK; i += 4) {
            f32x4_store(into + i, f32x4_max(f32x4_load(into + i), f32x4_load(from + i)));
        }
    }
}

sieve_span sieve_span_of(const double *values, size_t count) {
    f64x2 lows = f64x2_splat(INFINITY);
    f64x2 highs = f64x2_splat(-INFINITY);
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        lows = f64x2_min(lows, f64x2_min(f64x2_load(values + i), f64x2_load(values + i + 2)));
        highs = f64x2_max(highs, f64x2_max(f64x2_load(values + i), f64x2_load(values + i + 2)));
    }
    sieve_span span = {lesser(f64x2_lane(lows, 0), f64x2_lane(lows, 1)),
                       greater(f64x2_lane(highs, 0), f64x2_lane(highs, 1))};
    for (; i < count; i++)
        span = (sieve_span){lesser(span.low, values[i]), greater(span.high, values[i])};
    return span;
}

/* 2^-depth within 2e-7, and exactly 1 at depth 0. The polynomial is the minimax one for the
 * relative error of 2^r on [-1/2, 1/2]. */
static inline f32x4 halve_by(f32x4 depth) {
    const f32x4 rounder = f32x4_splat(0x1.8p23f);
    const f32x4 shifted = f32x4_add(depth, rounder);
    const f32x4 r = f32x4_sub(f32x4_sub(shifted, rounder), depth);

    f32x4 power = f32x4_splat(0x1.5bba14p-10f);
    power = f32x4_add(f32x4_mul(power, r), f32x4_splat(0x1.3cea88p-7f));
    power = f32x4_add(f32x4_mul(power, r), f32x4_splat(0x1.c6b752p-5f));
    power = f32x4_add(f32x4_mul(power, r), f32x4_splat(0x1.ebf9bcp-3f));
    power = f32x4_add(f32x4_mul(power, r), f32x4_splat(0x1.62e42ap-1f));
    power = f32x4_add(f32x4_mul(power, r), f32x4_splat(1));
    return f32x4_from_bits(u32x4_sub(f32x4_bits(power), u32x4_shift_left(f32x4_bits(shifted), 23)));
}

/* In doubles, because an edited logit is one, and a temperature may be far outside float range. */
static ALWAYS_INLINE f64x2 unbounded_depth(f64x2 values, sieve_scale scale) {
    return f64x2_mul(f64x2_sub(f64x2_splat(scale.top), values), f64x2_splat(scale.per_logit));
}

static ALWAYS_INLINE f32x4 rounded_depths(f64x2 low, f64x2 high, sieve_scale scale) {
    const f32x4 depths = f32x4_narrow(unbounded_depth(low, scale), unbounded_depth(high, scale));
    return f32x4_min(depths, f32x4_splat(MAX_DEPTH));
}

/* Two weights, each with WEIGHT_ROUNDER added. */
static ALWAYS_INLINE f64x2 rounded_weights(const float *powers) {
    return f64x2_add(f64x2_load_floats(powers), f64x2_splat(WEIGHT_ROUNDER));
}

/* Their entropy terms, in the same form. */
static ALWAYS_INLINE u64x2 rounded_terms(f64x2 weights, f64x2 values, sieve_scale scale) {
    const f64x2 rounder = f64x2_splat(WEIGHT_ROUNDER);
    const f64x2 depths = f64x2_min(unbounded_depth(values, scale), f64x2_splat(MAX_DEPTH));
    return f64x2_bits(f64x2_add(f64x2_mul(f64x2_sub(weights, rounder), depths), rounder));
}

static inline u64x2 integer_units(f64x2 rounded) {
    return u64x2_sub(f64x2_bits(rounded), f64x2_bits(f64x2_splat(WEIGHT_ROUNDER)));
}

/* From logit to weight is a chain of a hundred cycles, more than a processor can overlap with its
 * neighbours. So a block goes through three short loops: to depths, to powers, to whole units. */
static ALWAYS_INLINE void halve_all(float *depths, size_t count) {
    for (size_t i = 0; i < count; i += 4) f32x4_store(depths + i, halve_by(f32x4_load(depths + i)));
}

void sieve_weigh(sieve_cell *weights, const double *values, size_t count, sieve_scale scale) {
    float powers[BLOCK];
    for (size_t start = 0; start < count; start += BLOCK) {
        const size_t length = count - start < BLOCK ? count - start : BLOCK;
        for (size_t i = 0; i < length; i += 4) {
            f32x4_store(powers + i, rounded_depths(f64x2_load(values + start + i),
                                                   f64x2_load(values + start + i + 2), scale));
        }
        halve_all(powers, length);
        for (size_t i = 0; i < length; i += 4) {
            u64x2_store(weights + start + i, integer_units(rounded_weights(powers + i)));
            u64x2_store(weights + start + i + 2, integer_units(rounded_weights(powers + i + 2)));
        }
    }
}

sieve_sums sieve_sum_weighed(const sieve_cell *weights, const double *values, size_t count,
                             sieve_scale scale, bool with_terms) {
    const u64x2 rounder = f64x2_bits(f64x2_splat(WEIGHT_ROUNDER));
    u64x2 mass = f64x2_bits(f64x2_splat(0));
    u64x2 terms = mass;
    size_t i = 0;
    for (; i + 2 <= count; i += 2) {
        const u64x2 pair = u64x2_load(weights + i);
        mass = u64x2_add(mass, pair);
        if (!with_terms) continue;
        const f64x2 rounded = f64x2_from_bits(u64x2_add(pair, rounder));
        terms = u64x2_add(
            terms, u64x2_sub(rounded_terms(rounded, f64x2_load(values + i), scale), rounder));
    }
    const sieve_sums sums = {u64x2_sum(mass), u64x2_sum(terms)};
    if (i == count) return sums;
    return add_sums(
        sums, (sieve_sums){weights[i].integer, entropy_term(scale, values[i], weights[i].integer)});
}

sieve_sums sieve_sum_batch(const sieve_batch *batch, sieve_scale scale, bool with_terms) {
    u64x2 mass = f64x2_bits(f64x2_splat(0));
    u64x2 terms = mass;
    for (uint32_t b = 0; b < batch->count; b++) {
        const float *block = batch->logits[b];
        float powers[BLOCK];
        for (size_t i = 0; i < BLOCK; i += 4) {
            f32x4_store(powers + i, rounded_depths(f64x2_load_floats(block + i),
                                                   f64x2_load_floats(block + i + 2), scale));
        }
        halve_all(powers, BLOCK);
        if (!with_terms) {
            for (size_t i = 0; i < BLOCK; i += 4) {
                const u64x2 low = f64x2_bits(rounded_weights(powers + i));
                const u64x2 high = f64x2_bits(rounded_weights(powers + i + 2));
                mass = u64x2_add(mass, u64x2_add(low, high));
            }
            continue;
        }
        for (size_t i = 0; i < BLOCK; i += 2) {
            const f64x2 weights = rounded_weights(powers + i);
            mass = u64x2_add(mass, f64x2_bits(weights));
            terms = u64x2_add(terms, rounded_terms(weights, f64x2_load_floats(block + i), scale));
        }
    }
    /* Each summand carried the rounder's own bits. They come off together, modulo 2^64. */
    const uint64_t carried = double_bits(WEIGHT_ROUNDER) * BLOCK * batch->count;
    return (sieve_sums){u64x2_sum(mass) - carried, u64x2_sum(terms) - carried};
}
