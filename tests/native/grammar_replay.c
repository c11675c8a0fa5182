/* Runs a grammar script from stdin, and prints its results; see ../golden/README.md.
 * The argument is how many bytes a grammar gets beyond the least. */
#include "check.h"
#include "sieve_grammar.h"

enum { MAX_WORD = 2 * 4096 + 2, MAX_FORCED = 4096, MAX_REPLY = 1 << 16 };

static char word[MAX_WORD];

static bool read_word(void) { return scanf("%8193s", word) == 1; }

static uint32_t read_number(void) {
    CHECK(read_word());
    return (uint32_t)strtod(word, NULL);
}

static sieve_token_index *read_tokens(uint32_t count) {
    uint32_t *offsets = allocate((count + 1) * sizeof *offsets),
             *order = allocate(2 * sizeof *order * count);
    uint8_t *kinds = allocate(count), *bytes = allocate((size_t)count * 16 + MAX_WORD);
    offsets[0] = 0;
    for (uint32_t t = 0; t < count; t++) {
        CHECK(read_word() && offsets[t] <= 16 * count);
        kinds[t] = word[0] == 'e'   ? SIEVE_END_TOKEN
                   : word[0] == 'c' ? SIEVE_CONTROL_TOKEN
                                    : SIEVE_TEXT_TOKEN;
        offsets[t + 1] = offsets[t];
        for (const char *hex = word + 1; *hex; hex += 2) {
            bytes[offsets[t + 1]++] = (uint8_t)strtoul((char[]){hex[0], hex[1], 0}, NULL, 16);
        }
    }
    const sieve_token_list list = {count, bytes, offsets, kinds};
    const size_t size = sieve_token_index_size(&list, order);
    sieve_token_index *index = sieve_token_index_init(allocate(size), size, &list, order);
    CHECK(index);
    free(offsets), free(order), free(kinds), free(bytes);
    return index;
}

static void step(sieve_grammar *grammar, sieve_grammar_matcher *matcher, uint32_t token_count,
                 uint32_t token) {
    const uint32_t words = (token_count + 31) / 32;
    uint32_t *mask = allocate(words * sizeof *mask), hash = 0x811c9dc5, length = 0;
    uint8_t forced[MAX_FORCED];
    bool is_complete = false;
    CHECK(sieve_grammar_allowed(grammar, matcher, mask) == SIEVE_OK);
    CHECK(sieve_grammar_is_complete(grammar, matcher, &is_complete) == SIEVE_OK);
    CHECK(sieve_grammar_forced_text(grammar, matcher, forced, MAX_FORCED, &length) == SIEVE_OK);
    CHECK(sieve_grammar_accept(grammar, matcher, token) == SIEVE_OK);
    for (uint32_t i = 0; i < words; i++) hash = (hash ^ mask[i]) * 0x01000193u;
    printf("%u %d x", hash, is_complete);
    for (uint32_t i = 0; i < length; i++) printf("%02x", forced[i]);
    printf(" %u\n", matcher->was_limited);
    free(mask);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    static uint32_t reply[MAX_REPLY];
    sieve_token_index *index = NULL;
    sieve_grammar *grammar = NULL;
    sieve_grammar_matcher matcher = {0};
    uint32_t *program = NULL, token_count = 0, clearings = 0;
    while (read_word()) {
        if (!strcmp(word, "tokens")) {
            free(index);
            token_count = read_number();
            index = read_tokens(token_count);
        } else if (!strcmp(word, "program")) {
            clearings += grammar ? sieve_grammar_clearings(grammar) : 0;
            free(program), free(grammar);
            const uint32_t count = read_number();
            program = allocate(count * sizeof *program);
            for (uint32_t i = 0; i < count; i++) program[i] = read_number();
            const size_t size = sieve_grammar_size(program, count) + strtoul(argv[1], NULL, 10);
            grammar = sieve_grammar_init(allocate(size), size, index, program, count);
            CHECK(grammar);
        } else if (!strcmp(word, "reply")) {
            uint32_t needed = 0;
            matcher = (sieve_grammar_matcher){.tokens = reply, .capacity = MAX_REPLY};
            CHECK(sieve_grammar_tokens_needed(grammar, &matcher, &needed) == SIEVE_OK);
            matcher.max_tokens = read_number();
            printf("%u\n", needed);
        } else if (!strcmp(word, "step")) {
            step(grammar, &matcher, token_count, read_number());
        }
        for (int c = 0; c != '\n' && c != EOF;) c = getchar();
    }
    printf("cleared %u times\n", clearings);
    free(index), free(program), free(grammar);
    return 0;
}
