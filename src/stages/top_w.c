/* Top-W as its authors compute it (Davoodi et al., "Geometry-Aware Decoding with
 * Wasserstein-Regularized Truncation and Mass Penalties for LLMs"): score each token of a pool by
 * its probability and its distance from the kept set, keep the best prefix, and repeat. */
#include "top_w/objective.h"

#include "../survivors/sort.h"

/* In nats below the top. */
#define HEAD_DEPTH 11.0

/* The pool in rank order; `order` and `scores` are in the order of the current round. */
typedef struct {
    uint32_t count;
    double *values;
    uint32_t *ids;
    double *ratios; /* p / top p */
    double mass;
    double *scores;
    uint32_t *order;
    sieve_cell *spare_values;
    uint32_t *spare_ids;
    bool *kept;
    float *vectors;
} pool;

static uint64_t lay_out(pool *p, char *memory, const top_w_params *params, sieve_shape shape) {
    const uint32_t size = (uint32_t)lesser(params->pool, shape.vocab_size);
    sieve_arena arena = {memory, 0};
    p->values = arena_take(&arena, size + 1, sizeof *p->values);
    p->ids = arena_take(&arena, size + 1, sizeof *p->ids);
    p->ratios = arena_take(&arena, size, sizeof *p->ratios);
    p->scores = arena_take(&arena, size, sizeof *p->scores);
    p->order = arena_take(&arena, size, sizeof *p->order);
    p->spare_values = arena_take(&arena, size, sizeof *p->spare_values);
    p->spare_ids = arena_take(&arena, size, sizeof *p->spare_ids);
    p->kept = arena_take(&arena, size, sizeof *p->kept);
    p->vectors =
        arena_take(&arena, params->geometry > 0 ? size : 0, stride_of(shape.dim) * sizeof(float));
    return arena.used;
}

static uint64_t scratch_size(const void *params, sieve_shape shape) {
    pool unused;
    return lay_out(&unused, NULL, params, shape);
}

/* Takes the listed tokens that reach `threshold`, and scores them as if all were kept. */
static void fill(pool *p, const sieve_candidates *c, double threshold, top_w_weights w) {
    p->count = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        p->values[p->count] = c->values[i];
        p->ids[p->count] = c->ids[i];
        p->count += c->values[i] >= threshold;
    }
    sieve_sort(p->values, p->ids, p->count, p->spare_values, p->spare_ids);
    p->mass = 0;
    for (uint32_t i = 0; i < p->count; i++) {
        const double log_ratio = log_ratio_of(c, p->values[i]);
        p->ratios[i] = sieve_exp(log_ratio);
        p->mass += p->ratios[i];
        p->scores[i] = w.lambda * log_ratio;
        p->order[i] = i;
    }
}

/* The length at the first maximum of J, the mean score plus (beta - lambda) ln mass. */
static uint32_t best_prefix(const pool *p, top_w_weights w) {
    uint32_t best_length = 1;
    double best = -INFINITY;
    double mass = 0;
    double weighted_scores = 0;
    for (uint32_t i = 0; i < p->count; i++) {
        mass += p->ratios[p->order[i]];
        weighted_scores += p->ratios[p->order[i]] * p->scores[i];
        const double objective = weighted_scores / mass + (w.beta - w.lambda) * sieve_log(mass);
        if (objective > best) {
            best = objective;
            best_length = i + 1;
        }
    }
    return best_length;
}

static uint32_t warm_length(const pool *p, double warm_p) {
    if (warm_p == 1) return p->count;
    uint32_t length = 1;
    for (double mass = p->ratios[0]; mass < warm_p * (1 - SLACK) * p->mass; length++) {
        mass += p->ratios[length];
    }
    return length;
}

/* Distance only lowers scores, and only outside the kept set. So for beta >= lambda, the prefix
 * that is best without geometry is the answer, provided that the warm start holds it. Part of the
 * pool can prove that, since more mass only lengthens the warm start. */
static bool cut_without_geometry(const pool *p, sieve_candidates *c, top_w_weights w,
                                 uint32_t warm) {
    const uint32_t length = best_prefix(p, w);
    if (w.geometry > 0 && length > warm) return false;
    sieve_keep_before(c, p->values[length - 1], p->ids[length - 1] + 1);
    c->cutoff = CUT_BY_RANK;
    return true;
}

/* How far below the top, in nats, a token of the best prefix can lie, if the pool's mass is at most
 * `mass` times the top token's. That prefix beats the top token alone, so its mean score is at
 * least -(beta - lambda) ln mass. Its last token raised J, so that one's score is at least the mean
 * less (beta - lambda). Past 12 nats the floor on p could matter, and there is no bound. */
static double deepest_kept(top_w_weights w, double mass) {
    const double depth = (w.beta - w.lambda) / w.lambda * (1 + sieve_log(mass)) + 0.01;
    return depth < 12 ? depth : INFINITY;
}

