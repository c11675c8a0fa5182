#include "candidates.h"

/* A mask that leaves no more blocks than this has its tokens listed at once. */
enum { FEW_BLOCKS = 32 };

static sieve_bounds take_bounds(sieve_arena *arena, uint32_t groups) {
    float *low = arena_take(arena, groups, BLOCK * sizeof *low);
    return (sieve_bounds){low, arena_take(arena, groups, BLOCK * sizeof *low)};
}

void sieve_candidates_layout(sieve_candidates *c, sieve_arena *arena, uint32_t length) {
    sieve_row_layout(&c->row, arena, length);
    c->opened = arena_take(arena, c->row.groups, sizeof *c->opened);
    c->copied = arena_take(arena, c->row.blocks, sizeof *c->copied);
    c->mass_bounds = take_bounds(arena, c->row.groups);
    c->term_bounds = take_bounds(arena, c->row.groups);
    /* Spare entries: sieve_weigh rounds its count up to a multiple of four, and sieve_tally writes
     * each id just past the list's end before it knows whether to keep it. */
    c->values = arena_take(arena, length + 3, sizeof *c->values);
    c->weights = arena_take(arena, length + 3, sizeof *c->weights);
    c->ids = arena_take(arena, length + 1, sizeof *c->ids);
    c->slots = arena_take(arena, length, sizeof *c->slots);
}

static inline void copy_from_block(sieve_candidates *c, uint32_t block, float threshold) {
    const float *logits = row_block(&c->row, block);
    const uint64_t copied = c->opened[block / BLOCK] >> block % BLOCK & 1 ? c->copied[block] : 0;
    uint64_t fresh = sieve_at_least(logits, threshold) & ~(c->row.hidden[block] | copied);
    c->opened[block / BLOCK] |= UINT64_C(1) << block % BLOCK;
    c->copied[block] = copied | fresh;

    double *value = c->values + c->count;
    uint32_t *id = c->ids + c->count;
    c->count += count_bits(fresh);
    if (fresh == UINT64_MAX) {
        VECTORIZED
        for (uint32_t i = 0; i < BLOCK; i++) value[i] = logits[i];
        VECTORIZED
        for (uint32_t i = 0; i < BLOCK; i++) id[i] = block * BLOCK + i;
        return;
    }
    for (; fresh; fresh &= fresh - 1) {
        *value++ = logits[lowest_bit(fresh)];
        *id++ = block * BLOCK + lowest_bit(fresh);
    }
}

/* Of the blocks whose maximum equals the threshold, opens only the first `ties`. */
static void open_blocks(sieve_candidates *c, float threshold, uint32_t ties) {
    FOR_BLOCKS_REACHING(b, &c->row, c->row.maxima, threshold) {
        if (c->row.maxima[b] == threshold) {
            if (ties == 0) continue;
            ties--;
        }
        copy_from_block(c, b, threshold);
    }
}

void sieve_open(sieve_candidates *c, double threshold) {
    /* Rounding to the nearest float may let in one value too low, but leaves none out. */
    const float bar = (float)clamp(threshold, LOWEST_LOGIT, FLT_MAX);
    if (!c->row_is_open || bar >= c->copied_from) return;
    open_blocks(c, bar, UINT32_MAX);
    c->copied_from = bar;
}

void sieve_open_first(sieve_candidates *c, uint32_t count) {
    if (!c->row_is_open) return;
    /* A bar that `count` blocks reach would be far too low when they are most of the blocks, since
     * each then holds several of the tokens. So the bar comes down until enough are listed. */
    const uint32_t blocks = c->row.blocks;
    if (count > blocks / 2) {
        for (uint32_t unreached = blocks / 2; c->count - c->moved < count; unreached /= 4) {
            sieve_open(c, sieve_row_bar(&c->row, blocks + 1 - unreached));
            if (unreached == 0) break; /* that last bar let in every token */
        }
        return;
    }
    const float bar = count == 1 ? sieve_row_top(&c->row) : sieve_row_bar(&c->row, count);
    open_blocks(c, bar > LOWEST_LOGIT ? bar : LOWEST_LOGIT, count);
}

static void close_row(sieve_candidates *c, double lowest_kept) {
    c->passed_horizon |= c->row_is_open && lowest_kept < c->horizon;
    c->row_is_open = false;
}

void sieve_open_all(sieve_candidates *c) {
    sieve_open(c, -INFINITY);
    close_row(c, -INFINITY);
}

static void forget_copies(sieve_candidates *c) {
    memset(c->opened, 0, c->row.groups * sizeof *c->opened);
    c->copied_from = INFINITY;
}

static void list_infinities(sieve_candidates *c, bool beside_finite) {
    open_blocks(c, INFINITY, UINT32_MAX);
    c->top = beside_finite ? NEAR_INFINITY : 0;
    for (uint32_t i = 0; i < c->count; i++) c->values[i] = c->top;
    if (beside_finite) {
        sieve_row_hide_infinities(&c->row);
        sieve_drop_copies(c);
    } else {
        c->row_is_open = false;
        c->infinite = c->infinite_input = true;
    }
}

