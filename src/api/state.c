#include "state.h"

#include "../kernels/philox.h"

size_t sieve_state_size(uint32_t max_history) {
    if (max_history > SIEVE_MAX_HISTORY) return 0;
    return sizeof(sieve_state) + 2 * sizeof(uint32_t) * max_history;
}

sieve_state *sieve_state_init(void *memory, size_t size, uint32_t max_history, uint64_t seed) {
    if (!block_holds(memory, size, sieve_state_size(max_history))) return NULL;
    sieve_state *state = memset(memory, 0, sizeof *state);
    state->capacity = max_history;
    sieve_seed(state, seed);
    return state;
}

size_t sieve_state_used(const sieve_state *state) {
    return sizeof *state + sizeof(uint32_t) * state->end;
}

static void remember(sieve_state *state, uint32_t token) {
    const uint32_t capacity = state->capacity;
    state->reply_length += state->reply_length < UINT32_MAX;
    if (capacity == 0) return;
    if (state->end == 2 * capacity) {
        memcpy(state->tokens, state->tokens + capacity, sizeof token * capacity);
        state->end = capacity;
    }
    state->tokens[state->end++] = token;
}

sieve_text sieve_forced_text(const sieve_chain *chain, const sieve_state *state,
                             uint32_t position) {
    sieve_text text = {NULL, 0};
    for (uint32_t i = 0; text.length == 0 && i < chain->length; i++) {
        const sieve_method *method = method_at(chain, i);
        if (!method->forced_text) continue;
        const sieve_stage stage = stage_at(chain, i);
        text = method->forced_text(&stage, stage_state(chain, state, i), position);
    }
    return text;
}

static void read_token(const sieve_chain *chain, sieve_state *state, sieve_stage_set stages,
                       uint32_t token, uint32_t position) {
    const sieve_text forced = sieve_forced_text(chain, state, position);
    const bool was_forced =
        forced.length > 0 && sieve_starts_with(forced, token_text(chain->vocabulary, token));
    for (uint32_t i = 0; i < chain->length; i++) {
        const sieve_method *method = method_at(chain, i);
        if (!(stages >> i & 1) || !chain->links[i].has_state || !method->read_token) continue;
        const sieve_stage stage = stage_at(chain, i);
        method->read_token(&stage, stage_state(chain, state, i),
                           (sieve_next_token){token, position, was_forced});
    }
}

void sieve_reread_history(const sieve_chain *chain, sieve_state *state, sieve_stage_set stages) {
    const sieve_history history = history_of(state);
    for (uint32_t i = 0; stages && i < history.length; i++) {
        const uint32_t back = history.length - i;
        const uint32_t position = back <= state->reply_length ? state->reply_length - back : i;
        read_token(chain, state, stages, history.tokens[i], position);
    }
}

sieve_status sieve_feed(const sieve_chain *chain, sieve_state *state, const uint32_t *tokens,
                        size_t count) {
    SIEVE_ASSERT(chain && state && (tokens || count == 0));
    for (size_t i = 0; i < count; i++) {
        if (tokens[i] >= SIEVE_MAX_VOCAB) return SIEVE_BAD_TOKEN;
    }
    for (size_t i = 0; i < count; i++) {
        read_token(chain, state, ALL_STAGES, tokens[i], state->reply_length);
        remember(state, tokens[i]);
    }
    return SIEVE_OK;
}

void sieve_find_phrase(const sieve_chain *chain, const sieve_state *state,
                       sieve_phrase_progress *progress) {
    SIEVE_ASSERT(chain && state && progress);
    *progress = (sieve_phrase_progress){0, 0};
    for (uint32_t i = 0; state->reply_length > 0 && i < chain->length; i++) {
        const sieve_method *method = method_at(chain, i);
        if (!method->find_phrase) continue;
        const sieve_stage stage = stage_at(chain, i);
        const sieve_phrase_progress own = method->find_phrase(&stage, stage_state(chain, state, i));
        if (own.completed > progress->completed) progress->completed = own.completed;
        if (own.pending > progress->pending) progress->pending = own.pending;
    }
}

void sieve_begin_reply(sieve_state *state) { state->reply_length = 0; }

void sieve_reset_stages(const sieve_chain *chain, sieve_state *state) {
    SIEVE_ASSERT(chain && state);
    memset(state->stage_states, 0, sizeof state->stage_states);
    sieve_reread_history(chain, state, ALL_STAGES);
}

void sieve_reset(sieve_state *state) {
    state->end = state->reply_length = 0;
    memset(state->stage_states, 0, sizeof state->stage_states);
}

void sieve_seed(sieve_state *state, uint64_t seed) {
    state->seed = seed;
    state->step = 0;
    state->forks = 0;
    state->interval = WHOLE_INTERVAL;
}

uint64_t sieve_fork_seed(sieve_state *state) {
    return sieve_philox(state->seed, state->step, state->forks++, FOR_FORKS);
}

double sieve_uniform(const sieve_state *state, uint32_t stream) {
    return (double)(sieve_philox(state->seed, state->step, stream, FOR_UNIFORMS) >> 11) * 0x1p-53;
}
