#include "characters.h"

/* The wasm leaves the tables to logit-sieve/text, so that only those who read text download them.
 */
#ifdef SIEVE_HOST_UNICODE
static sieve_unicode unicode;
sieve_unicode *sieve_host_unicode(void) { return &unicode; }
#else
#include "generated/unicode.h"
#endif

bool sieve_is_utf8(sieve_text text) {
    sieve_utf8 open = {0, 0, 0};
    for (uint32_t i = 0; i < text.length; i++) {
        if (open.missing > 0 && !continues_character(text.bytes[i])) return false;
        if (read_byte(&open, text.bytes[i]) == MALFORMED) return false;
    }
    return open.missing == 0;
}

uint32_t sieve_fold(uint32_t code) {
    if (code < 0x80) return code - 'a' < 26 ? code - 'a' + 'A' : code;
    const sieve_fold_run *run = unicode.fold_runs;
    for (uint32_t count = FOLD_RUNS; count > 1; count -= count / 2) {
        if (run[count / 2].first <= code) run += count / 2;
    }
    const uint32_t offset = code - run->first;
    return offset <= run->span && offset % run->stride == 0 ? code + (uint32_t)run->shift : code;
}

uint32_t sieve_straight_form(uint32_t code) {
    static const struct {
        uint16_t first, count, straight;
    } forms[] = {
        {0x00a0, 1, ' '},  {0x00ab, 1, '"'},  {0x00bb, 1, '"'}, {0x02bc, 1, '\''},
        {0x2000, 11, ' '}, {0x2018, 4, '\''}, {0x201c, 4, '"'}, {0x202f, 1, ' '},
        {0x2039, 2, '\''}, {0x205f, 1, ' '},  {0x3000, 1, ' '}, {0xff02, 1, '"'},
        {0xff07, 1, '\''},
    };
    for (uint32_t i = 0; i < sizeof forms / sizeof *forms && code >= forms[i].first; i++) {
        if (code - forms[i].first < forms[i].count) return forms[i].straight;
    }
    return code;
}

bool sieve_is_word_character(uint32_t code) {
    if (code < 0x80) return (code | 0x20) - 'a' < 26 || code - '0' < 10;
    uint32_t mark = 0;
    for (uint32_t count = WORD_MARKS; count > 1; count -= count / 2) {
        if (unicode.word_marks[mark + count / 2] <= code) mark += count / 2;
    }
    uint32_t run = mark * RUNS_PER_MARK;
    for (code -= unicode.word_marks[mark]; code >= unicode.word_runs[run]; run++)
        code -= unicode.word_runs[run];
    return run % 2 == 1;
}
