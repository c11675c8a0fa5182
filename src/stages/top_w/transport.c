/* Successive shortest paths: ship along the cheapest route from any point that still has mass to
 * any that still lacks it. A route may run backwards along earlier shipments, at a refund. */
#include "transport.h"

#include "../../kernels/simd.h"

#define UNREACHED (INT64_MAX / 2)
#define START UINT32_MAX

typedef struct {
    const sieve_costs *costs;
    uint32_t sources[MAX_POINTS], sinks[MAX_POINTS];
    uint32_t source_count, sink_count;
    double left[MAX_POINTS]; /* to send, or to receive */
    double shipped[MAX_POINTS][MAX_POINTS];
    int64_t price[MAX_POINTS];
    uint32_t previous[MAX_POINTS];
} network;

static ALWAYS_INLINE bool relax(network *n, uint32_t from, uint32_t to, int64_t cost) {
    if (n->price[from] == UNREACHED || n->price[from] + cost >= n->price[to]) return false;
    n->price[to] = n->price[from] + cost;
    n->previous[to] = from;
    return true;
}

/* Bellman-Ford. Returns the cheapest sink that still lacks mass, or START if there is none. */
static uint32_t find_route(network *n) {
    for (uint32_t j = 0; j < n->sink_count; j++) n->price[n->sinks[j]] = UNREACHED;
    for (uint32_t i = 0; i < n->source_count; i++) {
        n->price[n->sources[i]] = n->left[n->sources[i]] > 0 ? 0 : UNREACHED;
        n->previous[n->sources[i]] = START;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < n->source_count; i++) {
            for (uint32_t j = 0; j < n->sink_count; j++) {
                const uint32_t source = n->sources[i];
                const uint32_t sink = n->sinks[j];
                const int64_t cost = n->costs->between[source][sink];
                changed |= relax(n, source, sink, cost);
                if (n->shipped[source][sink] > 0) changed |= relax(n, sink, source, -cost);
            }
        }
    }
    uint32_t cheapest = START;
    int64_t lowest = UNREACHED;
    for (uint32_t j = 0; j < n->sink_count; j++) {
        const uint32_t sink = n->sinks[j];
        if (n->left[sink] > 0 && n->price[sink] < lowest) {
            cheapest = sink;
            lowest = n->price[sink];
        }
    }
    return cheapest;
}

/* Ships as much as the route to `end` can carry, and returns that amount. */
static double ship(network *n, uint32_t end) {
    double amount = n->left[end];
    uint32_t source = n->previous[end];
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): a reached sink has a source before it */
    for (; n->previous[source] != START; source = n->previous[n->previous[source]]) {
        amount = lesser(amount, n->shipped[source][n->previous[source]]);
    }
    amount = lesser(amount, n->left[source]);

    n->left[source] -= amount;
    n->left[end] -= amount;
    for (uint32_t sink = end; sink != START;) {
        source = n->previous[sink];
        n->shipped[source][sink] += amount;
        sink = n->previous[source];
        if (sink != START) n->shipped[source][sink] -= amount;
    }
    return amount;
}

double sieve_transport(const sieve_costs *costs, const double *surplus, uint32_t count,
                       sieve_prices *prices) {
    network n = {.costs = costs};
    for (uint32_t i = 0; i < count; i++) {
        n.left[i] = fabs(surplus[i]);
        if (surplus[i] > 0) n.sources[n.source_count++] = i;
        if (surplus[i] < 0) n.sinks[n.sink_count++] = i;
    }
    double total = 0;
    for (uint32_t end = find_route(&n); end != START; end = find_route(&n)) {
        total += ship(&n, end) * (double)n.price[end];
        for (uint32_t i = 0; i < count; i++) {
            if (n.price[i] != UNREACHED) prices->at[i] = n.price[i];
        }
    }
    return total;
}

/* Each source takes the lowest price at which no move from it makes a profit, and then each sink
 * the highest. No plan can cost less than the mass gains in worth at such prices. */
double sieve_transport_bound(const sieve_costs *costs, const double *surplus, uint32_t count,
                             const sieve_prices *prices) {
    uint32_t sinks[MAX_POINTS];
    int64_t highest[MAX_POINTS];
    uint32_t sink_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!(surplus[i] < 0)) continue;
        highest[sink_count] = UNREACHED;
        sinks[sink_count++] = i;
    }
    if (sink_count == 0) return 0;

    double gain = 0;
    for (uint32_t source = 0; source < count; source++) {
        if (!(surplus[source] > 0)) continue;
        const int64_t *cost = costs->between[source];
        int64_t lowest = -UNREACHED;
        for (uint32_t j = 0; j < sink_count; j++) {
            const int64_t break_even = prices->at[sinks[j]] - cost[sinks[j]];
            lowest = break_even > lowest ? break_even : lowest;
        }
        for (uint32_t j = 0; j < sink_count; j++) {
            const int64_t break_even = lowest + cost[sinks[j]];
            highest[j] = break_even < highest[j] ? break_even : highest[j];
        }
        gain -= surplus[source] * (double)lowest;
    }
    for (uint32_t j = 0; j < sink_count; j++) gain -= surplus[sinks[j]] * (double)highest[j];
    return gain;
}
