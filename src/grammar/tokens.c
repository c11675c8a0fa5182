#include "tokens.h"
#include "../kernels/arena.h"
#include <string.h>

enum { MAX_SPARSE_TOKENS = 4096, MANY_CHARS = 1024, MAX_TRIE_NODES = (1 << 24) - 1 };

const uint32_t sieve_plain_ranges[PLAIN_RANGE_WORDS] = {
    ' ', '!', '#', '[', ']', 0x2027, 0x202a, FIRST_SURROGATE - 1, LAST_SURROGATE + 1, LAST_CODE};

typedef struct {
    const uint8_t *bytes;
    uint32_t length;
} token_text;

typedef struct {
    uint32_t plain_length; /* in characters, or 0 if the token is not plain */
    uint32_t last_code;
    bool is_whole; /* it holds only whole characters */
} token_facts;

/* Empty for a token that is never allowed as text. */
static token_text text_of(const sieve_token_list *tokens, uint32_t token) {
    const uint32_t length = tokens->offsets[token + 1] - tokens->offsets[token];
    const bool is_text = tokens->kinds[token] == SIEVE_TEXT_TOKEN && length <= MAX_TOKEN_BYTES;
    return (token_text){tokens->bytes + tokens->offsets[token], is_text ? length : 0};
}

static bool is_plain(uint32_t code) {
    for (uint32_t i = 0; i < PLAIN_RANGE_WORDS; i += 2) {
        if (code <= sieve_plain_ranges[i + 1]) return code >= sieve_plain_ranges[i];
    }
    return false;
}

static token_facts facts_of(token_text text) {
    code_block block = {0, 0};
    uint32_t length = 0;
    bool all_plain = true;
    for (uint32_t i = 0; i < text.length && block.first != NO_CODE; i++) {
        block = block_after(block, text.bytes[i]);
        if (block.missing) continue;
        all_plain &= is_plain(block.first);
        length++;
    }
    const bool is_whole = block.first != NO_CODE && !block.missing;
    const bool plain = is_whole && all_plain && length <= MAX_PLAIN_LENGTH;
    return (token_facts){plain ? length : 0, block.first, is_whole};
}

static uint32_t common_length(token_text a, token_text b) {
    uint32_t length = 0;
    while (length < a.length && length < b.length && a.bytes[length] == b.bytes[length]) length++;
    return length;
}

static bool comes_before(token_text a, token_text b) {
    const uint32_t common = common_length(a, b);
    return common < b.length && (common == a.length || a.bytes[common] < b.bytes[common]);
}

/* A merge sort by bytes. */
static void sort_tokens(const sieve_token_list *tokens, uint32_t *ids, uint32_t count,
                        uint32_t *spare) {
    for (uint32_t width = 1; width < count; width *= 2) {
        for (uint32_t start = 0; start < count; start += 2 * width) {
            const uint32_t middle = least(start + width, count), end = least(middle + width, count);
            for (uint32_t left = start, right = middle, to = start; to < end; to++) {
                const bool takes_right =
                    left == middle || (right < end && comes_before(text_of(tokens, ids[right]),
                                                                   text_of(tokens, ids[left])));
                spare[to] = ids[takes_right ? right++ : left++];
            }
        }
        memcpy(ids, spare, count * sizeof *ids);
    }
}

static sieve_token_index header_of(const sieve_token_list *tokens) {
    sieve_token_index index = {.count = tokens->count, .mask_words = (tokens->count + 31) / 32};
    for (uint32_t t = 0; t < tokens->count; t++) {
        const token_text text = text_of(tokens, t);
        if (text.length == 1) index.is_token[text.bytes[0]] = true;
    }
    index.has_continuations = true;
    for (uint32_t byte = FIRST_CONTINUATION; byte <= LAST_CONTINUATION; byte++) {
        index.has_continuations &= index.is_token[byte];
    }
    for (uint32_t t = 0; t < tokens->count && tokens->count <= MAX_SPARSE_TOKENS; t++) {
        const token_text text = text_of(tokens, t);
        for (uint32_t i = 0; i < text.length; i++) {
            const uint8_t byte = text.bytes[i];
            index.is_sparse |= !index.is_token[byte] || (byte >= 0x80 && !index.has_continuations);
        }
    }
    return index;
}

/* Goes through the sorted tokens, and counts their nodes and characters in `counts`. Given an index
 * that has those counts already, it also fills that in. */
