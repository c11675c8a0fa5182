#include "endings.h"
#include "bytes.h"

/* A search looks for a shorter ending than the planned one, or for any at all where a sparse
 * vocabulary cannot spell that. Its value is the work that it may do, in trie nodes visited. */
typedef enum { FOR_SHORTER = 1 << 15, FOR_ANY = 1 << 19 } search_goal;

/* What a search counts for each state that it finds. */
enum { NODES_PER_STATE = 128 };

static state_notes *notes_of(const sieve_grammar *grammar, set_id state) {
    return &set_at(grammar, state)->notes;
}

/* The fewest tokens that spell the state's ending, given those of the later states along it. */
static uint32_t spell_ending(const sieve_grammar *grammar, set_id state) {
    const trie_node *trie = trie_of(grammar->index);
    set_id *path = grammar->ending_path;
    uint32_t fewest = NEVER;
    path[0] = state;
    for (uint32_t i = 0; i < grammar->index->node_count;) {
        const trie_node node = trie[i];
        const state_notes *from = notes_of(grammar, path[node.depth - 1]);
        if (node.byte != from->ending_byte || !from->after_ending_byte) {
            i = node.after_children;
            continue;
        }
        path[node.depth] = from->after_ending_byte;
        const uint32_t with_token = notes_of(grammar, from->after_ending_byte)->planned_tokens;
        if (node.token != NOT_A_TOKEN) fewest = least(fewest, with_token);
        i++;
    }
    return fewest;
}

/* The fewest tokens that spell the text of sieve_ending_byte. */
static uint32_t planned_tokens(sieve_grammar *grammar, set_id state) {
    /* Out along the ending until the count is known, and then back. */
    set_id previous = NONE;
    for (set_id id = state; id && !notes_of(grammar, id)->planned_tokens;) {
        state_notes *notes = notes_of(grammar, id);
        if (set_at(grammar, id)->flags & IS_COMPLETE) {
            notes->planned_tokens = 1;
            break;
        }
        notes->planned_tokens = NEVER + 1;
        notes->before_in_ending = previous;
        notes->ending_byte = sieve_ending_byte(grammar, id);
        notes->after_ending_byte = sieve_read_exactly(grammar, id, &notes->ending_byte, 1);
        previous = id;
        id = notes->after_ending_byte;
    }
    for (; previous && !grammar->is_full;
         previous = notes_of(grammar, previous)->before_in_ending) {
        notes_of(grammar, previous)->planned_tokens = spell_ending(grammar, previous) + 1;
    }
    return notes_of(grammar, state)->planned_tokens - 1;
}

static uint32_t tokens_by_plain_char(sieve_grammar *grammar, set_id state) {
    if (!(set_at(grammar, state)->flags & AVOIDS_TEXTS) || !grammar->index->has_many_chars)
        return NEVER;
    const set_id next = sieve_read_plain(grammar, state);
    return next ? least(set_at(grammar, next)->sure_bytes + BYTES_TO_GET_CLEAR, NEVER) : NEVER;
}

static bool is_worth_searching(sieve_grammar *grammar, set_id state, search_goal goal) {
    if (goal == FOR_ANY) return planned_tokens(grammar, state) == NEVER;
    /* A mask that forgot a text must come to the same count as the matcher that knows it. */
    return !(set_at(grammar, state)->flags & KNOWS_TEXTS);
}

/* Links each new state that one token leads to onto `found`. Returns the number of nodes visited,
 * and stops once that passes `most_nodes`. */
static uint32_t find_next_states(sieve_grammar *grammar, set_id state, set_id *found,
                                 uint32_t most_nodes) {
    const sieve_token_index *index = grammar->index;
    const uint32_t flags = set_at(grammar, state)->flags;
    /* There are too many plain tokens to try, and in a string they seldom bring the end nearer. */
    uint32_t i = flags & READS_ALL_PLAIN && !index->is_sparse ? index->plain_node_count : 0;
    uint32_t visited = 0;
    set_id *path = grammar->search_path;
    path[0] = state;
    for (; i < index->node_count && visited <= most_nodes; visited++) {
        const trie_node node = trie_of(index)[i];
        set_id next = sieve_read_byte(grammar, path[node.depth - 1], node.byte);
        if (set_at(grammar, next)->flags & IS_UNSURE) next = NONE;
        path[node.depth] = next;
        state_notes *notes = notes_of(grammar, next);
        i = next ? i + 1 : node.after_children;
        if (!next || node.token == NOT_A_TOKEN || notes->search == grammar->searches) continue;
        notes->search = grammar->searches;
        notes->next_found = *found;
        *found = next;
        visited += NODES_PER_STATE;
    }
    return visited;
}

/* The shortest ending in bytes need not be the shortest in tokens, so this tries every token, then
 * every pair, and so on. Only whole rounds count: a search from the next state then has no more to
 * visit, and is sure to find the rest of the same ending. */
static uint32_t search(sieve_grammar *grammar, set_id state, search_goal goal) {
    state_notes *notes = notes_of(grammar, state);
    const uint32_t most_nodes = goal;
    uint32_t fewest = planned_tokens(grammar, state), visited = 0;
    notes->search = ++grammar->searches;
    notes->next_found = NONE;
    set_id reached = state;
    for (uint32_t round = 1; round < fewest && reached && !grammar->is_full; round++) {
        set_id found = NONE;
        for (; reached && visited <= most_nodes; reached = notes_of(grammar, reached)->next_found) {
            if (!is_worth_searching(grammar, reached, goal)) continue;
            visited += find_next_states(grammar, reached, &found, most_nodes - visited);
        }
        if (visited > most_nodes) break;
        for (reached = found; found; found = notes_of(grammar, found)->next_found) {
            fewest = least(fewest, round + planned_tokens(grammar, found));
        }
    }
    return fewest;
}

static uint32_t searched_tokens(sieve_grammar *grammar, set_id state) {
    state_notes *notes = notes_of(grammar, state);
    if (!notes->searched_tokens) {
        const uint32_t any = grammar->index->is_sparse ? search(grammar, state, FOR_ANY) : NEVER;
        notes->searched_tokens = least(any, search(grammar, state, FOR_SHORTER)) + 1;
    }
    return notes->searched_tokens - 1;
}

bool sieve_ends_within(sieve_grammar *grammar, set_id state, uint32_t tokens) {
    /* The first count is the state's sure bytes, which it has had from the start. */
    uint32_t *enough = &set_at(grammar, state)->enough_tokens, count = *enough;
    if (count > tokens) count = least(count, tokens_by_plain_char(grammar, state));
    if (count > tokens) count = least(count, planned_tokens(grammar, state));
    if (count > tokens) count = least(count, searched_tokens(grammar, state));
    if (!grammar->is_full) *enough = count;
    return count <= tokens;
}

uint32_t sieve_fewest_tokens(sieve_grammar *grammar, set_id state) {
    sieve_ends_within(grammar, state, 0);
    return set_at(grammar, state)->enough_tokens;
}
