/* What both forms of Top-W share: they seek the set S that minimises
 *
 *     F(S) = geometry * W1(p, q_S) + lambda * H(q_S) - beta * ln mass(S). */
#ifndef SIEVE_TOP_W_H
#define SIEVE_TOP_W_H

#include "../stage.h"
#include "embeddings.h"

typedef struct {
    double lambda, beta, geometry;
} top_w_weights;

/* Only their ratios matter. Scaled so that the largest is 1, nothing overflows. */
static inline top_w_weights weights_of(double lambda, double beta, double geometry) {
    const double largest = greater(greater(lambda, beta), greater(geometry, DBL_TRUE_MIN));
    return (top_w_weights){lambda / largest, beta / largest, geometry / largest};
}

#endif