static void lay_out(const sieve_token_list *tokens, const uint32_t *order,
                    sieve_token_index *counts, sieve_token_index *index) {
    uint32_t path[MAX_TOKEN_BYTES];
    token_text previous = {tokens->bytes, 0};
    for (uint32_t i = 0; i < tokens->count && counts->node_count <= MAX_TRIE_NODES; i++) {
        const uint32_t token = order[i];
        const token_text text = text_of(tokens, token);
        const token_facts facts = facts_of(text);
        const bool can_finish = facts.is_whole || counts->has_continuations || counts->is_sparse;
        if (!text.length || !can_finish) continue;
        const bool begins_trie =
            !facts.plain_length && counts->node_count == counts->plain_node_count;
        const uint32_t shared =
            begins_trie ? 0 : least(common_length(previous, text), text.length - 1);
        for (uint32_t depth = shared; depth < text.length; depth++)
            path[depth] = counts->node_count++;
        if (facts.plain_length) counts->plain_node_count = counts->node_count;
        counts->char_count += facts.plain_length == 1;
        previous = text;
        if (!index) continue;

        trie_node *trie = (trie_node *)trie_of(index);
        for (uint32_t depth = 0; depth < text.length; depth++) {
            trie_node *node = trie + path[depth];
            if (depth >= shared) *node = (trie_node){text.bytes[depth], 0, depth + 1, NOT_A_TOKEN};
            node->after_children = counts->node_count;
        }
        trie[counts->node_count - 1].token = token;
        ((uint32_t *)token_nodes(index))[token] = counts->node_count;
        if (facts.plain_length) set_bit((uint32_t *)plain_tokens(index, facts.plain_length), token);
        if (facts.plain_length == 1) {
            ((uint32_t *)char_tokens(index))[counts->char_count - 1] = facts.last_code;
        }
    }
}

static size_t size_of(const sieve_token_index *index) {
    if (index->node_count > MAX_TRIE_NODES) return 0;
    const size_t words =
        (MAX_PLAIN_LENGTH + 1) * index->mask_words + index->count + index->char_count;
    return sizeof *index + words * sizeof(uint32_t) + index->node_count * sizeof(trie_node);
}

size_t sieve_token_index_size(const sieve_token_list *tokens, uint32_t *order) {
    const uint32_t count = tokens->count;
    if (count == 0 || count > SIEVE_MAX_VOCAB) return 0;
    uint32_t plain = 0, others = count;
    for (uint32_t t = 0; t < count; t++) {
        if (tokens->offsets[t + 1] < tokens->offsets[t]) return 0;
    }
    for (uint32_t t = 0; t < count; t++) {
        order[facts_of(text_of(tokens, t)).plain_length ? plain++ : --others] = t;
    }
    sort_tokens(tokens, order, plain, order + count);
    sort_tokens(tokens, order + plain, count - plain, order + count);
    sieve_token_index counts = header_of(tokens);
    lay_out(tokens, order, &counts, NULL);
    return size_of(&counts);
}

sieve_token_index *sieve_token_index_init(void *memory, size_t size, const sieve_token_list *tokens,
                                          const uint32_t *order) {
    sieve_token_index totals = header_of(tokens), counts = totals;
    lay_out(tokens, order, &totals, NULL);
    if (!block_holds(memory, size, size_of(&totals))) return NULL;
    sieve_token_index *index = memset(memory, 0, size_of(&totals));
    *index = totals;
    index->has_many_chars =
        !totals.is_sparse && (totals.has_continuations || totals.char_count > MANY_CHARS);
    lay_out(tokens, order, &counts, index);
    for (uint32_t t = 0; t < tokens->count; t++) {
        if (tokens->kinds[t] == SIEVE_END_TOKEN) set_bit(index->words, t);
    }
    /* So far each mask of plain tokens has just one length. */
    for (uint32_t i = 2 * index->mask_words; i < (MAX_PLAIN_LENGTH + 1) * index->mask_words; i++) {
        index->words[i] |= index->words[i - index->mask_words];
    }
    return index;
}

uint32_t sieve_token_bytes(const sieve_token_index *index, uint32_t token, uint8_t *bytes) {
    /* One past the token's node, so that 0 is none. */
    const uint32_t end = token < index->count ? token_nodes(index)[token] : 0;
    const trie_node *trie = trie_of(index);
    uint32_t length = 0;
    for (uint32_t i = end > index->plain_node_count ? index->plain_node_count : 0; i < end;) {
        if (trie[i].after_children < end) {
            i = trie[i].after_children;
        } else {
            bytes[length++] = (uint8_t)trie[i++].byte;
        }
    }
    return length;
}

uint32_t sieve_next_spellable(const sieve_token_index *index, uint32_t code) {
    const uint32_t last_by_bytes = index->has_continuations ? LAST_CODE : 0x7f;
    while (code <= last_by_bytes) {
        const uint32_t missing = utf8_length(code) - 1;
        if (index->is_token[utf8_byte(code, missing)] && !is_surrogate(code)) return code;
        code = last_of((code_block){code, missing}) + 1;
    }
    const uint32_t *chars = char_tokens(index);
    uint32_t low = 0, high = index->char_count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (chars[middle] < code) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < index->char_count ? chars[low] : NO_CODE;
}
