/* The C API's own promises: sizes, limits and misuse. */
#include "check.h"
#include "sieve.h"

#include <math.h>
#include <string.h>

enum { VOCAB = 4, HISTORY = 4 };

static const float logits[VOCAB] = {1, 2, 3, -INFINITY};
static double memory[4][4096];

static sieve_chain *empty_chain(void) { return sieve_chain_init(memory[0], sieve_chain_size(8)); }

static sieve_chain *chain_of(sieve_stage_type type, const double *params, size_t count) {
    sieve_chain *chain = empty_chain();
    CHECK(sieve_chain_add(chain, type, params, count) == SIEVE_OK);
    return chain;
}

static sieve_state *new_state(void) {
    return sieve_state_init(memory[1], sieve_state_size(HISTORY), HISTORY, 42);
}

static sieve_workspace *workspace_for(const sieve_chain *chain, const sieve_embeddings *table) {
    const size_t size = sieve_workspace_size(VOCAB, chain, new_state(), table);
    CHECK(size <= sizeof memory[2]);
    return sieve_workspace_init(memory[2], size, VOCAB, table);
}

#define NUMBERS(...) (const double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double)
#define REFUSED(type, ...)                                                                         \
    CHECK(sieve_chain_add(empty_chain(), type, NUMBERS(__VA_ARGS__)) == SIEVE_INVALID_OPTION)

static void blocks_are_checked(void) {
    CHECK(!sieve_chain_init(NULL, sizeof memory[0]));
    CHECK(!sieve_chain_init((char *)memory[0] + 4, sizeof memory[0] - 4));
    CHECK(!sieve_chain_init(memory[0], sieve_chain_size(0) - 1));
    CHECK(!sieve_state_init(memory[1], sieve_state_size(8) - 1, 8, 0));
    CHECK(!sieve_state_init(memory[1], SIZE_MAX, SIEVE_MAX_HISTORY + 1, 0));
    CHECK(!sieve_workspace_init(memory[2], 64, VOCAB, NULL));
    CHECK(!sieve_workspace_init(memory[2], sizeof memory[2], 0, NULL));
    CHECK(sieve_chain_init(memory[0], SIZE_MAX));
}

static void sizes_keep_their_promises(void) {
    CHECK(sieve_chain_size(SIEVE_MAX_LIST_VALUES + 1) == 0);
    CHECK(sieve_state_size(SIEVE_MAX_HISTORY) < 8 * SIEVE_MAX_HISTORY + 600);
    CHECK(sieve_embeddings_size(0) == 0 && sieve_embeddings_size(SIEVE_MAX_DIM + 1) == 0);
    CHECK(sieve_workspace_size(SIEVE_MAX_VOCAB + 1, empty_chain(), new_state(), NULL) == 0);
    CHECK(sieve_workspace_size(128256, empty_chain(), new_state(), NULL) < (size_t)25 * 128256);
}

static void bad_stages_are_refused(void) {
    REFUSED(SIEVE_STAGE_TYPES, 1);
    REFUSED(SIEVE_TEMPERATURE, -1);
    REFUSED(SIEVE_TEMPERATURE, NAN);
    REFUSED(SIEVE_TEMPERATURE, INFINITY);
    REFUSED(SIEVE_TEMPERATURE, 1, 1);
    REFUSED(SIEVE_TOP_K, 1.5);
    REFUSED(SIEVE_TOP_K, 1e300);
    REFUSED(SIEVE_TOP_P, 1.01);
    REFUSED(SIEVE_ENTRO_P, 0.5, 2, 1);
    REFUSED(SIEVE_ENTRO_P, 0.5, 0);
    REFUSED(SIEVE_TOP_W, 1, 1, 0, 10, 0.9, 1001);
    REFUSED(SIEVE_TOP_W, 1, 1, 0, 4097);
    REFUSED(SIEVE_TOP_W_EXACT, 1, 1, 0, 17);
    REFUSED(SIEVE_LOGIT_BIAS, 1);
    REFUSED(SIEVE_LOGIT_BIAS, -1, 1);
    REFUSED(SIEVE_LOGIT_BIAS, 0.5, 1);
    REFUSED(SIEVE_LOGIT_BIAS, SIEVE_MAX_VOCAB, 1);
    REFUSED(SIEVE_LOGIT_BIAS, 1, INFINITY);
    REFUSED(SIEVE_PENALTIES, 1, 0, 0, -2);
    REFUSED(SIEVE_DRY, 1, 0.5);
    REFUSED(SIEVE_DRY, 1, 2, 2, -1, 2, 7);
    REFUSED(SIEVE_DRY, 1, 2, 2, -1, 0);
    REFUSED(SIEVE_DRY, 1, 2, 2, -1, 1.5, 7, 7);
    REFUSED(SIEVE_DRY, 1, 2, 2, -1, 1, -7);
    REFUSED(SIEVE_MIROSTAT, 5, 0.1, 3);
    CHECK(sieve_chain_add(empty_chain(), SIEVE_TOP_K, NULL, 0) == SIEVE_INVALID_OPTION);
    CHECK(sieve_chain_add(empty_chain(), SIEVE_TOP_K, NULL, 1) == SIEVE_INVALID_OPTION);
    CHECK(sieve_chain_add(chain_of(SIEVE_MIROSTAT, NULL, 0), SIEVE_P_LESS, NULL, 0) ==
          SIEVE_INVALID_OPTION);

    static const double many[1024];
    sieve_chain *chain = empty_chain();
    CHECK(sieve_chain_add(chain, SIEVE_LOGIT_BIAS, many, 1024) == SIEVE_OUT_OF_MEMORY);
    for (uint32_t i = 0; i < SIEVE_MAX_STAGES; i++) {
        CHECK(sieve_chain_add(chain, SIEVE_TOP_W, NULL, 0) == SIEVE_OK);
    }
    CHECK(sieve_chain_add(chain, SIEVE_P_LESS, NULL, 0) == SIEVE_INVALID_OPTION);
}

