/* What a sampling method implements. Each has a file in stages/ and a row in chain.c. */
#ifndef SIEVE_STAGE_H
#define SIEVE_STAGE_H

#include "../api/state.h"
#include "../survivors/cuts.h"

enum { MAX_PARAMS = 6 };

typedef enum {
    NO_PARAM,
    ANY_REAL,
    NON_NEGATIVE,
    POSITIVE,
    UNIT,    /* in [0, 1] */
    COUNT,   /* 0, 1, 2, ... */
    ORDINAL, /* 1, 2, 3, ... */
    WINDOW,  /* -1, 0, 1, ... */
    SWITCH   /* 0 or 1 */
} sieve_range;

#define REQUIRED NAN

typedef struct {
    sieve_range range;
    double fallback;
} sieve_param;

/* One stage of one step. */
typedef struct {
    const double *params; /* the fixed ones, then the list */
    uint32_t list_length;
    const sieve_chain *chain;
    uint32_t index;
    const sieve_state *state;
    const sieve_embeddings *embeddings;
    char *scratch;
} sieve_stage;

/* The sizes that a stage's scratch memory may depend on. */
typedef struct {
    uint32_t vocab_size, max_history, dim;
} sieve_shape;

/* What a stage does about the tokens far below the top. */
typedef enum {
    READS_TAIL,
    LEAVES_TAIL, /* neither reads nor raises them */
    DROPS_TAIL   /* cuts them unread, with sieve_keep_from or sieve_keep_first */
} sieve_tail_use;

/* Only `apply` is required. */
typedef struct {
    sieve_param params[MAX_PARAMS];
    bool takes_list;
    /* Rules that the ranges cannot state. */
    bool (*is_valid)(const double *params, uint32_t list_length);
    uint64_t (*scratch_size)(const double *params, sieve_shape shape);
    sieve_tail_use (*tail_use)(const double *params); /* READS_TAIL if there is none */
    sieve_status (*apply)(sieve_candidates *c, const sieve_stage *stage);
    /* A method that learns from the draw comes last. `feedback` is the non-negative number that it
     * would learn from a survivor, and `learn` turns that into the state's next drift. */
    double (*feedback)(const sieve_stage *stage, uint32_t token, double logprob);
    double (*learn)(const double *params, double drift, double feedback);
} sieve_method;

/* Whether, from this stage on, the tail is dropped before anything reads it. */
bool sieve_tail_is_doomed(const sieve_stage *stage);

static inline sieve_tail_use always_leaves_tail(const double *params) {
    (void)params;
    return LEAVES_TAIL;
}

static inline bool is_whole(double x) { return fabs(x) < 0x1p53 && x == (double)(int64_t)x; }
static inline bool is_token(double x) { return x >= 0 && x < SIEVE_MAX_VOCAB && is_whole(x); }

extern const sieve_method sieve_temperature, sieve_top_k, sieve_top_p, sieve_min_p, sieve_entro_p,
    sieve_top_h, sieve_top_w, sieve_top_w_exact, sieve_typical, sieve_epsilon, sieve_eta,
    sieve_top_a, sieve_top_n_sigma, sieve_p_less, sieve_xtc, sieve_dynamic_temperature,
    sieve_logit_bias, sieve_penalties, sieve_no_repeat_ngram, sieve_dry, sieve_mirostat,
    sieve_adaptive_p;

#endif
