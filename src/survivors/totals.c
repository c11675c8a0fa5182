#include "totals.h"

/* A guess at a block's mass, as a multiple of the least that it can be. */
#define LIKELY_MULTIPLE 4

/* The float kernels round the top, which is a double once edited. This is the error, in nats. */
static double top_error(const sieve_candidates *c) {
    return (c->top - (float)c->top) / c->temperature;
}

/* Whether floats can follow the row's depths, and masked logits are sure to weigh nothing. */
static bool suits_float_kernels(const sieve_candidates *c) {
    return c->temperature > 1e-6 && c->temperature < 1e6 && fabs(c->top) < 1e20 &&
           fabs(top_error(c)) < 1e-3;
}

static sieve_sums sum_outside_row(sieve_candidates *c, bool with_terms) {
    SIEVE_ASSERT(c->top > -INFINITY);
    if (!suits_float_kernels(c)) sieve_open_all(c);
    sieve_weigh_list(c);
    return sum_list(c, c->row_is_open ? c->moved : c->count, with_terms);
}

static bool row_is_summed(const sieve_candidates *c, bool with_terms) {
    return c->summed_at == c->temperature && !with_terms;
}

static sieve_sums add_row(sieve_candidates *c, sieve_sums sums, bool with_terms) {
    if (row_is_summed(c, with_terms)) return (sieve_sums){sums.mass + c->row_mass, 0};
    const sieve_scale scale = scale_of(c);
    sieve_sums row = {0, 0};
    const float lowest = (float)weightless_below(c);
    for (uint32_t first = 0; first < c->row.blocks; first += BLOCK) {
        const uint64_t blocks = sieve_at_least(c->row.maxima + first, lowest);
        const sieve_batch *batch = sieve_row_batch(&c->row, first, blocks);
        row = add_sums(row, sieve_sum_batch(batch, scale, with_terms));
    }
    c->row_mass = row.mass;
    c->summed_at = c->temperature;
    return add_sums(sums, row);
}

sieve_sums sieve_totals(sieve_candidates *c, bool with_terms) {
    const sieve_sums outside = sum_outside_row(c, with_terms);
    return c->row_is_open ? add_row(c, outside, with_terms) : outside;
}

/* Adds up the blocks' bounds, corrected for top_error and widened for these sums' own rounding. */
static sieve_span sum_bounds(const sieve_candidates *c, sieve_bounds bounds) {
    const sieve_span sum = sieve_sum_bounds(bounds, c->row.blocks);
    const double shift = 1 - top_error(c);
    return (sieve_span){sum.low * (shift - 2e-6), sum.high * (shift + 2e-6)};
}

/* An exact weight is rounded to a whole unit and an estimate is not, so the bracket is widened by a
 * unit of mass for each token, and by the largest entropy term that such a unit can have. */
static void add_up(const sieve_candidates *c, sieve_bracket *bracket) {
    const sieve_span mass = sum_bounds(c, c->mass_bounds);
    bracket->low = bracket->high = bracket->exact;
    bracket->low.mass += (uint64_t)greater(mass.low - c->row.length, 0);
    bracket->high.mass += (uint64_t)(mass.high + c->row.length);
    if (bracket->low.mass < (uint64_t)WEIGHT_ONE) bracket->low.mass = (uint64_t)WEIGHT_ONE;
    if (!bracket->with_terms) return;

    const sieve_span terms = sum_bounds(c, c->term_bounds);
    const double margin = MAX_DEPTH * c->row.length + fabs(top_error(c)) * SIEVE_LOG2E * mass.high;
    bracket->low.terms += (uint64_t)greater(terms.low - margin, 0);
    bracket->high.terms += (uint64_t)lesser(terms.high + margin, 0x1p63);
}

sieve_bracket sieve_bracket_totals(sieve_candidates *c, bool with_terms) {
    const sieve_sums outside = sum_outside_row(c, with_terms);
    sieve_bracket bracket = {outside, outside, outside, outside, with_terms};
    if (c->row_is_open && row_is_summed(c, with_terms)) {
        bracket.low = bracket.high = add_row(c, outside, false);
    } else if (c->row_is_open) {
        sieve_bound_by_maxima(c->row.maxima, c->row.groups * BLOCK, scale_of(c), c->mass_bounds,
                              c->term_bounds, with_terms);
        add_up(c, &bracket);
    }
    return bracket;
}