static void failed_calls_change_nothing(void) {
    const sieve_chain *chain = empty_chain();
    sieve_workspace *work = workspace_for(chain, NULL);
    sieve_state *state = new_state();
    const size_t used = sieve_state_used(state);
    const double uniform = sieve_next_uniform(state);

    uint32_t token;
    double number;
    sieve_survivors kept;
    float with_nan[VOCAB] = {0, 1, NAN, NAN};
    CHECK(sieve_sample(work, chain, state, with_nan, NULL, &token) == SIEVE_NAN_LOGIT);
    CHECK(sieve_nan_index(work) == 2);
    CHECK(sieve_process(work, chain, state, with_nan, NULL, &kept) == SIEVE_NAN_LOGIT);
    CHECK(with_nan[1] == 1);
    CHECK(sieve_logprobs(work, chain, state, with_nan, NULL, 0, &number, 1, &kept) ==
          SIEVE_NAN_LOGIT);
    CHECK(sieve_sample(work, chain, state, logits, (uint32_t[]){8}, &token) == SIEVE_NO_CANDIDATES);
    CHECK(sieve_draw(work, chain, state, logits, NULL, 1, &token) == SIEVE_INVALID_OPTION);
    CHECK(sieve_draw(work, chain, state, logits, NULL, NAN, &token) == SIEVE_INVALID_OPTION);
    CHECK(sieve_feed(chain, state, (uint32_t[]){1, SIEVE_MAX_VOCAB}, 2) == SIEVE_BAD_TOKEN);
    CHECK(sieve_commit(chain, state, SIEVE_MAX_VOCAB, NULL) == SIEVE_BAD_TOKEN);

    chain = chain_of(SIEVE_DRY, NUMBERS(1));
    CHECK(sieve_sample(work, chain, state, logits, NULL, &token) == SIEVE_OUT_OF_MEMORY);
    CHECK(sieve_state_used(state) == used && sieve_next_uniform(state) == uniform);
}

static void a_copy_of_the_used_bytes_is_a_clone(void) {
    const sieve_chain *chain = chain_of(SIEVE_PENALTIES, NUMBERS(3, 0.5));
    sieve_workspace *work = workspace_for(chain, NULL);
    sieve_state *state = new_state();
    CHECK(sieve_feed(chain, state, (uint32_t[]){2, 2, 1, 9}, 4) == SIEVE_OK);
    sieve_state *copy = memcpy(memory[3], state, sieve_state_used(state));
    for (int step = 0; step < 50; step++) {
        uint32_t token;
        uint32_t copy_token;
        CHECK(sieve_sample(work, chain, state, logits, NULL, &token) == SIEVE_OK);
        CHECK(sieve_sample(work, chain, copy, logits, NULL, &copy_token) == SIEVE_OK);
        CHECK(token == copy_token);
    }
    const size_t used = sieve_state_used(state);
    sieve_reset(state);
    CHECK(sieve_state_used(state) < used && sieve_next_uniform(state) == sieve_next_uniform(copy));
}

static void logprobs_are_those_of_the_softmax(void) {
    const sieve_chain *chain = chain_of(SIEVE_TOP_K, NUMBERS(2));
    sieve_workspace *work = workspace_for(chain, NULL);
    double logprob;
    sieve_survivors top;
    CHECK(sieve_logprobs(work, NULL, new_state(), logits, NULL, 0, &logprob, 9, &top) == SIEVE_OK);
    CHECK(fabs(logprob - (1 - log(exp(1) + exp(2) + exp(3)))) < 1e-6 && top.count == 3);
    CHECK(sieve_logprobs(work, chain, new_state(), logits, NULL, 0, &logprob, 0, &top) == SIEVE_OK);
    CHECK(logprob == -INFINITY && top.count == 0);
    CHECK(sieve_logprobs(work, NULL, new_state(), logits, NULL, 99, &logprob, 1, &top) == SIEVE_OK);
    CHECK(logprob == -INFINITY && top.ids[0] == 2);
}

