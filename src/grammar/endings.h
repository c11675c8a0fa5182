/* How many tokens it takes to finish a text, the end token aside.
 *
 * A token is allowed only if the count after it fits what is left. That ends every reply in time,
 * because from any state that is not complete, some token leads to a lower count. The counts depend
 * on nothing but the state, so clearing the store changes no mask. */
#ifndef SIEVE_GRAMMAR_ENDINGS_H
#define SIEVE_GRAMMAR_ENDINGS_H

#include "grammar.h"

/* As a number of tokens left. */
#define NO_LIMIT UINT32_MAX

/* A count that is quick to find, and no lower than the next one. NEVER if it knows no ending. */
uint32_t sieve_enough_tokens(sieve_grammar *grammar, set_id state);

/* The count itself: the least that a search of bounded size finds, or NEVER. */
uint32_t sieve_fewest_tokens(sieve_grammar *grammar, set_id state);

bool sieve_ends_within(sieve_grammar *grammar, set_id state, uint32_t tokens);

#endif
