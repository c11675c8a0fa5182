#include "runner.h"

typedef struct {
    sieve_stage_report *reports;
    int8_t *cut_by;
    uint32_t stages;
    uint64_t incoming_mass;
} tracer;

static double cutoff_of(const sieve_candidates *c) {
    if (isnan(c->cutoff)) return NAN;
    if (c->infinite) return INFINITY;
    const double cutoff = lesser(c->cutoff, sieve_span_of(c->values, c->count).low);
    if (cutoff == NEAR_INFINITY) return INFINITY;
    return cutoff + 0.0; /* never -0, whose sign depends on which equal token came first */
}

static void see(void *user, sieve_candidates *c, int index) {
    tracer *t = user;
    sieve_open_all(c);
    const sieve_sums totals = sieve_totals(c, index >= 0);
    if (index < 0) {
        memset(t->cut_by, -1, c->row.length);
    } else {
        t->reports[index] = (sieve_stage_report){
            .mass = (double)c->kept_mass / (double)t->incoming_mass,
            .entropy = entropy_of(totals),
            .cutoff = cutoff_of(c),
            .temperature = c->applied_temperature,
            .kept = c->count,
        };
    }

    /* Blames the next stage for every survivor; those that outlive it are relabelled in turn. */
    const int next = index + 1 < (int)t->stages ? index + 1 : -1;
    int8_t *cut_by = t->cut_by;
    for (const uint32_t *id = c->ids, *end = id + c->count; id < end; id++)
        cut_by[*id] = (int8_t)next;
    c->tracing = true;
    c->kept_mass = t->incoming_mass = totals.mass;
    c->cutoff = NAN;
    c->applied_temperature = 1;
}

sieve_status sieve_trace(sieve_workspace *work, const sieve_chain *chain, const sieve_state *state,
                         const float *logits, const uint32_t *allowed, sieve_stage_report *reports,
                         int8_t *cut_by) {
    SIEVE_ASSERT(chain && cut_by && (reports || chain->length == 0));
    tracer t = {reports, cut_by, chain->length, 0};
    return sieve_run_chain(work, chain, state, logits, allowed, &(sieve_observer){see, &t});
}