static float table[VOCAB][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
static int reads_left;

static const void *read_row(void *user, uint32_t token) {
    (void)user;
    return reads_left-- > 0 ? table[token] : NULL;
}

static sieve_status measure(uint32_t rows, int reads, sieve_embeddings **embeddings) {
    reads_left = reads;
    return sieve_embeddings_init(memory[3], sieve_embeddings_size(2), rows, 2, SIEVE_F32, read_row,
                                 NULL, embeddings);
}

static void bad_embeddings_are_refused(void) {
    sieve_embeddings *e = NULL;
    CHECK(measure(0, 99, &e) == SIEVE_INVALID_OPTION);
    CHECK(measure(VOCAB, 0, &e) == SIEVE_BAD_EMBEDDINGS &&
          measure(VOCAB, 2, &e) == SIEVE_BAD_EMBEDDINGS);
    CHECK(sieve_embeddings_init(memory[3], 8, 4, 2, SIEVE_F32, read_row, NULL, &e) ==
          SIEVE_OUT_OF_MEMORY);
    CHECK(sieve_embeddings_init(memory[3], 999, 4, 0, SIEVE_F32, read_row, NULL, &e) ==
          SIEVE_INVALID_OPTION);
    CHECK(sieve_embeddings_init(memory[3], 999, 4, 2, (sieve_dtype)3, read_row, NULL, &e) ==
          SIEVE_INVALID_OPTION);
    CHECK(sieve_embeddings_init(memory[3], 999, 4, 2, SIEVE_F32, NULL, NULL, &e) ==
          SIEVE_INVALID_OPTION);
    table[1][1] = INFINITY;
    CHECK(measure(VOCAB, 99, &e) == SIEVE_BAD_EMBEDDINGS && !e);
    table[1][1] = 1;
    CHECK(measure(VOCAB - 1, 99, &e) == SIEVE_OK);
    CHECK(!sieve_workspace_init(memory[2], sizeof memory[2], VOCAB, e));
}

static void geometry_needs_its_table(const sieve_chain *chain) {
    uint32_t token;
    CHECK(sieve_sample(workspace_for(chain, NULL), chain, new_state(), logits, NULL, &token) ==
          SIEVE_INVALID_OPTION);

    sieve_embeddings *e;
    CHECK(measure(VOCAB, 99, &e) == SIEVE_OK);
    sieve_workspace *work = workspace_for(chain, e);
    CHECK(sieve_sample(work, chain, new_state(), logits, NULL, &token) == SIEVE_OK);
    table[2][0] = NAN;
    CHECK(sieve_sample(work, chain, new_state(), logits, NULL, &token) == SIEVE_BAD_EMBEDDINGS);
    table[2][0] = -1;
    reads_left = 0;
    CHECK(sieve_sample(work, chain, new_state(), logits, NULL, &token) == SIEVE_BAD_EMBEDDINGS);
}

static void the_shortcut_reads_no_embedding(void) {
    sieve_embeddings *e;
    CHECK(measure(VOCAB, 1 + VOCAB, &e) == SIEVE_OK && reads_left == 0);
    const sieve_chain *chain = chain_of(SIEVE_TOP_W, NULL, 0);
    uint32_t token;
    CHECK(sieve_sample(workspace_for(chain, e), chain, new_state(), logits, NULL, &token) ==
          SIEVE_OK);
}

static void every_status_has_its_own_text(void) {
    for (int a = SIEVE_OK; a <= SIEVE_OTHER_CHAIN + 1; a++) {
        for (int b = SIEVE_OK; b < a; b++) {
            CHECK(strcmp(sieve_status_text((sieve_status)a), sieve_status_text((sieve_status)b)) !=
                  0);
        }
    }
}

int main(void) {
    blocks_are_checked();
    sizes_keep_their_promises();
    bad_stages_are_refused();
    failed_calls_change_nothing();
    a_copy_of_the_used_bytes_is_a_clone();
    logprobs_are_those_of_the_softmax();
    bad_embeddings_are_refused();
    geometry_needs_its_table(chain_of(SIEVE_TOP_W, NUMBERS(1, 9, 1, VOCAB, 0)));
    geometry_needs_its_table(chain_of(SIEVE_TOP_W_EXACT, NUMBERS(3, 1)));
    the_shortcut_reads_no_embedding();
    every_status_has_its_own_text();
    puts("ok");
    return 0;
}
