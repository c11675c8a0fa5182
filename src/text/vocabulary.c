#include "vocabulary.h"

#include <string.h>

#include "../kernels/arena.h"
#include "../kernels/assert.h"
#include "../kernels/hash.h"
#include "generated/tags.h"
#include "token_order.h"

uint32_t sieve_initial(uint32_t code) {
    enum { LETTERS = 26, SPACE = LETTERS, SHARED };
    code = sieve_fold(sieve_straight_form(code));
    if (code - 'A' < LETTERS) return code - 'A';
    return code == ' ' ? SPACE : SHARED + code % (STARTS_MALFORMED - SHARED);
}

uint32_t sieve_initial_of(sieve_text text) {
    if (text.length > 0 && continues_character(text.bytes[0])) return STARTS_INSIDE_CHARACTER;
    sieve_utf8 open = {0, 0, 0};
    uint32_t code = UNFINISHED;
    for (uint32_t i = 0; i < text.length && code == UNFINISHED; i++) {
        if (i > 0 && !continues_character(text.bytes[i])) break;
        code = read_byte(&open, text.bytes[i]);
    }
    return code < UNFINISHED ? sieve_initial(code) : STARTS_MALFORMED;
}

/* Bytes that make no character may be the end of a letter. */
static bool spans_words(sieve_text text) {
    sieve_utf8 open = {0, 0, 0};
    uint32_t before = ' ';
    for (uint32_t i = 0; i < text.length; i++) {
        const uint32_t code = read_byte(&open, text.bytes[i]);
        if (code == UNFINISHED) continue;
        const bool is_space = (code < 0x80 ? code : sieve_straight_form(code)) == ' ';
        if (is_space && (before == MALFORMED || sieve_is_word_character(before))) return true;
        before = code;
    }
    return false;
}

/* The initials are followed by the bits of the control tokens, `order` and `forks`. */
static size_t control_offset(uint32_t count) {
    return (sizeof(sieve_vocabulary) + count + 7) / 8 * 8;
}

size_t sieve_vocabulary_size(uint32_t count) {
    if (count == 0 || count > SIEVE_MAX_VOCAB) return 0;
    return control_offset(count) + (count + 63) / 64 * sizeof(uint64_t) +
           count * (2 * sizeof(uint32_t));
}

static void mark_as_control(sieve_vocabulary *vocabulary, uint32_t token) {
    vocabulary->control[token / 64] |= UINT64_C(1) << token % 64;
}

static void find_thinking_tags(sieve_vocabulary *vocabulary) {
    enum { PAIRS = sizeof known_thinking_tags / sizeof *known_thinking_tags };
    uint32_t ids[PAIRS][2];
    memset(ids, 0xff, sizeof ids); /* SIEVE_NO_TOKEN */
    for (uint32_t t = 0; t < vocabulary->count; t++) {
        const sieve_text text = token_text(vocabulary, t);
        if (text.length == 0 || (text.bytes[0] != '<' && text.bytes[0] != '[')) continue;
        for (uint32_t i = 0; i < 2 * PAIRS; i++) {
            const sieve_text tag = sieve_text_of(known_thinking_tags[i / 2][i % 2]);
            if (sieve_same_text(text, tag)) ids[i / 2][i % 2] = t;
        }
    }
    for (uint32_t pair = 0; pair < PAIRS && !vocabulary->thinking_tags; pair++) {
        if (ids[pair][0] == SIEVE_NO_TOKEN || ids[pair][1] == SIEVE_NO_TOKEN) continue;
        vocabulary->thinking_tags = known_thinking_tags[pair];
        mark_as_control(vocabulary, ids[pair][0]);
        mark_as_control(vocabulary, ids[pair][1]);
    }
}

sieve_vocabulary *sieve_vocabulary_init(void *memory, size_t size, uint32_t count,
                                        const uint8_t *bytes, const uint32_t *offsets) {
    SIEVE_ASSERT(bytes && offsets);
    if (!block_holds(memory, size, sieve_vocabulary_size(count))) return NULL;
    uint64_t hash = 0;
    for (uint32_t t = 0; t < count; t++) {
        if (offsets[t + 1] < offsets[t]) return NULL;
        hash = hash_word(hash, offsets[t + 1] - offsets[t]);
    }
    sieve_vocabulary *vocabulary = memset(memory, 0, sieve_vocabulary_size(count));
    vocabulary->control = (uint64_t *)((char *)memory + control_offset(count));
    vocabulary->order = (uint32_t *)(vocabulary->control + (count + 63) / 64);
    vocabulary->forks = (sieve_fork *)(vocabulary->order + count);
    vocabulary->fingerprint = sieve_hash(hash, bytes + offsets[0], offsets[count] - offsets[0]);
    vocabulary->bytes = bytes;
    vocabulary->offsets = offsets;
    vocabulary->count = count;
    for (uint32_t t = 0; t < count; t++) {
        const sieve_text text = token_text(vocabulary, t);
        const uint32_t spaces = text.length > 1 && text.bytes[0] == ' ';
        const sieve_text rest = {text.bytes + spaces, text.length - spaces};
        vocabulary->initials[t] = (uint8_t)(spaces * AFTER_SPACE + sieve_initial_of(rest));
        vocabulary->spans_words |= spans_words(text);
    }
    sieve_order_tokens(vocabulary);
    find_thinking_tags(vocabulary);
    return vocabulary;
}

sieve_status sieve_vocabulary_set_tokens(sieve_vocabulary *vocabulary, const uint32_t *end_tokens,
                                         size_t end_count, const uint32_t *control_tokens,
                                         size_t control_count) {
    SIEVE_ASSERT(vocabulary && (end_tokens || !end_count) && (control_tokens || !control_count));
    for (size_t i = 0; i < end_count + control_count; i++) {
        const uint32_t token = i < end_count ? end_tokens[i] : control_tokens[i - end_count];
        if (token >= vocabulary->count) return SIEVE_BAD_TOKEN;
    }
    for (size_t i = 0; i < end_count; i++) mark_as_control(vocabulary, end_tokens[i]);
    for (size_t i = 0; i < control_count; i++) mark_as_control(vocabulary, control_tokens[i]);
    vocabulary->end_tokens = end_tokens;
    vocabulary->end_count = (uint32_t)end_count;
    return SIEVE_OK;
}

sieve_text sieve_text_of(const char *string) {
    uint32_t length = 0;
    while (length <= SIEVE_MAX_TEXT && string[length]) length++;
    return (sieve_text){(const uint8_t *)string, length};
}

bool sieve_starts_with(sieve_text text, sieve_text start) {
    if (start.length > text.length) return false;
    for (uint32_t i = 0; i < start.length; i++) {
        if (text.bytes[i] != start.bytes[i]) return false;
    }
    return true;
}

uint32_t sieve_longest_token(const sieve_vocabulary *vocabulary, sieve_text text) {
    const uint32_t initial = sieve_initial_of(text);
    uint32_t longest = SIEVE_NO_TOKEN;
    uint32_t length = 1;
    for (uint32_t t = 0; t < vocabulary->count; t++) {
        const uint32_t own = vocabulary->initials[t];
        const bool may_fit = own >= AFTER_SPACE ? initial == sieve_initial(' ') : own == initial;
        if (!may_fit && own != STARTS_MALFORMED) continue; /* as half a character does */
        const sieve_text token = token_text(vocabulary, t);
        if (token.length < length || !sieve_starts_with(text, token)) continue;
        longest = t;
        length = token.length;
    }
    return longest;
}
