#ifndef SIEVE_STATE_H
#define SIEVE_STATE_H

#include "sieve.h"

struct sieve_state {
    uint64_t seed;
    uint64_t step; /* tokens committed since the seed was set */
    double drift;  /* how far the last stage has moved from its starting point */
    uint32_t forks;
    uint32_t capacity;
    uint32_t end;
    uint32_t reply_length;
    /* Twice the capacity, so that the history is always contiguous and seldom moves. */
    uint32_t tokens[];
};

typedef struct {
    const uint32_t *tokens;
    uint32_t length;
} sieve_history;

/* The last `window` tokens, or all that are remembered if it is negative. */
sieve_history sieve_recent(const sieve_state *state, double window);

/* This step's uniform in [0, 1). Stream 0 is the draw's; stage i has stream i + 1. */
double sieve_uniform(const sieve_state *state, uint32_t stream);

#endif
