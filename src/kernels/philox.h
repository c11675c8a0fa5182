/* Philox4x32-10 (Salmon et al. 2011). Any step's number comes straight from its counter, so a
 * stream needs no state beyond a seed, and looking ahead disturbs nothing. */
#ifndef SIEVE_PHILOX_H
#define SIEVE_PHILOX_H

#include <stdint.h>

/* The first two output words, the first one high, for the counter (step, stream, purpose). */
uint64_t sieve_philox(uint64_t seed, uint64_t step, uint32_t stream, uint32_t purpose);

#endif
