/* logit-sieve: exact token sampling, reproducible bit for bit. MIT licence.
 *
 *     size_t size = sieve_chain_size(0);
 *     sieve_chain *chain = sieve_chain_init(malloc(size), size);
 *     sieve_chain_add(chain, SIEVE_ENTRO_P, NULL, 0);
 *     sieve_chain_add(chain, SIEVE_TEMPERATURE, (double[]){0.7}, 1);
 *
 *     size = sieve_state_size(8192);
 *     sieve_state *state = sieve_state_init(malloc(size), size, 8192, 42);
 *
 *     size = sieve_workspace_size(vocab_size, chain, state, NULL);
 *     sieve_workspace *work = sieve_workspace_init(malloc(size), size, vocab_size, NULL);
 *
 *     uint32_t token;
 *     sieve_status status = sieve_sample(work, chain, state, logits, NULL, &token);
 *
 * Memory. The library never allocates and has no mutable globals. Each object lives in a block
 * that you provide, aligned to 8 bytes; there is nothing to destroy. An _init function returns NULL
 * if the block is NULL, misaligned or too small, and a _size function returns 0 past a limit.
 * Chains and states hold no pointers into themselves, so memcpy clones them.
 *
 * Threads. Anything passed as const may be shared. A workspace serves one call at a time.
 *
 * Errors. A call that fails leaves the chain and the state as they were.
 */
#ifndef SIEVE_H
#define SIEVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SIEVE_VERSION_MAJOR 0
#define SIEVE_VERSION_MINOR 3
#define SIEVE_VERSION_PATCH 0
#define SIEVE_VERSION                                                                              \
    (SIEVE_VERSION_MAJOR * 10000 + SIEVE_VERSION_MINOR * 100 + SIEVE_VERSION_PATCH)

/* Compiled with -fvisibility=hidden, a shared library exports these functions and no others. */
#ifndef SIEVE_API
#ifdef __GNUC__
#define SIEVE_API __attribute__((visibility("default")))
#else
#define SIEVE_API
#endif
#endif

/* The SIEVE_VERSION of the library that was linked. */
SIEVE_API uint32_t sieve_version(void);

#define SIEVE_MAX_VOCAB (1u << 21)
#define SIEVE_MAX_HISTORY (1u << 20)
#define SIEVE_MAX_STAGES 32u
#define SIEVE_MAX_LIST_VALUES (1u << 23)
#define SIEVE_MAX_DIM (1u << 16)
#define SIEVE_MAX_TEXT 1024u       /* bytes in one phrase, breaker or marker */
#define SIEVE_MAX_TEXTS (1u << 20) /* bytes in a list of them, with one more for each */
#define SIEVE_MAX_TRIES (1u << 16)

typedef enum {
    SIEVE_OK,
    SIEVE_INVALID_OPTION,   /* a parameter is out of range, or Top-W has no embeddings */
    SIEVE_NAN_LOGIT,        /* see sieve_nan_index */
    SIEVE_NO_CANDIDATES,    /* every token is masked or banned */
    SIEVE_BAD_TOKEN,        /* a token id is out of range */
    SIEVE_OUT_OF_MEMORY,    /* a block is too small for what is asked of it */
    SIEVE_BAD_EMBEDDINGS,   /* the reader failed, or the table holds a NaN or an infinity */
    SIEVE_NO_VOCABULARY,    /* a stage reads text, and its chain has no vocabulary */
    SIEVE_UNSPELLABLE,      /* the vocabulary's tokens cannot spell a text that must be forced */
    SIEVE_CALLBACK_FAILED,  /* a custom stage returned false */
    SIEVE_BAD_SAVE,         /* the bytes are cut short or damaged, or are no saved state */
    SIEVE_NEWER_SAVE,       /* they are in a format that this version does not know */
    SIEVE_OTHER_CHAIN,      /* they were saved with another chain or vocabulary */
    SIEVE_NO_THINKING_TAGS, /* neither a thinking budget nor its vocabulary names them */
    SIEVE_NO_END_TOKENS     /* neither a minimum length nor its vocabulary names any */
} sieve_status;

SIEVE_API const char *sieve_status_text(sieve_status status);

/* ---- Vocabularies: each token's bytes, for the stages that read text ------------------------ */

typedef struct sieve_vocabulary sieve_vocabulary;

/* Just over 9 bytes for each token, and a header. */
SIEVE_API size_t sieve_vocabulary_size(uint32_t count);

/* Token t is bytes[offsets[t], offsets[t + 1]), which may be empty or part of a UTF-8 character.
 * Both arrays stay where you have them. Also returns NULL if the offsets ever fall. */
