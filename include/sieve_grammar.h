/* logit-sieve's grammars: which tokens may come next, so that a reply is valid and ends in time.
 *
 *     uint32_t *order = malloc(2 * tokens.count * sizeof *order);
 *     size_t size = sieve_token_index_size(&tokens, order);
 *     sieve_token_index *index = sieve_token_index_init(malloc(size), size, &tokens, order);
 *
 *     size = sieve_grammar_size(program, words) + (4 << 20);
 *     sieve_grammar *grammar = sieve_grammar_init(malloc(size), size, index, program, words);
 *
 *     uint32_t reply[200];
 *     sieve_grammar_matcher matcher = {.tokens = reply, .capacity = 200, .max_tokens = 200};
 *     sieve_grammar_allowed(grammar, &matcher, mask);
 *     sieve_grammar_accept(grammar, &matcher, token);
 *
 * The rules of sieve.h for memory and errors hold here too. An index may be shared between threads.
 * A grammar serves any number of matchers, one call at a time.
 */
#ifndef SIEVE_GRAMMAR_H
#define SIEVE_GRAMMAR_H

#include "sieve.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Token indexes: one for each vocabulary ------------------------------------------------- */

typedef enum { SIEVE_TEXT_TOKEN, SIEVE_CONTROL_TOKEN, SIEVE_END_TOKEN } sieve_token_kind;

/* Token t is bytes[offsets[t], offsets[t + 1]), and kinds[t] is its sieve_token_kind. A control
 * token is never allowed, nor is a text token that is empty or longer than 1,023 bytes. */
typedef struct {
    uint32_t count;
    const uint8_t *bytes;
    const uint32_t *offsets;
    const uint8_t *kinds;
} sieve_token_list;

typedef struct sieve_token_index sieve_token_index;

/* Sorts the tokens into `order`, which has room for 2 * count ids. */
SIEVE_API size_t sieve_token_index_size(const sieve_token_list *tokens, uint32_t *order);

/* `order` is as the call above left it. The index holds no pointers, so it may be moved, and the
 * list and `order` may be freed. */
SIEVE_API sieve_token_index *sieve_token_index_init(void *memory, size_t size,
                                                    const sieve_token_list *tokens,
                                                    const uint32_t *order);

/* ---- Grammars ------------------------------------------------------------------------------- */

/* A program is an automaton over code points, whose rules may call each other. JS writes one for a
 * schema or a pattern, as `grammar.program`. Its 32-bit words are:
 *
 *     SIEVE_PROGRAM_VERSION, the number of nodes, the number of rules
 *     for each node   its sieve_node_kind, the next node, an argument
 *     for each rule   its first node, the most ticks in one match of it, a list of texts
 *     lists           each its length and then its words, named by its index in the program
 *
 * The reply matches rule 0. A rule must read a character before it calls itself, and one that can
 * match the empty text may be called from only one node. */
#define SIEVE_PROGRAM_VERSION 1u
#define SIEVE_MAX_NODES (1u << 20)
#define SIEVE_UNLIMITED 0xffffffffu /* as a rule's ticks */
#define SIEVE_TEXT_END 0x110000u    /* follows each text's code points in a list of texts */

typedef enum {
    SIEVE_NODE_END,  /* the rule has matched */
    SIEVE_NODE_CHAR, /* reads the code point that is its argument */
    SIEVE_NODE_SET,  /* reads one in a list of ascending ranges, each its first and its last */
    SIEVE_NODE_FORK, /* goes on both to the next node and to its argument */
    SIEVE_NODE_TICK, /* counts one tick */
    SIEVE_NODE_CALL, /* matches the rule that is its argument */
    /* The same, for a rule that calls none. The text must differ from those that DISTINCT nodes
     * have matched in this match of the calling rule, and from the called rule's list of texts,
     * which must be the same for all those nodes. Where a text is required, one must be left. */
    SIEVE_NODE_DISTINCT,
    SIEVE_NODE_IF_ANY_LEFT /* goes on only if a DISTINCT node with this argument could match */
} sieve_node_kind;

typedef struct sieve_grammar sieve_grammar;

/* The least that will hold the program, or 0 if it is malformed. The rest of a larger block keeps
 * states and masks, and is cleared when it fills: that costs time and changes no result. A call
 * fails with SIEVE_OUT_OF_MEMORY only if one step does not fit. */
SIEVE_API size_t sieve_grammar_size(const uint32_t *program, size_t words);

/* The index and the program must outlive the grammar, and none of the three may move. */
SIEVE_API sieve_grammar *sieve_grammar_init(void *memory, size_t size,
                                            const sieve_token_index *index, const uint32_t *program,
                                            size_t words);

/* How often the block has been cleared. If that keeps rising, a larger one would be faster. */
SIEVE_API uint32_t sieve_grammar_clearings(const sieve_grammar *grammar);

/* ---- Matchers: one for each reply ----------------------------------------------------------- */

/* Set the first three fields, and leave the others zero. To rewind, put back an earlier copy of the
 * struct. To clone, copy the struct and its tokens. */
typedef struct {
    uint32_t *tokens; /* the reply, which is read again after the grammar's block is cleared */
    uint32_t capacity;
    uint32_t max_tokens; /* counts the end token; 0 is no limit */
    uint32_t length;
    uint32_t was_limited;      /* max_tokens has ruled out a token that the program allows */
    uint32_t state, clearings; /* where the grammar keeps what it knows of this reply */
} sieve_grammar_matcher;

/* Writes a bit for each token, in (count + 31) / 32 words, as sieve_sample takes them. End tokens
 * are set just when the text is complete, and after one of them nothing else is. */
SIEVE_API sieve_status sieve_grammar_allowed(sieve_grammar *grammar, sieve_grammar_matcher *matcher,
                                             uint32_t *mask);

/* SIEVE_OK if that mask has the token, and SIEVE_BAD_TOKEN if not. */
SIEVE_API sieve_status sieve_grammar_allows(sieve_grammar *grammar, sieve_grammar_matcher *matcher,
                                            uint32_t token);

/* The same, and appends the token. SIEVE_OUT_OF_MEMORY if `tokens` is full. */
SIEVE_API sieve_status sieve_grammar_accept(sieve_grammar *grammar, sieve_grammar_matcher *matcher,
                                            uint32_t token);

/* Whether the text so far is a whole match. */
SIEVE_API sieve_status sieve_grammar_is_complete(sieve_grammar *grammar,
                                                 sieve_grammar_matcher *matcher, bool *is_complete);

/* The fewest tokens that are known to finish the reply, its end token included, or any number that
 * does so within max_tokens. If an empty reply needs more than max_tokens, its mask may be empty.
 * SIEVE_UNSPELLABLE if no tokens can finish it. */
SIEVE_API sieve_status sieve_grammar_tokens_needed(sieve_grammar *grammar,
                                                   sieve_grammar_matcher *matcher, uint32_t *count);

/* The characters that must come next, in UTF-8, as far as they fit. There are none in the middle of
 * a character. */
SIEVE_API sieve_status sieve_grammar_forced_text(sieve_grammar *grammar,
                                                 sieve_grammar_matcher *matcher, uint8_t *text,
                                                 uint32_t capacity, uint32_t *length);

#ifdef __cplusplus
}
#endif

#endif
