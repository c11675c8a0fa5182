#ifndef SIEVE_CHAIN_H
#define SIEVE_CHAIN_H

#include "../stages/spec.h"

typedef struct {
    uint32_t type;
    uint32_t prepared;     /* an offset in the chain's data */
    uint32_t state_offset; /* among the stages' states */
    bool has_state;
    sieve_lookahead later;
    sieve_params params;
} sieve_link;

struct sieve_chain {
    const sieve_vocabulary *vocabulary;
    uint64_t fingerprint; /* of all that a saved state depends on */
    uint32_t length;
    uint32_t state_size;     /* of all its stages */
    uint32_t used, capacity; /* of `data` */
    sieve_link links[SIEVE_MAX_STAGES];
    _Alignas(8) char data[]; /* lists, and what the stages prepared */
};

/* A bit for each stage of a chain. */
typedef uint32_t sieve_stage_set;
#define ALL_STAGES UINT32_MAX

enum { MAX_CHAIN_STATE = SIEVE_MAX_STAGES * MAX_STAGE_STATE };

static inline const sieve_method *method_at(const sieve_chain *chain, uint32_t index) {
    return sieve_specs[chain->links[index].type].method;
}

static inline sieve_stage stage_at(const sieve_chain *chain, uint32_t index) {
    const sieve_link *link = chain->links + index;
    return (sieve_stage){&link->params, chain->data + link->prepared, chain->vocabulary};
}

static inline bool stage_state_is_valid(const sieve_chain *chain, uint32_t index,
                                        const void *state) {
    const sieve_method *method = method_at(chain, index);
    const sieve_stage stage = stage_at(chain, index);
    return !chain->links[index].has_state || !method->state_is_valid ||
           method->state_is_valid(&stage, state);
}

/* The last stage's method if it learns from the draw, or NULL. */
const sieve_method *sieve_learner(const sieve_chain *chain);

/* Stages run one at a time, so this is the most that any one needs. */
uint64_t sieve_chain_scratch(const sieve_chain *chain, sieve_shape shape);

/* How many of the latest tokens a step reads. */
uint32_t sieve_chain_window(const sieve_chain *chain);

#endif
