#ifndef SIEVE_BUCKETS_H
#define SIEVE_BUCKETS_H

#include <stdbool.h>
#include <stdint.h>

/* Spreads at least four values evenly over `buckets`, by their distance from `origin`, and puts
 * each one's bucket in the low bits of its place. Returns false if all the distances are equal. */
bool sieve_spread(uint32_t *places, const double *values, uint32_t count, double origin,
                  uint32_t buckets);

#endif
