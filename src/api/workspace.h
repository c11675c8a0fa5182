#ifndef SIEVE_WORKSPACE_H
#define SIEVE_WORKSPACE_H

#include "chain.h"

struct sieve_workspace {
    sieve_candidates candidates;
    const sieve_embeddings *embeddings;
    char *scratch;
    size_t scratch_size;
    bool mask_nan;
};

sieve_stage sieve_stage_at(const sieve_workspace *work, const sieve_chain *chain,
                           const sieve_state *state, uint32_t index);

/* Called once the row is loaded, with index -1, and then after each stage. */
typedef struct {
    void (*see)(void *user, sieve_candidates *c, int index);
    void *user;
} sieve_observer;

/* Takes a row through a chain, and leaves the survivors in the workspace. The chain and the
 * observer may be NULL. */
sieve_status sieve_run_chain(sieve_workspace *work, const sieve_chain *chain,
                             const sieve_state *state, const float *logits, const uint32_t *allowed,
                             const sieve_observer *observer);

#endif
