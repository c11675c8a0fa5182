/* The global minimum of Top-W's objective over a small pool, by branch and bound. Tokens are kept
 * or dropped in rank order, and exact transport is solved only for sets that no bound rules out. */
#include "../survivors/sort.h"
#include "top_w/objective.h"
#include "top_w/transport.h"

#define COST_UNIT 0x1p-40
#define ROUNDING 1e-10           /* a bound prunes only if it loses by more than this */
#define TRANSPORT_ROUNDING 1e-13 /* of a transport's cost or its bound, for each unit of mass */

typedef struct {
    top_w_weights w;
    uint32_t count;
    double ratio[MAX_POINTS], depth[MAX_POINTS]; /* p / top p, and minus its logarithm */
    double mass_from[MAX_POINTS + 1];            /* of a token and all after it */
    sieve_costs costs;
    double best;
    uint32_t best_set;
    sieve_prices prices; /* of the last transport that was solved */
} problem;

/* The choices made for the first `decided` tokens. */
typedef struct {
    uint32_t decided, dropped;
    double mass, terms; /* of those kept */
    double entropy;
    double least_moving; /* a lower bound on W1 */
} branch;

static uint64_t scratch_size(const void *params, sieve_shape shape) {
    const double pool = ((const top_w_exact_params *)params)->pool;
    return (uint64_t)pool * stride_of(shape.dim) * sizeof(float);
}

static uint32_t kept_in(const problem *p, uint32_t dropped) {
    return ~dropped & ((1u << p->count) - 1);
}

/* A dropped token's mass travels at least as far as the nearest token that may yet be kept. */
static double nearest_moves(const problem *p, uint32_t dropped) {
    const uint32_t others = kept_in(p, dropped);
    double total = 0;
    for (; dropped; dropped &= dropped - 1) {
        const int64_t *costs = p->costs.between[lowest_bit(dropped)];
        int64_t nearest = INT64_MAX;
        for (uint32_t rest = others; rest; rest &= rest - 1) {
            if (costs[lowest_bit(rest)] < nearest) nearest = costs[lowest_bit(rest)];
        }
        total += p->ratio[lowest_bit(dropped)] * (double)nearest;
    }
    return total * COST_UNIT / p->mass_from[0];
}

/* Under a metric, the mass that p and q share stays put, so only the difference moves. Returns how
 * much that is. */
static double find_surplus(const problem *p, const branch *b, double *surplus) {
    double dropped_mass = 0;
    for (uint32_t i = 0; i < p->count; i++) dropped_mass += b->dropped >> i & 1 ? p->ratio[i] : 0;
    for (uint32_t i = 0; i < p->count; i++) {
        surplus[i] = b->dropped >> i & 1 ? p->ratio[i] : -p->ratio[i] * dropped_mass / b->mass;
    }
    return dropped_mass;
}

/* Each term is at its least: lighter tokens can only add entropy, and at best all are kept. */
static double objective(const problem *p, const branch *b, double moving) {
    return p->w.geometry * moving + p->w.lambda * b->entropy -
           p->w.beta * sieve_log(b->mass + p->mass_from[b->decided]);
}

static branch keep_next(const problem *p, branch b) {
    const bool is_first = b.mass == 0; /* its entropy must be 0 exactly, for ties to go by rank */
    b.mass += p->ratio[b.decided];
    b.terms += p->ratio[b.decided] * p->depth[b.decided];
    b.entropy = is_first ? 0 : sieve_log(b.mass) + b.terms / b.mass;
    b.decided++;
    return b;
}

static branch drop_next(const problem *p, branch b) {
    b.dropped |= 1u << b.decided++;
    if (p->w.geometry > 0) b.least_moving = nearest_moves(p, b.dropped);
    return b;
}

/* Whether the branch's set would be the best so far, if its transport cost this much. */
static bool beats_best(const problem *p, const branch *b, double cost) {
    const double value = objective(p, b, cost * COST_UNIT / p->mass_from[0]);
    return value < p->best || (value == p->best && kept_in(p, b->dropped) < p->best_set);
}

