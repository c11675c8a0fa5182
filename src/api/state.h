#ifndef SIEVE_STATE_H
#define SIEVE_STATE_H

#include "chain.h"

/* The part of [0, 1) in which the next draw's uniform lies. Only a try has less than all. */
typedef struct {
    double low, high;
} sieve_share;

#define WHOLE_SHARE ((sieve_share){0, 1})

struct sieve_state {
    uint64_t seed;
    uint64_t step; /* tokens committed since the seed was set */
    sieve_share share;
    uint32_t forks;
    uint32_t capacity;
    uint32_t end;
    uint32_t reply_length;
    uint32_t unheard;    /* this many of the latest tokens have yet to reach the stages */
    uint32_t stage_room; /* in bytes */
    /* The stages' states, then the tokens. Those have twice their capacity, so that the history is
     * always contiguous and seldom moves. */
    _Alignas(8) char rest[];
};

/* A copy of the stages' states. */
typedef struct {
    _Alignas(8) char bytes[MAX_CHAIN_STATE];
} sieve_stage_states;

/* What Philox's counter is drawn for. */
enum { FOR_UNIFORMS, FOR_FORKS, FOR_TRIES, FOR_ROTATION };

static inline bool state_fits(const sieve_state *state, const sieve_chain *chain) {
    return chain->state_size <= state->stage_room;
}

static inline uint32_t *tokens_of(const sieve_state *state) {
    return (uint32_t *)(state->rest + state->stage_room);
}

static inline sieve_history history_of(const sieve_state *state) {
    return latest((sieve_history){tokens_of(state), state->end}, state->capacity);
}

/* The stages' states once they have heard every token: the state's own, or else a copy in `spare`
 * that has caught up. */
const char *sieve_heard_states(const sieve_chain *chain, const sieve_state *state,
                               sieve_stage_states *spare);

/* This step's uniform in [0, 1). Stream 0 is the draw's; stage i has stream i + 1. */
double sieve_uniform(const sieve_state *state, uint32_t stream);

#endif
