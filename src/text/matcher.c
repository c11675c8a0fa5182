/* The phrases form a trie of characters, whose edges are found through one hash table. Saved states
 * hold node numbers, so nodes must keep being numbered in the order that the phrases add them. */
#include "matcher.h"

#include "../kernels/maths.h"

/* Two nodes stand for "no phrase has begun". Only at ROOT may one begin. */
enum { ROOT, INSIDE_WORD, FIRST_PREFIX };

typedef struct {
    uint64_t followers; /* the initials that carry on this prefix, or a shorter one that ends it */
    uint32_t parent, code;
    uint32_t fallback; /* the longest such shorter prefix */
    uint16_t depth;
    uint16_t match; /* the length of the longest phrase that ends here, or 0 */
} trie_node;

/* The nodes are followed by a bit for each token that holds a phrase, and then by the table. */
struct sieve_matcher {
    uint32_t node_count, node_room, blocks, edge_mask;
    bool ignore_case, word_start;
    trie_node nodes[];
};

static uint64_t *holders_of(const sieve_matcher *m) {
    return (uint64_t *)(m->nodes + m->node_room);
}

/* At most half full. */
static uint32_t table_length(uint32_t phrases_length) {
    uint32_t length = 4;
    while (length < 2 * phrases_length) length *= 2;
    return length;
}

uint64_t sieve_matcher_size(uint32_t phrases_length, const sieve_vocabulary *vocabulary) {
    return sizeof(sieve_matcher) + (FIRST_PREFIX + (uint64_t)phrases_length) * sizeof(trie_node) +
           (vocabulary->count + 63) / 64 * sizeof(uint64_t) +
           table_length(phrases_length) * sizeof(uint32_t);
}

/* The table's entry for this edge: its child, or 0 in the place where that would go. */
static uint32_t *edge_from(const sieve_matcher *m, uint32_t node, uint32_t code) {
    uint32_t *edges = (uint32_t *)(holders_of(m) + m->blocks);
    uint32_t place = (uint32_t)(((uint64_t)code << 24 ^ node) * UINT64_C(0x9e3779b97f4a7c15) >> 40);
    for (;; place++) {
        uint32_t *edge = edges + (place & m->edge_mask);
        if (*edge == 0 || (m->nodes[*edge].parent == node && m->nodes[*edge].code == code)) {
            return edge;
        }
    }
}

static uint32_t idle_after(const sieve_matcher *m, uint32_t code) {
    return m->word_start && sieve_is_letter_or_digit(code) ? INSIDE_WORD : ROOT;
}

static uint32_t node_after(const sieve_matcher *m, uint32_t node, uint32_t code) {
    for (; node != INSIDE_WORD; node = m->nodes[node].fallback) {
        const uint32_t child = *edge_from(m, node, code);
        if (child != 0) return child;
    }
    return idle_after(m, code);
}

/* Returns the length of the longest phrase that this byte completes, or 0. */
static inline uint32_t advance(const sieve_matcher *m, sieve_cursor *cursor, uint8_t byte) {
    const bool abandons_character = cursor->open.missing > 0 && !continues_character(byte);
    const uint32_t code = read_byte(&cursor->open, byte);
    if (abandons_character || code == MALFORMED) cursor->node = ROOT;
    if (code >= UNFINISHED) return 0;
    cursor->node = node_after(m, cursor->node, m->ignore_case ? sieve_fold(code) : code);
    return m->nodes[cursor->node].match;
}

/* Until link_fallbacks, a node's `fallback` chains it to the others of its depth, from `levels`. */
static void add_phrases(sieve_matcher *m, sieve_text phrases, uint32_t *levels) {
    sieve_utf8 open = {0, 0, 0};
    uint32_t node = ROOT;
    for (uint32_t i = 0; i < phrases.length; i++) {
        uint32_t code = read_byte(&open, phrases.bytes[i]);
        if (code == UNFINISHED) continue;
        trie_node *parent = m->nodes + node;
        if (code == 0) {
            parent->match = parent->depth;
            node = ROOT;
            continue;
        }
        if (m->ignore_case) code = sieve_fold(code);
        uint32_t *edge = edge_from(m, node, code);
        if (*edge == 0) {
            const uint16_t depth = parent->depth + 1;
            m->nodes[m->node_count] = (trie_node){0, node, code, levels[depth], depth, 0};
            levels[depth] = *edge = m->node_count++;
            if (node != ROOT) parent->followers |= UINT64_C(1) << sieve_initial(code);
        }
        node = *edge;
    }
}