static void try_set(problem *p, const branch *b) {
    double cost = 0;
    if (p->w.geometry > 0) {
        double surplus[MAX_POINTS];
        const double error = find_surplus(p, b, surplus) * TRANSPORT_ROUNDING / COST_UNIT;
        const double least = sieve_transport_bound(&p->costs, surplus, p->count, &p->prices);
        if (SHORTCUTS && !beats_best(p, b, least - error)) return;
        cost = sieve_transport(&p->costs, surplus, p->count, &p->prices);
    }
    if (!beats_best(p, b, cost)) return;
    p->best = objective(p, b, cost * COST_UNIT / p->mass_from[0]);
    p->best_set = kept_in(p, b->dropped);
}

static bool may_win(const problem *p, const branch *b) {
    return !SHORTCUTS || objective(p, b, b->least_moving) <= p->best + ROUNDING;
}

/* A good set early prunes most of the tree, and the best prefix usually is one. */
static void try_best_prefix(problem *p) {
    branch prefix = {0};
    branch best = {0};
    double lowest = INFINITY;
    while (prefix.decided < p->count) {
        prefix = keep_next(p, prefix);
        branch complete = prefix;
        complete.dropped = (1u << p->count) - (1u << prefix.decided);
        complete.decided = p->count;
        const double bound = objective(p, &complete, nearest_moves(p, complete.dropped));
        if (bound < lowest) {
            lowest = bound;
            best = complete;
        }
    }
    try_set(p, &best);
}

static void search(problem *p) {
    branch stack[MAX_POINTS + 1] = {{0}};
    for (uint32_t height = 1; height > 0;) {
        const branch b = stack[--height];
        if (!may_win(p, &b)) continue;
        if (b.decided == p->count) {
            try_set(p, &b);
            continue;
        }
        if (b.mass > 0 || b.decided + 1 < p->count) stack[height++] = drop_next(p, b);
        stack[height++] = keep_next(p, b);
    }
}

static sieve_status measure_costs(problem *p, const uint32_t *ids, const sieve_call *call) {
    float *vectors = (float *)call->scratch;
    const size_t stride = stride_of(call->embeddings->dim);
    const sieve_status status = sieve_whiten(call->embeddings, ids, p->count, vectors);
    for (uint32_t i = 0; status == SIEVE_OK && i < p->count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            const double squared = sieve_squared_distance(vectors + i * stride,
                                                          vectors + j * stride, (uint32_t)stride);
            p->costs.between[i][j] = p->costs.between[j][i] = (int64_t)(sqrt(squared) / COST_UNIT);
        }
    }
    return status;
}

static sieve_status apply(sieve_candidates *c, const sieve_call *call) {
    const top_w_exact_params *params = call->stage.params;
    if (params->geometry > 0 && !call->embeddings) return SIEVE_INVALID_OPTION;
    sieve_keep_first(c, params->pool);
    sieve_sort_survivors(c);

    /* The top token alone has F <= 2 geometry, which bounds how deep a better set can start. A
     * token 40 nats below that changes no sum, and would only double the search. */
    SIEVE_ASSERT(c->count <= MAX_POINTS);
    problem p = {.w = weights_of(params->lambda, params->beta, params->geometry), .best = INFINITY};
    const double deepest_start = p.w.geometry > 0 ? lesser(2 * p.w.geometry / p.w.beta, 600) : 0;
    for (; p.count < c->count && log_ratio_of(c, c->values[p.count]) > -40 - deepest_start;
         p.count++) {
        p.depth[p.count] = -log_ratio_of(c, c->values[p.count]);
        p.ratio[p.count] = sieve_exp(-p.depth[p.count]);
    }
    for (uint32_t i = p.count; i > 0; i--) p.mass_from[i - 1] = p.mass_from[i] + p.ratio[i - 1];
    if (p.w.geometry > 0) {
        const sieve_status status = measure_costs(&p, c->ids, call);
        if (status != SIEVE_OK) return status;
    }

    try_best_prefix(&p);
    search(&p);
    bool kept[MAX_POINTS];
    for (uint32_t i = 0; i < MAX_POINTS; i++) kept[i] = p.best_set >> i & 1;
    sieve_keep_chosen(c, kept);
    return SIEVE_OK;
}

const sieve_method sieve_top_w_exact = {
    .scratch_size = scratch_size,
    .apply = apply,
};
