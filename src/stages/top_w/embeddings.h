/* Top-W's geometry: e = normalise((E - mean) / sqrt(max(variance, 1e-6))). */
#ifndef SIEVE_EMBEDDINGS_H
#define SIEVE_EMBEDDINGS_H

#include "../../kernels/products.h"
#include "sieve.h"

struct sieve_embeddings {
    uint32_t rows, dim;
    sieve_dtype dtype;
    sieve_row_reader read;
    void *user;
    /* Each dimension's mean, then each one's reciprocal deviation. */
    double statistics[];
};

/* The floats that one whitened vector takes: it is padded with zeros for the kernels. */
static inline uint32_t stride_of(uint32_t dim) { return (dim + 15) / 16 * 16; }

/* Writes one whitened unit vector for each token. */
sieve_status sieve_whiten(const sieve_embeddings *table, const uint32_t *tokens, uint32_t count,
                          float *vectors);

#endif