/* Takes just the tokens within `depth` nats of the top, unless they are more than the pool. */
static bool fill_near_top(pool *p, sieve_candidates *c, top_w_weights w, double depth,
                          double size) {
    const double threshold = value_at(c, -depth);
    sieve_open(c, threshold);
    if (sieve_count_listed(c, threshold) > size) return false;
    fill(p, c, threshold, w);
    return true;
}

/* Whether the pool's tokens beyond HEAD_DEPTH are too light to lengthen the warm start. */
static bool head_holds_warm_start(const pool *head, const top_w_params *params) {
    const double most_beyond = 1.001 * params->pool * sieve_exp(-HEAD_DEPTH);
    const double most_share = params->warm_p * (1 + most_beyond / head->mass);
    return most_share < 1 && warm_length(head, most_share) == warm_length(head, params->warm_p);
}

/* Leaves out the tokens that no round can keep, unless the warm start holds them. */
static void drop_hopeless(pool *p, const sieve_candidates *c, top_w_weights w, uint32_t warm) {
    const double depth = deepest_kept(w, p->mass);
    while (p->count > warm && log_ratio_of(c, p->values[p->count - 1]) < -depth) p->count--;
}

static double distance_from_kept(const pool *p, uint32_t token, uint32_t stride) {
    const float *vector = p->vectors + (size_t)token * stride;
    double nearest = -1;
    for (uint32_t j = 0; j < p->count; j++) {
        if (!p->kept[j]) continue;
        nearest = greater(nearest, sieve_dot(vector, p->vectors + (size_t)j * stride, stride));
    }
    return greater(1 - nearest, 0);
}

/* One round. Returns whether the kept set changed. */
static bool improve(pool *p, const sieve_candidates *c, top_w_weights w, uint32_t stride) {
    const double lowest = sieve_log(1e-12 * p->mass);
    for (uint32_t i = 0; i < p->count; i++) {
        p->scores[i] = w.lambda * greater(log_ratio_of(c, p->values[i]), lowest);
        if (w.geometry > 0 && !p->kept[i]) {
            p->scores[i] -= w.geometry * distance_from_kept(p, i, stride);
        }
        p->order[i] = i;
    }
    sieve_sort(p->scores, p->order, p->count, p->spare_values, p->spare_ids);

    const uint32_t length = best_prefix(p, w);
    bool changed = false;
    for (uint32_t i = 0; i < p->count; i++) {
        changed |= p->kept[p->order[i]] != (i < length);
        p->kept[p->order[i]] = i < length;
    }
    return changed;
}

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const top_w_params *params = call->stage.params;
    if (params->geometry > 0 && !call->embeddings) return SIEVE_INVALID_OPTION;
    const top_w_weights w = weights_of(params->lambda, params->beta, params->geometry);
    const uint32_t dim = call->embeddings ? call->embeddings->dim : 0;
    pool p;
    lay_out(&p, call->scratch, params, (sieve_shape){.vocab_size = c->row.length, .dim = dim});

    const bool may_skip_rounds = SHORTCUTS && params->rounds > 0;
    if (may_skip_rounds && w.beta < w.lambda) {
        /* No score is above the top token's, and more mass then only lowers J. */
        sieve_keep_first(c, 1);
        return SIEVE_OK;
    }
    /* Gathering the whole pool costs more than all the rest, and is seldom needed. */
    const double depth = may_skip_rounds ? deepest_kept(w, params->pool) : INFINITY;
    if (depth < INFINITY && fill_near_top(&p, c, w, depth, params->pool) &&
        cut_without_geometry(&p, c, w, warm_length(&p, params->warm_p))) {
        return SIEVE_OK;
    }
    const bool head_is_enough = depth < HEAD_DEPTH &&
                                fill_near_top(&p, c, w, HEAD_DEPTH, params->pool) &&
                                head_holds_warm_start(&p, params);

    sieve_keep_first(c, head_is_enough ? p.count : params->pool);
    sieve_sort_survivors(c);
    fill(&p, c, -INFINITY, w);
    const uint32_t warm = warm_length(&p, params->warm_p);
    for (uint32_t i = 0; i < p.count; i++) p.kept[i] = i < warm;
    if (may_skip_rounds) {
        drop_hopeless(&p, c, w, warm);
        const bool floor_is_idle = p.ratios[p.count - 1] > 2e-12 * p.mass;
        if (floor_is_idle && cut_without_geometry(&p, c, w, warm)) return SIEVE_OK;
    }

    if (w.geometry > 0 && params->rounds > 0) {
        const sieve_status status = sieve_whiten(call->embeddings, p.ids, p.count, p.vectors);
        if (status != SIEVE_OK) return status;
    }
    for (uint32_t round = 0; round < params->rounds && improve(&p, c, w, stride_of(dim)); round++) {
    }
    sieve_keep_chosen(c, p.kept);
    return SIEVE_OK;
}

const sieve_method sieve_top_w = {
    .scratch_size = scratch_size,
    .apply = apply,
};
