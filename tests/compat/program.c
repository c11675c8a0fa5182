/* Written against version 0.1, which printed program.c.txt. Edit it only as the changelog's
 * upgrade steps say, and never edit its output. */
#include <inttypes.h>
#include <math.h>
#include <sieve.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VOCAB = 300, HISTORY = 6, DIM = 4 };

static const struct {
    sieve_stage_type type;
    size_t count;
    double params[10];
} stages[] = {
    {SIEVE_TEMPERATURE, 1, {0.7}},
    {SIEVE_TOP_K, 1, {5}},
    {SIEVE_TOP_P, 2, {0.5, 3}},
    {SIEVE_MIN_P, 1, {0.2}},
    {SIEVE_ENTRO_P, 5, {0.1, 0.8, 1.5, 6, 1}},
    {SIEVE_TOP_H, 0, {0}},
    {SIEVE_TOP_W, 4, {2, 1.9, 3, 20}},
    {SIEVE_TOP_W_EXACT, 4, {1, 2, 3, 6}},
    {SIEVE_TYPICAL, 1, {0.5}},
    {SIEVE_EPSILON, 1, {0.01}},
    {SIEVE_ETA, 2, {0.01, 2}},
    {SIEVE_TOP_A, 1, {0.9}},
    {SIEVE_TOP_N_SIGMA, 1, {0.5}},
    {SIEVE_P_LESS, 0, {0}},
    {SIEVE_XTC, 3, {0.5, 0.02, 2}},
    {SIEVE_DYNAMIC_TEMPERATURE, 2, {1, 0.5}},
    {SIEVE_LOGIT_BIAS, 4, {7, 9, 8, -INFINITY}},
    {SIEVE_PENALTIES, 5, {1.5, 0.5, 0.25, -1, 1}},
    {SIEVE_NO_REPEAT_NGRAM, 1, {2}},
    {SIEVE_DRY, 9, {3, 2, 1, -1, 1, 9, 2, 7, 7}},
    {SIEVE_MIROSTAT, 3, {3, 0.5, 1}},
    {SIEVE_ADAPTIVE_P, 1, {0.05}},
};

static float row[VOCAB];
static float vector[DIM];

static void next_row(void) {
    static uint32_t noise = 1;
    for (int i = 0; i < VOCAB; i++) {
        noise = noise * 1664525u + 1013904223u;
        row[i] = (float)(noise >> 20) / 512 + (i == 7 || i == 8 ? 5.0f : 0.0f);
    }
}

static const void *embedding(void *user, uint32_t token) {
    (void)user;
    for (uint32_t i = 0; i < DIM; i++) vector[i] = (float)(token * (token + i + 1) % 11);
    return vector;
}

static void look(sieve_workspace *work, const sieve_chain *chain, sieve_state *state) {
    sieve_survivors kept;
    sieve_stage_report report;
    int8_t cut_by[VOCAB];
    uint32_t token;
    double number;
    sieve_trace(work, chain, state, row, NULL, &report, cut_by);
    printf(" | %" PRIu32 " %a %a %d", report.kept, report.mass, report.entropy, cut_by[0]);
    sieve_logprobs(work, chain, state, row, NULL, 7, &number, 1, &kept);
    printf(" %a %" PRIu32, number, kept.ids[0]);
    sieve_draw(work, chain, state, row, NULL, 0.5, &token);
    sieve_commit(chain, state, token, sieve_last_step(work));
    sieve_filter(work, chain, state, row, NULL, &kept);
    printf(" %" PRIu32 " %a", token, kept.values[0]);
    sieve_commit(chain, state, kept.ids[0], sieve_last_step(work));
    sieve_process(work, chain, state, row, NULL, &kept);
    printf(" %a |", row[7]);
}

int main(void) {
    /* The header promises 8 bytes a token, and under 600 more. */
    static double state_memory[2][HISTORY + 75];
    static double chain_memory[4096];
    static double table_memory[64];
    sieve_embeddings *table;
    sieve_embeddings_init(table_memory, sizeof table_memory, VOCAB, DIM, SIEVE_F32, embedding, NULL,
                          &table);
    for (size_t s = 0; s < sizeof stages / sizeof *stages; s++) {
        sieve_chain *chain = sieve_chain_init(chain_memory, sieve_chain_size(0));
        const sieve_status status =
            sieve_chain_add(chain, stages[s].type, stages[s].params, stages[s].count);
        printf("%d %s:", (int)stages[s].type, sieve_status_text(status));
        sieve_state *state = sieve_state_init(state_memory[0], 8 * HISTORY + 599, HISTORY, s);
        const size_t size = sieve_workspace_size(VOCAB, chain, state, table);
        void *memory = malloc(size);
        sieve_workspace *work = sieve_workspace_init(memory, size, VOCAB, table);
        sieve_feed(chain, state, (const uint32_t[]){7, 8, 7, 8, 7}, 5);
        sieve_begin_reply(state);
        for (int step = 0; step < 16; step++) {
            uint32_t token;
            next_row();
            sieve_sample(work, chain, state, row, NULL, &token);
            printf(" %" PRIu32, token);
            if (step == 4) look(work, chain, state);
            if (step == 8) {
                const uint64_t seed = sieve_fork_seed(state);
                state = memcpy(state_memory[1], state, sieve_state_used(state));
                sieve_seed(state, seed);
            }
            if (step == 11) sieve_reset_stages(chain, state);
            if (step == 13) sieve_reset(state);
        }
        puts("");
        free(memory);
    }
    return 0;
}
