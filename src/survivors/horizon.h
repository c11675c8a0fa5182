/* Where to put the horizon of candidates.h. A wrong guess only costs time. */
#ifndef SIEVE_HORIZON_H
#define SIEVE_HORIZON_H

#include "candidates.h"

/* What some stages read before they cut the rest: the tokens within `depth` nats of the top, and
 * the first `rank`. */
typedef struct {
    double depth, rank;
} sieve_lookahead;

#define WHOLE_ROW ((sieve_lookahead){INFINITY, 0})

/* Past this rank, finding a horizon costs more than it saves. */
#define HORIZON_RANK 128

/* A value below which those stages read nothing, or -INFINITY. */
double sieve_lowest_read(const sieve_candidates *c, sieve_lookahead later);

/* For a stage that is about to lower some tokens, by amounts that it does not know yet. */
void sieve_guess_horizon(sieve_candidates *c, sieve_lookahead later);

#endif