SIEVE_API sieve_vocabulary *sieve_vocabulary_init(void *memory, size_t size, uint32_t count,
                                                  const uint8_t *bytes, const uint32_t *offsets);

/* Names the tokens that end a reply, and the others that are structure and not text, such as
 * special tokens and tags. The known tags for thinking are found without it. Call it once, before a
 * chain takes the vocabulary. `end_tokens` stays where you have it. */
SIEVE_API sieve_status sieve_vocabulary_set_tokens(sieve_vocabulary *vocabulary,
                                                   const uint32_t *end_tokens, size_t end_count,
                                                   const uint32_t *control_tokens,
                                                   size_t control_count);

/* ---- Chains: what to do with a row ---------------------------------------------------------- */

/* Each stage's parameters in order, with their defaults. docs/methods.md has the rules, and
 * build.sh writes this enum from src/stages/table.js. */
/* clang-format off */
typedef enum {
    SIEVE_TEMPERATURE = 0,          /* value */
    SIEVE_TOP_K = 1,                /* k */
    SIEVE_TOP_P = 2,                /* p, minKeep=1 */
    SIEVE_MIN_P = 3,                /* p, minKeep=1 */
    SIEVE_ENTRO_P = 4,              /* d=0.5, lower=0.7, upper=2, gap=7, rule=0 (1: probability) */
    SIEVE_TOP_H = 5,                /* alpha=0.4, rule=0 (1: transformers) */
    SIEVE_TOP_W = 6,                /* lambda=2.2, beta=2.8, geometry=0.6, pool=1200, warmP=0.999,
                                       rounds=9 */
    SIEVE_TOP_W_EXACT = 7,          /* lambda=2.2, beta=2.8, geometry=1, pool=12 */
    SIEVE_TYPICAL = 8,              /* p, minKeep=1 */
    SIEVE_EPSILON = 9,              /* epsilon, minKeep=1 */
    SIEVE_ETA = 10,                 /* epsilon, minKeep=1 */
    SIEVE_TOP_A = 11,               /* a, minKeep=1 */
    SIEVE_TOP_N_SIGMA = 12,         /* n */
    SIEVE_P_LESS = 13,              /* none */
    SIEVE_XTC = 14,                 /* probability, threshold=0.1, minKeep=1, exempt=[] */
    SIEVE_DYNAMIC_TEMPERATURE = 15, /* value, range, exponent=1 */
    SIEVE_LOGIT_BIAS = 16,          /* bias=[], ban=[] */
    SIEVE_PENALTIES = 17,           /* repeat=1, frequency=0, presence=0, window=64,
                                       scope=0 (1: reply), exempt=[] */
    SIEVE_NO_REPEAT_NGRAM = 18,     /* n */
    SIEVE_DRY = 19,                 /* multiplier, base=1.75, allowedLength=2, window=-1,
                                       breakers=[], scope=0 (1: reply), exempt=[] */
    SIEVE_MIROSTAT = 20,            /* tau=5, eta=0.1, version=2 (last in a chain) */
    SIEVE_ADAPTIVE_P = 21,          /* target, decay=0.9 (last in a chain) */
    SIEVE_BAN_PHRASES = 22,         /* phrases, ignoreCase=1, wordStart=0, exempt=[], wholeWord=0 */
    SIEVE_MIN_TOKENS = 23,          /* count, endTokens=the vocabulary's */
    SIEVE_THINKING_BUDGET = 24,     /* tokens, start=the vocabulary's, end=the vocabulary's,
                                       closing="" */
    SIEVE_CUSTOM = 25,              /* apply */
    SIEVE_STAGE_TYPES = 26
} sieve_stage_type;
/* clang-format on */

typedef struct sieve_chain sieve_chain;

/* Bytes for any chain whose lists (biases, breakers) hold `list_values` numbers in all. */
SIEVE_API size_t sieve_chain_size(size_t list_values);

/* An empty chain, which samples from the row's own softmax. */
SIEVE_API sieve_chain *sieve_chain_init(void *memory, size_t size);

/* Call it before adding a stage that reads text. The vocabulary must outlive the chain. */
SIEVE_API sieve_status sieve_chain_set_vocabulary(sieve_chain *chain,
                                                  const sieve_vocabulary *vocabulary);

/* Appends a stage, copying its first `count` parameters; the others take their defaults. Numbers
 * that reach `bias` or `breakers` are all that list's, in the form that sieve_setting gives. */
SIEVE_API sieve_status sieve_chain_add(sieve_chain *chain, sieve_stage_type type,
                                       const double *params, size_t count);

