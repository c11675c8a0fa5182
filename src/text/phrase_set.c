/* The phrases form a trie of characters, whose edges are found through one hash table. Saved states
 * hold node numbers, so nodes must keep being numbered in the order that the phrases add them. */
#include "phrase_set.h"

#include "../kernels/maths.h"
#include "token_order.h"

/* Two nodes stand for "no phrase has begun". At INSIDE_WORD, one can begin only with a character
 * that ends the word. */
enum { ROOT, INSIDE_WORD, FIRST_PREFIX };

typedef struct {
    uint64_t
        followers; /* the initials of tokens that may finish a phrase from here or a fallback */
    uint32_t parent, code;
    uint32_t fallback; /* the longest such shorter prefix */
    uint16_t depth;
    uint16_t match; /* the length of the longest phrase that ends here, or 0 */
} trie_node;

/* The nodes are followed by a bit for each token that holds a phrase, and then by the table. */
struct sieve_phrase_set {
    uint32_t node_count, node_room, blocks, edge_mask;
    sieve_match_rules rules;
    bool folded_forms, names_control_token;
    trie_node nodes[];
};

static uint64_t *holders_of(const sieve_phrase_set *set) {
    return (uint64_t *)(set->nodes + set->node_room);
}

/* At most half full. */
static uint32_t table_length(uint32_t phrases_length) {
    uint32_t length = 4;
    while (length < 2 * phrases_length) length *= 2;
    return length;
}

uint64_t sieve_phrase_set_size(uint32_t phrases_length, const sieve_vocabulary *vocabulary) {
    return sizeof(sieve_phrase_set) +
           (FIRST_PREFIX + (uint64_t)phrases_length) * sizeof(trie_node) +
           (vocabulary->count + 63) / 64 * sizeof(uint64_t) +
           table_length(phrases_length) * sizeof(uint32_t);
}

/* The table's entry for this edge: its child, or 0 where that would go. */
static uint32_t *edge_from(const sieve_phrase_set *set, uint32_t node, uint32_t code) {
    uint32_t *edges = (uint32_t *)(holders_of(set) + set->blocks);
    uint32_t slot = (uint32_t)(((uint64_t)code << 24 ^ node) * UINT64_C(0x9e3779b97f4a7c15) >> 40);
    for (;; slot++) {
        uint32_t *edge = edges + (slot & set->edge_mask);
        if (*edge == 0 || (set->nodes[*edge].parent == node && set->nodes[*edge].code == code)) {
            return edge;
        }
    }
}

static uint32_t folded(const sieve_phrase_set *set, uint32_t code) {
    if (set->rules.ignore_forms && code >= 0x80) code = sieve_straight_form(code);
    return set->rules.ignore_case ? sieve_fold(code) : code;
}

static uint32_t idle_after(const sieve_phrase_set *set, uint32_t code) {
    return set->rules.word_start && sieve_is_word_character(code) ? INSIDE_WORD : ROOT;
}

static uint32_t node_after(const sieve_phrase_set *set, uint32_t node, uint32_t code) {
    for (; node >= FIRST_PREFIX; node = set->nodes[node].fallback) {
        const uint32_t child = *edge_from(set, node, code);
        if (child != 0) return child;
    }
    const uint32_t idle = idle_after(set, code);
    if (node == INSIDE_WORD && idle == INSIDE_WORD) return idle;
    const uint32_t child = *edge_from(set, ROOT, code);
    return child != 0 ? child : idle;
}

/* Whether a phrase ends at this node that counts only if the word ends too. */
static bool awaits_word_end(const sieve_phrase_set *set, uint32_t node) {
    const trie_node *n = set->nodes + node;
    return set->rules.word_end && n->match > 0 && sieve_is_word_character(n->code);
}

/* If the word ends here: how far back such a phrase began, or 0 if there is none. */
static uint32_t match_at_word_end(const sieve_phrase_set *set, sieve_cursor cursor) {
    if (!awaits_word_end(set, cursor.node)) return 0;
    return set->nodes[cursor.node].match + (cursor.open.missing > 0);
}

