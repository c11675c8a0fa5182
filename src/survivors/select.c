/* Each round spreads the tokens still in question over a histogram, sums each bucket, and moves the
 * one bucket in which the goal is met to the front of the list. The last few tokens are sorted. */
#include "select.h"

#include "../kernels/buckets.h"

enum { FEW = 12, ID_BITS = 21, BUCKET_BITS = 9, MAX_BUCKETS = 1 << BUCKET_BITS };

_Static_assert(SIEVE_MAX_VOCAB == 1 << ID_BITS && 1 << (ID_BITS - 2 * BUCKET_BITS) <= FEW,
               "two rounds on the ids leave few enough tokens");

typedef struct {
    sieve_candidates *c;
    sieve_goal goal;
    double centre;
    uint32_t count;    /* the list's first entries are the tokens still in question */
    uint32_t id_bits;  /* in which the ids of tied tokens may yet differ */
    sieve_sums before; /* of the tokens that precede them */
} search;

/* Returns how many buckets there are, or 0 if all the distances are equal. The ends of the range
 * fall in different buckets, so every round drops a token; each also shrinks the range
 * several-fold, so the exponent range bounds their number. */
static uint32_t spread_by_distance(const search *s) {
    const uint32_t buckets = s->count / 2 < MAX_BUCKETS ? s->count / 2 : MAX_BUCKETS;
    return sieve_spread(s->c->slots, s->c->values, s->count, s->centre, buckets) ? buckets : 0;
}

static uint32_t spread(search *s) {
    const uint32_t buckets = spread_by_distance(s);
    if (buckets > 0) return buckets;

    /* Rank breaks the tie: first the value, as a distance from the highest, and then the id. */
    const uint32_t count = s->count;
    const sieve_span values = sieve_span_of(s->c->values, count);
    s->centre = values.high;
    if (values.low < values.high) return spread_by_distance(s);

    const uint32_t shift = s->id_bits -= BUCKET_BITS;
    const uint32_t *ids = s->c->ids;
    uint32_t *slots = s->c->slots;
    for (uint32_t i = 0; i < count; i++) slots[i] = ids[i] >> shift;
    return MAX_BUCKETS;
}

/* The bucket in which the goal is met, or NO_SLOT. */
static uint32_t choose_bucket(search *s, uint32_t buckets) {
    const sieve_cell *weights = s->c->weights;
    const uint32_t *slots = s->c->slots;
    const uint32_t count = s->count;
    sieve_sums histogram[MAX_BUCKETS];
    memset(histogram, 0, buckets * sizeof *histogram);
    if (s->goal.kind == COUNT_REACHES) {
        for (uint32_t i = 0; i < count; i++) histogram[slots[i] % MAX_BUCKETS].mass++;
    } else {
        for (uint32_t i = 0; i < count; i++)
            histogram[slots[i] % MAX_BUCKETS].mass += weights[i].integer;
    }
    const sieve_scale scale = scale_of(s->c);
    for (uint32_t i = 0; s->goal.kind == ENTROPY_EXCEEDS && i < count; i++) {
        histogram[slots[i] % MAX_BUCKETS].terms +=
            entropy_term(scale, s->c->values[i], weights[i].integer);
    }

    for (uint32_t b = 0; b < buckets; b++) {
        const sieve_sums through = add_sums(s->before, histogram[b]);
        if (histogram[b].mass > 0 && meets(s->goal, through)) return b;
        s->before = through;
    }
    return NO_SLOT;
}

static inline void swap(sieve_candidates *c, uint32_t a, uint32_t b) {
    const double value = c->values[a];
    const sieve_cell weight = c->weights[a];
    const uint32_t id = c->ids[a];
    c->values[a] = c->values[b];
    c->weights[a] = c->weights[b];
    c->ids[a] = c->ids[b];
    c->values[b] = value;
    c->weights[b] = weight;
    c->ids[b] = id;
}

static void keep_bucket(search *s, uint32_t bucket) {
    const uint32_t *slots = s->c->slots;
    const uint32_t count = s->count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (slots[i] % MAX_BUCKETS == bucket) swap(s->c, kept++, i);
    }
    s->count = kept;
}

/* Shell's sort, which for a few tokens is insertion sort. */
static void sort_rest(const search *s) {
    uint32_t gap = 1;
    while (!SHORTCUTS && gap < s->count / FEW) gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) {
        for (uint32_t i = gap; i < s->count; i++) {
            for (uint32_t j = i; j >= gap && runs_before(s->c, s->centre, j, j - gap); j -= gap) {
                swap(s->c, j, j - gap);
            }
        }
    }
}

sieve_run sieve_select(sieve_candidates *c, double centre, sieve_goal goal) {
    SIEVE_ASSERT(goal.kind == COUNT_REACHES || c->weighed == c->count);
    search s = {.c = c, .goal = goal, .centre = centre, .count = c->count, .id_bits = ID_BITS};
    if (goal.kind == COUNT_REACHES) c->weighed = 0;
    while (SHORTCUTS && s.count > FEW) {
        const uint32_t bucket = choose_bucket(&s, spread(&s));
        if (bucket == NO_SLOT) return (sieve_run){NO_SLOT, s.before};
        keep_bucket(&s, bucket);
    }

    sort_rest(&s);
    const sieve_scale scale = scale_of(c);
    for (uint32_t i = 0; i < s.count; i++) {
        const uint64_t weight = goal.kind == COUNT_REACHES ? 1 : c->weights[i].integer;
        s.before.mass += weight;
        s.before.terms += entropy_term(scale, c->values[i], weight);
        if (meets(goal, s.before)) return (sieve_run){i, s.before};
    }
    return (sieve_run){NO_SLOT, s.before};
}
