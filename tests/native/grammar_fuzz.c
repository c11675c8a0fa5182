/* A libFuzzer target: a vocabulary, a program and a reply, all made from the input.
 *
 * Any program must be safe to run. One that keeps the header's rules must also give masks that
 * agree with sieve_grammar_allows, whatever the size of its block, and must end its reply in time.
 */
#include "check.h"
#include "sieve_grammar.h"

enum {
    MAX_TOKENS = 300,
    MASK_WORDS = (MAX_TOKENS + 31) / 32,
    RULES = 4,
    RULE_NODES = 8,
    MAX_REPLY = 24
};
enum { NODES = RULES * RULE_NODES, RULES_AT = 3 + 3 * NODES, LISTS_AT = RULES_AT + 3 * RULES };

typedef struct {
    const uint8_t *data;
    size_t size;
} input;

static uint32_t below(input *in, uint32_t count) {
    if (!in->size) return 0;
    in->size--;
    return *in->data++ * 257u % count;
}

static const uint32_t CODES[] = {'a', 'b', 'c', '"', 0xe9, 0x20ac, 0x1f600};
/* clang-format off */
static const uint32_t LISTS[] = {
    0,
    2, 'a', 'c',
    2, 0, 0x10ffff,
    6, ' ', '!', '#', '[', ']', 0x10ffff,
    4, 0xe0, 0x20ac, 0xd000, 0xe000,
    5, 'a', SIEVE_TEXT_END, 'a', 'b', SIEVE_TEXT_END,
};
/* clang-format on */
static const uint32_t SETS[] = {1, 4, 7, 14};
enum { TEXTS = 19, PROGRAM_WORDS = LISTS_AT + sizeof LISTS / sizeof *LISTS };

/* Token 0 ends a reply. Every byte is a token too, or just a few are. */
static sieve_token_index *read_index(input *in, uint32_t *count) {
    static const char *const PIECES[] = {"a",        "b",    "c", "\"", "\xc3\xa9",
                                         "\xe2\x82", "\xac", "z", ""};
    uint8_t bytes[4096] = {0}, kinds[MAX_TOKENS] = {SIEVE_END_TOKEN, SIEVE_CONTROL_TOKEN};
    uint32_t offsets[MAX_TOKENS + 1] = {0}, order[2 * MAX_TOKENS], end = 0;
    const uint32_t first_piece = below(in, 4) ? 258 : 2;
    *count = first_piece + 4 + below(in, 12);
    for (uint32_t t = 2; t < *count; t++) {
        if (t < first_piece) bytes[end++] = (uint8_t)(t - 2);
        for (uint32_t n = t < first_piece ? 0 : 1 + below(in, 4); n > 0; n--) {
            for (const char *piece = PIECES[below(in, 9)]; *piece; piece++)
                bytes[end++] = (uint8_t)*piece;
        }
        offsets[t + 1] = end;
    }
    const sieve_token_list list = {*count, bytes, offsets, kinds};
    const size_t size = sieve_token_index_size(&list, order);
    return sieve_token_index_init(allocate(size), size, &list, order);
}

/* A rule begins by reading a character. The last one is the distinct one: it calls none, and is
 * only met by a fork, after a check, so that none of its texts is required. */
static void read_program(input *in, uint32_t *words) {
    memcpy(words, (uint32_t[]){SIEVE_PROGRAM_VERSION, NODES, RULES}, 3 * sizeof *words);
    memcpy(words + LISTS_AT, LISTS, sizeof LISTS);
    for (uint32_t n = 0; n < NODES; n++) {
        const uint32_t rule = n / RULE_NODES, first = rule * RULE_NODES,
                       last = first + RULE_NODES - 1;
        const bool is_leaf = rule == RULES - 1;
        uint32_t kind = n == last ? SIEVE_NODE_END
                                  : 1 + below(in, n == first ? 2
                                                  : is_leaf  ? 4
                                                             : 6);
        if (kind == SIEVE_NODE_DISTINCT && n + 3 > last) kind = SIEVE_NODE_FORK;
        const uint32_t arguments[] = {
            0, CODES[below(in, 7)], LISTS_AT + SETS[below(in, 4)], first + below(in, RULE_NODES),
            0, below(in, RULES - 1)};
        if (kind == SIEVE_NODE_DISTINCT) {
            const uint32_t loop[] = {SIEVE_NODE_FORK,        n + 3, n + 1,
                                     SIEVE_NODE_IF_ANY_LEFT, n + 2, RULES - 1,
                                     SIEVE_NODE_DISTINCT,    n,     RULES - 1};
            memcpy(words + 3 + 3 * n, loop, sizeof loop);
            n += 2;
        } else {
            memcpy(words + 3 + 3 * n, (uint32_t[]){kind, n == last ? n : n + 1, arguments[kind]},
                   3 * sizeof *words);
        }
    }
    /* A fork that aims inside such a loop goes to its start. */
    for (uint32_t *node = words + 3; node < words + RULES_AT; node += 3) {
        const bool is_loop = node[0] == SIEVE_NODE_FORK && node[3] == SIEVE_NODE_IF_ANY_LEFT;
        while (node[0] == SIEVE_NODE_FORK && !is_loop &&
               words[3 + 3 * node[2]] >= SIEVE_NODE_DISTINCT)
            node[2]--;
    }
    for (uint32_t rule = 0; rule < RULES; rule++) {
        uint32_t *at = words + RULES_AT + 3 * rule;
        at[0] = rule * RULE_NODES;
        at[1] = below(in, 2) ? SIEVE_UNLIMITED : below(in, 40);
        at[2] = LISTS_AT + (below(in, 2) ? TEXTS : 0);
    }
}

