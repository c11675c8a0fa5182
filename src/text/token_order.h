/* A vocabulary's tokens in an order that puts those that begin alike side by side, so that a search
 * can settle a whole run of them by reading the first. */
#ifndef SIEVE_TOKEN_ORDER_H
#define SIEVE_TOKEN_ORDER_H

#include "../kernels/simd.h"
#include "vocabulary.h"

/* Any more that two tokens share go unrecorded. */
enum { MOST_SHARED_BYTES = 14 };

/* Where a token parts from the one before it. */
union sieve_fork {
    struct {
        uint32_t shared : 4; /* 0 if their initials differ, or else 1 + the bytes that they share */
        uint32_t initial : 6; /* of what follows those bytes */
        uint32_t end : 22;    /* the next position that shares less */
    };
    uint32_t spare;
};

/* Fills `order` and `forks`, from the initials and the bytes. */
void sieve_order_tokens(sieve_vocabulary *vocabulary);

/* The end of a run of tokens that have the initial, and the first `bytes`, of the one at `start`.
 * If those bytes end inside a character, they have all of it. */
static ALWAYS_INLINE uint32_t run_end(const sieve_vocabulary *vocabulary, uint32_t start,
                                      uint32_t bytes) {
    uint32_t end = start + 1;
    while (end < vocabulary->count && vocabulary->forks[end].shared > bytes) {
        end = vocabulary->forks[end].end;
    }
    return end;
}

#endif
