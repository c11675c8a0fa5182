/* The C API's promises about named settings, stages with state, tries and saved states. */
#include "api/chain.h"
#include "check.h"
#include "kernels/hash.h"

#include <math.h>

/* Tokens: "a", "b", "ab", "<", ">", "." */
enum { A, B, AB, OPEN, CLOSE, DOT, VOCAB, HISTORY = 8 };
static const uint8_t token_bytes[] = "abab<>.";
static const uint32_t token_offsets[VOCAB + 1] = {0, 1, 2, 4, 5, 6, 7};
static const float flat[VOCAB];

static double memory[6][8192];
static const sieve_vocabulary *vocabulary;

#define SETTINGS(...)                                                                              \
    (const sieve_setting[]){__VA_ARGS__},                                                          \
        sizeof((const sieve_setting[]){__VA_ARGS__}) / sizeof(sieve_setting)
#define TEXTS(...)                                                                                 \
    .texts = (const char *const[]){__VA_ARGS__},                                                   \
    .count = sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *)
#define ADD(chain, type, ...) sieve_chain_add_named(chain, type, SETTINGS(__VA_ARGS__))
#define REFUSED(type, ...) CHECK(ADD(text_chain(), type, __VA_ARGS__) == SIEVE_INVALID_OPTION)

static sieve_chain *text_chain(void) {
    sieve_chain *chain = sieve_chain_init(memory[0], sizeof memory[0]);
    CHECK(sieve_chain_set_vocabulary(chain, vocabulary) == SIEVE_OK);
    return chain;
}

static sieve_chain *banning_ab(void) {
    sieve_chain *chain = text_chain();
    CHECK(ADD(chain, SIEVE_BAN_PHRASES, {"phrases", TEXTS("AB")}) == SIEVE_OK);
    return chain;
}

static sieve_state *new_state(int block, uint32_t history) {
    return sieve_state_init(memory[block], sizeof memory[0], history, 42);
}

static sieve_workspace *new_workspace(void) {
    return sieve_workspace_init(memory[2], sizeof memory[2], VOCAB, NULL);
}

/* A bit for each survivor of a flat row. */
static uint32_t kept_by(const sieve_chain *chain, const sieve_state *state) {
    sieve_survivors kept;
    CHECK(sieve_filter(new_workspace(), chain, state, flat, NULL, &kept) == SIEVE_OK);
    uint32_t bits = 0;
    for (uint32_t i = 0; i < kept.count; i++) bits |= 1u << kept.ids[i];
    return bits;
}

enum { ALL = (1 << VOCAB) - 1 };

static void bad_vocabularies_are_refused(void) {
    CHECK(sieve_vocabulary_size(0) == 0 && sieve_vocabulary_size(SIEVE_MAX_VOCAB + 1) == 0);
    CHECK(!sieve_vocabulary_init(memory[4], 8, VOCAB, token_bytes, token_offsets));
    CHECK(!sieve_vocabulary_init(memory[4], 999, 2, token_bytes, (uint32_t[]){0, 2, 1}));
    sieve_chain *chain = sieve_chain_init(memory[0], sizeof memory[0]);
    CHECK(ADD(chain, SIEVE_BAN_PHRASES, {"phrases", TEXTS("a")}) == SIEVE_NO_VOCABULARY);
    CHECK(sieve_stage_size(SIEVE_BAN_PHRASES, SETTINGS({"phrases", TEXTS("a")}), NULL) == 0);
    CHECK(sieve_chain_set_vocabulary(banning_ab(), NULL) == SIEVE_INVALID_OPTION);
}

static bool refuse(void *user, const sieve_custom_step *step) {
    *(uint32_t *)user += step->count;
    return false;
}