/* Returns how far back the earliest phrase began that this byte completes, or 0. */
static inline uint32_t advance(const sieve_phrase_set *set, sieve_cursor *cursor, uint8_t byte) {
    const uint32_t awaiting = match_at_word_end(set, *cursor);
    const bool abandons_character = cursor->open.missing > 0 && !continues_character(byte);
    uint32_t code = read_byte(&cursor->open, byte);
    bool ends_word = abandons_character || code == MALFORMED;
    if (ends_word) cursor->node = ROOT;
    uint32_t match = 0;
    if (code < UNFINISHED) {
        code = folded(set, code);
        cursor->node = node_after(set, cursor->node, code);
        if (!awaits_word_end(set, cursor->node)) match = set->nodes[cursor->node].match;
        ends_word |= awaiting > 0 && !sieve_is_word_character(code);
    }
    const uint32_t word = awaiting > 0 && ends_word ? awaiting + !continues_character(byte) : 0;
    return word > match ? word : match;
}

/* Goes back from the end of a phrase over all that one token could spell. Unless tokens span words,
 * that is the last word and the space before it. */
static void mark_followers(sieve_phrase_set *set, uint32_t node, bool tokens_span_words) {
    for (; set->nodes[node].depth > 1; node = set->nodes[node].parent) {
        const uint32_t code = set->nodes[node].code;
        trie_node *parent = set->nodes + set->nodes[node].parent;
        parent->followers |= UINT64_C(1) << sieve_initial(code);
        if (!tokens_span_words && code == ' ' && sieve_is_word_character(parent->code)) break;
    }
}

/* Until link_fallbacks, a node's `fallback` chains it to the others of its depth, from `levels`. */
static void add_phrases(sieve_phrase_set *set, sieve_text phrases, bool tokens_span_words,
                        uint32_t *levels) {
    sieve_utf8 open = {0, 0, 0};
    uint32_t node = ROOT;
    for (uint32_t i = 0; i < phrases.length; i++) {
        uint32_t code = read_byte(&open, phrases.bytes[i]);
        if (code == UNFINISHED) continue;
        trie_node *parent = set->nodes + node;
        if (code == 0) {
            parent->match = parent->depth;
            mark_followers(set, node, tokens_span_words);
            node = ROOT;
            continue;
        }
        set->folded_forms |= set->rules.ignore_forms && sieve_straight_form(code) != code;
        code = folded(set, code);
        uint32_t *edge = edge_from(set, node, code);
        if (*edge == 0) {
            const uint16_t depth = parent->depth + 1;
            set->nodes[set->node_count] = (trie_node){0, node, code, levels[depth], depth, 0};
            levels[depth] = *edge = set->node_count++;
        }
        node = *edge;
    }
}

/* A fallback is shallower than its node, so shallow nodes go first. */
static void link_fallbacks(sieve_phrase_set *set, const uint32_t *levels) {
    for (uint32_t depth = 1; depth <= SIEVE_MAX_TEXT; depth++) {
        for (uint32_t next = levels[depth]; next != 0;) {
            trie_node *node = set->nodes + next;
            next = node->fallback;
            node->fallback = depth == 1
                                 ? idle_after(set, node->code)
                                 : node_after(set, set->nodes[node->parent].fallback, node->code);
            node->followers |= set->nodes[node->fallback].followers;
            if (node->match == 0) node->match = set->nodes[node->fallback].match;
        }
    }
}

