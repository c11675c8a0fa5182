#ifndef SIEVE_VOCABULARY_H
#define SIEVE_VOCABULARY_H

#include "characters.h"
#include "sieve.h"

struct sieve_vocabulary {
    uint64_t fingerprint;
    const uint8_t *bytes;
    const uint32_t *offsets;
    uint32_t count;
    /* How each token begins, so that most can be passed over without reading their bytes. */
    uint8_t initials[];
};

/* An initial is below 64, so a set of them is a word. These two are not characters. */
enum { STARTS_MALFORMED = 62, STARTS_INSIDE_CHARACTER = 63 };

/* Half of all tokens begin with a space. For those that go on, `initials` holds this plus the
 * initial of the rest. */
enum { AFTER_SPACE = 64 };

/* The initial of a token that begins with this character, in any of its cases. */
uint32_t sieve_initial(uint32_t code);

/* An id past the vocabulary has no bytes. */
static inline sieve_text token_text(const sieve_vocabulary *vocabulary, uint32_t token) {
    if (token >= vocabulary->count) return (sieve_text){vocabulary->bytes, 0};
    const uint32_t *offset = vocabulary->offsets + token;
    return (sieve_text){vocabulary->bytes + offset[0], offset[1] - offset[0]};
}

/* The longest token that `text` begins with, or SIEVE_NO_TOKEN. Of equal ones it is the last, since
 * byte fallbacks come before the tokens that a model really writes. */
uint32_t sieve_longest_token(const sieve_vocabulary *vocabulary, sieve_text text);

bool sieve_starts_with(sieve_text text, sieve_text start);

#endif
