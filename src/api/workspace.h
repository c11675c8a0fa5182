#ifndef SIEVE_WORKSPACE_H
#define SIEVE_WORKSPACE_H

#include "state.h"

struct sieve_workspace {
    sieve_candidates candidates;
    const sieve_embeddings *embeddings;
    char *scratch;
    size_t scratch_size;
    bool mask_nan, defer_bans, allowed_wins;

    sieve_step_record record;
    uint32_t drawn; /* with its feedback, all that the record of a draw lists */
    double drawn_feedback;
};

/* Whether the workspace has the scratch memory that this chain needs. */
bool sieve_workspace_fits(const sieve_workspace *work, const sieve_chain *chain,
                          const sieve_state *state);

#endif
