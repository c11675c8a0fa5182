#include "state.h"

#include "../kernels/philox.h"

/* As much as keeps the header under 100 bytes. */
enum { USUAL_STAGE_ROOM = 40 };

static size_t size_with_room(uint32_t stage_room, uint32_t max_history) {
    if (max_history > SIEVE_MAX_HISTORY) return 0;
    return sizeof(sieve_state) + stage_room + 2 * sizeof(uint32_t) * max_history;
}

static sieve_state *init_with_room(void *memory, size_t size, uint32_t stage_room,
                                   uint32_t max_history, uint64_t seed) {
    if (!block_holds(memory, size, size_with_room(stage_room, max_history))) return NULL;
    sieve_state *state = memory;
    *state = (sieve_state){.capacity = max_history, .stage_room = stage_room};
    sieve_seed(state, seed);
    sieve_reset(state);
    return state;
}

static uint32_t room_for(const sieve_chain *chain) {
    return chain ? chain->state_size : MAX_CHAIN_STATE;
}

size_t sieve_state_size(uint32_t max_history) {
    return size_with_room(USUAL_STAGE_ROOM, max_history);
}

size_t sieve_state_size_for(const sieve_chain *chain, uint32_t max_history) {
    return size_with_room(room_for(chain), max_history);
}

sieve_state *sieve_state_init(void *memory, size_t size, uint32_t max_history, uint64_t seed) {
    return init_with_room(memory, size, USUAL_STAGE_ROOM, max_history, seed);
}

sieve_state *sieve_state_init_for(void *memory, size_t size, const sieve_chain *chain,
                                  uint32_t max_history, uint64_t seed) {
    return init_with_room(memory, size, room_for(chain), max_history, seed);
}

size_t sieve_state_used(const sieve_state *state) {
    return sizeof *state + state->stage_room + sizeof(uint32_t) * state->end;
}

static void remember(sieve_state *state, uint32_t token) {
    const uint32_t capacity = state->capacity;
    uint32_t *tokens = tokens_of(state);
    state->reply_length += state->reply_length < UINT32_MAX;
    if (capacity == 0) return;
    if (state->end == 2 * capacity) {
        memcpy(tokens, tokens + capacity, sizeof *tokens * capacity);
        state->end = capacity;
    }
    tokens[state->end++] = token;
    state->unheard += state->unheard < capacity;
}

static bool are_tokens(const uint32_t *tokens, size_t count) {
    SIEVE_ASSERT(tokens || count == 0);
    for (size_t i = 0; i < count; i++) {
        if (tokens[i] >= SIEVE_MAX_VOCAB) return false;
    }
    return true;
}

sieve_status sieve_accept(sieve_state *state, const uint32_t *tokens, size_t count) {
    if (!are_tokens(tokens, count)) return SIEVE_BAD_TOKEN;
    for (size_t i = 0; i < count; i++) remember(state, tokens[i]);
    return SIEVE_OK;
}

/* The stages hear the history's latest tokens, after which the reply has `reply_length`. */
static void tell_stages(const sieve_chain *chain, char *states, sieve_history news,
                        uint32_t reply_length) {
    for (uint32_t i = 0; i < chain->length; i++) {
        const sieve_method *method = method_at(chain, i);
        if (!chain->links[i].has_state || !method->hear) continue;
        const sieve_stage stage = stage_at(chain, i);
        for (uint32_t back = news.length; back > 0; back--) {
            method->hear(&stage, states + chain->links[i].state_offset,
                         news.tokens[news.length - back],
                         reply_length > back ? reply_length - back : 0);
        }
    }
}

static void catch_up(const sieve_chain *chain, const sieve_state *state, char *states) {
    tell_stages(chain, states, latest(history_of(state), state->unheard), state->reply_length);
}

const char *sieve_heard_states(const sieve_chain *chain, const sieve_state *state,
                               sieve_stage_states *spare) {
    SIEVE_ASSERT(state_fits(state, chain));
    if (state->unheard == 0) return state->rest;
    memcpy(spare->bytes, state->rest, chain->state_size);
    catch_up(chain, state, spare->bytes);
    return spare->bytes;
}

sieve_status sieve_feed(const sieve_chain *chain, sieve_state *state, const uint32_t *tokens,
                        size_t count) {
    SIEVE_ASSERT(chain && state);
    if (!are_tokens(tokens, count)) return SIEVE_BAD_TOKEN;
    if (!state_fits(state, chain)) return SIEVE_OUT_OF_MEMORY;
    if (state->unheard > 0) catch_up(chain, state, state->rest);
    for (size_t i = 0; i < count; i++) {
        remember(state, tokens[i]);
        tell_stages(chain, state->rest, (sieve_history){tokens + i, 1}, state->reply_length);
    }
    state->unheard = 0;
    return SIEVE_OK;
}

sieve_status sieve_find_phrase(const sieve_chain *chain, const sieve_state *state,
                               sieve_phrase_progress *progress) {
    SIEVE_ASSERT(chain && state && progress);
    if (!state_fits(state, chain)) return SIEVE_OUT_OF_MEMORY;
    sieve_stage_states spare;
    const char *states = sieve_heard_states(chain, state, &spare);
    *progress = (sieve_phrase_progress){0, 0};
    for (uint32_t i = 0; state->reply_length > 0 && i < chain->length; i++) {
        if (!method_at(chain, i)->find_phrase) continue;
        const sieve_stage stage = stage_at(chain, i);
        const sieve_phrase_progress own =
            method_at(chain, i)->find_phrase(&stage, states + chain->links[i].state_offset);
        if (own.completed > progress->completed) progress->completed = own.completed;
        if (own.pending > progress->pending) progress->pending = own.pending;
    }
    return SIEVE_OK;
}

void sieve_begin_reply(sieve_state *state) { state->reply_length = 0; }

void sieve_reset_stages(sieve_state *state) {
    memset(state->rest, 0, state->stage_room);
    state->unheard = history_of(state).length;
}

void sieve_reset(sieve_state *state) {
    state->end = 0;
    sieve_begin_reply(state);
    sieve_reset_stages(state);
}

void sieve_seed(sieve_state *state, uint64_t seed) {
    state->seed = seed;
    state->step = 0;
    state->forks = 0;
    state->share = WHOLE_SHARE;
}

uint64_t sieve_fork_seed(sieve_state *state) {
    return sieve_philox(state->seed, state->step, state->forks++, FOR_FORKS);
}

double sieve_uniform(const sieve_state *state, uint32_t stream) {
    return (double)(sieve_philox(state->seed, state->step, stream, FOR_UNIFORMS) >> 11) * 0x1p-53;
}