static sieve_grammar *new_grammar(const sieve_token_index *index, const uint32_t *program,
                                  size_t spare) {
    const size_t size = sieve_grammar_size(program, PROGRAM_WORDS) + spare;
    return sieve_grammar_init(allocate(size), size, index, program, PROGRAM_WORDS);
}

static void write_reply(input *in, sieve_grammar *roomy, sieve_grammar *cramped, uint32_t count,
                        bool keeps_rules) {
    uint32_t tokens[MAX_REPLY], needed = 0;
    sieve_grammar_matcher matcher = {.tokens = tokens, .capacity = MAX_REPLY};
    if (sieve_grammar_tokens_needed(roomy, &matcher, &needed) != SIEVE_OK) return;
    matcher.max_tokens = below(in, 3) ? needed + below(in, 6) : 0;
    for (uint32_t token = 1; token != 0 && matcher.length < MAX_REPLY;) {
        uint32_t mask[MASK_WORDS], again[MASK_WORDS], allowed[MAX_TOKENS], choices = 0, length = 0;
        uint8_t forced[6];
        sieve_grammar_matcher other = matcher;
        other.state = 0;
        if (sieve_grammar_allowed(roomy, &matcher, mask) != SIEVE_OK) return;
        if (sieve_grammar_allowed(cramped, &other, again) == SIEVE_OK && keeps_rules) {
            CHECK(!memcmp(mask, again, (count + 31) / 32 * sizeof *mask));
        }
        for (uint32_t t = 0; t < count; t++) {
            const bool is_set = mask[t / 32] >> t % 32 & 1;
            const sieve_status status = sieve_grammar_allows(roomy, &matcher, t);
            CHECK(!keeps_rules || status != (is_set ? SIEVE_BAD_TOKEN : SIEVE_OK));
            if (is_set) allowed[choices++] = t;
        }
        CHECK(choices > 0 || !keeps_rules);
        if (!choices) return;
        sieve_grammar_forced_text(cramped, &other, forced, sizeof forced, &length);
        /* The later tokens are the longer ones. */
        token = allowed[choices - 1 - below(in, below(in, 2) && choices > 8 ? 8 : choices)];
        if (sieve_grammar_accept(roomy, &matcher, token) != SIEVE_OK) return;
        CHECK(!keeps_rules || !matcher.max_tokens || matcher.length <= matcher.max_tokens);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input in = {data, size};
    uint32_t count = 0, *program = allocate(PROGRAM_WORDS * sizeof *program);
    sieve_token_index *index = read_index(&in, &count);
    CHECK(index);
    const bool keeps_rules = below(&in, 3) > 0;
    read_program(&in, program);
    for (uint32_t n = keeps_rules ? 0 : 1 + below(&in, 6); n > 0; n--) {
        const uint32_t value = below(&in, 4) ? below(&in, NODES) : UINT32_MAX >> below(&in, 32);
        program[below(&in, PROGRAM_WORDS)] = value;
    }
    if (sieve_grammar_size(program, PROGRAM_WORDS)) {
        sieve_grammar *roomy = new_grammar(index, program, 1 << 19),
                      *cramped = new_grammar(index, program, 0);
        write_reply(&in, roomy, cramped, count, keeps_rules);
        free(roomy), free(cramped);
    }
    free(program), free(index);
    return 0;
}
