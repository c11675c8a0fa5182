#include "characters.h"

/* From `first` to `first + span`, every `stride`th code point folds by adding `shift`. */
typedef struct {
    uint32_t first;
    int32_t shift;
    uint16_t span, stride;
} fold_run;

/* word_runs has the lengths of alternate runs of code points, of which the odd ones are letters and
 * digits. word_marks has the start of every RUNS_PER_MARKth run. */
#include "generated/unicode.h"

#define LENGTH(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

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
    const fold_run *run = fold_runs;
    for (uint32_t count = LENGTH(fold_runs); count > 1; count -= count / 2) {
        if (run[count / 2].first <= code) run += count / 2;
    }
    const uint32_t place = code - run->first;
    return place <= run->span && place % run->stride == 0 ? code + (uint32_t)run->shift : code;
}

bool sieve_is_letter_or_digit(uint32_t code) {
    if (code < 0x80) return (code | 0x20) - 'a' < 26 || code - '0' < 10;
    uint32_t mark = 0;
    for (uint32_t count = LENGTH(word_marks); count > 1; count -= count / 2) {
        if (word_marks[mark + count / 2] <= code) mark += count / 2;
    }
    uint32_t run = mark * RUNS_PER_MARK;
    for (code -= word_marks[mark]; code >= word_runs[run]; run++) code -= word_runs[run];
    return run % 2 == 1;
}
