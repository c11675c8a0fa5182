/* UTF-8 a byte at a time, since a token may end inside a character, and what a rule
 * asks of a character. */
#ifndef SIEVE_CHARACTERS_H
#define SIEVE_CHARACTERS_H

#include <stdbool.h>
#include <stdint.h>

#include "generated/unicode_sizes.h"

typedef struct {
    const uint8_t *bytes;
    uint32_t length;
} sieve_text;

/* A character that has begun. All zeros between characters. */
typedef struct {
    uint16_t bits;
    uint8_t missing, length; /* in bytes */
} sieve_utf8;

/* What read_byte gives in place of a code point. */
enum { UNFINISHED = 0x110000, MALFORMED };

static inline bool continues_character(uint8_t byte) { return byte >> 6 == 2; }

static inline bool utf8_is_valid(sieve_utf8 open) {
    return open.missing == 0 || (open.missing < open.length && open.length <= 4);
}

/* Returns the code point that this byte finishes. A byte that does not continue an open character
 * abandons it and is read on its own. */
static inline uint32_t read_byte(sieve_utf8 *open, uint8_t byte) {
    const sieve_utf8 before = *open;
    *open = (sieve_utf8){0, 0, 0};
    if (byte < 0x80) return byte;
    if (!continues_character(byte)) {
        if (byte < 0xc2 || byte > 0xf4) return MALFORMED;
        const uint8_t length = byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4;
        *open = (sieve_utf8){byte & 0x7f >> length, length - 1, length};
        return UNFINISHED;
    }
    if (before.missing == 0) return MALFORMED;
    const uint32_t code = (uint32_t)before.bits << 6 | (byte & 0x3f);
    if (before.missing > 1) {
        *open = (sieve_utf8){(uint16_t)code, before.missing - 1, before.length};
        return UNFINISHED;
    }
    const uint32_t least = before.length == 2 ? 0x80 : before.length == 3 ? 0x800 : 0x10000;
    const bool is_surrogate = code >= 0xd800 && code < 0xe000;
    return code < least || code > 0x10ffff || is_surrogate ? MALFORMED : code;
}

bool sieve_is_utf8(sieve_text text);

/* From `first` to `first + span`, every `stride`th code point folds by adding `shift`. */
typedef struct {
    uint32_t first;
    int32_t shift;
    uint32_t span, stride;
} sieve_fold_run;

typedef struct {
    sieve_fold_run fold_runs[FOLD_RUNS];
    /* The lengths of alternate runs of code points, of which the odd ones make words. */
    uint32_t word_runs[WORD_RUNS];
    uint32_t word_marks[WORD_MARKS]; /* where every RUNS_PER_MARKth of those starts */
} sieve_unicode;

#ifdef SIEVE_HOST_UNICODE
/* For the host to fill, before it makes a vocabulary. */
sieve_unicode *sieve_host_unicode(void);
#endif

/* One code point for all the cases of a letter, by Unicode's simple case folding. ASCII letters
 * become capitals. */
uint32_t sieve_fold(uint32_t code);

/* The ASCII character for a typographic apostrophe, quotation mark or space. Others stay. */
uint32_t sieve_straight_form(uint32_t code);

/* Whether two such characters side by side are inside one word: letters, digits and their marks,
 * but not those of scripts that are written without spaces. */
bool sieve_is_word_character(uint32_t code);

#endif
