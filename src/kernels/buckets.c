#include "buckets.h"

#include "simd.h"

static inline f64x2 distances_at(const double *values, f64x2 centre) {
    return f64x2_abs(f64x2_sub(f64x2_load(values), centre));
}

/* Both loops finish on four entries that overlap the ones before. */
bool sieve_spread(uint32_t *places, const double *values, uint32_t count, double origin,
                  uint32_t buckets) {
    const uint32_t last = count - 4;
    const f64x2 centre = f64x2_splat(origin);
    f64x2 lows = f64x2_splat(INFINITY);
    f64x2 highs = f64x2_splat(0);
    for (uint32_t next = 0; next < last + 4; next += 4) {
        const double *four = values + (next < last ? next : last);
        const f64x2 first = distances_at(four, centre);
        const f64x2 second = distances_at(four + 2, centre);
        lows = f64x2_min(lows, f64x2_min(first, second));
        highs = f64x2_max(highs, f64x2_max(first, second));
    }
    const double low = lesser(f64x2_lane(lows, 0), f64x2_lane(lows, 1));
    const double high = greater(f64x2_lane(highs, 0), f64x2_lane(highs, 1));
    if (low == high) return false;

    const f64x2 from = f64x2_splat(low);
    const f64x2 per_distance = f64x2_splat((buckets - 1) / (high - low));
    const f32x4 rounder = f32x4_splat(0x1p23f); /* leaves the nearest integer in the low bits */
    for (uint32_t next = 0; next < last + 4; next += 4) {
        const uint32_t i = next < last ? next : last;
        const f64x2 first = f64x2_sub(distances_at(values + i, centre), from);
        const f64x2 second = f64x2_sub(distances_at(values + i + 2, centre), from);
        const f32x4 scaled =
            f32x4_narrow(f64x2_mul(first, per_distance), f64x2_mul(second, per_distance));
        const f32x4 rounded = f32x4_add(scaled, rounder);
        memcpy(places + i, &rounded, sizeof rounded);
    }
    return true;
}