sieve_status sieve_load(sieve_candidates *c, const float *logits, const uint32_t *allowed,
                        unsigned flags) {
    c->infinite = c->infinite_input = c->passed_horizon = false;
    c->may_run_again = true;
    c->nan_is_masked = flags & NAN_IS_MASKED;
    c->horizon = -INFINITY;
    c->may_set_horizon = !(flags & NO_HORIZON);
    const bool is_read = flags & SAME_ROW && !c->row.hides_any;
    if (!is_read && !sieve_row_read(&c->row, logits, allowed, c->nan_is_masked))
        return SIEVE_NAN_LOGIT;

    forget_copies(c);
    c->summed_at = 0;
    c->row_is_open = true;
    c->count = c->moved = c->weighed = 0;
    c->tracing = false;
    c->temperature = c->pending_share = 1;
    c->top = sieve_row_top(&c->row);

    if (c->top == INFINITY) list_infinities(c, flags & INFINITY_IS_FINITE);
    if (!SHORTCUTS || (allowed && c->row.allowed_blocks <= FEW_BLOCKS)) sieve_open_all(c);
    return c->top == -INFINITY ? SIEVE_NO_CANDIDATES : SIEVE_OK;
}

void sieve_drop_copies(sieve_candidates *c) {
    if (!c->row_is_open) return;
    c->moved = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        c->values[c->moved] = c->values[i];
        c->ids[c->moved] = c->ids[i];
        c->moved += row_hides(&c->row, c->ids[i]);
    }
    c->count = c->moved;
    c->weighed = 0;
    forget_copies(c);
}

void sieve_weigh_list(sieve_candidates *c) {
    for (uint32_t i = c->count; i < c->count + 3; i++) c->values[i] = -INFINITY;
    sieve_weigh(c->weights + c->weighed, c->values + c->weighed, c->count - c->weighed,
                scale_of(c));
    c->weighed = c->count;
}

/* Keeps the listed tokens that rank before (bar, bar_id). Often all do, and the first loop is all
 * the work. The second copies every token and advances only for those that stay, because a branch
 * on that would be mispredicted half the time. */
static void compact(sieve_candidates *c, double bar, uint32_t bar_id) {
    double *values = c->values;
    uint32_t *ids = c->ids;
    const uint32_t count = c->count;
    uint32_t kept = 0;
    while (kept < count && values[kept] > bar) kept++;
    for (uint32_t i = kept; i < count; i++) {
        const double value = values[i];
        const uint32_t id = ids[i];
        values[kept] = value;
        ids[kept] = id;
        kept += value > bar;
        if (value == bar) kept += id < bar_id;
    }
    if (kept == count) return;

    c->count = kept;
    c->weighed = 0;
    if (c->tracing) {
        sieve_weigh_list(c);
        c->kept_mass = sum_list(c, kept, false).mass;
    }
}

void sieve_keep_before(sieve_candidates *c, double value, uint32_t id) {
    close_row(c, value);
    compact(c, value, id);
}

void sieve_hide_below(sieve_candidates *c, double threshold) {
    SIEVE_ASSERT(c->row_is_open && c->horizon == -INFINITY && threshold <= c->top);
    sieve_drop_copies(c);
    compact(c, threshold, UINT32_MAX);
    c->moved = c->count;
    sieve_row_hide_below(&c->row, float_at_least(clamp(threshold, LOWEST_LOGIT, FLT_MAX)));
    if (threshold > weightless_below(c)) c->summed_at = 0;
}

void sieve_keep_only(sieve_candidates *c, uint32_t slot) {
    SIEVE_ASSERT(slot < c->count);
    close_row(c, c->values[slot]);
    for (uint32_t i = 0; i < c->count; i++) {
        if (i != slot) c->values[i] = -INFINITY;
    }
    sieve_settle(c);
}

void sieve_settle(sieve_candidates *c) {
    const double row_top = c->row_is_open ? sieve_row_top(&c->row) : -INFINITY;
    const sieve_span span = sieve_span_of(c->values, c->count);
    if (span.low == -INFINITY) compact(c, -INFINITY, 0);
    c->top = greater(row_top, span.high);
    c->moved = c->count;
    c->weighed = 0;
    c->summed_at = 0;
}

void sieve_divide(sieve_candidates *c, double temperature) {
    /* At 1e-100 any two different floats already give a greedy draw, and at 1e100 an even one. So
     * these limits change no result, and keep later products finite. */
    SIEVE_ASSERT(temperature > 0);
    c->temperature = clamp(c->temperature * temperature, 1e-100, 1e100);
    c->applied_temperature = temperature;
    c->weighed = 0;
}

uint32_t sieve_count_survivors(sieve_candidates *c) {
    if (!c->row_is_open) return c->count;
    uint32_t count = c->moved;
    for (uint32_t b = 0; b < c->row.blocks; b++) {
        count +=
            count_bits(sieve_at_least(row_block(&c->row, b), LOWEST_LOGIT) & ~c->row.hidden[b]);
    }
    return count;
}

uint32_t sieve_count_listed(const sieve_candidates *c, double threshold) {
    uint64_t count = 0; /* as wide as a value, so that the loop needs no shuffles */
    VECTORIZED
    for (uint32_t i = 0; i < c->count; i++) count += c->values[i] >= threshold;
    return (uint32_t)count;
}
