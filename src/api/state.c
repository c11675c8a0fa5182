#include "state.h"

#include "../kernels/arena.h"
#include "../kernels/philox.h"

#include <string.h>

enum { FOR_UNIFORMS, FOR_FORKS };

size_t sieve_state_size(uint32_t max_history) {
    if (max_history > SIEVE_MAX_HISTORY) return 0;
    return sizeof(sieve_state) + 2 * sizeof(uint32_t) * max_history;
}

sieve_state *sieve_state_init(void *memory, size_t size, uint32_t max_history, uint64_t seed) {
    if (!block_holds(memory, size, sieve_state_size(max_history))) return NULL;
    sieve_state *state = memory;
    *state = (sieve_state){.seed = seed, .capacity = max_history};
    return state;
}

size_t sieve_state_used(const sieve_state *state) {
    return sizeof *state + sizeof(uint32_t) * state->end;
}

static void remember(sieve_state *state, uint32_t token) {
    const uint32_t capacity = state->capacity;
    if (capacity == 0) return;
    if (state->end == 2 * capacity) {
        memcpy(state->tokens, state->tokens + capacity, sizeof(uint32_t) * capacity);
        state->end = capacity;
    }
    state->tokens[state->end++] = token;
    if (state->reply_length < capacity) state->reply_length++;
}

sieve_status sieve_accept(sieve_state *state, const uint32_t *tokens, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (tokens[i] >= SIEVE_MAX_VOCAB) return SIEVE_BAD_TOKEN;
    }
    for (size_t i = 0; i < count; i++) remember(state, tokens[i]);
    return SIEVE_OK;
}

sieve_history sieve_recent(const sieve_state *state, double window) {
    uint32_t length = state->end < state->capacity ? state->end : state->capacity;
    if (window >= 0 && window < length) length = (uint32_t)window;
    return (sieve_history){state->tokens + (state->end - length), length};
}

void sieve_begin_reply(sieve_state *state) { state->reply_length = 0; }

void sieve_reset_stages(sieve_state *state) { state->drift = 0; }

void sieve_reset(sieve_state *state) {
    state->end = 0;
    sieve_begin_reply(state);
    sieve_reset_stages(state);
}

void sieve_seed(sieve_state *state, uint64_t seed) {
    state->seed = seed;
    state->step = 0;
    state->forks = 0;
}

uint64_t sieve_fork_seed(sieve_state *state) {
    return sieve_philox(state->seed, state->step, state->forks++, FOR_FORKS);
}

double sieve_uniform(const sieve_state *state, uint32_t stream) {
    return (double)(sieve_philox(state->seed, state->step, stream, FOR_UNIFORMS) >> 11) * 0x1p-53;
}

double sieve_next_uniform(const sieve_state *state) { return sieve_uniform(state, 0); }
