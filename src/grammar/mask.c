/* A mask is one walk of the token trie, which skips whatever lies below a byte that cannot match.
 */
#include "mask.h"
#include "bytes.h"
#include "endings.h"
#include "sets.h"
#include <string.h>

/* A state's mask is kept once this many nodes have been visited for it. Most states come once. */
enum { NODES_WORTH_KEEPING = 4096 };

enum { NOT_BY_LENGTH = MAX_PLAIN_LENGTH + 1 };

/* If a plain token is allowed just when it has at most some number of characters, that number.
 * Otherwise NOT_BY_LENGTH. It follows just the threads that read every plain character: the state
 * after a token has at least those. */
static uint32_t allowed_plain_length(sieve_grammar *grammar, mask_job *job) {
    uint32_t flags = 0, length = 0, sure_bytes = 0;
    bool is_endless = false;
    set_id state = job->state;
    for (; !is_endless && set_at(grammar, state)->flags & READS_ALL_PLAIN; length++) {
        const set_id next = sieve_read_plain(grammar, state);
        if (!next) return NOT_BY_LENGTH;
        flags |= set_at(grammar, state)->flags | set_at(grammar, next)->flags;
        sure_bytes = most(sure_bytes, set_at(grammar, next)->sure_bytes);
        /* Two characters past the longest token, more texts are left than can have been taken. */
        is_endless = next == state || length > MAX_PLAIN_LENGTH;
        state = next;
    }
    if (!length || flags & IS_UNSURE || !grammar->index->has_many_chars) return NOT_BY_LENGTH;
    if (!is_endless && flags & (READS_SOME_PLAIN | AVOIDS_TEXTS)) return NOT_BY_LENGTH;
    job->enough_tokens = flags & AVOIDS_TEXTS ? sure_bytes + BYTES_TO_GET_CLEAR : sure_bytes;
    if (sure_bytes == NEVER) job->enough_tokens = NO_LIMIT;
    if (job->enough_tokens > job->tokens_left) {
        /* If no other thread reads a token, these are the very states, and any count will do. */
        if (flags & (READS_SOME_PLAIN | IN_DISTINCT)) return NOT_BY_LENGTH;
        job->enough_tokens = 0;
        state = job->state;
        for (uint32_t i = 0; i < length; i++) {
            state = sieve_read_plain(grammar, state);
            if (!sieve_ends_within(grammar, state, job->tokens_left)) return NOT_BY_LENGTH;
            job->enough_tokens = most(job->enough_tokens, set_at(grammar, state)->enough_tokens);
        }
    }
    return is_endless ? MAX_PLAIN_LENGTH : least(length, MAX_PLAIN_LENGTH);
}

/* Reads the bytes that lead to a trie node afresh, with no text forgotten. Fills in the path. */
static set_id read_to_node(sieve_grammar *grammar, set_id state, uint32_t target) {
    const trie_node *trie = trie_of(grammar->index);
    const uint32_t plain_count = grammar->index->plain_node_count;
    grammar->mask_path[0] = state;
    for (uint32_t i = target < plain_count ? 0 : plain_count; i <= target;) {
        if (trie[i].after_children <= target) {
            i = trie[i].after_children;
            continue;
        }
        const uint8_t byte = (uint8_t)trie[i].byte;
        state = grammar->mask_path[trie[i++].depth] = sieve_read_exactly(grammar, state, &byte, 1);
    }
    return state;
}

/* A node whose state is not in a row, or whose token may not leave time to finish. */
static set_id visit_slowly(sieve_grammar *grammar, mask_job *job, uint32_t i, bool is_afresh) {
    const trie_node node = trie_of(grammar->index)[i];
    const set_id from = grammar->mask_path[node.depth - 1];
    set_id state = is_afresh || !from ? NONE : sieve_read_byte(grammar, from, node.byte);
    if (is_afresh || set_at(grammar, state)->flags & IS_UNSURE)
        state = read_to_node(grammar, job->state, i);
    if (!state || node.token == NOT_A_TOKEN) return state;
    const bool fits = sieve_ends_within(grammar, state, job->tokens_left);
    const bool has_ending = fits || sieve_fewest_tokens(grammar, state) < NEVER;
    if (grammar->is_full) return NONE;
    if (fits) set_bit(job->mask, node.token);
    job->was_limited |= !fits && has_ending;
    job->enough_tokens = most(job->enough_tokens, set_at(grammar, state)->enough_tokens);
    return state;
}

