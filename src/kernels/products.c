#include "products.h"

#include "simd.h"

/* Sixteen partial sums in a fixed order: the same bits on every back end. */
static ALWAYS_INLINE double sum_products(const float *a, const float *b, uint32_t stride,
                                         bool of_differences) {
    f32x4 sums[4];
    for (uint32_t k = 0; k < 4; k++) sums[k] = f32x4_splat(0);
    for (uint32_t i = 0; i < stride; i += 16) {
        UNROLLED
        for (uint32_t k = 0; k < 4; k++) {
            f32x4 left = f32x4_load(a + i + (size_t)4 * k);
            f32x4 right = f32x4_load(b + i + (size_t)4 * k);
            if (of_differences) left = right = f32x4_sub(left, right);
            sums[k] = f32x4_add(sums[k], f32x4_mul(left, right));
        }
    }
    return f32x4_sum(f32x4_add_four(sums));
}

double sieve_dot(const float *a, const float *b, uint32_t stride) {
    return sum_products(a, b, stride, false);
}

double sieve_squared_distance(const float *a, const float *b, uint32_t stride) {
    return sum_products(a, b, stride, true);
}
