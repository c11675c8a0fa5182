#include "workspace.h"

#include "../stages/top_w/embeddings.h"

static uint64_t lay_out(sieve_workspace *work, char *memory, uint32_t vocab_size) {
    sieve_arena arena = {memory, 0};
    arena_take(&arena, 1, sizeof *work);
    sieve_candidates_layout(&work->candidates, &arena, vocab_size);
    work->scratch = arena_take(&arena, 0, 1);
    return arena.used;
}

static size_t fixed_size(uint32_t vocab_size) {
    if (vocab_size == 0 || vocab_size > SIEVE_MAX_VOCAB) return 0;
    sieve_workspace unused;
    return (size_t)lay_out(&unused, NULL, vocab_size);
}

static uint64_t scratch_needed(uint32_t vocab_size, const sieve_chain *chain,
                               const sieve_state *state, const sieve_embeddings *embeddings) {
    const sieve_shape shape = {vocab_size, state->capacity, embeddings ? embeddings->dim : 0};
    return chain ? sieve_chain_scratch(chain, shape) : 0;
}

size_t sieve_workspace_size(uint32_t vocab_size, const sieve_chain *chain, const sieve_state *state,
                            const sieve_embeddings *embeddings) {
    SIEVE_ASSERT(state);
    const size_t fixed = fixed_size(vocab_size);
    const uint64_t scratch = scratch_needed(vocab_size, chain, state, embeddings);
    return fixed == 0 || scratch > SIZE_MAX / 2 - fixed ? 0 : fixed + (size_t)scratch;
}

sieve_workspace *sieve_workspace_init(void *memory, size_t size, uint32_t vocab_size,
                                      const sieve_embeddings *embeddings) {
    if (!block_holds(memory, size, fixed_size(vocab_size))) return NULL;
    if (embeddings && embeddings->rows < vocab_size) return NULL;
    sieve_workspace *work = memory;
    *work = (sieve_workspace){.embeddings = embeddings, .record.try_token = SIEVE_NO_TOKEN};
    work->scratch_size = size - (size_t)lay_out(work, memory, vocab_size);
    /* Any contents would do for the slot map, but memory checkers cannot know that. */
    memset(work->candidates.slots, 0, vocab_size * sizeof *work->candidates.slots);
    return work;
}

void sieve_mask_nan(sieve_workspace *work, bool mask) { work->mask_nan = mask; }

void sieve_read_halves(sieve_workspace *work, const uint16_t *halves, sieve_dtype dtype) {
    SIEVE_ASSERT(!halves || dtype == SIEVE_F16 || dtype == SIEVE_BF16);
    work->candidates.row.halves = halves;
    work->candidates.row.dtype = dtype;
}

void sieve_defer_bans(sieve_workspace *work, bool defer) { work->defer_bans = defer; }

void sieve_let_allowed_win(sieve_workspace *work, bool wins) { work->allowed_wins = wins; }

uint32_t sieve_nan_index(const sieve_workspace *work) { return work->candidates.row.nan_index; }

const sieve_step_record *sieve_last_step(const sieve_workspace *work) { return &work->record; }

bool sieve_workspace_fits(const sieve_workspace *work, const sieve_chain *chain,
                          const sieve_state *state) {
    const uint32_t vocab_size = work->candidates.row.length;
    return scratch_needed(vocab_size, chain, state, work->embeddings) <= work->scratch_size;
}