/* Goes on from node `i` for as long as the rows know the way and the limit is far. Returns the node
 * at which it stopped. Nearly all of a mask's time is spent here. */
static uint32_t walk_rows(const sieve_grammar *grammar, mask_job *job, uint32_t i) {
    const trie_node *trie = trie_of(grammar->index);
    const uint32_t end = grammar->index->node_count, tokens_left = job->tokens_left;
    const char *store = grammar->store;
    set_id *path = grammar->mask_path;
    uint32_t *mask = job->mask, enough = job->enough_tokens, visited = 0;
    for (; i < end; visited++) {
        const trie_node node = trie[i];
        const uint32_t row = ((const thread_set *)(store + path[node.depth - 1]))->notes.row;
        const uint32_t known = ((const uint32_t *)(store + row))[node.byte];
        if (known == NONE + 1) {
            i = node.after_children;
            continue;
        }
        if (!known) break;
        const uint32_t needs = ((const thread_set *)(store + known - 1))->enough_tokens;
        if (needs > tokens_left) break;
        enough = most(enough, needs);
        /* With no branch, since whether a node is a token cannot be predicted. */
        mask[node.token % NOT_A_TOKEN / 32] |= (uint32_t)(node.token < NOT_A_TOKEN)
                                               << node.token % 32;
        path[node.depth] = known - 1;
        i++;
    }
    job->enough_tokens = enough;
    job->nodes_visited += visited;
    return i;
}

/* Returns false if the store is too small. */
static bool walk_trie(sieve_grammar *grammar, mask_job *job, uint32_t i) {
    grammar->mask_path[0] = job->state;
    while ((i = walk_rows(grammar, job, i)) < grammar->index->node_count) {
        set_id state = visit_slowly(grammar, job, i, false);
        if (grammar->is_full) {
            job->state = sieve_clear_store(grammar, job->state);
            state = visit_slowly(grammar, job, i, true);
            if (grammar->is_full) return false;
        }
        const trie_node node = trie_of(grammar->index)[i];
        grammar->mask_path[node.depth] = state;
        i = state ? i + 1 : node.after_children;
    }
    return true;
}

/* A mask that is kept is followed by its `enough_tokens`. */
bool sieve_mask_text(sieve_grammar *grammar, mask_job *job) {
    const sieve_token_index *index = grammar->index;
    const uint32_t words = index->mask_words, size = words * sizeof(uint32_t);
    const uint32_t kept = set_at(grammar, job->state)->notes.mask;
    if (kept && words_at(grammar, kept)[words] <= job->tokens_left) {
        memcpy(job->mask, words_at(grammar, kept), size);
        return true;
    }

    uint32_t length = allowed_plain_length(grammar, job);
    if (grammar->is_full) {
        job->state = sieve_clear_store(grammar, job->state);
        length = NOT_BY_LENGTH;
    }
    if (length == NOT_BY_LENGTH) {
        memset(job->mask, 0, size);
        job->enough_tokens = 0;
    } else {
        memcpy(job->mask, plain_tokens(index, length), size);
    }
    if (!walk_trie(grammar, job, length == NOT_BY_LENGTH ? 0 : index->plain_node_count))
        return false;

    state_notes *notes = &set_at(grammar, job->state)->notes;
    notes->nodes_walked += job->nodes_visited;
    if (notes->nodes_walked < NODES_WORTH_KEEPING || job->enough_tokens > job->tokens_left)
        return true;
    if (!notes->mask) notes->mask = sieve_take_words(grammar, words + 1);
    if (notes->mask) {
        memcpy(words_at(grammar, notes->mask), job->mask, size);
        words_at(grammar, notes->mask)[words] = job->enough_tokens;
    } else {
        job->state = sieve_clear_store(grammar, job->state);
    }
    return true;
}
