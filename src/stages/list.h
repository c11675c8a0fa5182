/* A parameter that is a list. Its items lie further on in the same chain, at a distance from the
 * list itself, so a chain can be moved; a list alone cannot. */
#ifndef SIEVE_LIST_H
#define SIEVE_LIST_H

#include "../text/characters.h"

typedef struct {
    uint32_t distance; /* in bytes */
    uint32_t length;
} sieve_list;

static inline const void *list_items(const sieve_list *list) {
    return (const char *)list + list->distance;
}

/* One string, or several that each end in a zero byte. */
static inline sieve_text list_text(const sieve_list *list) {
    return (sieve_text){list_items(list), list->length};
}

/* A list of token ids is kept sorted. */
static inline bool list_has(const sieve_list *list, uint32_t token) {
    if (list->length == 0) return false;
    const uint32_t *id = list_items(list);
    for (uint32_t count = list->length; count > 1; count -= count / 2) {
        if (id[count / 2] <= token) id += count / 2;
    }
    return *id == token;
}

#endif
