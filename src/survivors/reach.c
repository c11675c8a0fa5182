#include "reach.h"

/* The row opens in steps of this many nats, and wholly once it is this deep. */
#define STEP 2.0
#define LAST_STEP 24.0

/* The goal, were the totals at this end of their bracket. It never falls as they rise. */
static sieve_goal goal_at(sieve_aim aim, sieve_sums end, sieve_sums other_end) {
    if (aim.kind == SHARE_OF_ENTROPY) {
        const double limit = aim.share * (1 + SLACK) * entropy_bound(end, other_end);
        return (sieve_goal){.kind = ENTROPY_EXCEEDS, .entropy = limit};
    }
    const double share = aim.kind == SHARE_OF_MASS ? aim.share * (1 - SLACK) : aim.share;
    const uint64_t amount = (uint64_t)(share * (double)end.mass) + 1;
    return (sieve_goal){.kind = MASS_REACHES, .amount = amount < end.mass ? amount : end.mass};
}

/* Lists the head, which is every token within `depth` nats of the centre, and returns its sums. A
 * run that ends inside the head cannot have skipped an unlisted token. If the head is a large part
 * of the row, lists the rest too, which makes the totals exact. */
static sieve_sums open_head(sieve_candidates *c, double centre, double depth,
                            sieve_bracket *totals) {
    const bool with_terms = totals->with_terms;
    const double edge = centre - depth * c->temperature;
    sieve_open(c, edge);
    if (depth > LAST_STEP || c->count > c->row.length - c->row.length / 8) sieve_open_all(c);
    sieve_weigh_list(c);
    if (!c->row_is_open) return totals->low = totals->high = sum_list(c, c->count, with_terms);

    const sieve_scale scale = scale_of(c);
    sieve_sums head = {0, 0};
    for (uint32_t i = 0; i < c->count; i++) {
        if (fabs(c->values[i] - centre) >= centre - edge) continue;
        head.mass += c->weights[i].integer;
        if (with_terms) head.terms += entropy_term(scale, c->values[i], c->weights[i].integer);
    }
    return head;
}

uint32_t sieve_reach(sieve_candidates *c, double centre, sieve_aim aim, sieve_bracket *totals) {
    SIEVE_ASSERT(aim.share >= 0 && aim.share <= 1 && centre <= c->top);
    sieve_sums head = {0, 0};
    double depth = 0;
    for (;;) {
        const sieve_goal least = goal_at(aim, totals->low, totals->high);
        if (c->row_is_open && !meets(least, head)) {
            /* The run ends beyond the head, at a token that weighs less than one on its edge. To
             * single that token out, the totals must be known at least as closely as that. */
            const uint64_t edge_weight = (uint64_t)(sieve_exp(-depth) * WEIGHT_ONE);
            depth += STEP;
            head = open_head(c, centre, depth, totals);
            if (depth > STEP) sieve_tighten(c, totals, edge_weight);
            continue;
        }

        const sieve_run run = sieve_select(c, centre, least);
        const uint64_t width = width_of(totals);
        if (width == 0 || meets(goal_at(aim, totals->high, totals->low), run.sums)) return run.last;

        /* The two ends of the bracket stop at different tokens. They are likely to agree once it is
         * narrower than the weight of the token at which the run ends. */
        const uint64_t boundary = run.last == NO_SLOT ? 0 : c->weights[run.last].integer;
        sieve_tighten(c, totals, (boundary < width ? boundary : width) / 2);
    }
}

/* While the nucleus reaches beyond the head, its last token is lighter than one on the head's edge.
 * So its mass is its share of the total, overshot by less than that. */
uint32_t sieve_reach_in_nucleus(sieve_candidates *c, double share, double uniform,
                                sieve_bracket *totals) {
    const sieve_aim cut = {SHARE_OF_MASS, share};
    const sieve_aim draw = {PAST_UNIFORM, uniform};
    for (double depth = STEP / 2;; depth += STEP / 2) {
        const sieve_sums head = open_head(c, c->top, depth, totals);
        const double edge_ratio = sieve_exp(log_ratio_of(c, value_at(c, -depth)));
        const uint64_t edge_weight = (uint64_t)(1.001 * edge_ratio * WEIGHT_ONE) + 1;
        sieve_sums least = {goal_at(cut, totals->low, totals->high).amount, 0};
        if (head.mass < goal_at(draw, least, least).amount && c->row_is_open) continue;

        sieve_tighten(c, totals, edge_weight);
        least.mass = goal_at(cut, totals->low, totals->high).amount;
        if (!c->row_is_open || head.mass >= least.mass) return NO_SLOT;
        const sieve_sums most = {goal_at(cut, totals->high, totals->low).amount + edge_weight, 0};
        if (!meets(goal_at(draw, most, most), head)) continue;
        const sieve_run run = sieve_select(c, c->top, goal_at(draw, least, least));
        if (meets(goal_at(draw, most, most), run.sums)) return run.last;
    }
}
