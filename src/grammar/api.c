#include "../kernels/arena.h"
#include "bytes.h"
#include "endings.h"
#include "mask.h"
#include "sets.h"
#include <string.h>

/* What a block has beyond the program's own needs: at least, and the most that is used. */
enum { LEAST_SPARE = 1 << 16, MOST_SPARE = 1 << 30 };

static thread_list take_list(sieve_arena *arena, uint32_t capacity) {
    listed_thread *entries = arena_take(arena, capacity, sizeof(listed_thread));
    uint32_t *buckets = arena_take(arena, capacity, sizeof(uint32_t));
    if (buckets) memset(buckets, 0, capacity * sizeof *buckets);
    return (thread_list){entries, buckets, 0, capacity};
}

/* Lays out the arrays whose sizes the program fixes. Returns the least size of the whole block. */
static size_t take_fixed(sieve_arena *arena, sieve_grammar *grammar) {
    grammar_program *program = &grammar->program;
    arena_take(arena, 1, sizeof *grammar);
    program->facts = arena_take(arena, program->node_count, sizeof(node_facts));
    grammar->rules = arena_take(arena, program->rule_count, sizeof(rule_notes));
    grammar->mask_path = arena_take(arena, MAX_TOKEN_BYTES + 1, sizeof(set_id));
    grammar->ending_path = arena_take(arena, MAX_TOKEN_BYTES + 1, sizeof(set_id));
    grammar->search_path = arena_take(arena, MAX_TOKEN_BYTES + 1, sizeof(set_id));
    const size_t to_study = (size_t)program->node_count * STUDY_WORDS_PER_NODE * sizeof(uint32_t);
    return (size_t)arena->used + to_study + LEAST_SPARE;
}

size_t sieve_grammar_size(const uint32_t *program, size_t words) {
    sieve_grammar grammar;
    if (!sieve_open_program(&grammar.program, program, words)) return 0;
    return take_fixed(&(sieve_arena){NULL, 0}, &grammar);
}

sieve_grammar *sieve_grammar_init(void *memory, size_t size, const sieve_token_index *index,
                                  const uint32_t *program, size_t words) {
    if (!block_holds(memory, size, sieve_grammar_size(program, words))) return NULL;
    sieve_grammar *grammar = memset(memory, 0, sizeof *grammar);
    sieve_arena arena = {memory, 0};
    grammar->index = index;
    sieve_open_program(&grammar->program, program, words);
    take_fixed(&arena, grammar);
    sieve_study_program(&grammar->program, index, (uint32_t *)(arena.base + arena.used));

    const size_t fixed = (size_t)arena.used;
    const uint32_t spare = size - fixed < MOST_SPARE ? (uint32_t)(size - fixed) : MOST_SPARE;
    /* The two lists get about a fifth, and the buckets enough for sets of the usual size. */
    grammar->followed = take_list(&arena, spare / 256);
    grammar->searched = take_list(&arena, spare / 512);
    grammar->bucket_count = spare / 256;
    grammar->buckets = arena_take(&arena, grammar->bucket_count, sizeof(set_id));
    grammar->store = arena.base + arena.used;
    grammar->store_size = (spare - (uint32_t)(arena.used - fixed)) / 4 * 4;
    sieve_clear_store(grammar, NONE);
    grammar->clearings = 0;
    return grammar;
}

uint32_t sieve_grammar_clearings(const sieve_grammar *grammar) { return grammar->clearings; }

/* After some work on the matcher's state: whether it did not fit, and is worth doing again now that
 * the store has been cleared. If it had been cleared already, the grammar stays full. */
static bool must_retry(sieve_grammar *grammar, sieve_grammar_matcher *matcher, uint32_t *tries) {
    if (!grammar->is_full || ++*tries > 1) return false;
    matcher->state = sieve_clear_store(grammar, matcher->state);
    matcher->clearings = grammar->clearings;
    return true;
}

static sieve_status status_of(const sieve_grammar *grammar, sieve_status status) {
    return grammar->is_full ? SIEVE_OUT_OF_MEMORY : status;
}

static set_id read_token(sieve_grammar *grammar, set_id state, uint32_t token) {
    if (token < grammar->index->count && has_bit(end_tokens(grammar->index), token)) {
        return set_at(grammar, state)->flags & IS_COMPLETE ? sieve_ended_state(grammar, state)
                                                           : NONE;
    }
    uint8_t bytes[MAX_TOKEN_BYTES];
    const uint32_t length = sieve_token_bytes(grammar->index, token, bytes);
    return length ? sieve_read_exactly(grammar, state, bytes, length) : NONE;
}

/* Makes the matcher's `state` good, by reading its reply again if the store has lost it. */
static sieve_status find_state(sieve_grammar *grammar, sieve_grammar_matcher *matcher) {
    if (grammar->is_full) sieve_clear_store(grammar, NONE);
    if (matcher->state && matcher->clearings == grammar->clearings) return SIEVE_OK;
    matcher->state = NONE;
    for (uint32_t length = 0; length <= matcher->length; length++) {
        set_id state = NONE;
        uint32_t tries = 0;
        do {
            state = length ? read_token(grammar, matcher->state, matcher->tokens[length - 1])
                           : sieve_start_state(grammar);
        } while (must_retry(grammar, matcher, &tries));
        matcher->state = grammar->is_full ? NONE : state;
        if (!matcher->state)
            return status_of(grammar, length ? SIEVE_BAD_TOKEN : SIEVE_UNSPELLABLE);
    }
    matcher->clearings = grammar->clearings;
    return SIEVE_OK;
}

