/* Nucleus sampling (Holtzman et al. 2020). */
#include "stage.h"

enum { P, MIN_KEEP };

static sieve_status apply(sieve_candidates *c, const sieve_stage *stage) {
    const double *params = stage->params;
    if (params[P] < 1) {
        sieve_keep_mass(c, c->top, params[P], params[MIN_KEEP], sieve_bracket_totals(c, false));
    }
    return SIEVE_OK;
}

const sieve_method sieve_top_p = {.params = {{UNIT, REQUIRED}, {COUNT, 1}}, .apply = apply};
