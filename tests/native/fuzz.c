/* A libFuzzer target for the whole C API. A trace lists the row and so takes other paths than a
 * filter or a draw; all of them must tell one story. */
#include "check.h"
#include "kernels/hash.h"
#include "sieve.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { LIST_VALUES = 8192, DIM = 3, TEXT_SIZE = 32 };

static const uint8_t *input;
static size_t input_left;

static uint32_t byte(void) {
    if (input_left == 0) return 0;
    input_left--;
    return *input++;
}

static void raw(void *value, size_t size) {
    for (size_t i = 0; i < size; i++) ((uint8_t *)value)[i] = (uint8_t)byte();
}

static double parameter(void) {
    static const double extremes[] = {-1,    -INFINITY, DBL_MAX,   DBL_TRUE_MIN,
                                      1e-38, 1e30,      1 - 1e-16, -DBL_MAX};
    const uint32_t kind = byte();
    if (kind < 100) return kind / 99.0;
    if (kind < 200) return kind % 20;
    if (kind < 230) return byte() / 16.0;
    if (kind < 250) return extremes[kind % 8];
    double value;
    raw(&value, sizeof value);
    return value;
}

/* Noise from a seed, so that a short input can make a long row, and then single edits. */
static void fill_row(float *row, uint32_t vocab_size) {
    static const float extremes[] = {-INFINITY, INFINITY, NAN,          -FLT_MAX, FLT_MAX,
                                     -1e30f,    -9.9e29f, FLT_TRUE_MIN, -0.0f};
    static const float spreads[] = {0, 1e-44f, 1e-3f, 1, 8, 25, 100, 1e28f};
    const float spread = spreads[byte() % 8];
    const float offset = byte() < 220 ? 0 : ldexpf(-1, (int)(byte() % 99));
    const uint32_t levels = byte() < 200 ? 65536 : 4;
    uint32_t noise = byte();
    for (uint32_t i = 0; i < vocab_size; i++) {
        noise = noise * 1664525u + 1013904223u;
        const float level = (float)((noise >> 16) % levels) / (float)levels;
        row[i] = offset + spread * level * level * level;
    }
    for (uint32_t edits = byte() % 8; edits > 0; edits--) {
        float *logit = row + byte() * 17 % vocab_size;
        const uint32_t kind = byte();
        *logit = kind < 9 ? extremes[kind] : *logit + (float)kind / 8;
        if (kind == 255) raw(logit, sizeof *logit);
    }
}

static const void *embedding(void *user, uint32_t token) {
    float *values = user;
    for (uint32_t i = 0; i < DIM; i++) values[i] = (float)((token + 1) * (token + 3 * i) % 7);
    return values;
}

/* Tokens and texts are all cut from the same few bytes, so that they meet often. */
static const char corpus[] = "aab A<é>É猫😀ab";

static void cut_text(char *text) {
    const uint32_t start = byte() % (sizeof corpus - 1);
    snprintf(text, TEXT_SIZE, "%.*s", (int)(1 + byte() % 8), corpus + start);
}

static sieve_vocabulary *new_vocabulary(uint32_t count, uint8_t *bytes, uint32_t *offsets) {
    offsets[0] = 0;
    for (uint32_t t = 0; t < count; t++) {
        const uint32_t length = (1 + t / (sizeof corpus - 1)) % 4;
        for (uint32_t i = 0; i < length; i++) {
            bytes[offsets[t] + i] = (uint8_t)corpus[(t + i) % (sizeof corpus - 1)];
        }
        offsets[t + 1] = offsets[t] + length;
    }
    const size_t size = sieve_vocabulary_size(count);
    sieve_vocabulary *vocabulary =
        sieve_vocabulary_init(allocate(size), size, count, bytes, offsets);
    static const uint32_t end_token = 0;
    const uint32_t control_token = byte() % 20 % count;
    CHECK(sieve_vocabulary_set_tokens(vocabulary, &end_token, byte() % 2, &control_token, 1) ==
          SIEVE_OK);
    return vocabulary;
}

