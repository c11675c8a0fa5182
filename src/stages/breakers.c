/* For each length that a breaker has, a rolling hash goes back through the history (Karp and Rabin
 * 1987). The index is a hash table of places in the list, and then those lengths, ended by a 0. */
#include "breakers.h"

#define MULTIPLIER UINT64_C(0x9e3779b97f4a7c15)

/* A breaker takes at least two entries of the list, so the table is at most two thirds full. */
static uint32_t table_length(uint32_t list_length) { return list_length - list_length / 4 + 1; }

static uint32_t *lengths_of(sieve_breakers b) { return b.index + table_length(b.list_length); }

uint64_t sieve_breakers_index_size(uint32_t list_length) {
    /* A list of n entries has room for no more than n / 4 + 1 different lengths. */
    return (table_length(list_length) + list_length / 4 + 2) * sizeof(uint32_t);
}

/* The sum of tokens[k] * MULTIPLIER^k. */
static uint64_t hash_of(const uint32_t *tokens, uint32_t length) {
    uint64_t hash = 0;
    while (length > 0) hash = hash * MULTIPLIER + tokens[--length];
    return hash;
}

/* The table's entry for these tokens: where they stand in the list, or 0 if they are no breaker. */
static ALWAYS_INLINE uint32_t *entry_for(sieve_breakers b, const uint32_t *tokens, uint32_t length,
                                         uint64_t hash) {
    const uint32_t size = table_length(b.list_length);
    for (uint32_t place = (uint32_t)((hash * MULTIPLIER >> 32) * size >> 32);;) {
        uint32_t *entry = b.index + place;
        if (*entry == 0) return entry;
        const uint32_t *breaker = b.list + *entry;
        if (breaker[-1] == length) {
            uint32_t matched = 0;
            while (matched < length && breaker[matched] == tokens[matched]) matched++;
            if (matched == length) return entry;
        }
        if (++place == size) place = 0;
    }
}

void sieve_index_breakers(sieve_breakers b) {
    memset(b.index, 0, (size_t)sieve_breakers_index_size(b.list_length));
    for (uint32_t start = 1; start < b.list_length;) {
        const uint32_t length = b.list[start - 1];
        *entry_for(b, b.list + start, length, hash_of(b.list + start, length)) = start;
        uint32_t *known = lengths_of(b);
        while (*known != 0 && *known != length) known++;
        *known = length;
        start += length + 1;
    }
}

/* How far before `end` the last breaker of this length starts, or 0 if not within `limit`. */
static uint32_t last_start(sieve_breakers b, const uint32_t *end, uint32_t length, uint32_t limit) {
    uint64_t hash = 0;
    uint64_t power = 1; /* what a token has been multiplied by when it leaves the window */
    for (uint32_t back = 1; back <= limit; back++) {
        const uint32_t *window = end - back;
        hash = hash * MULTIPLIER + window[0];
        if (back <= length) {
            power *= MULTIPLIER;
        } else {
            hash -= power * window[length];
        }
        if (back >= length && *entry_for(b, window, length, hash) != 0) return back;
    }
    return 0;
}

bool sieve_is_breaker(sieve_breakers b, uint32_t token) {
    return last_start(b, &token + 1, 1, 1) > 0;
}

uint32_t sieve_since_breaker(sieve_breakers b, sieve_history history, uint32_t enough) {
    uint32_t longest = 0;
    for (const uint32_t *length = lengths_of(b); *length != 0; length++) {
        if (*length > longest) longest = *length;
    }
    uint32_t limit = enough + longest < history.length ? enough + longest : history.length;
    uint32_t since = enough;
    for (const uint32_t *length = lengths_of(b); *length != 0; length++) {
        const uint32_t back = last_start(b, history.tokens + history.length, *length, limit);
        /* Of two breakers that start together, the longer counts. */
        if (back == 0 || (back == limit && back - *length > since)) continue;
        limit = back;
        since = back - *length;
    }
    return since;
}
