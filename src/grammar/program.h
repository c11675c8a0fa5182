/* A checked program, and what is known of each node before any text is read. */
#ifndef SIEVE_GRAMMAR_PROGRAM_H
#define SIEVE_GRAMMAR_PROGRAM_H

#include "tokens.h"

/* More than any count of bytes, ticks or tokens, and small enough that two can be added. */
enum { NEVER = 1 << 30 };

typedef struct {
    uint32_t kind, next, argument;
} program_node;

typedef struct {
    uint32_t start, max_ticks, texts;
} program_rule;

/* Of the ways from a node to its rule's end, the best passes the fewest ticks, and of those reads
 * the fewest bytes. Whenever any way fits a rule's ticks, that one does. */
typedef struct {
    uint32_t ticks, bytes;   /* of the best way, or NEVER */
    uint32_t distinct_texts; /* the most of its own rule's that a best way must match */
    bool may_be_blocked; /* by a rule's list of texts, or by texts taken in a rule that it calls */
    uint8_t char_bytes;  /* of the shortest character that the node reads, or 0 */
    uint8_t reads;       /* READS_ALL_PLAIN, READS_SOME_PLAIN or 0 */
} node_facts;

enum { READS_ALL_PLAIN = 1, READS_SOME_PLAIN = 2 };

typedef struct {
    const uint32_t *words;
    const program_node *nodes;
    const program_rule *rules;
    uint32_t node_count, rule_count;
    node_facts *facts;
    bool has_distinct;
} grammar_program;

/* Code points that a node treats alike. */
typedef struct {
    uint32_t first, last; /* `first` is set only if the node reads them */
    bool is_read;
} code_run;

static inline bool reads_char(const program_node *node) {
    return node->kind == SIEVE_NODE_CHAR || node->kind == SIEVE_NODE_SET;
}

/* Returns false if the words are no program. */
bool sieve_open_program(grammar_program *program, const uint32_t *words, size_t count);

enum { STUDY_WORDS_PER_NODE = 4 };

/* Fills in `facts`. A node that reads only characters which no tokens spell leads nowhere. */
void sieve_study_program(grammar_program *program, const sieve_token_index *index,
                         uint32_t *scratch);

/* The run that holds `code`, for a node that reads a character. */
code_run sieve_run_at(const grammar_program *program, const program_node *node, uint32_t code);

/* The first character from `code` on that the node reads and the tokens may spell, or NO_CODE. */
uint32_t sieve_next_readable(const grammar_program *program, const sieve_token_index *index,
                             const program_node *node, uint32_t code);

#endif
