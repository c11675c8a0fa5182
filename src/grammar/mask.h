#ifndef SIEVE_GRAMMAR_MASK_H
#define SIEVE_GRAMMAR_MASK_H

#include "grammar.h"

/* One mask, and what making it showed. */
typedef struct {
    set_id state;         /* changes if the store is cleared */
    uint32_t tokens_left; /* for text after the next token, or NO_LIMIT */
    uint32_t *mask;
    uint32_t enough_tokens; /* with this many left, the limit rules out nothing */
    uint32_t nodes_visited;
    bool was_limited;
} mask_job;

/* Sets just the text tokens that are allowed. Returns false if the store is too small. */
bool sieve_mask_text(sieve_grammar *grammar, mask_job *job);

#endif
