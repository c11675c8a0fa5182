/* The pass over the row that every step makes. */
#ifndef SIEVE_SCAN_H
#define SIEVE_SCAN_H

#include "kernels.h"

/* Writes each block's maximum. Returns true if the blocks may hold a NaN, which spoils it. */
bool sieve_scan(const float *logits, size_t blocks, float *maxima);

/* The same without the tokens whose bit is set in `hidden`, which has a word for each block. */
bool sieve_scan_shown(const float *logits, const uint64_t *hidden, size_t blocks, float *maxima);

/* The largest value of these blocks, which hold no NaN. */
float sieve_largest(const float *values, size_t blocks);

/* Copies a block, with NaN for each token whose bit is set in `hidden`. To the kernels that sum,
 * a NaN weighs nothing. The copy may be the block itself. */
void sieve_hide(float *copy, const float *block, uint64_t hidden);

#endif
