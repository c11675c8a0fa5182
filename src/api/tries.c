#include "tries.h"

#include "../kernels/philox.h"

/* Evenly spaced tries all own the same one of this many slivers of their strata. */
#define SLIVERS (UINT64_C(1) << 24)

sieve_status sieve_make_try(sieve_state *copy, uint64_t seed, uint32_t index, uint32_t count,
                            sieve_spacing spacing) {
    SIEVE_ASSERT(copy);
    if (index >= count || count > SIEVE_MAX_TRIES || (unsigned)spacing > SIEVE_EVEN) {
        return SIEVE_INVALID_OPTION;
    }
    /* The rotation makes each try equally likely to own any part, and so an exact sample. */
    const uint64_t slivers = spacing == SIEVE_EVEN ? SLIVERS : 1;
    const uint64_t parts = count * slivers;
    const uint64_t rotation = sieve_philox(seed, 0, 0, FOR_ROTATION) % parts;
    const uint64_t part = (index * slivers + rotation) % parts;
    sieve_seed(copy, sieve_philox(seed, 0, index, FOR_TRIES));
    copy->interval =
        (sieve_interval){(double)part / (double)parts, (double)(part + 1) / (double)parts};
    return SIEVE_OK;
}

double sieve_next_uniform(const sieve_state *state) {
    const double uniform = sieve_uniform(state, 0);
    if (!is_try(state)) return uniform;
    const sieve_interval interval = state->interval;
    const double last_inside = double_from_bits(double_bits(interval.high) - 1);
    return lesser(interval.low + uniform * (interval.high - interval.low), last_inside);
}

/* Neighbouring tries put their common end through the same arithmetic, so however it rounds, and
 * however long the reply, their intervals still tile [0, 1) and no error builds up. */
static double stretched(double end, uint64_t before, uint64_t weight, uint64_t total) {
    if (end == 1) return 1;
    return clamp((end * (double)total - (double)before) / (double)weight, 0, 1);
}

sieve_interval sieve_interval_after(sieve_interval interval, uint64_t before, uint64_t weight,
                                    uint64_t total) {
    const sieve_interval after = {stretched(interval.low, before, weight, total),
                                  stretched(interval.high, before, weight, total)};
    /* Only an overlap no wider than the rounding can vanish. */
    return interval_is_valid(after) ? after : WHOLE_INTERVAL;
}