/* What a custom stage sees: the survivors in rank order, and the remembered tokens. */
typedef struct {
    uint32_t count;
    const uint32_t *ids;
    double *logits; /* on the scale that earlier stages left; edit them, and -INFINITY cuts */
    const uint32_t *history;
    uint32_t history_length, reply_length;
} sieve_custom_step;

/* Called once for each step. It must not use that step's workspace. False fails the step. */
typedef bool (*sieve_callback)(void *user, const sieve_custom_step *step);

/* A parameter by name. Set only the fields that its kind reads:
 *
 *     a number, choice or flag   number
 *     token ids                  tokens or numbers, and count
 *     breakers                   the same, each its length followed by its tokens; or texts
 *     bias                       numbers and count, in pairs: token, bias (-INFINITY bans it)
 *     a string                   text, in UTF-8
 *     strings                    texts and count
 *     a function                 callback and user
 */
typedef struct {
    const char *name;
    double number;
    const uint32_t *tokens;
    const double *numbers;
    const char *text;
    const char *const *texts;
    size_t count;
    sieve_callback callback;
    void *user;
} sieve_setting;

/* Appends a stage, copying its lists. An unknown or repeated name is an error.
 *
 *     const sieve_setting settings[] = {{"multiplier", .number = 0.8},
 *                                       {"exempt", .tokens = ids, .count = 2}};
 *     sieve_chain_add_named(chain, SIEVE_DRY, settings, 2);
 */
SIEVE_API sieve_status sieve_chain_add_named(sieve_chain *chain, sieve_stage_type type,
                                             const sieve_setting *settings, size_t count);

/* The bytes that such a stage needs beyond sieve_chain_size(0). `vocabulary` may be NULL. */
SIEVE_API size_t sieve_stage_size(sieve_stage_type type, const sieve_setting *settings,
                                  size_t count, const sieve_vocabulary *vocabulary);

/* ---- States: one sequence's history, random stream and stage state -------------------------- */

typedef struct sieve_state sieve_state;

/* 8 bytes for each remembered token, and a header of under 600. A state serves any chain. Stages
 * that look back see only the latest `max_history` tokens, so give it the model's context length.
 */
SIEVE_API size_t sieve_state_size(uint32_t max_history);
SIEVE_API sieve_state *sieve_state_init(void *memory, size_t size, uint32_t max_history,
                                        uint64_t seed);

/* How many of the block's leading bytes a copy needs. */
SIEVE_API size_t sieve_state_used(const sieve_state *state);

/* Adds tokens that were not drawn, such as a prompt's, to the history. Stages that read text read
 * them. The stream stays, and nothing is learnt from them. */
SIEVE_API sieve_status sieve_feed(const sieve_chain *chain, sieve_state *state,
                                  const uint32_t *tokens, size_t count);

/* Marks the history so far as the prompt. */
SIEVE_API void sieve_begin_reply(sieve_state *state);

/* Clears the history and the stage state. The stream goes on. */
SIEVE_API void sieve_reset(sieve_state *state);

/* Clears the stage state alone, and has this chain's stages read the history afresh. You must call
 * it when a state moves to another chain. */
SIEVE_API void sieve_reset_stages(const sieve_chain *chain, sieve_state *state);

/* Restarts the stream. A try becomes an ordinary state. */
SIEVE_API void sieve_seed(sieve_state *state, uint64_t seed);

/* A seed for a copy of this state, derived from its stream and different on each call. */
SIEVE_API uint64_t sieve_fork_seed(sieve_state *state);

typedef enum {
    SIEVE_STRATIFIED, /* never less likely to hold a right reply than independent states */
    SIEVE_EVEN        /* evenly spaced, which gives that promise up */
} sieve_spacing;

/* Makes a copy of a state try number `index` of `count`. Each try is an exact sample, and together
 * they spread over the possible replies. All share one `seed`, such as sieve_fork_seed gives. */
SIEVE_API sieve_status sieve_make_try(sieve_state *copy, uint64_t seed, uint32_t index,
                                      uint32_t count, sieve_spacing spacing);

/* ---- Embeddings: the geometry that Top-W reads ---------------------------------------------- */

typedef enum { SIEVE_F32, SIEVE_F16, SIEVE_BF16 } sieve_dtype;

/* Returns a token's `dim` values, valid until the next call, or NULL to fail the step. */
typedef const void *(*sieve_row_reader)(void *user, uint32_t token);

typedef struct sieve_embeddings sieve_embeddings;

