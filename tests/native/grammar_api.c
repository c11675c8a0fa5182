/* The functions of sieve_grammar.h, used and misused, and then the fuzz target on fixed inputs. */
#include "grammar_fuzz.c" /* NOLINT(bugprone-suspicious-include) */

/* a+b */
/* clang-format off */
static const uint32_t PROGRAM[] = {
    SIEVE_PROGRAM_VERSION, 4, 1,
    SIEVE_NODE_CHAR, 1, 'a',
    SIEVE_NODE_FORK, 0, 2,
    SIEVE_NODE_CHAR, 3, 'b',
    SIEVE_NODE_END, 0, 0,
    0, SIEVE_UNLIMITED, 18,
    0,
};
/* clang-format on */
enum { WORDS = sizeof PROGRAM / sizeof *PROGRAM, END = 0, A, B, AB };

static sieve_token_index *new_index(void) {
    const uint8_t kinds[4] = {SIEVE_END_TOKEN};
    sieve_token_list list = {4, (const uint8_t *)"abab", (uint32_t[]){0, 0, 2, 1, 4}, kinds};
    uint32_t order[8];
    CHECK(sieve_token_index_size(&list, order) == 0);
    CHECK(sieve_token_index_size(&(sieve_token_list){0}, order) == 0);
    list.offsets = (uint32_t[]){0, 0, 1, 2, 4};
    const size_t size = sieve_token_index_size(&list, order);
    void *first = allocate(size);
    CHECK(!sieve_token_index_init(NULL, size, &list, order));
    CHECK(!sieve_token_index_init(first, size - 1, &list, order));
    CHECK(sieve_token_index_init(first, size, &list, order));
    sieve_token_index *moved = memcpy(allocate(size), first, size);
    free(first);
    return moved;
}

static void check_malformed_programs(void) {
    for (size_t words = 0; words < WORDS; words++) CHECK(sieve_grammar_size(PROGRAM, words) == 0);
    static const uint32_t FAULTS[][2] = {{0, 2},
                                         {1, UINT32_MAX},
                                         {2, 0},
                                         {2, UINT32_MAX},
                                         {3, 8},
                                         {3, SIEVE_NODE_SET},
                                         {3, SIEVE_NODE_CALL},
                                         {4, 4},
                                         {5, 0x110000},
                                         {8, 4},
                                         {15, 4},
                                         {17, WORDS},
                                         {18, 1}};
    for (size_t i = 0; i < sizeof FAULTS / sizeof *FAULTS; i++) {
        uint32_t program[WORDS];
        memcpy(program, PROGRAM, sizeof program);
        program[FAULTS[i][0]] = FAULTS[i][1];
        CHECK(sieve_grammar_size(program, WORDS) == 0);
    }
}

static void check_a_reply(sieve_grammar *grammar) {
    uint32_t reply[3], mask = 0, needed = 0;
    sieve_grammar_matcher matcher = {.tokens = reply, .capacity = 3};
    CHECK(sieve_grammar_tokens_needed(grammar, &matcher, &needed) == SIEVE_OK && needed == 2);
    matcher.max_tokens = 3;
    CHECK(sieve_grammar_allowed(grammar, &matcher, &mask) == SIEVE_OK &&
          mask == (1 << A | 1 << AB));
    const uint32_t refused[] = {END, B, 4, UINT32_MAX};
    for (int i = 0; i < 4; i++)
        CHECK(sieve_grammar_accept(grammar, &matcher, refused[i]) == SIEVE_BAD_TOKEN);
    CHECK(sieve_grammar_accept(grammar, &matcher, A) == SIEVE_OK && !matcher.was_limited);

    const sieve_grammar_matcher earlier = matcher;
    CHECK(sieve_grammar_allowed(grammar, &matcher, &mask) == SIEVE_OK &&
          mask == (1 << B | 1 << AB));
    CHECK(matcher.was_limited);
    CHECK(sieve_grammar_accept(grammar, &matcher, B) == SIEVE_OK);
    CHECK(sieve_grammar_accept(grammar, &matcher, END) == SIEVE_OK);
    CHECK(sieve_grammar_accept(grammar, &matcher, END) == SIEVE_OUT_OF_MEMORY);
    matcher = earlier;
    CHECK(sieve_grammar_allows(grammar, &matcher, AB) == SIEVE_OK);

    matcher = (sieve_grammar_matcher){.tokens = (uint32_t[]){B}, .capacity = 1, .length = 1};
    CHECK(sieve_grammar_allowed(grammar, &matcher, &mask) == SIEVE_BAD_TOKEN);
}

int main(int argc, char **argv) {
    sieve_token_index *index = new_index();
    const size_t size = sieve_grammar_size(PROGRAM, WORDS);
    void *memory = allocate(size);
    CHECK(!sieve_grammar_init(memory, size - 1, index, PROGRAM, WORDS));
    CHECK(!sieve_grammar_init(memory, size, index, PROGRAM, 2));
    check_a_reply(sieve_grammar_init(memory, size, index, PROGRAM, WORDS));
    check_malformed_programs();
    free(memory), free(index);

    uint64_t noise = 1;
    for (long run = argc > 1 ? strtol(argv[1], NULL, 10) : 500; run > 0; run--) {
        uint8_t data[240];
        for (size_t i = 0; i < sizeof data; i++) {
            noise = noise * 6364136223846793005u + 1442695040888963407u;
            data[i] = (uint8_t)(noise >> 56);
        }
        LLVMFuzzerTestOneInput(data, sizeof data);
    }
    puts("ok");
    return 0;
}
