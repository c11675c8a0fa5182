/* From state to state, a character at a time. */
#ifndef SIEVE_GRAMMAR_CHARACTERS_H
#define SIEVE_GRAMMAR_CHARACTERS_H

#include "grammar.h"

/* Where a character or a byte leads, and the last of those after it that are known to do the same.
 */
typedef struct {
    set_id state;
    uint32_t last;
} state_move;

set_id sieve_start_state(sieve_grammar *grammar);

/* The state after an end token. `state` is complete. */
set_id sieve_ended_state(sieve_grammar *grammar, set_id state);

/* `may_forget` is explained in texts.h. */
state_move sieve_read_char(sieve_grammar *grammar, set_id state, uint32_t code, bool may_forget);

/* Where any plain character takes those threads that read them all, with their texts forgotten. */
set_id sieve_read_plain(sieve_grammar *grammar, set_id state);

#endif
