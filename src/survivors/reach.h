/* Finds where a run of survivors meets a goal that depends on their totals. Top-p, typical, Top-H
 * and the draw are all this one problem. */
#ifndef SIEVE_REACH_H
#define SIEVE_REACH_H

#include "select.h"

typedef struct {
    enum {
        SHARE_OF_MASS,    /* the run's mass reaches this share, with slack */
        PAST_UNIFORM,     /* it exceeds this share */
        SHARE_OF_ENTROPY, /* its own entropy exceeds this share, with slack */
    } kind;
    double share;
} sieve_aim;

/* The slot of the last token of the shortest such run from `centre`, or NO_SLOT, which only an aim
 * at entropy can give. Every token of the run is listed afterwards. */
uint32_t sieve_reach(sieve_candidates *c, double centre, sieve_aim aim, sieve_bracket *totals);

/* The slot that `uniform` draws from the nucleus with this share of the mass, found without making
 * that cut. NO_SLOT if the search has come so near to the cut that it may as well be made. */
uint32_t sieve_reach_in_nucleus(sieve_candidates *c, double share, double uniform,
                                sieve_bracket *totals);

#endif
