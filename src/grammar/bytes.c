#include "bytes.h"
#include "sets.h"

/* A state inside a character has one entry: its block in `node` and `ticks_left`, and the state
 * before or after the character in `callers`. */
static code_block open_block(const thread_set *set) {
    if (!is_inside_char(set)) return (code_block){0, 0};
    return (code_block){set->threads->node, set->threads->ticks_left};
}

/* `sure_bytes` and `flags` are those of the states that the character can lead to. */
static set_id state_inside(sieve_grammar *grammar, set_kind kind, code_block block, set_id whole,
                           uint32_t sure_bytes, uint32_t flags) {
    const grammar_thread entry = {
        .node = block.first, .callers = whole, .ticks_left = block.missing};
    const set_id id = sieve_set_of(grammar, kind, entry);
    if (!id) return NONE;
    thread_set *set = set_at(grammar, id);
    set->flags =
        (flags & IS_UNSURE) | (set_at(grammar, whole)->flags & (KNOWS_TEXTS | IN_DISTINCT));
    if (set->enough_tokens == UINT32_MAX) set_sure_bytes(grammar, set, sure_bytes + block.missing);
    return id;
}

static set_id inside_any_char(sieve_grammar *grammar, uint32_t missing, set_id after) {
    if (!missing || !after) return after;
    const thread_set *set = set_at(grammar, after);
    return state_inside(grammar, INSIDE_ANY_CHAR, (code_block){0, missing}, after, set->sure_bytes,
                        set->flags);
}

/* NONE if no character of the block can follow `before`. */
static set_id inside_char(sieve_grammar *grammar, code_block block, set_id before) {
    const uint32_t last = least(last_of(block), LAST_CODE);
    uint32_t sure_bytes = NEVER, flags = 0;
    bool can_follow = false;
    for (uint32_t code = block.first; code <= last && !grammar->is_full;) {
        const state_move move = sieve_read_char(grammar, before, code, true);
        const thread_set *after = set_at(grammar, move.state);
        code = move.last + 1;
        if (!move.state) continue;
        can_follow = true;
        flags |= after->flags;
        sure_bytes = least(sure_bytes, after->sure_bytes);
        if (sure_bytes + utf8_length(last) <= set_at(grammar, before)->sure_bytes) break;
    }
    return can_follow ? state_inside(grammar, INSIDE_CHAR, block, before, sure_bytes, flags) : NONE;
}

/* A sparse vocabulary's endings are found by trying its tokens, which needs every text. */
static bool masks_forget(const sieve_grammar *grammar) { return !grammar->index->is_sparse; }

/* Of the characters from `code` to `last`, the lowest that leaves the fewest bytes to read. One
 * that the tokens cannot spell by itself is a last resort: a sparse vocabulary may have it in a
 * word. */
static uint32_t best_char(sieve_grammar *grammar, set_id state, uint32_t code, uint32_t last) {
    uint32_t best = NO_CODE, best_rank = UINT32_MAX;
    while (code <= last && best_rank > 2 * set_at(grammar, state)->bytes && !grammar->is_full) {
        const state_move move = sieve_read_char(grammar, state, code, true);
        const uint32_t spellable =
            move.state ? sieve_next_spellable(grammar->index, code) : NO_CODE;
        const bool is_spellable = spellable <= least(move.last, last);
        const uint32_t chosen = is_spellable ? spellable : code;
        const uint32_t rank =
            2 * (utf8_length(chosen) + set_at(grammar, move.state)->bytes) + !is_spellable;
        if (move.state && (is_spellable || grammar->index->is_sparse) && rank < best_rank) {
            best_rank = rank;
            best = chosen;
        }
        code = move.last + 1;
    }
    return best;
}

static state_move move_by_byte(sieve_grammar *grammar, set_id state, uint32_t byte,
                               bool may_forget) {
    const thread_set *set = set_at(grammar, state);
    const code_block open = open_block(set);
    const set_id whole = open.missing ? set->threads->callers : state;
    if (set->kind == INSIDE_ANY_CHAR) {
        if (byte < FIRST_CONTINUATION) return (state_move){NONE, FIRST_CONTINUATION - 1};
        if (byte > LAST_CONTINUATION) return (state_move){NONE, UINT8_MAX};
        return (state_move){inside_any_char(grammar, open.missing - 1, whole), LAST_CONTINUATION};
    }
    const code_block block = block_after(open, byte);
    if (block.first == NO_CODE) {
        return (state_move){NONE, !open.missing && byte < FIRST_LEAD ? FIRST_LEAD - 1 : byte};
    }
    const state_move move = sieve_read_char(grammar, whole, block.first, may_forget);
    if (byte < FIRST_CONTINUATION) return (state_move){move.state, least(move.last, 0x7f)};

    /* Some lead bytes take only part of the continuations, and then it matters which were read. */
    const bool takes_any =
        grammar->index->has_continuations && block.first % (1u << 6 * block.missing) == 0;
    if (block.missing && (move.last < last_of(block) || (move.state && !takes_any))) {
        return (state_move){inside_char(grammar, block, whole), byte};
    }
    for (; byte < UINT8_MAX; byte++) {
        const code_block next = block_after(open, byte + 1);
        if (next.missing != block.missing || last_of(next) > move.last) break;
    }
    return (state_move){inside_any_char(grammar, block.missing, move.state), byte};
}

set_id sieve_read_exactly(sieve_grammar *grammar, set_id state, const uint8_t *bytes,
                          uint32_t count) {
    for (uint32_t i = 0; i < count && state; i++) {
        const thread_set *set = set_at(grammar, state);
        const uint32_t known =
            set->flags & IN_DISTINCT ? 0 : words_at(grammar, set->notes.row)[bytes[i]];
        state = known ? known - 1 : move_by_byte(grammar, state, bytes[i], false).state;
    }
    return state;
}

set_id sieve_read_byte(sieve_grammar *grammar, set_id state, uint32_t byte) {
    state_notes *notes = &set_at(grammar, state)->notes;
    if (!notes->row) notes->row = sieve_take_words(grammar, ROW_WORDS);
    if (!notes->row) return NONE;
    uint32_t *row = words_at(grammar, notes->row);
    if (row[byte]) return row[byte] - 1;
    const state_move move = move_by_byte(grammar, state, byte, masks_forget(grammar));
    if (set_at(grammar, move.state)->flags & IS_UNSURE) return move.state;
    for (; byte <= move.last; byte++) row[byte] = move.state + 1;
    return move.state;
}

uint8_t sieve_ending_byte(sieve_grammar *grammar, set_id state) {
    const thread_set *set = set_at(grammar, state);
    const code_block open = open_block(set);
    if (set->kind == INSIDE_ANY_CHAR) return FIRST_CONTINUATION;
    if (set->kind == INSIDE_CHAR) {
        const uint32_t last = least(last_of(open), LAST_CODE);
        return utf8_byte(best_char(grammar, set->threads->callers, open.first, last),
                         open.missing - 1);
    }
    const uint32_t code = best_char(grammar, state, 0, LAST_CODE);
    return utf8_byte(code, utf8_length(code) - 1);
}