/* `blocks` has a bit for each of the 64 from `first`. */
static void estimate_blocks(sieve_candidates *c, uint32_t first, uint64_t blocks, sieve_grade grade,
                            bool with_terms) {
    if (!blocks) return;
    sieve_estimate_batch(sieve_row_batch(&c->row, first, blocks), scale_of(c), grade,
                         c->mass_bounds, c->term_bounds, with_terms);
}

static void sum_blocks(sieve_candidates *c, uint32_t first, uint64_t blocks,
                       sieve_bracket *bracket) {
    if (!blocks) return;
    const sieve_batch *batch = sieve_row_batch(&c->row, first, blocks);
    bracket->exact =
        add_sums(bracket->exact, sieve_sum_batch(batch, scale_of(c), bracket->with_terms));
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t b = batch->blocks[i];
        c->mass_bounds.low[b] = c->mass_bounds.doubt[b] = 0;
        c->term_bounds.low[b] = c->term_bounds.doubt[b] = 0;
    }
}

/* The blocks that this grade would probably leave with a doubt of `tolerance` or more. */
static uint64_t too_heavy_for(sieve_grade grade, const float *lows, float tolerance) {
    return sieve_at_least(lows, tolerance / (LIKELY_MULTIPLE * doubt_of(grade)));
}

/* Sums again each block whose doubt reaches `tolerance`: roughly, finely or exactly, whichever is
 * the cheapest that is likely to bring its doubt below that. Blocks are sorted by grade first,
 * because a branch on each one's would often be mispredicted. */
static void refine(sieve_candidates *c, sieve_bracket *bracket, float tolerance) {
    const bool with_terms = bracket->with_terms;
    for (uint32_t first = 0; first < c->row.blocks; first += BLOCK) {
        const uint64_t doubtful = sieve_at_least(c->mass_bounds.doubt + first, tolerance);
        if (!doubtful) continue;
        const float *lows = c->mass_bounds.low + first;
        const uint64_t heavy = doubtful & too_heavy_for(ROUGH, lows, tolerance);
        const uint64_t heaviest = heavy ? heavy & too_heavy_for(FINE, lows, tolerance) : 0;
        estimate_blocks(c, first, doubtful & ~heavy, ROUGH, with_terms);
        estimate_blocks(c, first, heavy & ~heaviest, FINE, with_terms);
        sum_blocks(c, first, heaviest, bracket);
    }
}

/* The doubt that each block may keep, as a first guess, for all of them to leave this much. */
static uint64_t first_tolerance(const sieve_candidates *c, uint64_t width) {
    return width / (16 + c->row.blocks / 8);
}

void sieve_tighten(sieve_candidates *c, sieve_bracket *bracket, uint64_t width) {
    if (width_of(bracket) <= width) return;

    /* add_up's margins alone are two units a token, so estimates cannot get this narrow. */
    if (width < UINT64_C(8) * c->row.length) {
        bracket->low = bracket->high = add_row(c, bracket->moved, bracket->with_terms);
        return;
    }
    for (uint64_t tolerance = first_tolerance(c, width); width_of(bracket) > width;
         tolerance /= 2) {
        refine(c, bracket, (float)(tolerance + 1));
        add_up(c, bracket);
    }
}

uint64_t sieve_close_mass(sieve_candidates *c) {
    if (c->row.groups == 1) return sieve_totals(c, false).mass; /* too short for estimates to pay */
    sieve_bracket bracket = sieve_bracket_totals(c, false);
    if (width_of(&bracket) == 0) return bracket.low.mass;

    for (uint64_t tolerance = first_tolerance(c, bracket.low.mass >> 20);; tolerance /= 2) {
        refine(c, &bracket, (float)(tolerance + 1));
        const sieve_span rest = sum_bounds(c, c->mass_bounds);
        const uint64_t mass = bracket.exact.mass + (uint64_t)((rest.low + rest.high) / 2);
        if ((rest.high - rest.low) / 2 <= CLOSE_ERROR * (double)mass) return mass;
    }
}
