/* Reading a row of half-precision floats without widening all of it. */
#ifndef SIEVE_DTYPE_H
#define SIEVE_DTYPE_H

#include "sieve.h"

float sieve_widen_one(uint16_t half, sieve_dtype dtype);

/* As sieve_scan, on the bits of f16 or bf16 values. */
bool sieve_scan_halves(const uint16_t *halves, size_t blocks, sieve_dtype dtype, float *maxima);

#endif