/* The same edit each time that it sees the same step, as the checks need. */
static bool custom_rule(void *user, const sieve_custom_step *step) {
    step->logits[step->reply_length % step->count] = *(const double *)user;
    return true;
}

typedef struct {
    sieve_workspace *work;
    const sieve_chain *chain;
    sieve_state *state;
    float *row;
    const uint32_t *allowed;
    uint32_t vocab_size, stages;
} step;

#define ARGS s.work, s.chain, s.state, s.row, s.allowed

static void check_trace(step s, const uint32_t *ids, uint32_t count) {
    sieve_stage_report reports[SIEVE_MAX_STAGES];
    int8_t *cut_by = allocate(s.vocab_size);
    CHECK(sieve_trace(ARGS, reports, cut_by) == SIEVE_OK);
    CHECK(s.stages == 0 || reports[s.stages - 1].kept == count);
    for (uint32_t i = 0; i < s.stages; i++) {
        CHECK(reports[i].mass >= 0 && reports[i].mass <= 1 && reports[i].entropy >= 0);
    }
    for (uint32_t i = 0; i < count; i++) CHECK(cut_by[ids[i]] == -1);
    free(cut_by);
}

/* Rounds the row to halves, which must then give what their widened values do. */
static void check_halves(step s, sieve_dtype dtype) {
    uint16_t *halves = allocate(s.vocab_size * sizeof *halves);
    sieve_narrow(halves, s.row, s.vocab_size, dtype);
    sieve_widen(s.row, halves, s.vocab_size, dtype);
    uint32_t tokens[2] = {0, 0};
    const double uniform = sieve_next_uniform(s.state);
    const sieve_status status = sieve_draw(ARGS, uniform, tokens);
    sieve_read_halves(s.work, halves, dtype);
    s.row = NULL;
    CHECK(sieve_draw(ARGS, uniform, tokens + 1) == status && tokens[0] == tokens[1]);
    sieve_read_halves(s.work, NULL, dtype);
    free(halves);
}

static void check_step(step s) {
    sieve_survivors kept;
    uint32_t token;
    const sieve_status status = sieve_filter(ARGS, &kept);
    if (status != SIEVE_OK) {
        CHECK(status == SIEVE_NAN_LOGIT || status == SIEVE_NO_CANDIDATES);
        CHECK(sieve_sample(ARGS, &token) == status);
        return;
    }
    const uint32_t count = kept.count;
    uint32_t *ids = memcpy(allocate(count * sizeof *ids), kept.ids, count * sizeof *ids);
    double *probs = memcpy(allocate(count * sizeof *probs), kept.values, count * sizeof *probs);
    check_trace(s, ids, count);

    const double uniform = byte() < 250 ? sieve_next_uniform(s.state) : 1 - 0x1p-53;
    CHECK(sieve_draw(ARGS, uniform, &token) == SIEVE_OK);
    double total = 0;
    bool found = false;
    for (uint32_t i = 0; i < count; total += probs[i++]) {
        CHECK(s.row[ids[i]] > -1e30 && (!s.allowed || s.allowed[ids[i] / 32] >> ids[i] % 32 & 1));
        if (ids[i] != token) continue;
        found = true;
        CHECK(probs[i] > 0 && total <= uniform + 1e-11 && uniform < total + probs[i] + 1e-11);
    }
    CHECK(found && fabs(total - 1) < 1e-11);

    sieve_step_record record = *sieve_last_step(s.work);
    const double feedback = record.count > 0 ? record.feedback[0] : 0;
    record.feedback = &feedback;
    record.ids = &token;
    double logprob;
    sieve_drawn_logprobs(s.work, ids[0], &logprob, 1, &kept);
    CHECK(kept.ids[0] == ids[0] && fabs(exp(logprob) - probs[0]) < 1e-6);
    CHECK(sieve_logprobs(ARGS, ids[0], &logprob, 1 + byte(), &kept) == SIEVE_OK);
    CHECK(memcmp(kept.ids, ids, kept.count * sizeof *ids) == 0 &&
          fabs(exp(logprob) - probs[0]) < 1e-6);
    CHECK(sieve_process(ARGS, &kept) == SIEVE_OK && kept.count == count);
    for (uint32_t i = 0; i < count; i++) CHECK(fabs(exp((double)s.row[ids[i]]) - probs[i]) < 1e-6);
    CHECK(sieve_commit(s.chain, s.state, token, &record) == SIEVE_OK);
    free(ids);
    free(probs);
}

