/* Finds where a run of listed tokens first meets a goal, in linear time and without sorting. */
#ifndef SIEVE_SELECT_H
#define SIEVE_SELECT_H

#include "totals.h"

typedef struct {
    enum { COUNT_REACHES, MASS_REACHES, ENTROPY_EXCEEDS } kind;
    uint64_t amount;
    double entropy;
} sieve_goal;

typedef struct {
    uint32_t last;   /* the slot of its last token, or NO_SLOT if the goal cannot be met */
    sieve_sums sums; /* for COUNT_REACHES every token weighs 1 */
} sieve_run;

/* The shortest run that meets the goal. Tokens run in order of their distance from `centre`, then
 * by rank; from the top, that is rank order. Unless the goal is a count, weights must be up to
 * date. Reorders the list. */
sieve_run sieve_select(sieve_candidates *c, double centre, sieve_goal goal);

static inline bool meets(sieve_goal goal, sieve_sums sums) {
    if (goal.kind != ENTROPY_EXCEEDS) return sums.mass >= goal.amount;
    return sums.mass > 0 && entropy_of(sums) > goal.entropy;
}

static inline bool runs_before(const sieve_candidates *c, double centre, uint32_t a, uint32_t b) {
    const double a_distance = fabs(c->values[a] - centre);
    const double b_distance = fabs(c->values[b] - centre);
    if (a_distance != b_distance) return a_distance < b_distance;
    return ranks_before(c->values[a], c->ids[a], c->values[b], c->ids[b]);
}

#endif
