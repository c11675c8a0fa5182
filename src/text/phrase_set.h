/* Finds any of a set of phrases in text that arrives in pieces (Aho and Corasick 1975). A set
 * is built once and never changes; a reader's whole state is its cursor. It holds no pointers. */
#ifndef SIEVE_PHRASE_SET_H
#define SIEVE_PHRASE_SET_H

#include "vocabulary.h"

typedef struct sieve_phrase_set sieve_phrase_set;

/* All zeros at the start of a text. */
typedef struct {
    uint32_t node; /* the longest end of the text that begins a phrase */
    sieve_utf8 open;
} sieve_cursor;

typedef struct {
    bool ignore_case;
    bool ignore_forms;         /* typographic quotes and spaces match straight ones */
    bool word_start, word_end; /* a match must not begin, or end, inside a word */
} sieve_match_rules;

/* `phrases` is UTF-8 strings, none empty, each followed by a zero byte. Only its length matters to
 * the size. Linear time. */
uint64_t sieve_phrase_set_size(uint32_t phrases_length, const sieve_vocabulary *vocabulary);
void sieve_phrase_set_init(sieve_phrase_set *set, sieve_text phrases, sieve_match_rules rules,
                           const sieve_vocabulary *vocabulary);

/* Moves the cursor over `text`. If that completes any phrase, returns how many characters from the
 * end the earliest of them began; otherwise 0. With `word_end`, it is what follows a phrase that
 * completes it. */
uint32_t sieve_phrase_set_read(const sieve_phrase_set *set, sieve_cursor *cursor, sieve_text text);

/* The same for bytes that are no text: they end a word, and no phrase runs through them. */
uint32_t sieve_phrase_set_skip(const sieve_phrase_set *set, sieve_cursor *cursor, sieve_text bytes);

/* Whether the whole of `text` is a phrase. */
bool sieve_is_phrase(const sieve_phrase_set *set, sieve_text text);

/* Whether the whole text of some control token is a phrase. */
bool sieve_phrase_set_names_control_token(const sieve_phrase_set *set);

/* Whether `ignore_forms` changed any of the phrases. */
bool sieve_phrase_set_folded_forms(const sieve_phrase_set *set);

/* How many characters at the end of the text may yet become a phrase. */
uint32_t sieve_phrase_set_pending(const sieve_phrase_set *set, sieve_cursor cursor);

/* Whether a phrase lies wholly inside this token. */
bool sieve_token_holds_phrase(const sieve_phrase_set *set, uint32_t token);

/* `tokens` has a bit for each of the 64 ids from 64 * `block`. Returns those that would complete a
 * phrase if they came next. With `word_end`, so do those that end just where a phrase does. */
uint64_t sieve_completing_tokens(const sieve_phrase_set *set, sieve_cursor cursor,
                                 const sieve_vocabulary *vocabulary, uint32_t block,
                                 uint64_t tokens);

/* Marks every token of the first `blocks` for which that could be so, and few others. This reads
 * only the parts of the vocabulary that match a phrase. */
void sieve_find_suspects(const sieve_phrase_set *set, sieve_cursor cursor,
                         const sieve_vocabulary *vocabulary, uint64_t *suspects, uint32_t blocks);

bool sieve_cursor_is_valid(const sieve_phrase_set *set, sieve_cursor cursor);

#endif
