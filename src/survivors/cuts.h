/* The cuts that stages are made of. A cut keeps at least one token. It closes the row, except that
 * one at a threshold may leave it open. */
#ifndef SIEVE_CUTS_H
#define SIEVE_CUTS_H

#include "horizon.h"
#include "reach.h"

/* The slot of the token at this rank, from 1, or NO_SLOT. It and those before it are listed. */
uint32_t sieve_slot_of_rank(sieve_candidates *c, double rank);

void sieve_keep_first(sieve_candidates *c, double count);

/* Keeps the prefix that ends at this slot, all of which must be listed. */
void sieve_keep_through(sieve_candidates *c, uint32_t last);

/* Keeps the slots that are marked, of a list that is sorted. */
void sieve_keep_chosen(sieve_candidates *c, const bool *chosen);

/* Divides the logits; 0 keeps the top token. */
void sieve_apply_temperature(sieve_candidates *c, double temperature);

/* Keeps the tokens whose value is at least `threshold`, or else the first `min_keep`. */
void sieve_keep_from(sieve_candidates *c, double threshold, double min_keep);

/* For a threshold known only to lie in [low, high]: cuts if that is enough, and says so. */
bool sieve_keep_from_between(sieve_candidates *c, double low, double high, double min_keep);

/* Takes tokens in order of their distance from `centre`, until they have this share of the mass and
 * number `min_keep`, and keeps those. */
void sieve_keep_mass(sieve_candidates *c, double centre, double share, double min_keep,
                     sieve_bracket totals);

/* The same from the mean logit, which estimates can usually place closely enough. */
void sieve_keep_typical(sieve_candidates *c, double share, double min_keep);

/* The same from the top, which is top-p. A draw can often tell its token without knowing just where
 * this cut falls, so for a chain's last stage it may be left pending. */
void sieve_keep_nucleus(sieve_candidates *c, double share, double min_keep, bool is_last);

/* Makes the pending cut, if any. Only sieve_slot_drawn may read the survivors before this. */
void sieve_finish_cut(sieve_candidates *c);

/* The slot of the token that `uniform` draws. It and those before it are listed and weighed. */
uint32_t sieve_slot_drawn(sieve_candidates *c, double uniform);

/* A rule that keeps the tokens with ln p >= bar(param, ln top p, entropy). The bar never rises
 * with the entropy, and bar - ln top p is monotonic in ln top p. */
typedef struct {
    double (*bar)(double param, double log_top, double entropy);
    bool reads_entropy;
} sieve_probability_rule;

void sieve_keep_probable(sieve_candidates *c, sieve_probability_rule rule, double param,
                         double min_keep);

/* Keeps the tokens with ln p >= bar. */
void sieve_keep_log_probability(sieve_candidates *c, double bar, double min_keep);

/* The lowest value whose ln(p / top p) reaches this, with slack; at most the top. */
static inline double threshold_at(const sieve_candidates *c, double log_ratio) {
    return value_at(c, lesser(log_ratio - SLACK, 0));
}

#endif