static void bad_settings_are_refused(void) {
    static const uint32_t ids[] = {1, SIEVE_MAX_VOCAB};
    static char long_text[SIEVE_MAX_TEXT + 2];
    memset(long_text, 'a', SIEVE_MAX_TEXT + 1);
    REFUSED(SIEVE_STAGE_TYPES, {"p", .number = 1});
    REFUSED(SIEVE_TOP_P, {"q", .number = 1});
    REFUSED(SIEVE_TOP_P, {NULL, .number = 1});
    REFUSED(SIEVE_TOP_P, {"minKeep", .number = 1});
    REFUSED(SIEVE_TOP_P, {"p", .number = 1}, {"p", .number = 1});
    REFUSED(SIEVE_TOP_P, {"p", .text = "1"});
    REFUSED(SIEVE_TOP_P, {"p", .tokens = ids, .count = 1});
    REFUSED(SIEVE_TOP_P, {"p", .callback = refuse});
    REFUSED(SIEVE_PENALTIES, {"exempt", .number = 1});
    REFUSED(SIEVE_PENALTIES, {"exempt", .count = 1});
    REFUSED(SIEVE_PENALTIES, {"exempt", .tokens = ids, .count = 2});
    REFUSED(SIEVE_PENALTIES, {"exempt", .tokens = ids, .count = SIZE_MAX});
    REFUSED(SIEVE_PENALTIES, {"exempt", .tokens = ids, .numbers = (double[]){1}, .count = 1});
    REFUSED(SIEVE_PENALTIES, {"exempt", TEXTS("a")});
    REFUSED(SIEVE_BAN_PHRASES, {"phrases", .tokens = ids, .count = 1});
    REFUSED(SIEVE_BAN_PHRASES, {"phrases", TEXTS("")});
    REFUSED(SIEVE_BAN_PHRASES, {"phrases", TEXTS(NULL)});
    REFUSED(SIEVE_BAN_PHRASES, {"phrases", TEXTS("\xc3")});
    REFUSED(SIEVE_BAN_PHRASES, {"phrases", TEXTS("\xc3z")});
    REFUSED(SIEVE_BAN_PHRASES, {"phrases", TEXTS("\xed\xa0\x80")});
    REFUSED(SIEVE_BAN_PHRASES, {"phrases", TEXTS("\xff")});
    REFUSED(SIEVE_BAN_PHRASES, {"phrases", TEXTS(long_text)});
    REFUSED(SIEVE_CUSTOM, {"apply", .callback = NULL});
    CHECK(sieve_chain_add_named(text_chain(), SIEVE_TOP_H, NULL, 1) == SIEVE_INVALID_OPTION);
    CHECK(sieve_chain_add(text_chain(), SIEVE_MIN_TOKENS, (double[]){1, 2}, 2) ==
          SIEVE_INVALID_OPTION);

    static const char *many[SIEVE_MAX_TEXTS / SIEVE_MAX_TEXT];
    for (size_t i = 0; i < sizeof many / sizeof *many; i++) many[i] = long_text + 1;
    REFUSED(SIEVE_BAN_PHRASES, {"phrases", .texts = many, .count = sizeof many / sizeof *many});

    sieve_chain *chain = banning_ab();
    CHECK(ADD(chain, SIEVE_THINKING_BUDGET, {"tokens", .number = 1}, {"start", .text = "<"},
              {"end", .text = "?"}) == SIEVE_UNSPELLABLE);
    CHECK(ADD(chain, SIEVE_THINKING_BUDGET, {"tokens", .number = 1}) == SIEVE_NO_THINKING_TAGS);
    CHECK(ADD(chain, SIEVE_MIN_TOKENS, {"count", .number = 1}) == SIEVE_NO_END_TOKENS);
    CHECK(kept_by(chain, new_state(1, HISTORY)) == (ALL & ~(1 << AB)));
}

static void a_chain_fits_its_stated_size_and_can_move(void) {
    static char phrase[900];
    memset(phrase, 'b', sizeof phrase - 1);
    const sieve_setting settings[] = {{"phrases", TEXTS(phrase, "a")},
                                      {"exempt", .tokens = (uint32_t[]){DOT, AB}, .count = 2}};
    const size_t size =
        sieve_chain_size(0) + sieve_stage_size(SIEVE_BAN_PHRASES, settings, 2, vocabulary);
    sieve_chain *chain = sieve_chain_init(allocate(size), size);
    CHECK(sieve_chain_set_vocabulary(chain, vocabulary) == SIEVE_OK);
    CHECK(sieve_chain_add_named(chain, SIEVE_BAN_PHRASES, settings, 2) == SIEVE_OK);
    CHECK(sieve_chain_add_named(chain, SIEVE_BAN_PHRASES, settings, 2) == SIEVE_OUT_OF_MEMORY);
    sieve_chain *moved = memcpy(allocate(size), chain, size);
    free(chain);
    CHECK(kept_by(moved, new_state(1, HISTORY)) == (ALL & ~(1 << A)));
    free(moved);
}

