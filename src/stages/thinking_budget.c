/* Counts the reply's tokens between `start` and `end`, and at the budget forces `closing + end`. */
#include "../survivors/edits.h"
#include "stage.h"

typedef struct {
    uint32_t spent;   /* tokens of thinking, in all of the reply */
    uint16_t matched; /* bytes of the marker that comes next, `start` or `end` */
    uint16_t written; /* bytes of the forced text */
    sieve_utf8 open;
    uint32_t is_thinking;
} thought;

/* For each count of matched bytes, the longest proper end of them that also begins the marker
 * (Knuth, Morris and Pratt 1977). */
typedef struct {
    uint16_t borders[SIEVE_MAX_TEXT + 1];
} marker_table;

typedef struct {
    marker_table start, end;
    uint8_t forced[2 * SIEVE_MAX_TEXT];
} markers;

static uint16_t matched_after(sieve_text marker, const marker_table *table, uint16_t matched,
                              uint8_t byte) {
    while (matched > 0 && marker.bytes[matched] != byte) matched = table->borders[matched];
    return matched + (marker.bytes[matched] == byte);
}

static void find_borders(sieve_text marker, marker_table *table) {
    table->borders[0] = table->borders[1] = 0;
    for (uint32_t i = 1; i < marker.length; i++) {
        table->borders[i + 1] = matched_after(marker, table, table->borders[i], marker.bytes[i]);
    }
}

static sieve_text left_to_write(const sieve_stage *stage, uint32_t written) {
    const thinking_budget_params *params = stage->params;
    const markers *m = stage->prepared;
    return (sieve_text){m->forced + written, params->closing.length + params->end.length - written};
}

static uint64_t prepared_size(const sieve_stage *stage) {
    (void)stage;
    return sizeof(markers);
}

static sieve_status prepare(const sieve_stage *stage, void *prepared) {
    const thinking_budget_params *params = stage->params;
    markers *m = prepared;
    find_borders(list_text(&params->start), &m->start);
    find_borders(list_text(&params->end), &m->end);
    memcpy(m->forced, list_items(&params->closing), params->closing.length);
    memcpy(m->forced + params->closing.length, list_items(&params->end), params->end.length);

    for (uint32_t written = 0; left_to_write(stage, written).length > 0;) {
        const uint32_t token =
            sieve_longest_token(stage->vocabulary, left_to_write(stage, written));
        if (token == SIEVE_NO_TOKEN) return SIEVE_UNSPELLABLE;
        written += token_text(stage->vocabulary, token).length;
    }
    return SIEVE_OK;
}

/* The prompt can leave the thinking open, but spends none of the budget. */
static thought in_reply(const thought *t, uint32_t reply_length) {
    return reply_length > 0 ? *t : (thought){0, t->matched, 0, t->open, t->is_thinking};
}

static bool must_close(const thought *t, const thinking_budget_params *params) {
    return t->is_thinking && t->spent >= params->tokens && (t->written > 0 || t->open.missing == 0);
}

static void hear(const sieve_stage *stage, void *state, uint32_t token, uint32_t reply_length) {
    const thinking_budget_params *params = stage->params;
    const markers *m = stage->prepared;
    const sieve_text text = token_text(stage->vocabulary, token);
    thought *t = state;
    *t = in_reply(t, reply_length);

    /* Any other token spoils the forced text, which then starts again. */
    const sieve_text left = left_to_write(stage, t->written);
    const bool obeys =
        must_close(t, params) && text.length < left.length && sieve_starts_with(left, text);
    t->written = obeys ? (uint16_t)(t->written + text.length) : 0;
    t->spent += t->is_thinking && t->spent < UINT32_MAX;
    for (uint32_t i = 0; i < text.length; i++) {
        const sieve_text marker = list_text(t->is_thinking ? &params->end : &params->start);
        read_byte(&t->open, text.bytes[i]);
        t->matched =
            matched_after(marker, t->is_thinking ? &m->end : &m->start, t->matched, text.bytes[i]);
        if (t->matched < marker.length) continue;
        t->is_thinking = !t->is_thinking;
        t->matched = t->written = 0;
    }
}

static bool state_is_valid(const sieve_stage *stage, const void *state) {
    const thinking_budget_params *params = stage->params;
    const thought *t = state;
    return t->is_thinking <= 1 && utf8_is_valid(t->open) &&
           t->matched < (t->is_thinking ? params->end.length : params->start.length) &&
           t->written < params->closing.length + params->end.length;
}

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const thought t = in_reply(call->state, call->reply_length);
    if (!must_close(&t, call->stage.params)) return SIEVE_OK;
    const uint32_t token =
        sieve_longest_token(call->stage.vocabulary, left_to_write(&call->stage, t.written));
    sieve_begin_edits(c);
    const uint32_t slot = sieve_slot_to_edit(c, token);
    if (slot != NO_SLOT) {
        sieve_keep_only(c, slot);
    } else {
        sieve_settle(c);
    }
    return SIEVE_OK;
}

const sieve_method sieve_thinking_budget = {
    .apply = apply,
    .lookahead = lowers_some,
    .needs_vocabulary = always,
    .prepared_size = prepared_size,
    .prepare = prepare,
    .state_size = sizeof(thought),
    .state_is_valid = state_is_valid,
    .hear = hear,
};
