#ifndef SIEVE_VOCABULARY_H
#define SIEVE_VOCABULARY_H

#include "characters.h"
#include "sieve.h"

typedef union sieve_fork sieve_fork;

struct sieve_vocabulary {
    uint64_t fingerprint; /* of the tokens' bytes */
    const uint8_t *bytes;
    const uint32_t *offsets;
    uint64_t *control; /* a bit for each token */
    uint32_t *order;   /* see token_order.h */
    sieve_fork *forks;
    const uint32_t *end_tokens;
    const char *const *thinking_tags; /* the start and the end, or NULL */
    uint32_t count, end_count;
    bool
        spans_words; /* some token goes on from a word to a space, which most tokenizers rule out */
    /* How each token begins, so that most can be passed over without reading their bytes. */
    uint8_t initials[];
};

/* An initial is below 64, so a set of them is a word. These two are not characters. */
enum { STARTS_MALFORMED = 62, STARTS_INSIDE_CHARACTER = 63 };

/* Half of all tokens begin with a space. For those that go on, `initials` holds this plus the
 * initial of the rest. */
enum { AFTER_SPACE = 64 };

/* The initial of a token that begins with this character, in any of its cases and forms. */
uint32_t sieve_initial(uint32_t code);

/* The initial of a text, which need not begin with a whole character. */
uint32_t sieve_initial_of(sieve_text text);

/* An id past the vocabulary has no bytes. */
static inline sieve_text token_text(const sieve_vocabulary *vocabulary, uint32_t token) {
    if (token >= vocabulary->count) return (sieve_text){vocabulary->bytes, 0};
    const uint32_t *offset = vocabulary->offsets + token;
    return (sieve_text){vocabulary->bytes + offset[0], offset[1] - offset[0]};
}

/* A bit for each of the 64 ids from 64 * `block`. */
static inline uint64_t control_tokens_in(const sieve_vocabulary *vocabulary, uint32_t block) {
    return block < (vocabulary->count + 63) / 64 ? vocabulary->control[block] : 0;
}

static inline bool is_control(const sieve_vocabulary *vocabulary, uint32_t token) {
    return control_tokens_in(vocabulary, token / 64) >> token % 64 & 1;
}

/* The longest token that `text` begins with, or SIEVE_NO_TOKEN. Of equal ones it is the last, since
 * byte fallbacks come before the tokens that a model really writes. */
uint32_t sieve_longest_token(const sieve_vocabulary *vocabulary, sieve_text text);

bool sieve_starts_with(sieve_text text, sieve_text start);

static inline bool sieve_same_text(sieve_text a, sieve_text b) {
    return a.length == b.length && sieve_starts_with(a, b);
}

/* A string's bytes, or one more than SIEVE_MAX_TEXT of them. */
sieve_text sieve_text_of(const char *string);

#endif
