/* Runs a script (see tests/golden/README.md) from standard input, and prints a line for each
 * result. The one argument is the folder of recorded rows. */
#include "check.h"
#include "sieve.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { LIST_VALUES = 1 << 15 };

static const char *const codes[] = {"OK", "INVALID_OPTION", "NAN_LOGIT", "NO_CANDIDATES"};

static struct {
    const char *folder;
    sieve_chain *chain;
    uint32_t stages;
    sieve_state *state;
    sieve_workspace *work;
    sieve_embeddings *embeddings;
    sieve_vocabulary *vocabulary;
    uint8_t *token_bytes;
    uint32_t *token_offsets;
    float *table, *row;
    uint32_t *allowed;
    uint32_t dim, vocab_size, token_count;
} s;

static const char *word(void) {
    static char text[128];
    return scanf("%127s", text) == 1 ? text : "";
}

static bool is(const char *a, const char *b) { return strcmp(a, b) == 0; }
static double number(void) { return strtod(word(), NULL); }
static uint32_t whole(void) { return (uint32_t)number(); }

static void skip_line(void) {
    for (int c = 0; c != '\n' && c != EOF;) c = getchar();
}

static void *renew(void *old, size_t size) {
    free(old);
    return allocate(size);
}

static uint32_t next(uint32_t *state) { return (*state = *state * 1664525u + 1013904223u) >> 16; }

static double by_rule(const char *rule, uint32_t *state, uint32_t index) {
    const uint32_t a = next(state);
    const uint32_t b = next(state);
    const uint32_t c = next(state);
    const double peaked = (a + b) / 16384.0 + (c % 128 == 0 ? c / 4096.0 : 0);
    if (is(rule, "peaked")) return peaked;
    if (is(rule, "broad")) return (a + b + c) / 8192.0 - 12;
    if (is(rule, "flat")) return a / 65536.0;
    if (is(rule, "ties")) return a % 5;
    if (is(rule, "equal")) return 1;
    if (is(rule, "ascending")) return index / 1024.0;
    if (is(rule, "masked")) return c % 8 == 0 ? peaked : c % 2 ? -INFINITY : -FLT_MAX;
    if (is(rule, "offset")) return peaked + 1048576;
    CHECK(is(rule, "infinite"));
    return a % 64 == 0 ? INFINITY : a % 64 == 1 ? NAN : peaked;
}

static void read_floats(float *values, uint32_t count) {
    char source[128];
    snprintf(source, sizeof source, "%s", word());
    if (is(source, "values")) {
        for (uint32_t i = 0; i < count; i++) values[i] = (float)number();
    } else if (is(source, "file")) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s.f32", s.folder, word());
        FILE *file = fopen(path, "rb");
        CHECK(file && fread(values, sizeof *values, count, file) == count);
        fclose(file);
    } else {
        uint32_t state = whole();
        for (uint32_t i = 0; i < count; i++) values[i] = (float)by_rule(source, &state, i);
    }
}

static void start_case(void) {
    const size_t size = sieve_chain_size(LIST_VALUES);
    s.chain = sieve_chain_init(renew(s.chain, size), size);
    s.stages = 0;
    free(s.embeddings);
    s.embeddings = NULL;
    skip_line();
}

static void add_stage(void) {
    static double params[LIST_VALUES];
    const sieve_stage_type type = (sieve_stage_type)whole();
    const uint32_t count = whole();
    CHECK(count <= LIST_VALUES);
    for (uint32_t i = 0; i < count; i++) params[i] = number();
    const sieve_status status = sieve_chain_add(s.chain, type, params, count);
    if (status != SIEVE_OK) puts(codes[status]);
    s.stages += status == SIEVE_OK;
}

static void set_vocabulary(void) {
    static const char corpus[] = "ab AB<a>b ÉéΣς猫a😀b";
    enum { LENGTH = sizeof corpus - 1, LONGEST = 5 };
    const uint32_t count = whole();
    uint32_t state = whole();
    s.token_bytes = renew(s.token_bytes, (size_t)count * LONGEST);
    s.token_offsets = renew(s.token_offsets, (count + 1) * sizeof(uint32_t));
    s.token_offsets[0] = 0;
    for (uint32_t id = 0; id < count; id++) {
        const uint32_t start = id < LENGTH ? id : next(&state) % LENGTH;
        uint32_t length = id < LENGTH ? 1 : next(&state) % (LONGEST + 1);
        if (length > LENGTH - start) length = LENGTH - start;
        memcpy(s.token_bytes + s.token_offsets[id], corpus + start, length);
        s.token_offsets[id + 1] = s.token_offsets[id] + length;
    }
    const size_t size = sieve_vocabulary_size(count);
    s.vocabulary = sieve_vocabulary_init(renew(s.vocabulary, size), size, count, s.token_bytes,
                                         s.token_offsets);
    CHECK(sieve_chain_set_vocabulary(s.chain, s.vocabulary) == SIEVE_OK);
}

