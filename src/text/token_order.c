/* Tokens are sorted by a key: their initial, and then their bytes. Each position also records where
 * its key parts from the one before, which is all that a trie of the keys would hold. */
#include "token_order.h"

/* Only this much of a key is sorted by. Longer runs may come in pieces, which only costs time. */
enum { SORTED_LENGTH = 6 };

_Static_assert(SORTED_LENGTH % 2 == 0, "the last pass of the sort writes to `order`");

static uint32_t key_byte(const sieve_vocabulary *vocabulary, uint32_t token, uint32_t index) {
    if (index == 0) return vocabulary->initials[token];
    const sieve_text text = token_text(vocabulary, token);
    return index <= text.length ? text.bytes[index - 1] : 0;
}

/* A radix sort, from the last byte to the first, with `forks` as its spare room. */
static void sort_by_key(sieve_vocabulary *vocabulary) {
    const uint32_t count = vocabulary->count;
    uint32_t *from = vocabulary->order;
    uint32_t *to = &vocabulary->forks->spare;
    for (uint32_t t = 0; t < count; t++) from[t] = t;
    for (uint32_t index = SORTED_LENGTH; index-- > 0;) {
        uint32_t starts[256 + 1] = {0};
        for (uint32_t t = 0; t < count; t++) starts[key_byte(vocabulary, t, index) + 1]++;
        for (uint32_t byte = 1; byte < 256; byte++) starts[byte] += starts[byte - 1];
        for (uint32_t i = 0; i < count; i++)
            to[starts[key_byte(vocabulary, from[i], index)]++] = from[i];
        uint32_t *sorted = to;
        to = from;
        from = sorted;
    }
}

static bool is_inside_character(sieve_text text, uint32_t offset) {
    return offset < text.length && continues_character(text.bytes[offset]);
}

/* How many bytes of whole characters two texts begin with alike, up to `most`. */
static uint32_t shared_bytes(sieve_text a, sieve_text b, uint32_t most) {
    uint32_t n = 0;
    while (n < most && n < a.length && n < b.length && a.bytes[n] == b.bytes[n]) n++;
    while (n > 0 && (is_inside_character(a, n) || is_inside_character(b, n))) n--;
    return n;
}

void sieve_order_tokens(sieve_vocabulary *vocabulary) {
    sort_by_key(vocabulary);
    vocabulary->forks[0] = (sieve_fork){0};
    for (uint32_t i = vocabulary->count - 1; i > 0; i--) {
        const uint32_t token = vocabulary->order[i];
        const uint32_t before = vocabulary->order[i - 1];
        sieve_fork fork = {0};
        if (vocabulary->initials[token] == vocabulary->initials[before]) {
            const sieve_text text = token_text(vocabulary, token);
            const uint32_t bytes =
                shared_bytes(text, token_text(vocabulary, before), MOST_SHARED_BYTES);
            fork.shared = 1 + bytes;
            fork.initial = sieve_initial_of((sieve_text){text.bytes + bytes, text.length - bytes});
            fork.end = run_end(vocabulary, i, bytes);
        }
        vocabulary->forks[i] = fork;
    }
}
