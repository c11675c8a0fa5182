#include "hash.h"

#include <string.h>

uint64_t sieve_hash(uint64_t hash, const void *bytes, size_t size) {
    const char *next = bytes;
    hash = hash_word(hash, size);
    for (uint64_t word; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = hash_word(hash, word);
    }
    uint64_t rest = 0;
    if (size > 0) memcpy(&rest, next, size);
    return hash_word(hash, rest);
}