static bool custom_rule(void *user, const sieve_custom_step *step) {
    (void)user;
    for (uint32_t rank = 0; rank < step->count; rank++) {
        const uint32_t fate = (step->ids[rank] + step->history_length + step->reply_length) % 4;
        if (fate == 0 && rank > 0) step->logits[rank] = -INFINITY;
        if (fate == 1) step->logits[rank] = step->logits[rank] / 2 + rank % 3;
    }
    return true;
}

enum { MOST_SETTINGS = 12, MOST_VALUES = 16, MOST_BYTES = 32 };

typedef struct {
    char name[MOST_BYTES];
    double numbers[MOST_VALUES];
    char strings[MOST_VALUES][MOST_BYTES];
    const char *texts[MOST_VALUES];
} setting_room;

static const char *read_hex(char *string) {
    size_t length = 0;
    const char *digits = word();
    CHECK(*digits == 'x');
    for (digits++; *digits; digits += 2) {
        CHECK(length + 1 < MOST_BYTES);
        string[length++] = (char)strtol((char[]){digits[0], digits[1], 0}, NULL, 16);
    }
    string[length] = 0;
    return string;
}

static sieve_setting read_setting(setting_room *room) {
    char kind[MOST_BYTES];
    snprintf(room->name, sizeof room->name, "%.31s", word());
    snprintf(kind, sizeof kind, "%.31s", word());
    const uint32_t count = whole();
    CHECK(count <= MOST_VALUES);
    for (uint32_t i = 0; i < count; i++) {
        if (kind[0] == 't') room->texts[i] = read_hex(room->strings[i]);
        if (kind[0] == 'n') room->numbers[i] = number();
    }
    if (is(kind, "number")) return (sieve_setting){room->name, .number = room->numbers[0]};
    if (is(kind, "text")) return (sieve_setting){room->name, .text = room->texts[0]};
    if (is(kind, "texts")) return (sieve_setting){room->name, .texts = room->texts, .count = count};
    if (is(kind, "callback")) return (sieve_setting){room->name, .callback = custom_rule};
    return (sieve_setting){room->name, .numbers = room->numbers, .count = count};
}

static void add_named_stage(void) {
    static setting_room rooms[MOST_SETTINGS];
    sieve_setting settings[MOST_SETTINGS];
    const sieve_stage_type type = (sieve_stage_type)whole();
    const uint32_t count = whole();
    CHECK(count <= MOST_SETTINGS);
    for (uint32_t i = 0; i < count; i++) settings[i] = read_setting(rooms + i);
    CHECK(sieve_chain_add_named(s.chain, type, settings, count) == SIEVE_OK);
    s.stages++;
}

static const void *table_row(void *table, uint32_t token) {
    return (const float *)table + (size_t)token * s.dim;
}

static void set_table(void) {
    const uint32_t rows = whole();
    s.dim = whole();
    s.table = renew(s.table, sizeof(float) * rows * s.dim);
    read_floats(s.table, rows * s.dim);
    const size_t size = sieve_embeddings_size(s.dim);
    CHECK(sieve_embeddings_init(allocate(size), size, rows, s.dim, SIEVE_F32, table_row, s.table,
                                &s.embeddings) == SIEVE_OK);
}

static void create_sampler(void) {
    s.vocab_size = whole();
    s.token_count = whole();
    const uint64_t seed = strtoull(word(), NULL, 10);
    const bool mask_nan = whole();
    const uint32_t max_history = whole();
    size_t size = sieve_state_size(max_history);
    s.state = sieve_state_init(renew(s.state, size), size, max_history, seed);
    size = sieve_workspace_size(s.token_count, s.chain, s.state, s.embeddings);
    s.work = sieve_workspace_init(renew(s.work, size), size, s.token_count, s.embeddings);
    sieve_mask_nan(s.work, mask_nan);
    s.row = renew(s.row, sizeof(float) * s.vocab_size);
}

static void accept_tokens(void) {
    const bool is_prompt = whole();
    for (uint32_t count = whole(); count > 0; count--) {
        const uint32_t token = whole();
        CHECK(sieve_feed(s.chain, s.state, &token, 1) == SIEVE_OK);
    }
    if (is_prompt) sieve_begin_reply(s.state);
}

static void fork_state(void) { sieve_seed(s.state, sieve_fork_seed(s.state)); }