static void stages_read_what_is_fed(void) {
    sieve_chain *chain = banning_ab();
    CHECK(ADD(chain, SIEVE_THINKING_BUDGET, {"tokens", .number = 2}, {"start", .text = "<"},
              {"end", .text = ">"}) == SIEVE_OK);
    sieve_state *state = new_state(1, HISTORY);
    CHECK(sieve_feed(chain, state, (uint32_t[]){OPEN, DOT, DOT, A}, 4) == SIEVE_OK);
    sieve_begin_reply(state);
    CHECK(kept_by(chain, state) == (ALL & ~(1 << AB)));
    sieve_phrase_progress progress;
    sieve_find_phrase(chain, state, &progress);
    CHECK(progress.pending == 0);

    CHECK(sieve_feed(chain, state, (uint32_t[]){A}, 1) == SIEVE_OK);
    CHECK(kept_by(chain, state) == (ALL & ~(1 << AB | 1 << B)));
    sieve_workspace *work = new_workspace();
    sieve_survivors kept;
    sieve_defer_bans(work, true);
    CHECK(sieve_filter(work, chain, state, flat, NULL, &kept) == SIEVE_OK && kept.count == VOCAB);

    CHECK(sieve_commit(chain, state, B, NULL) == SIEVE_OK);
    sieve_find_phrase(chain, state, &progress);
    CHECK(progress.completed == 2);
    CHECK(kept_by(chain, state) == 1 << CLOSE);
    sieve_reset_stages(chain, state);
    CHECK(kept_by(chain, state) == 1 << CLOSE);
}

static void a_state_serves_the_longest_chain(void) {
    sieve_chain *chain = banning_ab();
    for (uint32_t i = 1; i < SIEVE_MAX_STAGES; i++) {
        CHECK(ADD(chain, SIEVE_BAN_PHRASES, {"phrases", TEXTS("a.")}) == SIEVE_OK);
    }
    const size_t size = sieve_state_size(0);
    sieve_state *state = sieve_state_init(allocate(size), size, 0, 1);
    CHECK(sieve_feed(chain, state, (uint32_t[]){A}, 1) == SIEVE_OK);
    CHECK(kept_by(chain, state) == (ALL & ~(1 << AB | 1 << B | 1 << DOT)));
    free(state);
}

static void stages_ask_the_vocabulary(void) {
    enum { TEXT, THINK, UNTHINK, END, CALL, OTHER };
    static const uint8_t bytes[] = "think[THINK][/THINK]<think.end><think.call>x";
    static const uint32_t offsets[VOCAB + 1] = {0, 5, 12, 20, 31, 43, 44};
    static const uint32_t ends[] = {END};
    sieve_vocabulary *own =
        sieve_vocabulary_init(memory[4], sizeof memory[4], VOCAB, bytes, offsets);
    CHECK(sieve_vocabulary_set_tokens(own, ends, 1, (uint32_t[]){VOCAB}, 1) == SIEVE_BAD_TOKEN);
    CHECK(sieve_vocabulary_set_tokens(own, ends, 1, (uint32_t[]){CALL}, 1) == SIEVE_OK);
    sieve_chain *chain = sieve_chain_init(memory[0], sizeof memory[0]);
    CHECK(sieve_chain_set_vocabulary(chain, own) == SIEVE_OK);
    CHECK(ADD(chain, SIEVE_BAN_PHRASES, {"phrases", TEXTS("think")}) == SIEVE_OK);
    CHECK(ADD(chain, SIEVE_MIN_TOKENS, {"count", .number = 1}) == SIEVE_OK);
    CHECK(ADD(chain, SIEVE_THINKING_BUDGET, {"tokens", .number = 1}) == SIEVE_OK);

    sieve_state *state = new_state(1, HISTORY);
    CHECK(kept_by(chain, state) == (ALL & ~(1 << TEXT | 1 << END)));
    CHECK(sieve_feed(chain, state, (uint32_t[]){THINK, OTHER}, 2) == SIEVE_OK);
    CHECK(kept_by(chain, state) == 1 << UNTHINK);
    CHECK(sieve_feed(chain, state, (uint32_t[]){CALL}, 1) == SIEVE_OK);
    CHECK(kept_by(chain, state) == (ALL & ~(1 << TEXT)));

    uint32_t token;
    const uint32_t only_text = 1 << TEXT;
    sieve_workspace *work = new_workspace();
    CHECK(sieve_sample(work, chain, state, flat, &only_text, &token) == SIEVE_NO_CANDIDATES);
    sieve_let_allowed_win(work, true);
    CHECK(sieve_sample(work, chain, state, flat, &only_text, &token) == SIEVE_OK && token == TEXT);
}

