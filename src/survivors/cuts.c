#include "cuts.h"

/* In nats. A draw would go on to list the tokens of a cut that is wide but shallower than this. */
#define WIDE_DEPTH 10.0

static sieve_goal count_goal(double count) {
    return (sieve_goal){.kind = COUNT_REACHES,
                        .amount = (uint32_t)clamp(count, 1, SIEVE_MAX_VOCAB + 1)};
}

void sieve_keep_through(sieve_candidates *c, uint32_t last) {
    SIEVE_ASSERT(last < c->count);
    sieve_keep_before(c, c->values[last], c->ids[last] + 1);
    c->cutoff = CUT_BY_RANK;
}

uint32_t sieve_slot_of_rank(sieve_candidates *c, double rank) {
    const sieve_goal goal = count_goal(rank);
    sieve_open_first(c, (uint32_t)goal.amount);
    return c->count < goal.amount ? NO_SLOT : sieve_select(c, c->top, goal).last;
}

void sieve_keep_first(sieve_candidates *c, double count) {
    const uint32_t last = sieve_slot_of_rank(c, count);
    if (last != NO_SLOT) {
        sieve_keep_through(c, last);
    } else {
        sieve_open_all(c);
        c->cutoff = CUT_BY_RANK;
    }
}

void sieve_apply_temperature(sieve_candidates *c, double temperature) {
    if (temperature > 0) {
        sieve_divide(c, temperature);
        return;
    }
    sieve_keep_first(c, 1);
    c->applied_temperature = 0;
}

void sieve_keep_chosen(sieve_candidates *c, const bool *chosen) {
    SIEVE_ASSERT(!c->row_is_open);
    bool is_prefix = true;
    for (uint32_t i = 0; i < c->count; i++) {
        if (!chosen[i]) c->values[i] = -INFINITY;
        if (i > 0 && chosen[i] && !chosen[i - 1]) is_prefix = false;
    }
    sieve_settle(c);
    c->cutoff = is_prefix ? CUT_BY_RANK : NAN;
}

/* Whether a cut keeps so many light tokens that listing them would cost more than all the rest of
 * the step. Mirostat's does, for as long as the text is less surprising than its target. */
static bool is_wide(const sieve_candidates *c, double threshold, double min_keep) {
    if (!c->row_is_open || c->horizon > -INFINITY || !(threshold < value_at(c, -WIDE_DEPTH))) {
        return false;
    }
    const float bar = float_at_least(clamp(threshold, LOWEST_LOGIT, FLT_MAX));
    const uint32_t blocks = sieve_count_at_least(c->row.maxima, c->row.groups, bar);
    return blocks >= min_keep && blocks >= c->row.blocks - c->row.blocks / 8;
}

void sieve_keep_from(sieve_candidates *c, double threshold, double min_keep) {
    if (is_wide(c, threshold, min_keep)) {
        sieve_hide_below(c, threshold);
        c->cutoff = threshold;
        return;
    }
    sieve_open(c, threshold);
    if (threshold > c->top || (min_keep > 1 && sieve_count_listed(c, threshold) < min_keep)) {
        sieve_keep_first(c, min_keep);
        return;
    }
    sieve_keep_before(c, threshold, UINT32_MAX);
    c->cutoff = threshold;
}

bool sieve_keep_from_between(sieve_candidates *c, double low, double high, double min_keep) {
    if (low != high) {
        sieve_open(c, low);
        if (sieve_count_listed(c, low) > sieve_count_listed(c, high)) return false;
    }
    sieve_keep_from(c, high, min_keep);
    return true;
}

static uint32_t length_of_run(const sieve_candidates *c, double centre, uint32_t last) {
    uint32_t length = 1;
    for (uint32_t i = 0; i < c->count; i++) length += runs_before(c, centre, i, last);
    return length;
}

static void keep_run(sieve_candidates *c, double centre, uint32_t last) {
    const double value = c->values[last];
    const double reach = fabs(value - centre);
    const uint32_t past_id = c->ids[last] + 1;
    for (uint32_t i = 0; i < c->count; i++) {
        const double distance = fabs(c->values[i] - centre);
        const bool in_run =
            (distance < reach) |
            ((distance == reach) & ranks_before(c->values[i], c->ids[i], value, past_id));
        c->values[i] = in_run ? c->values[i] : -INFINITY;
    }
    c->row_is_open = false;
    sieve_settle(c);
}

void sieve_keep_mass(sieve_candidates *c, double centre, double share, double min_keep,
                     sieve_bracket totals) {
    const bool by_rank = centre == c->top;
    uint32_t last = sieve_reach(c, centre, (sieve_aim){SHARE_OF_MASS, share}, &totals);
    if (min_keep > 1 && length_of_run(c, centre, last) < min_keep) {
        if (by_rank) {
            sieve_keep_first(c, min_keep);
            return;
        }
        sieve_open_all(c);
        last = sieve_select(c, centre, count_goal(min_keep)).last;
        if (last == NO_SLOT) return;
    }
    if (by_rank) {
        sieve_keep_through(c, last);
    } else {
        keep_run(c, centre, last);
    }
}

