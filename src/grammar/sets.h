/* The store of sets, and lists of threads. */
#ifndef SIEVE_GRAMMAR_SETS_H
#define SIEVE_GRAMMAR_SETS_H

#include "grammar.h"

/* A set is built by adding its threads and then ending it, with no other set made in between. */
void sieve_add_to_set(sieve_grammar *grammar, grammar_thread thread);
set_id sieve_end_set(sieve_grammar *grammar, set_kind kind);
set_id sieve_set_of(sieve_grammar *grammar, set_kind kind, grammar_thread thread);

/* The offset of that many zeroed words, or 0 if the store is full. */
uint32_t sieve_take_words(sieve_grammar *grammar, uint32_t count);

/* Empties the store of all but one state, and returns that state's new id. */
set_id sieve_clear_store(sieve_grammar *grammar, set_id kept);

/* Appends a thread, unless it cannot finish its rule or the list has one that can do all it can. */
void sieve_list_thread(sieve_grammar *grammar, thread_list *list, grammar_thread thread);

#endif
