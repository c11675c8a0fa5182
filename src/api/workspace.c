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
    const size_t fixed = fixed_size(vocab_size);
    const uint64_t scratch = scratch_needed(vocab_size, chain, state, embeddings);
    return fixed == 0 || scratch > SIZE_MAX / 2 - fixed ? 0 : fixed + (size_t)scratch;
}

sieve_workspace *sieve_workspace_init(void *memory, size_t size, uint32_t vocab_size,
                                      const sieve_embeddings *embeddings) {
    if (!block_holds(memory, size, fixed_size(vocab_size))) return NULL;
    if (embeddings && embeddings->rows < vocab_size) return NULL;
    sieve_workspace *work = memory;
    *work = (sieve_workspace){.embeddings = embeddings};
    work->scratch_size = size - (size_t)lay_out(work, memory, vocab_size);
    /* Any contents would do for the slot map, but memory checkers cannot know that. */
    memset(work->candidates.slots, 0, vocab_size * sizeof *work->candidates.slots);
    return work;
}

void sieve_mask_nan(sieve_workspace *work, bool mask) { work->mask_nan = mask; }

uint32_t sieve_nan_index(const sieve_workspace *work) { return work->candidates.row.nan_index; }

sieve_stage sieve_stage_at(const sieve_workspace *work, const sieve_chain *chain,
                           const sieve_state *state, uint32_t index) {
    return (sieve_stage){.params = params_at(chain, index),
                         .list_length = chain->stages[index].list_length,
                         .chain = chain,
                         .index = index,
                         .state = state,
                         .embeddings = work->embeddings,
                         .scratch = work->scratch};
}

static sieve_status apply_stages(sieve_workspace *work, const sieve_chain *chain,
                                 const sieve_state *state, const sieve_observer *observer) {
    sieve_candidates *c = &work->candidates;
    if (observer) observer->see(observer->user, c, -1);
    for (uint32_t i = 0; chain && i < chain->length; i++) {
        const sieve_stage stage = sieve_stage_at(work, chain, state, i);
        const sieve_status status = sieve_method_at(chain, i)->apply(c, &stage);
        if (status != SIEVE_OK || c->passed_horizon) return status;
        if (c->top == -INFINITY) return SIEVE_NO_CANDIDATES;
        if (observer) observer->see(observer->user, c, (int)i);
    }
    return SIEVE_OK;
}

sieve_status sieve_run_chain(sieve_workspace *work, const sieve_chain *chain,
                             const sieve_state *state, const float *logits, const uint32_t *allowed,
                             const sieve_observer *observer) {
    sieve_candidates *c = &work->candidates;
    if (scratch_needed(c->row.length, chain, state, work->embeddings) > work->scratch_size) {
        return SIEVE_OUT_OF_MEMORY;
    }
    for (unsigned flags = work->mask_nan ? NAN_IS_MASKED : NAN_IS_ERROR;;) {
        sieve_status status = sieve_load(c, logits, allowed, flags);
        if (status == SIEVE_OK) status = apply_stages(work, chain, state, observer);
        if (c->passed_horizon) {
            flags |= NO_HORIZON;
        } else if (status == SIEVE_NO_CANDIDATES && c->infinite) {
            flags |= INFINITY_IS_MASKED; /* they displaced all others, and were then banned */
        } else {
            return status;
        }
    }
}
