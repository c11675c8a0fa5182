#ifndef SIEVE_GRAMMAR_UTF8_H
#define SIEVE_GRAMMAR_UTF8_H

#include <stdbool.h>
#include <stdint.h>

enum { FIRST_SURROGATE = 0xd800, LAST_SURROGATE = 0xdfff, LAST_CODE = 0x10ffff, NO_CODE };
enum { FIRST_CONTINUATION = 0x80, LAST_CONTINUATION = 0xbf, FIRST_LEAD = 0xc2, LAST_LEAD = 0xf4 };

static inline uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }
static inline uint32_t most(uint32_t a, uint32_t b) { return a > b ? a : b; }

static inline bool is_surrogate(uint32_t code) {
    return code >= FIRST_SURROGATE && code <= LAST_SURROGATE;
}

static inline uint32_t utf8_length(uint32_t code) {
    return 1u + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

/* The byte of `code` that has `missing` more after it. */
static inline uint8_t utf8_byte(uint32_t code, uint32_t missing) {
    const uint32_t bits = code >> 6 * missing;
    if (missing + 1 < utf8_length(code)) return (uint8_t)(FIRST_CONTINUATION | (bits & 0x3f));
    return (uint8_t)(missing ? 0xff80u >> missing | bits : bits);
}

/* The code points that begin with some bytes: from `first` to `last_of`, and `missing` bytes short.
 * If no character begins so, `first` is NO_CODE. */
typedef struct {
    uint32_t first, missing;
} code_block;

static inline uint32_t last_of(code_block block) {
    return block.first | ((1u << 6 * block.missing) - 1);
}

/* A block that misses nothing stands for the start of a character. */
static inline code_block block_after(code_block block, uint32_t byte) {
    const code_block malformed = {NO_CODE, 0};
    if (block.missing == 0) {
        if (byte < FIRST_CONTINUATION) return (code_block){byte, 0};
        if (byte < FIRST_LEAD || byte > LAST_LEAD) return malformed;
        const uint32_t missing = 1u + (byte >= 0xe0) + (byte >= 0xf0);
        const uint32_t first = (byte & 0x3fu >> missing) << 6 * missing;
        /* Lower code points have shorter spellings. */
        return (code_block){first ? first : 2u << 5 * missing, missing};
    }
    if (byte < FIRST_CONTINUATION || byte > LAST_CONTINUATION) return malformed;
    const uint32_t shift = 6 * (block.missing - 1);
    const uint32_t first = (block.first >> shift >> 6 << 6 | (byte & 0x3f)) << shift;
    if (first < block.first || first > LAST_CODE || is_surrogate(first)) return malformed;
    return (code_block){first, block.missing - 1};
}

#endif