/* Whether there is room for a text token, and for the end token after it. */
static bool has_room(const sieve_grammar_matcher *matcher) {
    return !matcher->max_tokens || matcher->length + 2 <= matcher->max_tokens;
}

/* For text, after the next token. A sparse vocabulary must find an ending even with no limit. */
static uint32_t tokens_left(const sieve_grammar *grammar, const sieve_grammar_matcher *matcher) {
    if (!matcher->max_tokens) return grammar->index->is_sparse ? NEVER - 1 : NO_LIMIT;
    return has_room(matcher) ? least(matcher->max_tokens - matcher->length - 2, NEVER - 1) : 0;
}

sieve_status sieve_grammar_allowed(sieve_grammar *grammar, sieve_grammar_matcher *matcher,
                                   uint32_t *mask) {
    const sieve_status status = find_state(grammar, matcher);
    if (status) return status;
    mask_job job = {
        .state = matcher->state, .tokens_left = tokens_left(grammar, matcher), .mask = mask};
    if (!sieve_mask_text(grammar, &job)) return SIEVE_OUT_OF_MEMORY;
    matcher->state = job.state;
    matcher->clearings = grammar->clearings;
    const uint32_t words = grammar->index->mask_words;
    for (uint32_t i = 0; i < words && !has_room(matcher); i++) {
        job.was_limited |= mask[i] != 0;
        mask[i] = 0;
    }
    if (set_at(grammar, job.state)->flags & IS_COMPLETE) {
        for (uint32_t i = 0; i < words; i++) mask[i] |= end_tokens(grammar->index)[i];
    }
    matcher->was_limited |= job.was_limited;
    return SIEVE_OK;
}

static sieve_status try_token(sieve_grammar *grammar, sieve_grammar_matcher *matcher,
                              uint32_t token, set_id *next) {
    const sieve_status status = find_state(grammar, matcher);
    if (status) return status;
    bool fits = false;
    uint32_t tries = 0;
    do {
        *next = read_token(grammar, matcher->state, token);
        fits = *next && (has_bit(end_tokens(grammar->index), token) ||
                         (has_room(matcher) &&
                          sieve_ends_within(grammar, *next, tokens_left(grammar, matcher))));
        if (*next && !fits && sieve_fewest_tokens(grammar, *next) == NEVER) *next = NONE;
    } while (must_retry(grammar, matcher, &tries));
    return status_of(grammar, fits ? SIEVE_OK : SIEVE_BAD_TOKEN);
}

sieve_status sieve_grammar_allows(sieve_grammar *grammar, sieve_grammar_matcher *matcher,
                                  uint32_t token) {
    set_id next = NONE;
    const sieve_status status = try_token(grammar, matcher, token, &next);
    matcher->was_limited |= status == SIEVE_BAD_TOKEN && next;
    return status;
}

sieve_status sieve_grammar_accept(sieve_grammar *grammar, sieve_grammar_matcher *matcher,
                                  uint32_t token) {
    if (matcher->length >= matcher->capacity) return SIEVE_OUT_OF_MEMORY;
    set_id next = NONE;
    const sieve_status status = try_token(grammar, matcher, token, &next);
    if (status) return status;
    matcher->tokens[matcher->length++] = token;
    matcher->state = next;
    return SIEVE_OK;
}

sieve_status sieve_grammar_is_complete(sieve_grammar *grammar, sieve_grammar_matcher *matcher,
                                       bool *is_complete) {
    const sieve_status status = find_state(grammar, matcher);
    if (!status) *is_complete = set_at(grammar, matcher->state)->flags & IS_COMPLETE;
    return status;
}

sieve_status sieve_grammar_tokens_needed(sieve_grammar *grammar, sieve_grammar_matcher *matcher,
                                         uint32_t *count) {
    const sieve_status status = find_state(grammar, matcher);
    if (status) return status;
    const uint32_t for_text = matcher->max_tokens && has_room(matcher)
                                  ? least(tokens_left(grammar, matcher) + 1, NEVER - 1)
                                  : 0;
    uint32_t tries = 0;
    do {
        sieve_ends_within(grammar, matcher->state, for_text);
        *count = set_at(grammar, matcher->state)->enough_tokens + 1;
    } while (must_retry(grammar, matcher, &tries));
    return status_of(grammar, *count > NEVER ? SIEVE_UNSPELLABLE : SIEVE_OK);
}

/* The one character that can follow, as the move's `last`. Its state is NONE if there is a choice.
 */
static state_move only_char(sieve_grammar *grammar, set_id state) {
    const state_move choice = {NONE, NO_CODE};
    const thread_set *set = set_at(grammar, state);
    if (set->flags & IS_COMPLETE || is_inside_char(set)) return choice;
    state_move only = choice;
    for (uint32_t code = 0; code <= LAST_CODE && !grammar->is_full;) {
        const state_move move = sieve_read_char(grammar, state, code, false);
        if (move.state && (only.state || move.last > code)) return choice;
        if (move.state) only = move;
        code = move.last + 1;
    }
    return only;
}

sieve_status sieve_grammar_forced_text(sieve_grammar *grammar, sieve_grammar_matcher *matcher,
                                       uint8_t *text, uint32_t capacity, uint32_t *length) {
    const sieve_status status = find_state(grammar, matcher);
    if (status) return status;
    uint32_t tries = 0;
    do {
        *length = 0;
        state_move move = only_char(grammar, matcher->state);
        while (move.state && utf8_length(move.last) <= capacity - *length) {
            for (uint32_t i = utf8_length(move.last); i-- > 0;)
                text[(*length)++] = utf8_byte(move.last, i);
            move = only_char(grammar, move.state);
        }
    } while (must_retry(grammar, matcher, &tries));
    return status_of(grammar, SIEVE_OK);
}
