/* The survivors of one step.
 *
 * They start out in the row, unlisted. A rule opens as much of the row as it needs, which copies
 * those tokens to the list, and its cut then closes the row: from there on the list is all there
 * is. (A cut that keeps much of the row only hides the rest.) Edited tokens move to the list for
 * good. So while the row is open,
 *
 *     survivors = list[0, moved) + the tokens that the row shows,
 *     list[moved, count) = copies of some of the latter,
 *
 * and between stages there are no copies. A selection shuffles the two parts together, so a cut
 * must follow it. Values stay on the input's scale: temperature is a pending divisor. */
#ifndef SIEVE_CANDIDATES_H
#define SIEVE_CANDIDATES_H

#include "../kernels/assert.h"
#include "../kernels/estimates.h"
#include "row.h"
#include "sieve.h"

/* Without shortcuts the row is listed whole and every selection is a sort. The tests compare such
 * a build with the real one. */
#ifdef SIEVE_NO_SHORTCUTS
#define SHORTCUTS false
#else
#define SHORTCUTS true
#endif

/* Slack for masses and probabilities, so that a boundary that is exact on paper counts as met. */
#define SLACK 1e-6

/* Stands in for +INFINITY where finite tokens are listed beside it: see INFINITY_IS_FINITE. */
#define NEAR_INFINITY 1e140

#define NO_SLOT UINT32_MAX

/* A cutoff that stands for the last kept logit, whatever that is. */
#define CUT_BY_RANK INFINITY

typedef struct {
    sieve_row row;
    bool row_is_open;
    uint64_t *opened;  /* a bit a block: its word of `copied` is in use */
    uint64_t *copied;  /* a bit a token */
    float copied_from; /* every token that the row shows is copied, if it is at least this */
    uint64_t row_mass; /* of the tokens that the row shows, when they were last summed exactly */
    double summed_at;  /* the temperature of that sum, or 0 if tokens have changed since */
    sieve_bounds mass_bounds, term_bounds;

    uint32_t count, moved;
    uint32_t weighed; /* this many weights are up to date */
    double *values;
    uint32_t *ids;
    sieve_cell *weights;
    uint32_t *slots; /* scratch, an entry a token */

    double top; /* -INFINITY if nothing survives */
    double temperature;
    double pending_share; /* below 1, a top-p cut that has yet to be made: see cuts.h */
    bool infinite;        /* the survivors are +INFINITY; they are listed as 0 */
    bool infinite_input;  /* they were so in the row, where they put all finite tokens aside */
    bool may_run_again;   /* no stage has yet done what cannot be undone */
    bool nan_is_masked;

    /* To save time, a penalty or a ban may skip the tokens below the horizon, which it could only
     * have lowered. If the next cut removes all of those, no harm is done. If not, passed_horizon
     * is set, and the step runs again without one. */
    double horizon;
    bool may_set_horizon, passed_horizon;

    bool tracing;
    double cutoff, applied_temperature; /* what the current stage did */
    uint64_t kept_mass;                 /* if tracing: what its last cut left */
} sieve_candidates;

typedef enum {
    NAN_IS_ERROR = 0,
    NAN_IS_MASKED = 1,
    /* Infinite tokens rank first, but leave the others listed. Cuts and bans then do to those just
     * what they would if the infinite logits were only very large. */
    INFINITY_IS_FINITE = 2,
    NO_HORIZON = 4,
    SAME_ROW = 8 /* as was loaded last, so its maxima may still hold */
} sieve_load_flags;

void sieve_candidates_layout(sieve_candidates *c, sieve_arena *arena, uint32_t length);

sieve_status sieve_load(sieve_candidates *c, const float *logits, const uint32_t *allowed,
                        unsigned flags);

/* Lists every survivor whose value is at least `threshold`. */
void sieve_open(sieve_candidates *c, double threshold);

/* Lists the first `count` survivors, and maybe more. */
void sieve_open_first(sieve_candidates *c, uint32_t count);

/* Lists every survivor and closes the row. */
void sieve_open_all(sieve_candidates *c);

/* Undoes sieve_open and any selection, for a caller that will not cut. */
void sieve_drop_copies(sieve_candidates *c);

/* Keeps one listed token, and nothing of the row. */
void sieve_keep_only(sieve_candidates *c, uint32_t slot);

/* Keeps the listed tokens that rank before (value, id), and nothing of the row. */
void sieve_keep_before(sieve_candidates *c, double value, uint32_t id);

/* Keeps the survivors whose value is at least `threshold`, the top one among them, without listing
 * them. The row must be open, and stays so. */
void sieve_hide_below(sieve_candidates *c, double threshold);

/* Removes the listed tokens whose value has been set to -INFINITY, and finds the new top. The
 * list must hold no copies. */
void sieve_settle(sieve_candidates *c);

void sieve_divide(sieve_candidates *c, double temperature);

uint32_t sieve_count_survivors(sieve_candidates *c);

/* How many listed tokens have at least this value. */
uint32_t sieve_count_listed(const sieve_candidates *c, double threshold);

/* Brings the list's weights up to date. */
void sieve_weigh_list(sieve_candidates *c);

/* Checks what the top of this file says holds between stages. */
#ifdef SIEVE_ASSERTS
void sieve_assert_survivors(const sieve_candidates *c);
#else
#define sieve_assert_survivors(c) ((void)(c))
#endif

static inline sieve_scale scale_of(const sieve_candidates *c) {
    return (sieve_scale){c->top, SIEVE_LOG2E / c->temperature};
}

/* The sums of the first `count` listed tokens, whose weights must be up to date. */
static inline sieve_sums sum_list(const sieve_candidates *c, uint32_t count, bool with_terms) {
    SIEVE_ASSERT(count <= c->weighed);
    return sieve_sum_weighed(c->weights, c->values, count, scale_of(c), with_terms);
}

/* ln(p / top p) of a value, and the value that has it. */
static inline double log_ratio_of(const sieve_candidates *c, double value) {
    return greater((value - c->top) / c->temperature, -1e300);
}

static inline double value_at(const sieve_candidates *c, double log_ratio) {
    return c->top + log_ratio * c->temperature;
}

/* A weight rounds to 0 from 41 bits below the top. */
static inline double weightless_below(const sieve_candidates *c) {
    return value_at(c, -41.5 * SIEVE_LN2);
}

static inline bool ranks_before(double value, uint32_t id, double other, uint32_t other_id) {
    return (value > other) | ((value == other) & (id < other_id));
}

#endif