/* 20 bytes for each dimension, and a header. The table itself stays where you have it. */
SIEVE_API size_t sieve_embeddings_size(uint32_t dim);

/* Reads all `rows` rows once, for each dimension's mean and variance. */
SIEVE_API sieve_status sieve_embeddings_init(void *memory, size_t size, uint32_t rows, uint32_t dim,
                                             sieve_dtype dtype, sieve_row_reader read, void *user,
                                             sieve_embeddings **embeddings);

/* Convert `count` values. `bits` may be the second half of the floats' own memory in sieve_widen,
 * and the first half in sieve_narrow, which rounds to nearest even. */
SIEVE_API void sieve_widen(float *values, const void *bits, size_t count, sieve_dtype dtype);
SIEVE_API void sieve_narrow(void *bits, const float *values, size_t count, sieve_dtype dtype);

/* ---- Workspaces: scratch memory, which any number of chains and states may share ------------ */

typedef struct sieve_workspace sieve_workspace;

/* Under 25 bytes a token and 20 KB, plus what the chain's Top-W pool, DRY, n-gram ban or adaptive-p
 * needs. A workspace sized for the hungriest chain and the longest history serves the others too.
 * `embeddings` may be NULL. Leave padding ids out of `vocab_size`, and they are never read. */
SIEVE_API size_t sieve_workspace_size(uint32_t vocab_size, const sieve_chain *chain,
                                      const sieve_state *state, const sieve_embeddings *embeddings);

/* `embeddings`, if not NULL, must have a row for every token and outlive the workspace. */
SIEVE_API sieve_workspace *sieve_workspace_init(void *memory, size_t size, uint32_t vocab_size,
                                                const sieve_embeddings *embeddings);

/* Whether a NaN logit counts as masked. At first it is an error. */
SIEVE_API void sieve_mask_nan(sieve_workspace *work, bool mask);

/* Until it is called with NULL, steps take their row from these f16 or bf16 values and do not read
 * `logits`. They widen only the parts that they need, which is faster than sieve_widen. */
SIEVE_API void sieve_read_halves(sieve_workspace *work, const uint16_t *halves, sieve_dtype dtype);

/* Whether banPhrases leaves it to you to take a phrase back: see sieve_find_phrase. At first not.
 */
SIEVE_API void sieve_defer_bans(sieve_workspace *work, bool defer);

/* Whether a step with an `allowed` mask passes over a stage that would leave no token, so that a
 * ban cannot strand a grammar. At first such a step fails. */
SIEVE_API void sieve_let_allowed_win(sieve_workspace *work, bool wins);

/* After SIEVE_NAN_LOGIT, the first NaN's index. */
SIEVE_API uint32_t sieve_nan_index(const sieve_workspace *work);

/* ---- Steps ----------------------------------------------------------------------------------
 * `logits` is vocab_size floats, which must not change during the call; those at or below -1e30
 * are masked. `allowed` is NULL or ceil(vocab_size / 32) words, in which bit t % 32 of word t / 32
 * allows token t. Arrays that a step returns live in the workspace until its next use. */

/* Draws a token and commits it. */
SIEVE_API sieve_status sieve_sample(sieve_workspace *work, const sieve_chain *chain,
                                    sieve_state *state, const float *logits,
                                    const uint32_t *allowed, uint32_t *token);

#define SIEVE_NO_TOKEN UINT32_MAX

/* What sieve_commit needs to know of the step that came before it. */
typedef struct {
    /* If the chain ends with Mirostat or adaptive-p: the tokens that the step could have given, and
     * the number that the stage would learn from each. */
    uint32_t count;
    const uint32_t *ids;
    const double *feedback;
    /* If the state is a try: the token that it draws, and the interval in which the uniform after
     * that token must lie. Otherwise the token is SIEVE_NO_TOKEN. */
    uint32_t try_token;
    double try_low, try_high;
} sieve_step_record;

/* The record of the workspace's last sieve_draw, sieve_filter or sieve_process. */
SIEVE_API const sieve_step_record *sieve_last_step(const sieve_workspace *work);

/* Finishes such a step with a token: adds it to the history, updates the stages and moves the
 * stream on. `record` is from a step of this same state, or NULL if there was none. A stage learns
 * nothing from a token outside the record, and a try that gets any token but its own becomes an
 * ordinary state. */
SIEVE_API sieve_status sieve_commit(const sieve_chain *chain, sieve_state *state, uint32_t token,
                                    const sieve_step_record *record);

/* The uniform in [0, 1) that the next sieve_sample will use. */
SIEVE_API double sieve_next_uniform(const sieve_state *state);