/* A fallback is shallower than its node, so shallow nodes go first. */
static void link_fallbacks(sieve_matcher *m, const uint32_t *levels) {
    for (uint32_t depth = 1; depth <= SIEVE_MAX_TEXT; depth++) {
        for (uint32_t next = levels[depth]; next != 0;) {
            trie_node *node = m->nodes + next;
            next = node->fallback;
            node->fallback = node_after(m, m->nodes[node->parent].fallback, node->code);
            node->followers |= m->nodes[node->fallback].followers;
            if (node->match == 0) node->match = m->nodes[node->fallback].match;
        }
    }
}

void sieve_matcher_init(sieve_matcher *m, sieve_text phrases, bool ignore_case, bool word_start,
                        const sieve_vocabulary *vocabulary) {
    memset(m, 0, (size_t)sieve_matcher_size(phrases.length, vocabulary));
    m->node_count = FIRST_PREFIX;
    m->node_room = FIRST_PREFIX + phrases.length;
    m->blocks = (vocabulary->count + 63) / 64;
    m->edge_mask = table_length(phrases.length) - 1;
    m->ignore_case = ignore_case;
    m->word_start = word_start;
    m->nodes[ROOT].fallback = INSIDE_WORD; /* where every chain of fallbacks ends */

    uint32_t levels[SIEVE_MAX_TEXT + 1] = {0};
    add_phrases(m, phrases, levels);
    link_fallbacks(m, levels);
    for (uint32_t t = 0; phrases.length > 0 && t < vocabulary->count; t++) {
        sieve_cursor cursor = {0};
        const bool holds = sieve_matcher_read(m, &cursor, token_text(vocabulary, t)) > 0;
        holders_of(m)[t / 64] |= (uint64_t)holds << t % 64;
    }
}

uint32_t sieve_matcher_read(const sieve_matcher *m, sieve_cursor *cursor, sieve_text text) {
    uint32_t back = 0;
    for (uint32_t i = 0; i < text.length; i++) {
        back += back > 0 && !continues_character(text.bytes[i]);
        const uint32_t match = advance(m, cursor, text.bytes[i]);
        if (match > back) back = match;
    }
    return back;
}

uint32_t sieve_matcher_pending(const sieve_matcher *m, sieve_cursor cursor) {
    return m->nodes[cursor.node].depth + (cursor.open.missing > 0);
}

bool sieve_token_holds_phrase(const sieve_matcher *m, uint32_t token) {
    return token / 64 < m->blocks && holders_of(m)[token / 64] >> token % 64 & 1;
}

/* A token that holds no phrase can only finish one that began before it, so it is read only for as
 * long as the match reaches back that far. */
static bool completes_phrase(const sieve_matcher *m, sieve_cursor cursor, sieve_text token,
                             bool holds_phrase) {
    uint32_t begun = 0;
    for (uint32_t i = 0; i < token.length; i++) {
        if (advance(m, &cursor, token.bytes[i]) > 0) return true;
        begun += !continues_character(token.bytes[i]);
        if (!holds_phrase && sieve_matcher_pending(m, cursor) <= begun) return false;
    }
    return false;
}

uint64_t sieve_completing_tokens(const sieve_matcher *m, sieve_cursor cursor,
                                 const sieve_vocabulary *vocabulary, uint32_t block,
                                 uint64_t tokens) {
    if (block >= m->blocks) return 0;
    const uint32_t first = 64 * block;
    if (vocabulary->count - first < 64) tokens &= (UINT64_C(1) << (vocabulary->count - first)) - 1;

    const uint64_t holders = holders_of(m)[block];
    uint64_t followers[2] = {UINT64_C(1) << STARTS_INSIDE_CHARACTER, 0}; /* and after a space */
    if (cursor.open.missing == 0) {
        const trie_node *spaced = m->nodes + node_after(m, cursor.node, ' ');
        followers[0] = m->nodes[cursor.node].followers;
        followers[1] = spaced->depth < 2 ? 0 : spaced->match ? UINT64_MAX : spaced->followers;
    }
    uint64_t suspects = tokens & holders;
    for (uint64_t rest = followers[0] ? tokens : 0; rest; rest &= rest - 1) {
        const uint32_t i = lowest_bit(rest);
        const uint32_t initial = vocabulary->initials[first + i];
        suspects |= (followers[initial / AFTER_SPACE] >> initial % AFTER_SPACE & 1) << i;
    }
    uint64_t completing = 0;
    for (; suspects; suspects &= suspects - 1) {
        const uint32_t i = lowest_bit(suspects);
        const sieve_text token = token_text(vocabulary, first + i);
        completing |= (uint64_t)completes_phrase(m, cursor, token, holders >> i & 1) << i;
    }
    return completing;
}

bool sieve_cursor_is_valid(const sieve_matcher *m, sieve_cursor cursor) {
    return cursor.node < m->node_count && utf8_is_valid(cursor.open);
}
