#ifndef SIEVE_STATE_H
#define SIEVE_STATE_H

#include "chain.h"

/* The part of [0, 1) in which the next draw's uniform lies. Only a try has less than all. */
typedef struct {
    double low, high;
} sieve_interval;

#define WHOLE_INTERVAL ((sieve_interval){0, 1})

struct sieve_state {
    uint64_t seed;
    uint64_t step; /* tokens committed since the seed was set */
    sieve_interval interval;
    uint32_t forks;
    uint32_t capacity;
    uint32_t end;
    uint32_t reply_length;
    _Alignas(8) char stage_states[MAX_CHAIN_STATE];
    /* Room for twice the capacity, so that the history is always contiguous and seldom moves. */
    uint32_t tokens[];
};

/* What Philox's counter is drawn for. */
enum { FOR_UNIFORMS, FOR_FORKS, FOR_TRIES, FOR_ROTATION };

static inline sieve_history history_of(const sieve_state *state) {
    return latest((sieve_history){state->tokens, state->end}, state->capacity);
}

/* The state of the stage at this index. */
static inline void *stage_state(const sieve_chain *chain, const sieve_state *state,
                                uint32_t index) {
    return (char *)state->stage_states + chain->links[index].state_offset;
}

/* What a stage is forcing the reply to write from this position on. Mostly it is empty. */
sieve_text sieve_forced_text(const sieve_chain *chain, const sieve_state *state, uint32_t position);

/* Has these stages, whose states are zeros, read all that the history remembers. */
void sieve_reread_history(const sieve_chain *chain, sieve_state *state, sieve_stage_set stages);

/* This step's uniform in [0, 1). Stream 0 is the draw's; stage i has stream i + 1. */
double sieve_uniform(const sieve_state *state, uint32_t stream);

#endif
