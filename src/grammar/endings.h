/* How many tokens it takes to finish a text, the end token aside.
 *
 * A state's count is the least of several, each of which some token is sure to lower. A token is
 * allowed only if the count after it fits what is left, so every reply ends in time. The counts
 * depend on nothing but the state, so clearing the store changes no mask. */
#ifndef SIEVE_GRAMMAR_ENDINGS_H
#define SIEVE_GRAMMAR_ENDINGS_H

#include "grammar.h"

/* As a number of tokens left. */
#define NO_LIMIT UINT32_MAX

/* A thread that reads any plain character gets clear of the texts that are taken with one more. */
enum { BYTES_TO_GET_CLEAR = 4 };

/* NEVER if no ending is known. */
uint32_t sieve_fewest_tokens(sieve_grammar *grammar, set_id state);

/* Whether that is at most `tokens`. It stops at the first count that is. */
bool sieve_ends_within(sieve_grammar *grammar, set_id state, uint32_t tokens);

#endif
