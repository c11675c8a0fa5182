/* What both forms of Top-W share: they seek the set S that minimises
 *
 *     F(S) = geometry * W1(p, q_S) + lambda * H(q_S) - beta * ln mass(S). */
#ifndef SIEVE_TOP_W_H
#define SIEVE_TOP_W_H

#include "../stage.h"
#include "embeddings.h"

enum { LAMBDA, BETA, GEOMETRY, TOP_W_OWN_PARAMS };

typedef struct {
    double lambda, beta, geometry;
} top_w_weights;

/* Only their ratios matter. Scaled so that the largest is 1, nothing overflows. */
static inline top_w_weights weights_of(const double *params) {
    const double largest =
        greater(greater(params[LAMBDA], params[BETA]), greater(params[GEOMETRY], DBL_TRUE_MIN));
    return (top_w_weights){params[LAMBDA] / largest, params[BETA] / largest,
                           params[GEOMETRY] / largest};
}

static inline bool lacks_embeddings(const sieve_stage *stage) {
    return stage->params[GEOMETRY] > 0 && !stage->embeddings;
}

#endif
