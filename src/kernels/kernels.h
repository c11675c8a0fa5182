/* The loops that touch every logit. They work on blocks of 64, so that one word has a bit for
 * each token of a block. */
#ifndef SIEVE_KERNELS_H
#define SIEVE_KERNELS_H

#include "simd.h"

#include <stddef.h>

enum { BLOCK = 64 };

/* Some blocks of a row, for a kernel to take in one call, with its constants in registers. */
typedef struct {
    uint32_t count;
    uint32_t blocks[BLOCK];     /* where each lies in the row */
    const float *logits[BLOCK]; /* where it can be read */
} sieve_batch;

/* A token's depth is (top - logit) * per_logit, in bits. Its weight is 2^-depth and its entropy
 * term is weight * depth, both rounded to whole units of 2^-40, so that sums of them are exact and
 * the same in any order. */
#define WEIGHT_ONE 0x1p40
#define MAX_DEPTH 44.0 /* anything deeper than 41 bits weighs nothing */

/* The last bit of a double this large is worth 2^-40. So adding it to a smaller number rounds that
 * number to such units, and leaves their count in the low bits of the sum. */
#define WEIGHT_ROUNDER 0x1p12

typedef struct {
    double top, per_logit;
} sieve_scale;

typedef struct {
    uint64_t mass, terms;
} sieve_sums;

static inline sieve_sums add_sums(sieve_sums a, sieve_sums b) {
    return (sieve_sums){a.mass + b.mass, a.terms + b.terms};
}

/* One list entry's spare eight bytes: a weight, or whatever a pass needs while it has none. */
typedef union {
    uint64_t integer;
    double real;
} sieve_cell;

static inline uint64_t entropy_term(sieve_scale scale, double value, uint64_t weight) {
    const double depth = lesser((scale.top - value) * scale.per_logit, MAX_DEPTH);
    const double term = (double)(int64_t)weight * (1 / WEIGHT_ONE) * depth;
    return double_bits(term + WEIGHT_ROUNDER) - double_bits(WEIGHT_ROUNDER);
}

/* A bit for each value of a block that is at least `threshold`. */
uint64_t sieve_at_least(const float *block, float threshold);

/* How many values of these blocks are at least `threshold`. */
uint32_t sieve_count_at_least(const float *values, size_t blocks, float threshold);

/* Lays the blocks over each other until `width` of them are left, keeping the larger of any two
 * values that meet. There must be at least that many. */
void sieve_fold_blocks(float *folded, size_t width, const float *values, size_t blocks);

typedef struct {
    double low, high;
} sieve_span;

sieve_span sieve_span_of(const double *values, size_t count);

/* Weights for `count` values, rounded up to a multiple of four. */
void sieve_weigh(sieve_cell *weights, const double *values, size_t count, sieve_scale scale);

sieve_sums sieve_sum_weighed(const sieve_cell *weights, const double *values, size_t count,
                             sieve_scale scale, bool with_terms);

/* Unless they are asked for, the terms mean nothing. */
sieve_sums sieve_sum_batch(const sieve_batch *batch, sieve_scale scale, bool with_terms);

#endif