void sieve_phrase_set_init(sieve_phrase_set *set, sieve_text phrases, sieve_match_rules rules,
                           const sieve_vocabulary *vocabulary) {
    memset(set, 0, (size_t)sieve_phrase_set_size(phrases.length, vocabulary));
    set->node_count = FIRST_PREFIX;
    set->node_room = FIRST_PREFIX + phrases.length;
    set->blocks = (vocabulary->count + 63) / 64;
    set->edge_mask = table_length(phrases.length) - 1;
    set->rules = rules;

    uint32_t levels[SIEVE_MAX_TEXT + 1] = {0};
    add_phrases(set, phrases, vocabulary->spans_words, levels);
    link_fallbacks(set, levels);
    for (uint32_t t = 0; phrases.length > 0 && t < vocabulary->count; t++) {
        const sieve_text text = token_text(vocabulary, t);
        sieve_cursor cursor = {0};
        const bool holds =
            sieve_phrase_set_read(set, &cursor, text) > 0 || awaits_word_end(set, cursor.node);
        set->names_control_token |=
            holds && is_control(vocabulary, t) && sieve_is_phrase(set, text);
        holders_of(set)[t / 64] |= (uint64_t)holds << t % 64;
    }
}

uint32_t sieve_phrase_set_read(const sieve_phrase_set *set, sieve_cursor *cursor, sieve_text text) {
    uint32_t back = 0;
    for (uint32_t i = 0; i < text.length; i++) {
        back += back > 0 && !continues_character(text.bytes[i]);
        const uint32_t match = advance(set, cursor, text.bytes[i]);
        if (match > back) back = match;
    }
    return back;
}

uint32_t sieve_phrase_set_skip(const sieve_phrase_set *set, sieve_cursor *cursor,
                               sieve_text bytes) {
    uint32_t back = match_at_word_end(set, *cursor);
    for (uint32_t i = 0; back > 0 && i < bytes.length; i++)
        back += !continues_character(bytes.bytes[i]);
    *cursor = (sieve_cursor){0};
    return back;
}

bool sieve_is_phrase(const sieve_phrase_set *set, sieve_text text) {
    sieve_utf8 open = {0, 0, 0};
    uint32_t node = ROOT;
    for (uint32_t i = 0; i < text.length; i++) {
        const uint32_t code = read_byte(&open, text.bytes[i]);
        if (code == UNFINISHED) continue;
        node = *edge_from(set, node, folded(set, code));
        if (node == 0) return false;
    }
    return node != ROOT && set->nodes[node].match == set->nodes[node].depth && sieve_is_utf8(text);
}

bool sieve_phrase_set_names_control_token(const sieve_phrase_set *set) {
    return set->names_control_token;
}

bool sieve_phrase_set_folded_forms(const sieve_phrase_set *set) { return set->folded_forms; }

uint32_t sieve_phrase_set_pending(const sieve_phrase_set *set, sieve_cursor cursor) {
    return set->nodes[cursor.node].depth + (cursor.open.missing > 0);
}

bool sieve_token_holds_phrase(const sieve_phrase_set *set, uint32_t token) {
    return token / 64 < set->blocks && holders_of(set)[token / 64] >> token % 64 & 1;
}

/* The initials of the text that could finish a phrase that has begun. */
static uint64_t followers_of(const sieve_phrase_set *set, sieve_cursor cursor) {
    if (awaits_word_end(set, cursor.node)) return UINT64_MAX;
    if (cursor.open.missing > 0) return UINT64_C(1) << STARTS_INSIDE_CHARACTER;
    return set->nodes[cursor.node].followers;
}

/* The second set is for tokens that begin with a space and go on. */
static inline bool may_follow(const uint64_t followers[2], uint32_t initial) {
    return followers[initial / AFTER_SPACE] >> initial % AFTER_SPACE & 1;
}

/* How things stood before each character of the token that was tried last, by its offset, so that a
 * token that begins alike can go on from there. */
typedef struct {
    struct {
        sieve_cursor cursor;
        uint32_t characters;
        uint64_t followers;
    } at[MOST_SHARED_BYTES + 1];
    uint32_t offset; /* where to begin; afterwards, of the character that settled the answer */
} trail;

/* A token that holds no phrase can only finish one that began before it, so it is read only for as
 * long as the match reaches back that far. */