/* The first survivor in rank order whose cumulative probability exceeds `uniform`, in [0, 1). It
 * commits nothing. */
SIEVE_API sieve_status sieve_draw(sieve_workspace *work, const sieve_chain *chain,
                                  const sieve_state *state, const float *logits,
                                  const uint32_t *allowed, double uniform, uint32_t *token);

typedef struct {
    uint32_t count;
    const uint32_t *ids;
    const double *values; /* probabilities or their logarithms, as each function says */
} sieve_survivors;

/* The survivors in rank order, with their probabilities. */
SIEVE_API sieve_status sieve_filter(sieve_workspace *work, const sieve_chain *chain,
                                    const sieve_state *state, const float *logits,
                                    const uint32_t *allowed, sieve_survivors *survivors);

/* Overwrites `logits` with ln p for survivors and -INFINITY for the rest. Lists them, with ln p,
 * in no promised order. */
SIEVE_API sieve_status sieve_process(sieve_workspace *work, const sieve_chain *chain,
                                     const sieve_state *state, float *logits,
                                     const uint32_t *allowed, sieve_survivors *survivors);

/* ln p of `token` (-INFINITY if it is cut), and the first `count` survivors with theirs.
 * A NULL chain gives the row's own softmax. Results are within 1e-6. */
SIEVE_API sieve_status sieve_logprobs(sieve_workspace *work, const sieve_chain *chain,
                                      const sieve_state *state, const float *logits,
                                      const uint32_t *allowed, uint32_t token, double *logprob,
                                      uint32_t count, sieve_survivors *top);

/* The same for the step that sieve_sample or sieve_draw has just made, without running the chain
 * again. Its row must be unchanged. Call it once at most. */
SIEVE_API void sieve_drawn_logprobs(sieve_workspace *work, uint32_t token, double *logprob,
                                    uint32_t count, sieve_survivors *top);

/* The same under that row's own softmax, before `allowed` and the chain. A NaN counts as masked.
 * Call it after sieve_drawn_logprobs, if you need both. */
SIEVE_API void sieve_model_logprobs(sieve_workspace *work, uint32_t token, double *logprob,
                                    uint32_t count, sieve_survivors *top);

typedef struct {
    double mass;        /* the share of its incoming distribution that the stage kept */
    double entropy;     /* in nats, of what it hands on */
    double cutoff;      /* on the input's logit scale; NaN if the cut is no threshold */
    double temperature; /* what this stage divided by */
    uint32_t kept;
} sieve_stage_report;

/* Fills a report for each stage, and for each token the index of the stage that cut it, or -1. */
SIEVE_API sieve_status sieve_trace(sieve_workspace *work, const sieve_chain *chain,
                                   const sieve_state *state, const float *logits,
                                   const uint32_t *allowed, sieve_stage_report *reports,
                                   int8_t *cut_by);

/* Distances back from the reply's end, in characters: bytes that do not continue a UTF-8 one. */
typedef struct {
    uint32_t completed; /* to the start of a banned phrase that the last token completed, or 0 */
    uint32_t pending;   /* to the start of what may yet become one */
} sieve_phrase_progress;

/* For a loop that takes a banned phrase back instead of masking its last token. */
SIEVE_API void sieve_find_phrase(const sieve_chain *chain, const sieve_state *state,
                                 sieve_phrase_progress *progress);

typedef struct {
    uint32_t length; /* 0 if the last token has not occurred before */
    uint32_t next;   /* the index of the token that followed */
} sieve_match;

/* For a loop that guesses ahead: the longest earlier occurrence of the ending of `tokens`. Of
 * equals, it takes the one whose `next` is nearest to `around`, and then the later. `scratch` has
 * room for `count` values. Linear time. */
SIEVE_API void sieve_find_match(const uint32_t *tokens, uint32_t count, uint32_t around,
                                uint32_t *scratch, sieve_match *match);

/* ---- Saved states: bytes that outlive the process, in the format of docs/saving.md ---------- */

/* `record` is NULL, or that of a step whose commit is still to come. */
SIEVE_API size_t sieve_save_size(const sieve_chain *chain, const sieve_state *state,
                                 const sieve_step_record *record);
SIEVE_API sieve_status sieve_save(const sieve_chain *chain, const sieve_state *state,
                                  const sieve_step_record *record, void *bytes, size_t size);

/* Overwrites a state, which must have room for the saved history. `record` may be NULL; if not, it
 * comes to point into `bytes`, which must then be aligned to 8. */
SIEVE_API sieve_status sieve_restore(const sieve_chain *chain, sieve_state *state,
                                     sieve_step_record *record, const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
