/* A 64-bit hash for checksums and fingerprints. It guards against accidents, not forgery. Saved
 * states hold its values, so it must never change. */
#ifndef SIEVE_HASH_H
#define SIEVE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* Reversible in either argument, so a change to any one word always changes the result. */
static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

/* Takes in the size, then each 8 bytes as a word, the last padded with zeros. */
uint64_t sieve_hash(uint64_t hash, const void *bytes, size_t size);

#endif
