/* The floor: the least that any sampler must do, which is to look at every logit once. Eight
 * accumulators leave the loop bound by its loads. */
#include "../src/kernels/simd.h"

__attribute__((export_name("largest"))) float largest(const float *logits, uint32_t length) {
    f32x4 lanes[8];
    for (uint32_t k = 0; k < 8; k++) lanes[k] = f32x4_splat(-INFINITY);
    for (const float *end = logits + (size_t)length / 32 * 32; logits < end; logits += 32) {
        for (size_t k = 0; k < 8; k++) lanes[k] = f32x4_max(lanes[k], f32x4_load(logits + 4 * k));
    }
    for (uint32_t k = 1; k < 8; k++) lanes[0] = f32x4_max(lanes[0], lanes[k]);
    return f32x4_largest(lanes[0]);
}
