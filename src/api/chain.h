#ifndef SIEVE_CHAIN_H
#define SIEVE_CHAIN_H

#include "../stages/stage.h"

struct sieve_chain {
    uint32_t length;
    uint32_t used, capacity; /* of `numbers` */
    struct {
        uint32_t type, first_number, list_length;
    } stages[SIEVE_MAX_STAGES];
    double numbers[];
};

const sieve_method *sieve_method_at(const sieve_chain *chain, uint32_t index);

/* The last stage's method if it learns from the draw, or NULL. */
const sieve_method *sieve_learner(const sieve_chain *chain);

/* Stages run one at a time, so this is the most that any one needs. */
uint64_t sieve_chain_scratch(const sieve_chain *chain, sieve_shape shape);

static inline const double *params_at(const sieve_chain *chain, uint32_t index) {
    return chain->numbers + chain->stages[index].first_number;
}

#endif
