/* Finds DRY's breakers among tokens, in a time that does not depend on how many there are. */
#ifndef SIEVE_BREAKERS_H
#define SIEVE_BREAKERS_H

#include "stage.h"

typedef struct {
    const uint32_t *list; /* each breaker's length, followed by its tokens */
    uint32_t list_length;
    uint32_t *index; /* of sieve_breakers_index_size bytes */
} sieve_breakers;

/* About as much as the list itself. */
uint64_t sieve_breakers_index_size(uint32_t list_length);

void sieve_index_breakers(sieve_breakers breakers);

/* Whether this token is a breaker by itself. */
bool sieve_is_breaker(sieve_breakers breakers, uint32_t token);

/* The tokens since the breaker that starts last, or `enough` if there are at least that many. */
uint32_t sieve_since_breaker(sieve_breakers breakers, sieve_history history, uint32_t enough);

#endif