/* A stage with the settings that only names can reach, of which any may be bad. */
static sieve_status add_named(sieve_chain *chain, double *edit) {
    char a[TEXT_SIZE];
    char b[TEXT_SIZE];
    cut_text(a);
    cut_text(b);
    const char *const texts[] = {a, b};
    uint32_t ids[2];
    for (int i = 0; i < 2; i++) ids[i] = byte() % 20;
    const double number = *edit = parameter();
    const sieve_setting exempt = {"exempt", .tokens = ids, .count = byte() % 3};
    const sieve_setting reply = {"scope", .number = byte() % 2};
    const struct {
        sieve_stage_type type;
        size_t count;
        sieve_setting settings[4];
    } choices[] = {
        {SIEVE_BAN_PHRASES,
         4,
         {{"phrases", .texts = texts, .count = 2},
          exempt,
          {"wordStart", .number = reply.number},
          {"ignoreCase", .number = ids[0] % 2}}},
        {SIEVE_THINKING_BUDGET,
         4,
         {{"tokens", .number = ids[0] % 4},
          {"start", .text = a},
          {"end", .text = b},
          {"closing", .text = ids[1] % 2 ? a : ""}}},
        {SIEVE_DRY,
         4,
         {{"multiplier", .number = number},
          {"breakers", .texts = texts, .count = 2},
          exempt,
          reply}},
        {SIEVE_MIN_TOKENS,
         2,
         {{"count", .number = number}, {"endTokens", .tokens = ids, .count = 2}}},
        {SIEVE_PENALTIES, 3, {{"presence", .number = number}, exempt, reply}},
        {SIEVE_XTC, 2, {{"probability", .number = number}, exempt}},
        {SIEVE_CUSTOM, 1, {{"apply", .callback = custom_rule, .user = edit}}},
    };
    const uint32_t i = byte() % (sizeof choices / sizeof *choices);
    return sieve_chain_add_named(chain, choices[i].type, choices[i].settings, choices[i].count);
}

/* Saves a state, damages the bytes, mostly mends their checksum, and restores them. */
static void check_restore(const sieve_chain *chain, sieve_state *state) {
    size_t size = sieve_save_size(chain, state, NULL);
    uint8_t *saved = allocate(size);
    CHECK(sieve_save(chain, state, NULL, saved, size) == SIEVE_OK);
    const uint32_t edits = byte() % 4;
    for (uint32_t i = 0; i < edits; i++) {
        const uint32_t place = byte() % size;
        saved[place] = (uint8_t)byte();
    }
    if (edits > 0 && byte() > 240) size = 1 + byte() % size;
    uint8_t *bytes = memcpy(allocate(size), saved, size);
    if (size >= 8 && byte() < 240) {
        const uint64_t checksum = sieve_hash(0, bytes, size - 8);
        memcpy(bytes + size - 8, &checksum, 8);
    }

    const size_t used = sieve_state_used(state);
    void *before = memcpy(allocate(used), state, used);
    sieve_step_record record;
    if (sieve_restore(chain, state, &record, bytes, size) == SIEVE_OK) {
        CHECK(sieve_commit(chain, state, byte(), &record) == SIEVE_OK);
    } else {
        CHECK(edits > 0 && memcmp(before, state, used) == 0);
    }
    free(before);
    free(bytes);
    free(saved);
}

