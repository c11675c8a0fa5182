/* From a caller's named settings to a stage's struct of parameters, as its spec describes it. */
#ifndef SIEVE_SETTINGS_H
#define SIEVE_SETTINGS_H

#include "../stages/spec.h"

/* A setting for each of the spec's parameters, in its order. */
typedef struct {
    const sieve_spec *spec;
    sieve_setting of[MAX_PARAMS];
} sieve_settings;

/* Fills in the defaults. Fails on a name that is unknown, repeated or missing, and on a value of
 * the wrong kind. */
bool sieve_match_settings(sieve_settings *matched, const sieve_spec *spec,
                          const sieve_setting *settings, size_t count);

/* Checks every value. Writes the numbers and the lists' lengths, and the bytes that the lists need.
 */
bool sieve_measure_settings(const sieve_settings *settings, sieve_params *params,
                            uint64_t *list_bytes);

/* For settings that have been measured. `lists` lies after `params`, in the same block. */
void sieve_store_settings(const sieve_settings *settings, sieve_params *params, char *lists);

/* Leaves out numbers at their default and empty lists, so that a stage can gain a parameter without
 * disowning the states saved before. */
uint64_t sieve_hash_params(uint64_t hash, const sieve_spec *spec, const sieve_params *params);

static inline uint64_t padded(uint64_t size) { return (size + 7) / 8 * 8; }

#endif
