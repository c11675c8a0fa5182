/* Takes a row through a chain. */
#ifndef SIEVE_RUNNER_H
#define SIEVE_RUNNER_H

#include "workspace.h"

/* Called once the row is loaded, with index -1, and then after each stage. */
typedef struct {
    void (*see)(void *user, sieve_candidates *c, int index);
    void *user;
} sieve_observer;

/* Leaves the survivors in the workspace. The chain and the observer may be NULL. */
sieve_status sieve_run_chain(sieve_workspace *work, const sieve_chain *chain,
                             const sieve_state *state, const float *logits, const uint32_t *allowed,
                             const sieve_observer *observer);

/* For the step that sieve_run_chain has begun. */
sieve_call sieve_call_at(const sieve_workspace *work, const sieve_chain *chain,
                         const sieve_state *state, uint32_t index);

/* A survivor's logit, or -INFINITY for any other token. */
double sieve_value_of(const sieve_candidates *c, uint32_t token);

#endif