static uint32_t add_stages(sieve_chain *chain) {
    uint32_t stages = 0;
    for (uint32_t tries = byte() % 6; tries > 0; tries--) {
        static double edits[6];
        if (byte() > 160) {
            stages += add_named(chain, edits + tries) == SIEVE_OK;
            continue;
        }
        double params[12];
        const sieve_stage_type type = (sieve_stage_type)(byte() % (SIEVE_STAGE_TYPES + 1));
        const uint32_t count = byte() % 12;
        for (uint32_t i = 0; i < count; i++) params[i] = parameter();
        stages += sieve_chain_add(chain, type, params, count) == SIEVE_OK;
    }
    return stages;
}

static void change_state(const sieve_chain *chain, sieve_state *state) {
    const uint32_t kind = byte();
    if (kind == 255) sieve_reset(state);
    if (kind == 254) sieve_begin_reply(state);
    if (kind == 253) sieve_seed(state, sieve_fork_seed(state));
    if (kind == 252) sieve_reset_stages(chain, state);
    if (kind / 16 == 14) sieve_make_try(state, kind, byte(), 200, (sieve_spacing)(kind % 2));
    if (kind / 32 == 6) check_restore(chain, state);
    for (uint32_t count = kind % 16; count > 0; count--) {
        const uint32_t token = byte() % 20;
        CHECK(sieve_feed(chain, state, &token, 1) == SIEVE_OK);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input = data;
    input_left = size;
    uint32_t vocab_size = 1 + byte();
    if (byte() > 240) vocab_size *= 1 + byte() % 50;

    size = sieve_chain_size(LIST_VALUES);
    sieve_chain *chain = sieve_chain_init(allocate(size), size);
    const uint32_t token_count = vocab_size + 20 - byte() % 21;
    uint8_t *token_bytes = allocate(3 * (size_t)token_count);
    uint32_t *offsets = allocate((token_count + 1) * sizeof *offsets);
    sieve_vocabulary *vocabulary = new_vocabulary(token_count, token_bytes, offsets);
    CHECK(sieve_chain_set_vocabulary(chain, vocabulary) == SIEVE_OK);
    step s = {.chain = chain, .vocab_size = vocab_size, .stages = add_stages(chain)};
    const uint32_t max_history = byte() % 32;
    size = sieve_state_size(max_history);
    s.state = sieve_state_init(allocate(size), size, max_history, byte());

    float staging[DIM];
    sieve_embeddings *table;
    size = sieve_embeddings_size(DIM);
    CHECK(sieve_embeddings_init(allocate(size), size, vocab_size, DIM, SIEVE_F32, embedding,
                                staging, &table) == SIEVE_OK);
    size = sieve_workspace_size(vocab_size, chain, s.state, table);
    s.work = sieve_workspace_init(allocate(size), size, vocab_size, table);
    const uint32_t modes = byte();
    sieve_mask_nan(s.work, modes & 1);
    sieve_let_allowed_win(s.work, modes & 2);
    sieve_defer_bans(s.work, modes & 4);
    s.row = allocate(vocab_size * sizeof *s.row);
    const uint32_t words = (vocab_size + 31) / 32;
    uint32_t *allowed = allocate(words * sizeof *allowed);

    for (uint32_t steps = 1 + byte() % 3; steps > 0; steps--) {
        change_state(chain, s.state);
        fill_row(s.row, vocab_size);
        const uint32_t pattern = byte();
        for (uint32_t i = 0; i < words; i++)
            allowed[i] = (pattern - 200) * (i / 2 % 3) * 2654435761u + (i == 0);
        s.allowed = pattern >= 200 ? allowed : NULL;
        if (pattern % 8 < 2) check_halves(s, pattern % 2 ? SIEVE_F16 : SIEVE_BF16);
        check_step(s);
    }
    free(allowed);
    free(s.row);
    free(s.work);
    free(table);
    free(s.state);
    free(chain);
    free(vocabulary);
    free(offsets);
    free(token_bytes);
    return 0;
}
