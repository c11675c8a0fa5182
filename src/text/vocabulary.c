#include "vocabulary.h"

#include "../kernels/arena.h"
#include "../kernels/assert.h"
#include "../kernels/hash.h"

uint32_t sieve_initial(uint32_t code) {
    enum { LETTERS = 26, SPACE = LETTERS, SHARED };
    code = sieve_fold(code);
    if (code - 'A' < LETTERS) return code - 'A';
    return code == ' ' ? SPACE : SHARED + code % (STARTS_MALFORMED - SHARED);
}

static uint32_t initial_of(sieve_text text) {
    if (text.length > 0 && continues_character(text.bytes[0])) return STARTS_INSIDE_CHARACTER;
    sieve_utf8 open = {0, 0, 0};
    uint32_t code = UNFINISHED;
    for (uint32_t i = 0; i < text.length && code == UNFINISHED; i++) {
        if (i > 0 && !continues_character(text.bytes[i])) break;
        code = read_byte(&open, text.bytes[i]);
    }
    return code < UNFINISHED ? sieve_initial(code) : STARTS_MALFORMED;
}

size_t sieve_vocabulary_size(uint32_t count) {
    return count == 0 || count > SIEVE_MAX_VOCAB ? 0 : sizeof(sieve_vocabulary) + count;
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
    sieve_vocabulary *vocabulary = memory;
    vocabulary->fingerprint = sieve_hash(hash, bytes + offsets[0], offsets[count] - offsets[0]);
    vocabulary->bytes = bytes;
    vocabulary->offsets = offsets;
    vocabulary->count = count;
    for (uint32_t t = 0; t < count; t++) {
        const sieve_text text = token_text(vocabulary, t);
        const uint32_t spaces = text.length > 1 && text.bytes[0] == ' ';
        const sieve_text rest = {text.bytes + spaces, text.length - spaces};
        vocabulary->initials[t] = (uint8_t)(spaces * AFTER_SPACE + initial_of(rest));
    }
    return vocabulary;
}

bool sieve_starts_with(sieve_text text, sieve_text start) {
    if (start.length > text.length) return false;
    for (uint32_t i = 0; i < start.length; i++) {
        if (text.bytes[i] != start.bytes[i]) return false;
    }
    return true;
}

uint32_t sieve_longest_token(const sieve_vocabulary *vocabulary, sieve_text text) {
    const uint32_t initial = initial_of(text);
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
