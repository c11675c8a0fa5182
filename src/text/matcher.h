/* Finds any of a set of phrases in text that arrives in pieces (Aho and Corasick 1975). A matcher
 * is built once and never changes; a reader's whole state is its cursor. It holds no pointers. */
#ifndef SIEVE_MATCHER_H
#define SIEVE_MATCHER_H

#include "vocabulary.h"

typedef struct sieve_matcher sieve_matcher;

/* All zeros at the start of a text. */
typedef struct {
    uint32_t node; /* the longest end of the text that begins a phrase */
    sieve_utf8 open;
} sieve_cursor;

/* `phrases` is UTF-8 strings, none empty, each followed by a zero byte. Only its length matters to
 * the size. With `word_start`, a match must not follow a letter or digit. Linear time. */
uint64_t sieve_matcher_size(uint32_t phrases_length, const sieve_vocabulary *vocabulary);
void sieve_matcher_init(sieve_matcher *matcher, sieve_text phrases, bool ignore_case,
                        bool word_start, const sieve_vocabulary *vocabulary);

/* Moves the cursor over `text`. If that completes any phrase, returns how many characters from the
 * end the earliest of them began; otherwise 0. */
uint32_t sieve_matcher_read(const sieve_matcher *matcher, sieve_cursor *cursor, sieve_text text);

/* How many characters at the end of the text may yet become a phrase. */
uint32_t sieve_matcher_pending(const sieve_matcher *matcher, sieve_cursor cursor);

/* Whether a phrase lies wholly inside this token. */
bool sieve_token_holds_phrase(const sieve_matcher *matcher, uint32_t token);

/* `tokens` has a bit for each of the 64 ids from 64 * `block`. Returns those that would complete a
 * phrase if they came next. */
uint64_t sieve_completing_tokens(const sieve_matcher *matcher, sieve_cursor cursor,
                                 const sieve_vocabulary *vocabulary, uint32_t block,
                                 uint64_t tokens);

bool sieve_cursor_is_valid(const sieve_matcher *matcher, sieve_cursor cursor);

#endif