static void a_callback_can_fail_the_step(void) {
    uint32_t seen = 0;
    uint32_t token;
    sieve_chain *chain = banning_ab();
    CHECK(ADD(chain, SIEVE_CUSTOM, {"apply", .callback = refuse, .user = &seen}) == SIEVE_OK);
    sieve_state *state = new_state(1, HISTORY);
    const double uniform = sieve_next_uniform(state);
    CHECK(sieve_sample(new_workspace(), chain, state, flat, NULL, &token) == SIEVE_CALLBACK_FAILED);
    CHECK(seen == VOCAB - 1 && sieve_next_uniform(state) == uniform);
}

static void tries_split_a_flat_row(void) {
    const sieve_chain *chain = text_chain();
    sieve_workspace *work = new_workspace();
    uint64_t pairs = 0;
    for (uint32_t index = 0; index < VOCAB * VOCAB; index++) {
        sieve_state *state = new_state(1, HISTORY);
        CHECK(sieve_make_try(state, 7, index, VOCAB * VOCAB, SIEVE_STRATIFIED) == SIEVE_OK);
        uint32_t first;
        uint32_t second;
        CHECK(sieve_draw(work, chain, state, flat, NULL, sieve_next_uniform(state), &first) ==
              SIEVE_OK);
        CHECK(sieve_commit(chain, state, first, sieve_last_step(work)) == SIEVE_OK);
        CHECK(sieve_sample(work, chain, state, flat, NULL, &second) == SIEVE_OK);
        pairs |= UINT64_C(1) << (VOCAB * first + second);
    }
    CHECK(pairs == (UINT64_C(1) << VOCAB * VOCAB) - 1);

    sieve_state *state = new_state(1, HISTORY);
    CHECK(sieve_make_try(state, 7, 2, 2, SIEVE_EVEN) == SIEVE_INVALID_OPTION);
    CHECK(sieve_make_try(state, 7, 0, SIEVE_MAX_TRIES + 1, SIEVE_EVEN) == SIEVE_INVALID_OPTION);
    CHECK(sieve_make_try(state, 7, 0, 2, (sieve_spacing)2) == SIEVE_INVALID_OPTION);
}

