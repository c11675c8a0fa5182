/* Exact optimal transport among a few points. */
#ifndef SIEVE_TRANSPORT_H
#define SIEVE_TRANSPORT_H

#include <stdint.h>

enum { MAX_POINTS = 16 };

/* Whole numbers, so that rounding can never make a cycle look profitable. */
typedef struct {
    int64_t between[MAX_POINTS][MAX_POINTS];
} sieve_costs;

/* The least cost of moving each positive `surplus` to the points with a negative one. */
double sieve_transport(const sieve_costs *costs, const double *surplus, uint32_t count);

#endif
