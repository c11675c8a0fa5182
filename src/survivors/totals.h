/* The normaliser and the entropy of the survivors: exactly, or bracketed.
 *
 * An exact sum over the row costs over ten times as much as reading it, and most cuts come out the
 * same anywhere in a wide range. So each block's sums are known to one of four grades: from its
 * maximum alone, roughly, finely or exactly. A rule tries both ends of the bracket, and only if
 * they disagree does it raise the grade of the blocks that are most in doubt. */
#ifndef SIEVE_TOTALS_H
#define SIEVE_TOTALS_H

#include "candidates.h"

typedef struct {
    sieve_sums low, high;
    sieve_sums moved, exact; /* of the tokens moved to the list; of all that is in no doubt */
    bool with_terms;
} sieve_bracket;

/* Unless they are asked for, the terms mean nothing. These may close the row, if its scale is
 * beyond the float kernels. */
sieve_sums sieve_totals(sieve_candidates *c, bool with_terms);
sieve_bracket sieve_bracket_totals(sieve_candidates *c, bool with_terms);

/* Narrows the bracket on the mass to at most `width`. At 0 the terms, if any, are exact too. */
void sieve_tighten(sieve_candidates *c, sieve_bracket *bracket, uint64_t width);

/* The mass within CLOSE_ERROR of itself, for a result that decides no token. With the error of the
 * weights themselves, that leaves a log-probability within 1e-6. */
#define CLOSE_ERROR 6e-7
uint64_t sieve_close_mass(sieve_candidates *c);

static inline uint64_t width_of(const sieve_bracket *bracket) {
    return bracket->high.mass - bracket->low.mass;
}

/* -ln(top p) */
static inline double log_mass(uint64_t mass) { return sieve_log((double)mass / WEIGHT_ONE); }

/* The mean of -ln(p / top p). */
static inline double mean_depth(uint64_t terms, uint64_t mass) {
    return SIEVE_LN2 * (double)terms / (double)mass;
}

static inline double entropy_of(sieve_sums sums) {
    return log_mass(sums.mass) + mean_depth(sums.terms, sums.mass);
}

/* The entropy at one end of a bracket: pass that end first. */
static inline double entropy_bound(sieve_sums end, sieve_sums other_end) {
    return log_mass(end.mass) + mean_depth(end.terms, other_end.mass);
}

#endif