static bool completes_phrase(const sieve_phrase_set *set, trail *t, sieve_text token,
                             bool holds_phrase) {
    sieve_cursor cursor = t->at[t->offset].cursor;
    uint32_t begun = t->at[t->offset].characters;
    for (uint32_t i = t->offset;; i++) {
        if (i == token.length || !continues_character(token.bytes[i])) {
            t->offset = i;
            if (i <= MOST_SHARED_BYTES) {
                t->at[i].cursor = cursor;
                t->at[i].characters = begun;
                t->at[i].followers = followers_of(set, cursor);
            }
            begun++;
        }
        if (i == token.length) return i > 0 && awaits_word_end(set, cursor.node);
        if (advance(set, &cursor, token.bytes[i]) > 0) return true;
        if (!holds_phrase && sieve_phrase_set_pending(set, cursor) <= begun) return false;
    }
}

/* Sets the trail at the start of a token, and finds which of the vocabulary's `initials` matter. */
static void begin_trail(const sieve_phrase_set *set, sieve_cursor cursor, trail *t,
                        uint64_t followers[2]) {
    const trie_node *spaced = set->nodes + node_after(set, cursor.node, ' ');
    t->at[0].cursor = cursor;
    t->at[0].characters = 0;
    t->at[0].followers = followers[0] = followers_of(set, cursor);
    followers[1] = spaced->depth < 2 ? 0 : spaced->match ? UINT64_MAX : spaced->followers;
    if (followers[0] == UINT64_MAX) followers[1] = UINT64_MAX;
}

uint64_t sieve_completing_tokens(const sieve_phrase_set *set, sieve_cursor cursor,
                                 const sieve_vocabulary *vocabulary, uint32_t block,
                                 uint64_t tokens) {
    if (block >= set->blocks) return 0;
    const uint32_t first = 64 * block;
    if (vocabulary->count - first < 64) tokens &= (UINT64_C(1) << (vocabulary->count - first)) - 1;

    const uint64_t holders = holders_of(set)[block];
    trail t;
    uint64_t followers[2];
    begin_trail(set, cursor, &t, followers);
    uint64_t completing = 0;
    for (; tokens; tokens &= tokens - 1) {
        const uint32_t i = lowest_bit(tokens);
        const bool holds = holders >> i & 1;
        if (!holds && !may_follow(followers, vocabulary->initials[first + i])) continue;
        const sieve_text token = token_text(vocabulary, first + i);
        t.offset = 0;
        completing |= (uint64_t)completes_phrase(set, &t, token, holds) << i;
    }
    return completing;
}

void sieve_find_suspects(const sieve_phrase_set *set, sieve_cursor cursor,
                         const sieve_vocabulary *vocabulary, uint64_t *suspects, uint32_t blocks) {
    for (uint32_t b = 0; b < blocks; b++) suspects[b] = b < set->blocks ? holders_of(set)[b] : 0;
    trail t;
    uint64_t followers[2];
    begin_trail(set, cursor, &t, followers);
    for (uint32_t i = 0; i < vocabulary->count;) {
        const sieve_fork fork = vocabulary->forks[i];
        t.offset = fork.shared > 0 ? fork.shared - 1 : 0;
        const bool may_finish =
            fork.shared > 0 ? t.at[t.offset].followers >> fork.initial & 1
                            : may_follow(followers, vocabulary->initials[vocabulary->order[i]]);
        if (!may_finish) {
            i = run_end(vocabulary, i, fork.shared);
            continue;
        }
        const bool finishes =
            completes_phrase(set, &t, token_text(vocabulary, vocabulary->order[i]), false);
        const uint32_t end = run_end(vocabulary, i, t.offset + 1);
        for (; finishes && i < end; i++) {
            const uint32_t token = vocabulary->order[i];
            if (token / 64 < blocks) suspects[token / 64] |= UINT64_C(1) << token % 64;
        }
        i = end;
    }
}

bool sieve_cursor_is_valid(const sieve_phrase_set *set, sieve_cursor cursor) {
    return cursor.node < set->node_count && utf8_is_valid(cursor.open);
}
