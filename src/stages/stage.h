/* What a sampling method implements. Each has a file in this folder and a row in table.js. */
#ifndef SIEVE_STAGE_H
#define SIEVE_STAGE_H

#include "../survivors/cuts.h"
#include "../text/vocabulary.h"
#include "list.h"

typedef struct {
    const uint32_t *tokens;
    uint32_t length;
} sieve_history;

/* One stage of a chain, as it was set up. */
typedef struct {
    const void *params;   /* the method's own struct, from generated/params.h */
    const void *prepared; /* what its `prepare` built */
    const sieve_vocabulary *vocabulary;
} sieve_stage;

/* A stage's turn in one step. */
typedef struct {
    sieve_stage stage;
    const void *state;
    sieve_history history;
    uint32_t reply_length; /* may be more than the history remembers */
    double coin;           /* in [0, 1), if the table calls the stage random */
    sieve_lookahead later; /* how much of the row the stages after this one will read */
    bool is_last, defers_bans;
    const sieve_embeddings *embeddings;
    char *scratch;
} sieve_call;

/* A token that joins the history, drawn or fed. The prompt's tokens are counted like a reply's,
 * since only sieve_begin_reply shows that they were a prompt: `position` then starts again at 0. */
typedef struct {
    uint32_t id;
    uint32_t position; /* in the reply */
    bool was_forced;   /* by some stage's `forced_text` */
} sieve_next_token;

/* The sizes that a stage's scratch memory may depend on. */
typedef struct {
    uint32_t vocab_size, max_history, dim;
} sieve_shape;

enum { MAX_STAGE_STATE = 16 };

/* Only `apply` is required. */
typedef struct {
    sieve_status (*apply)(sieve_candidates *c, const sieve_call *call);
    uint64_t (*scratch_size)(const void *params, sieve_shape shape);
    /* How many of the latest tokens `apply` reads, or -1 for all. Without it, none. */
    double (*window)(const void *params);
    /* How much of the row this stage and the later ones read. Without it, all. A stage may return
     * `later` only if it raises no logit and treats each token on its own. */
    sieve_lookahead (*lookahead)(const void *params, sieve_lookahead later);

    /* Work done once, as the stage joins a chain. `prepared_size` may read the lengths of lists,
     * but not their items. A stage that reads text has a vocabulary by then. */
    uint64_t (*prepared_size)(const sieve_stage *stage);
    sieve_status (*prepare)(const sieve_stage *stage, void *prepared);

    /* The stage's own state, which starts as zeros. It is copied and saved as bytes, so it holds no
     * pointers or padding, and must be checked when it comes back. A stage that has `read_token`
     * has no state unless it reads text. */
    uint32_t state_size;
    bool (*state_is_valid)(const sieve_stage *stage, const void *state);
    /* True for a saved state whose meaning has changed. The stage then reads the history afresh. */
    bool (*state_is_outdated)(const sieve_stage *stage, const void *state);
    void (*read_token)(const sieve_stage *stage, void *state, sieve_next_token next);
    /* What the reply must write from this position on, if anything. Bans give way to it. */
    sieve_text (*forced_text)(const sieve_stage *stage, const void *state, uint32_t position);
    sieve_phrase_progress (*find_phrase)(const sieve_stage *stage, const void *state);

    /* A method that learns from the draw comes last. `feedback` is the non-negative number that it
     * would learn from a survivor, and `learn` is given that of the committed one. */
    double (*feedback)(const sieve_call *call, uint32_t token, double logprob);
    void (*learn)(const sieve_stage *stage, void *state, double feedback);
} sieve_method;

typedef struct {
    sieve_callback call;
    void *user;
} sieve_closure;

#include "../generated/params.h"

/* The last `window` tokens, or all of them if it is negative. */
static inline sieve_history latest(sieve_history history, double window) {
    if (window < 0 || window >= history.length) return history;
    return (sieve_history){history.tokens + (history.length - (uint32_t)window), (uint32_t)window};
}

/* The tokens that a `window` and a `scope` parameter leave. */
static inline sieve_history in_scope(const sieve_call *call, double window, double reply_only) {
    return latest(latest(call->history, window), reply_only != 0 ? call->reply_length : -1.0);
}

/* Hooks that several methods share. */

static inline double whole_history(const void *params) {
    (void)params;
    return -1;
}

/* Lowering or banning the top tokens makes a later cut reach deeper, by a guessed margin. */
static inline sieve_lookahead lowers_some(const void *params, sieve_lookahead later) {
    (void)params;
    return (sieve_lookahead){later.depth + 2, later.rank};
}

/* The state of Mirostat and adaptive-p is how far one number has drifted from its start. */
#define MAX_DRIFT 1e300

static inline bool drift_is_valid(const sieve_stage *stage, const void *state) {
    (void)stage;
    return fabs(*(const double *)state) <= MAX_DRIFT;
}

#endif
