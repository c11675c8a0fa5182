#include "repeats.h"

uint64_t sieve_repeats_scratch(const void *params, sieve_shape shape) {
    (void)params;
    return (uint64_t)shape.max_history * sizeof(uint32_t);
}

/* The Z algorithm (Gusfield 1997), reading backwards. */
uint32_t sieve_find_repeats(sieve_history history, uint32_t *lengths) {
    const uint32_t *tokens = history.tokens;
    const uint32_t last = history.length - 1;
    uint32_t longest = 0;
    uint32_t start = 0; /* [start, end) is the match that reaches furthest back */
    uint32_t end = 0;
    const uint32_t newest = tokens[last];
    memset(lengths, 0, history.length * sizeof *lengths);
    for (uint32_t back = 1; back < history.length; back++) {
        if (tokens[last - back] != newest) continue;
        uint32_t length = 0;
        if (back < end) {
            length = lengths[back - start] < end - back ? lengths[back - start] : end - back;
        }
        while (back + length <= last && tokens[last - length] == tokens[last - back - length]) {
            length++;
        }
        if (back + length > end) {
            start = back;
            end = back + length;
        }
        lengths[back] = length;
        if (length > longest) longest = length;
    }
    return longest;
}