/* Whether the same tokens run before `last` from every centre in this span. It is enough that they
 * do from both ends, by more than any rounding. */
static bool run_is_settled(sieve_candidates *c, sieve_span centres, uint32_t last) {
    const double value = c->values[last];
    const double from_low = fabs(value - centres.low);
    const double from_high = fabs(value - centres.high);
    const double margin = 1e-12 * (fabs(value) + from_low + from_high);
    sieve_open(c, centres.low - from_low - 2 * margin);
    for (uint32_t i = 0; i < c->count; i++) {
        const double a = fabs(c->values[i] - centres.low) - from_low;
        const double b = fabs(c->values[i] - centres.high) - from_high;
        if (c->values[i] != value && lesser(a, b) <= margin && greater(a, b) >= -margin)
            return false;
    }
    return true;
}

void sieve_keep_typical(sieve_candidates *c, double share, double min_keep) {
    sieve_bracket totals = sieve_bracket_totals(c, true);
    for (uint64_t width = min_keep > 1 ? 0 : totals.low.mass / 64;; width = width_of(&totals) / 8) {
        sieve_tighten(c, &totals, width);
        /* Around a deep centre the tokens lie too close together for estimates. */
        if (mean_depth(totals.low.terms, totals.high.mass) > 2.5) sieve_tighten(c, &totals, 0);
        const sieve_span centres = {value_at(c, -mean_depth(totals.high.terms, totals.low.mass)),
                                    value_at(c, -mean_depth(totals.low.terms, totals.high.mass))};
        if (width_of(&totals) == 0) {
            sieve_keep_mass(c, centres.low, share, min_keep, totals);
            return;
        }
        const uint32_t last =
            sieve_reach(c, centres.high, (sieve_aim){SHARE_OF_MASS, share}, &totals);
        if (run_is_settled(c, centres, last)) {
            keep_run(c, centres.high, last);
            return;
        }
    }
}

void sieve_keep_nucleus(sieve_candidates *c, double share, double min_keep, bool is_last) {
    if (is_last && c->row_is_open && min_keep <= 1) {
        c->pending_share = share;
    } else {
        sieve_keep_mass(c, c->top, share, min_keep, sieve_bracket_totals(c, false));
    }
}

void sieve_finish_cut(sieve_candidates *c) {
    if (c->pending_share == 1) return;
    sieve_drop_copies(c);
    sieve_keep_nucleus(c, c->pending_share, 1, false);
    c->pending_share = 1;
}

uint32_t sieve_slot_drawn(sieve_candidates *c, double uniform) {
    sieve_bracket totals = sieve_bracket_totals(c, false);
    if (c->pending_share < 1) {
        const uint32_t slot = sieve_reach_in_nucleus(c, c->pending_share, uniform, &totals);
        if (slot != NO_SLOT) return slot;
        sieve_keep_mass(c, c->top, c->pending_share, 1, totals);
        c->pending_share = 1;
        totals = sieve_bracket_totals(c, false);
    }
    return sieve_reach(c, c->top, (sieve_aim){PAST_UNIFORM, uniform}, &totals);
}

static double threshold_of(const sieve_candidates *c, sieve_probability_rule rule, double param,
                           uint64_t mass, double entropy) {
    const double log_top = -log_mass(mass);
    const double log_ratio = rule.bar(param, log_top, entropy) - log_top;
    return log_ratio > SLACK ? INFINITY : threshold_at(c, log_ratio);
}

void sieve_keep_probable(sieve_candidates *c, sieve_probability_rule rule, double param,
                         double min_keep) {
    sieve_bracket totals = sieve_bracket_totals(c, rule.reads_entropy);
    for (;;) {
        const double most_entropy = entropy_bound(totals.high, totals.low);
        const double least_entropy = entropy_bound(totals.low, totals.high);
        const double low = lesser(threshold_of(c, rule, param, totals.low.mass, most_entropy),
                                  threshold_of(c, rule, param, totals.high.mass, most_entropy));
        const double high = greater(threshold_of(c, rule, param, totals.low.mass, least_entropy),
                                    threshold_of(c, rule, param, totals.high.mass, least_entropy));
        const uint64_t width = width_of(&totals);
        if (width > 0 && is_wide(c, high, min_keep)) {
            sieve_tighten(c, &totals, 0); /* tokens lie too close together there for estimates */
        } else if (width > totals.low.mass / 32) {
            sieve_tighten(c, &totals, totals.low.mass / 32); /* or far too much would be listed */
        } else if (sieve_keep_from_between(c, low, high, min_keep)) {
            return;
        } else {
            const uint32_t undecided = sieve_count_listed(c, low) - sieve_count_listed(c, high);
            sieve_tighten(c, &totals, width / (undecided + 1));
        }
    }
}

static double fixed_bar(double bar, double log_top, double entropy) {
    (void)log_top, (void)entropy;
    return bar;
}

void sieve_keep_log_probability(sieve_candidates *c, double bar, double min_keep) {
    sieve_keep_probable(c, (sieve_probability_rule){fixed_bar, false}, bar, min_keep);
}
