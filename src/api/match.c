/* Finds where a text's ending has occurred before, so that a loop can guess what comes next. */
#include "../stages/repeats.h"

static uint32_t distance_between(uint32_t a, uint32_t b) { return a > b ? a - b : b - a; }

void sieve_find_match(const uint32_t *tokens, uint32_t count, uint32_t around, uint32_t *scratch,
                      sieve_match *match) {
    SIEVE_ASSERT(match && (count == 0 || (tokens && scratch)));
    *match = (sieve_match){0};
    const uint32_t longest =
        count > 0 ? sieve_find_repeats((sieve_history){tokens, count}, scratch) : 0;
    if (longest == 0) return;

    for (uint32_t back = 1; back < count; back++) {
        if (scratch[back] < longest) continue;
        const uint32_t next = count - back;
        if (match->length == 0 ||
            distance_between(next, around) < distance_between(match->next, around)) {
            *match = (sieve_match){longest, next};
        }
    }
}