static void a_save_carries_the_record(void) {
    sieve_chain *chain = banning_ab();
    CHECK(sieve_chain_add(chain, SIEVE_MIROSTAT, NULL, 0) == SIEVE_OK);
    sieve_workspace *work = new_workspace();
    sieve_state *state = new_state(1, HISTORY);
    sieve_state *other = new_state(5, HISTORY);
    sieve_survivors kept;
    CHECK(sieve_feed(chain, state, (uint32_t[]){DOT, A}, 2) == SIEVE_OK);
    CHECK(sieve_make_try(state, 7, 3, 100, SIEVE_EVEN) == SIEVE_OK);
    CHECK(sieve_filter(work, chain, state, flat, NULL, &kept) == SIEVE_OK);

    char *bytes = (char *)memory[4];
    const size_t size = sieve_save_size(chain, state, sieve_last_step(work));
    sieve_step_record record;
    CHECK(sieve_save(chain, state, sieve_last_step(work), bytes, size - 1) == SIEVE_OUT_OF_MEMORY);
    CHECK(sieve_save(chain, state, sieve_last_step(work), bytes, size) == SIEVE_OK);
    CHECK(sieve_restore(chain, other, &record, bytes + 1, size) == SIEVE_INVALID_OPTION);
    CHECK(sieve_restore(chain, other, &record, bytes, size - 1) == SIEVE_BAD_SAVE);
    CHECK(sieve_restore(chain, other, &record, bytes, 3) == SIEVE_BAD_SAVE);
    CHECK(sieve_restore(chain, new_state(5, 1), &record, bytes, size) == SIEVE_OUT_OF_MEMORY);
    CHECK(sieve_restore(chain, new_state(5, HISTORY), &record, bytes, size) == SIEVE_OK);

    uint32_t token;
    CHECK(sieve_sample(work, chain, state, flat, NULL, &token) == SIEVE_OK);
    CHECK(sieve_commit(chain, other, token, &record) == SIEVE_OK);
    CHECK(memcmp(state, other, sieve_state_used(state)) == 0);
    CHECK(sieve_restore(banning_ab(), other, NULL, bytes, size) == SIEVE_OTHER_CHAIN);
}

/* Every byte in turn takes two other values, under a checksum that fits. */
static void forged_saves_are_refused_or_harmless(void) {
    sieve_chain *chain = banning_ab();
    CHECK(ADD(chain, SIEVE_THINKING_BUDGET, {"tokens", .number = 1}, {"start", .text = "<"},
              {"end", .text = ">"}) == SIEVE_OK);
    sieve_state *state = new_state(1, HISTORY);
    CHECK(sieve_feed(chain, state, (uint32_t[]){OPEN, A}, 2) == SIEVE_OK);
    uint8_t *bytes = (uint8_t *)memory[4];
    const size_t checked = sieve_save_size(chain, state, NULL) - sizeof(uint64_t);
    uint32_t statuses = 0;
    for (size_t i = 0; i < 2 * checked; i++) {
        CHECK(sieve_save(chain, state, NULL, bytes, sizeof memory[4]) == SIEVE_OK);
        bytes[i / 2] ^= i % 2 ? 0x01 : 0xff;
        const uint64_t checksum = sieve_hash(0, bytes, checked);
        memcpy(bytes + checked, &checksum, sizeof checksum);
        sieve_state *other = new_state(5, HISTORY);
        const sieve_status status =
            sieve_restore(chain, other, NULL, bytes, checked + sizeof checksum);
        statuses |= 1u << status;
        CHECK(status == SIEVE_OK ? kept_by(chain, other) != 0
                                 : sieve_state_used(other) == sieve_state_size(0));
    }
    CHECK(statuses == (1u << SIEVE_OK | 1u << SIEVE_BAD_SAVE | 1u << SIEVE_NEWER_SAVE |
                       1u << SIEVE_OTHER_CHAIN));
}

static void a_chain_knows_how_much_history_it_reads(void) {
    sieve_chain *chain = banning_ab();
    CHECK(sieve_chain_window(chain) == 0);
    CHECK(ADD(chain, SIEVE_PENALTIES, {"window", .number = 5}) == SIEVE_OK);
    CHECK(sieve_chain_window(chain) == 5);
    CHECK(ADD(chain, SIEVE_DRY, {"multiplier", .number = 1}) == SIEVE_OK);
    CHECK(sieve_chain_window(chain) == SIEVE_MAX_HISTORY);
}

int main(void) {
    CHECK(sieve_version() == SIEVE_VERSION);
    vocabulary = sieve_vocabulary_init(memory[3], sieve_vocabulary_size(VOCAB), VOCAB, token_bytes,
                                       token_offsets);
    bad_vocabularies_are_refused();
    bad_settings_are_refused();
    a_chain_fits_its_stated_size_and_can_move();
    stages_read_what_is_fed();
    a_state_serves_the_longest_chain();
    stages_ask_the_vocabulary();
    a_callback_can_fail_the_step();
    tries_split_a_flat_row();
    a_save_carries_the_record();
    forged_saves_are_refused_or_harmless();
    a_chain_knows_how_much_history_it_reads();
    puts("ok");
    return 0;
}
