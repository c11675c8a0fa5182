/* Counts the reply's tokens between `start` and `end`, and at the budget forces `closing + end`.
 *
 * Any other control token, such as the end of a turn or the tag of a tool call, ends the thinking
 * too. So only the reply's own turn can leave it open. */
#include "../survivors/edits.h"
#include "stage.h"

/* What the text of the current line ends with. A tag after the last two is only mentioned. */
enum { BLANK_LINE, AFTER_TEXT, AFTER_QUOTE, AFTER_TEXT_AND_SPACE };

typedef struct {
    uint32_t spent;   /* tokens of thinking, in all of the reply */
    uint16_t matched; /* bytes of the marker that comes next, `start` or `end` */
    uint16_t written; /* bytes of the forced text */
    sieve_utf8 open;
    uint8_t is_thinking;
    /* These stay 0 unless `start` is a tag. */
    uint8_t line;
    uint8_t is_mention;        /* the match that has begun is one */
    uint8_t ends_with_mention; /* white space aside */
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

/* The prompt can leave the thinking open, but spends none of the budget. A tag at its very end was
 * put there to open the thinking, whatever comes before it. */
static thought in_reply(const thought *t, uint32_t position) {
    if (position > 0) return *t;
    if (t->ends_with_mention) return (thought){.open = t->open, .is_thinking = true};
    return (thought){.matched = t->matched,
                     .open = t->open,
                     .is_thinking = t->is_thinking,
                     .is_mention = t->is_mention};
}

static sieve_text forced_text(const sieve_stage *stage, const void *state, uint32_t position) {
    const thinking_budget_params *params = stage->params;
    const thought t = in_reply(state, position);
    const bool must_close =
        t.is_thinking && t.spent >= params->tokens && (t.written > 0 || t.open.missing == 0);
    return must_close ? left_to_write(stage, t.written) : (sieve_text){NULL, 0};
}

static bool is_tag(sieve_text marker) {
    const uint8_t first = marker.bytes[0];
    const uint8_t last = marker.bytes[marker.length - 1];
    return marker.length > 3 && ((first == '<' && last == '>') || (first == '[' && last == ']'));
}

static void follow_line(thought *t, uint32_t code) {
    if (code == UNFINISHED) return;
    if (code == '\n' || code == '\r') {
        t->line = BLANK_LINE;
    } else if (code == ' ' || code == '\t') {
        if (t->line != BLANK_LINE) t->line = AFTER_TEXT_AND_SPACE;
    } else {
        code = sieve_straight_form(code);
        t->line = code == '"' || code == '\'' || code == '`' ? AFTER_QUOTE : AFTER_TEXT;
        t->ends_with_mention = false;
    }
}

/* Returns whether this byte finishes a marker. */
static bool read_marker_byte(const sieve_stage *stage, thought *t, uint8_t byte) {
    const thinking_budget_params *params = stage->params;
    const markers *m = stage->prepared;
    const sieve_text marker = list_text(t->is_thinking ? &params->end : &params->start);
    t->matched = matched_after(marker, t->is_thinking ? &m->end : &m->start, t->matched, byte);
    if (t->matched == 1) t->is_mention = !t->is_thinking && t->line >= AFTER_QUOTE;
    const uint32_t code = read_byte(&t->open, byte);
    if (is_tag(list_text(&params->start))) follow_line(t, code);
    if (t->matched < marker.length) return false;
    t->ends_with_mention = t->is_mention;
    t->is_thinking = !t->is_thinking && !t->is_mention;
    t->matched = t->written = t->is_mention = 0;
    return true;
}

/* Returns whether the text ends a marker, or all of it lies within one that has begun. */
static bool read_text(const sieve_stage *stage, thought *t, sieve_text text) {
    bool ends_marker = false;
    for (uint32_t i = 0; i < text.length; i++) {
        ends_marker = read_marker_byte(stage, t, text.bytes[i]);
    }
    return ends_marker || (text.length > 0 && t->matched >= text.length);
}

static void read_token(const sieve_stage *stage, void *state, sieve_next_token next) {
    const thinking_budget_params *params = stage->params;
    const sieve_text text = token_text(stage->vocabulary, next.id);
    const sieve_text forced = forced_text(stage, state, next.position);
    thought *t = state;
    *t = in_reply(t, next.position);

    /* Any other token spoils the forced text, which then starts again. */
    const bool obeys = text.length < forced.length && sieve_starts_with(forced, text);
    t->written = obeys ? (uint16_t)(t->written + text.length) : 0;
    t->spent += t->is_thinking && t->spent < UINT32_MAX;
    const bool was_thinking = t->is_thinking;
    if (read_text(stage, t, text) || obeys || !is_control(stage->vocabulary, next.id) ||
        sieve_same_text(text, list_text(&params->start)) ||
        sieve_same_text(text, list_text(&params->end))) {
        return;
    }

    /* Another control token ends the thinking, and may itself begin a longer `start`. */
    const thought closed = {.spent = t->spent};
    *t = closed;
    if (was_thinking && !read_text(stage, t, text)) *t = closed;
}

static bool state_is_valid(const sieve_stage *stage, const void *state) {
    const thinking_budget_params *params = stage->params;
    const thought *t = state;
    return t->is_thinking <= 1 && utf8_is_valid(t->open) &&
           t->matched < (t->is_thinking ? params->end.length : params->start.length) &&
           t->written < params->closing.length + params->end.length;
}

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const sieve_text forced = forced_text(&call->stage, call->state, call->reply_length);
    if (forced.length == 0) return SIEVE_OK;
    const uint32_t token = sieve_longest_token(call->stage.vocabulary, forced);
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
    .prepared_size = prepared_size,
    .prepare = prepare,
    .state_size = sizeof(thought),
    .state_is_valid = state_is_valid,
    .read_token = read_token,
    .forced_text = forced_text,
};
