/* Sums over two vectors, whose length `stride` is a multiple of 16. */
#ifndef SIEVE_PRODUCTS_H
#define SIEVE_PRODUCTS_H

#include <stdint.h>

double sieve_squared_distance(const float *a, const float *b, uint32_t stride);
double sieve_dot(const float *a, const float *b, uint32_t stride);

#endif
