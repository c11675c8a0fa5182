/* Exact optimal transport among a few points. */
#ifndef SIEVE_TRANSPORT_H
#define SIEVE_TRANSPORT_H

#include <stdint.h>

enum { MAX_POINTS = 16 };

/* Whole numbers, so that rounding can never make a cycle look profitable. */
typedef struct {
    int64_t between[MAX_POINTS][MAX_POINTS];
} sieve_costs;

/* What a unit of mass is worth at each point. At the optimum, mass moves only where the rise in
 * price pays for the move. */
typedef struct {
    int64_t at[MAX_POINTS];
} sieve_prices;

/* The least cost of moving each positive `surplus` to the points with a negative one. Also updates
 * the prices of those points. */
double sieve_transport(const sieve_costs *costs, const double *surplus, uint32_t count,
                       sieve_prices *prices);

/* A lower bound on that cost, from any prices (Kantorovich's duality). It is close if they are
 * those of a similar problem, and takes a small part of the time. */
double sieve_transport_bound(const sieve_costs *costs, const double *surplus, uint32_t count,
                             const sieve_prices *prices);

#endif
