/* The token index: a trie of the text tokens, laid out in the order that a walk visits it.
 *
 * Most tokens are plain: a few whole characters, none of which a JSON string must escape. Inside a
 * string all of those are allowed at once, so they have a trie of their own, which comes first,
 * and a ready mask for each length. */
#ifndef SIEVE_GRAMMAR_TOKENS_H
#define SIEVE_GRAMMAR_TOKENS_H

#include "sieve_grammar.h"
#include "utf8.h"

enum { MAX_TOKEN_BYTES = 1023, MAX_PLAIN_LENGTH = 32, NOT_A_TOKEN = SIEVE_MAX_VOCAB };

/* A node's children follow it. A token that repeats another's bytes is a sibling of it. */
typedef struct {
    uint32_t byte : 8, after_children : 24;
    uint32_t depth : 10, token : 22;
} trie_node;

struct sieve_token_index {
    uint32_t count, mask_words, node_count, plain_node_count, char_count;
    bool is_token[256];
    bool has_continuations; /* any character that has been begun can be finished */
    /* A small vocabulary, some of whose tokens cannot be spelt a character at a time. A text that
     * the program can finish may then be one that the tokens cannot. */
    bool is_sparse;
    bool has_many_chars; /* too many for the keys of an object to use them all */
    /* The masks, each token's node, the characters that are tokens, and the trie. */
    uint32_t words[];
};

/* The ranges of plain characters. A pattern's dot does not match U+2028 or U+2029. */
enum { PLAIN_RANGE_WORDS = 10 };
extern const uint32_t sieve_plain_ranges[PLAIN_RANGE_WORDS];

static inline bool has_bit(const uint32_t *mask, uint32_t token) {
    return mask[token / 32] >> token % 32 & 1;
}

static inline void set_bit(uint32_t *mask, uint32_t token) { mask[token / 32] |= 1u << token % 32; }

static inline const uint32_t *end_tokens(const sieve_token_index *index) { return index->words; }

/* The plain tokens of 1 to `length` characters. */
static inline const uint32_t *plain_tokens(const sieve_token_index *index, uint32_t length) {
    return index->words + length * index->mask_words;
}

static inline const uint32_t *token_nodes(const sieve_token_index *index) {
    return plain_tokens(index, MAX_PLAIN_LENGTH + 1);
}

static inline const uint32_t *char_tokens(const sieve_token_index *index) {
    return token_nodes(index) + index->count;
}

static inline const trie_node *trie_of(const sieve_token_index *index) {
    return (const trie_node *)(char_tokens(index) + index->char_count);
}

/* Writes a token's bytes and returns their number, which is 0 if it is not in the trie. */
uint32_t sieve_token_bytes(const sieve_token_index *index, uint32_t token, uint8_t *bytes);

/* The first character from `code` on that tokens can spell by itself, or NO_CODE. */
uint32_t sieve_next_spellable(const sieve_token_index *index, uint32_t code);

#endif