static void become_try(void) {
    const uint32_t index = whole();
    const uint32_t count = whole();
    const sieve_spacing spacing = whole() ? SIEVE_EVEN : SIEVE_STRATIFIED;
    CHECK(sieve_make_try(s.state, sieve_fork_seed(s.state), index, count, spacing) == SIEVE_OK);
}

static void set_row(void) {
    read_floats(s.row, s.vocab_size);
    free(s.allowed);
    s.allowed = NULL;
}

static void set_allowed(void) {
    uint32_t state = whole();
    const uint32_t percent = whole();
    const uint32_t words = (s.token_count + 31) / 32;
    s.allowed = renew(s.allowed, sizeof(uint32_t) * words);
    for (uint32_t w = 0; w < words; w++) {
        s.allowed[w] = 0;
        for (int bit = 0; bit < 32; bit++)
            s.allowed[w] |= (uint32_t)(next(&state) % 100 < percent) << bit;
    }
}

#define HASH_START 0x811c9dc5u

static uint32_t hash(uint32_t value, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        uint8_t byte;
        memcpy(&byte, (const char *)bytes + i, 1);
        value = (value ^ byte) * 0x01000193u;
    }
    return value;
}

static uint32_t hash_trace(void) {
    sieve_stage_report reports[SIEVE_MAX_STAGES];
    int8_t *cut_by = allocate(s.token_count);
    CHECK(sieve_trace(s.work, s.chain, s.state, s.row, s.allowed, reports, cut_by) == SIEVE_OK);
    uint32_t value = HASH_START;
    for (const sieve_stage_report *r = reports; r < reports + s.stages; r++) {
        const double figures[] = {r->kept, r->mass, r->entropy, isnan(r->cutoff) ? 0 : r->cutoff,
                                  r->temperature};
        value = hash(value, figures, sizeof figures);
    }
    value = hash(value, cut_by, s.token_count);
    free(cut_by);
    return value;
}

static bool filter(sieve_survivors *kept) {
    const sieve_status status = sieve_filter(s.work, s.chain, s.state, s.row, s.allowed, kept);
    if (status != SIEVE_OK) puts(codes[status]);
    return status == SIEVE_OK;
}

static void step(void) {
    skip_line();
    sieve_survivors kept;
    if (!filter(&kept)) return;
    const uint32_t of_ids = hash(HASH_START, kept.ids, kept.count * sizeof *kept.ids);
    const uint32_t filtered = hash(of_ids, kept.values, kept.count * sizeof *kept.values);
    const uint32_t traced = hash_trace();
    uint32_t token;
    CHECK(sieve_sample(s.work, s.chain, s.state, s.row, s.allowed, &token) == SIEVE_OK);
    printf("%" PRIu32 " %" PRIu32 " %08" PRIx32 " %08" PRIx32 "\n", token, kept.count, filtered,
           traced);
}

static void save_and_restore(void) {
    skip_line();
    const size_t size = sieve_save_size(s.chain, s.state, NULL);
    void *bytes = allocate(size);
    CHECK(sieve_save(s.chain, s.state, NULL, bytes, size) == SIEVE_OK);
    sieve_seed(s.state, 0);
    sieve_reset(s.state);
    CHECK(sieve_restore(s.chain, s.state, NULL, bytes, size) == SIEVE_OK);
    printf("%zu %08" PRIx32 "\n", size, hash(HASH_START, bytes, size));
    free(bytes);
}

static void list(void) {
    sieve_survivors kept;
    if (!filter(&kept)) return;
    for (uint32_t i = 0; i < kept.count; i++)
        printf("%" PRIu32 ":%.17g ", kept.ids[i], kept.values[i]);
    puts("");
}

static void draw(void) {
    uint32_t token;
    CHECK(sieve_draw(s.work, s.chain, s.state, s.row, s.allowed, number(), &token) == SIEVE_OK);
    printf("%" PRIu32 "\n", token);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } commands[] = {{"case", start_case},
                    {"stage", add_stage},
                    {"named", add_named_stage},
                    {"vocabulary", set_vocabulary},
                    {"try", become_try},
                    {"save", save_and_restore},
                    {"table", set_table},
                    {"sampler", create_sampler},
                    {"accept", accept_tokens},
                    {"fork", fork_state},
                    {"row", set_row},
                    {"allow", set_allowed},
                    {"step", step},
                    {"list", list},
                    {"draw", draw}};
    CHECK(argc == 2);
    s.folder = argv[1];
    for (const char *name = word(); *name; name = word()) {
        size_t i = 0;
        for (; !is(commands[i].name, name); i++) CHECK(i + 1 < sizeof commands / sizeof *commands);
        commands[i].run();
    }
    return 0;
}
