/* From state to state, a byte at a time, since a token may hold part of a character. */
#ifndef SIEVE_GRAMMAR_BYTES_H
#define SIEVE_GRAMMAR_BYTES_H

#include "characters.h"

/* The state after some bytes, with no text forgotten. */
set_id sieve_read_exactly(sieve_grammar *grammar, set_id state, const uint8_t *bytes,
                          uint32_t count);

/* The state after a byte, which may have forgotten a text. Unless it is unsure, it is kept in the
 * row of `state`. */
set_id sieve_read_byte(sieve_grammar *grammar, set_id state, uint32_t byte);

/* The first byte of the text with which a state that is not complete would finish. Of the shortest
 * texts it is the lowest, so the rest of it is the next state's own. */
uint8_t sieve_ending_byte(sieve_grammar *grammar, set_id state);

static inline bool is_inside_char(const thread_set *set) {
    return set->kind == INSIDE_CHAR || set->kind == INSIDE_ANY_CHAR;
}

#endif
