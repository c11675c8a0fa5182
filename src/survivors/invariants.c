#include "candidates.h"

#ifdef SIEVE_ASSERTS

/* A block's maximum may be too high only while it is marked stale. Returns the true top. */
static double assert_row(const sieve_candidates *c) {
    const sieve_row *row = &c->row;
    double top = -INFINITY;
    for (uint32_t b = 0; b < row->blocks; b++) {
        double highest = -INFINITY;
        for (uint32_t t = b * BLOCK; t < (b + 1) * BLOCK && t < row->length; t++) {
            if (row_shows(row, t)) highest = greater(highest, row_logit(row, t));
        }
        const bool is_stale = row->stale[b / BLOCK] >> b % BLOCK & 1;
        SIEVE_ASSERT(row->maxima[b] >= highest);
        SIEVE_ASSERT(row->maxima[b] == highest || row->maxima[b] < LOWEST_LOGIT || is_stale);
        SIEVE_ASSERT(c->opened[b / BLOCK] == 0 && (row->hides_any || row->hidden[b] == 0));
        top = greater(top, highest);
    }
    return top;
}

void sieve_assert_survivors(const sieve_candidates *c) {
    SIEVE_ASSERT(c->weighed <= c->count && c->count <= c->row.length);
    SIEVE_ASSERT(!c->row_is_open || c->count == c->moved);
    SIEVE_ASSERT(c->temperature >= 1e-100 && c->temperature <= 1e100);
    double top = c->row_is_open ? assert_row(c) : -INFINITY;
    for (uint32_t i = 0; i < c->count; i++) {
        SIEVE_ASSERT(c->ids[i] < c->row.length && isfinite(c->values[i]));
        SIEVE_ASSERT(!c->row_is_open || row_hides(&c->row, c->ids[i]));
        c->slots[c->ids[i]] = i;
        top = greater(top, c->values[i]);
    }
    for (uint32_t i = 0; i < c->count; i++) SIEVE_ASSERT(c->slots[c->ids[i]] == i); /* no twins */
    SIEVE_ASSERT(c->top == top);
}

#endif
