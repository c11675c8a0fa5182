/* Carves arrays out of a caller's block. With no block it only counts, so one function can both
 * size a layout and build it. */
#ifndef SIEVE_ARENA_H
#define SIEVE_ARENA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    char *base;
    uint64_t used; /* 64 bits, so that a size cannot wrap where size_t has 32 */
} sieve_arena;

static inline void *arena_take(sieve_arena *arena, uint64_t count, size_t size) {
    void *start = arena->base ? arena->base + arena->used : NULL;
    arena->used += (count * size + 15) / 16 * 16;
    return start;
}

static inline bool block_holds(const void *memory, size_t size, size_t needed) {
    return memory && (uintptr_t)memory % 8 == 0 && needed > 0 && size >= needed;
}

#endif
