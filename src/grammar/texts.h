/* The texts that DISTINCT nodes have taken: an object's keys, or an array's unique items.
 *
 * They are a trie of sets. Each entry has a character as its `node`, and the trie of what may
 * follow as its `taken`. A thread's `text` is the way back up: its last character, the trie from
 * which that was read, and the text before it.
 *
 * A mask cannot afford a state for every token's text, so it forgets a text that cannot matter to
 * the ending. If one token should go on to need it after all, the state is unsure, and the mask
 * reads that token again. */
#ifndef SIEVE_GRAMMAR_TEXTS_H
#define SIEVE_GRAMMAR_TEXTS_H

#include "sets.h"

/* The trie of a rule's own list of texts. */
set_id sieve_listed_texts(sieve_grammar *grammar, uint32_t rule);

/* Adds `code`, which is in the node's `run`, to the text of a thread in a DISTINCT node. Returns
 * the last code point that would have the same effect. */
uint32_t sieve_extend_text(sieve_grammar *grammar, grammar_thread *thread, uint32_t code,
                           code_run run, bool may_forget);

bool sieve_text_is_taken(const sieve_grammar *grammar, const grammar_thread *thread);

/* The whole trie, with the thread's text in it. */
set_id sieve_take_text(sieve_grammar *grammar, const grammar_thread *thread);

/* Whether a thread in a DISTINCT node can finish a text that is not taken. */
bool sieve_has_text_left(sieve_grammar *grammar, grammar_thread thread);

/* Lists the threads that come of a FORK or TICK node. */
static inline void pass_node(sieve_grammar *grammar, thread_list *list, grammar_thread thread) {
    const program_node *node = grammar->program.nodes + thread.node;
    if (node->kind == SIEVE_NODE_TICK && thread.ticks_left != SIEVE_UNLIMITED) thread.ticks_left--;
    thread.node = node->next;
    sieve_list_thread(grammar, list, thread);
    if (node->kind != SIEVE_NODE_FORK) return;
    thread.node = node->argument;
    sieve_list_thread(grammar, list, thread);
}

#endif
