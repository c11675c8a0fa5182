/* The arithmetic against libm, and the bounds that the fast paths rest on. */
#include "check.h"
#include "kernels/estimates.h"
#include "survivors/edits.h"
#include "survivors/totals.h"

static uint64_t dice = 1;

static double uniform(void) {
    dice = dice * 6364136223846793005u + 1442695040888963407u;
    return (double)(dice >> 11) * 0x1p-53;
}

static void exp_and_log_match_libm(void) {
    for (int i = 0; i < 100000; i++) {
        const double x = (uniform() - 0.5) * (i % 2 ? 1400 : 2);
        CHECK(fabs(sieve_exp(x) / exp(x) - 1) < 1e-15);
        CHECK(fabs(sieve_log(exp(x)) - log(exp(x))) <= 1e-15 * fabs(x));
    }
    CHECK(sieve_exp(0) == 1 && sieve_exp(-1000) == 0 && sieve_exp(1000) == INFINITY);
    CHECK(sieve_log(1) == 0 && sieve_log(0) == -INFINITY && sieve_log(INFINITY) == INFINITY);
    CHECK(isnan(sieve_exp(NAN)) && isnan(sieve_log(NAN)));
    CHECK(fabs(sieve_log(DBL_TRUE_MIN) - log(DBL_TRUE_MIN)) < 1e-12);
    CHECK(sieve_pow(0, 0) == 1 && sieve_pow(0, 2) == 0 && fabs(sieve_pow(9, 0.5) - 3) < 1e-14);
    CHECK(LOWEST_LOGIT > -1e30 && nextafterf(LOWEST_LOGIT, -INFINITY) <= -1e30);
}

static void weights_match_libm_and_their_estimates(void) {
    const sieve_scale scale = {0, SIEVE_LOG2E};
    for (int i = 0; i < 200000; i++) {
        const float logit = i == 0 ? 0 : (float)(uniform() * (i % 2 ? -45 : -1));
        const double values[4] = {logit};
        sieve_cell weights[4];
        sieve_weigh(weights, values, 1, scale);
        const double weight = (double)weights[0].integer;
        const double truth = exp((double)logit) * WEIGHT_ONE;
        CHECK(fabs(weight - truth) <= 0.5 + truth * (2e-7 - 6e-8 * logit));
        CHECK(i > 0 || weight == WEIGHT_ONE);

        const f32x4 depths =
            float_depths(f32x4_splat(logit), f32x4_splat(0), f32x4_splat((float)SIEVE_LOG2E));
        for (int grade = ROUGH; grade <= FINE; grade++) {
            const double guess =
                f32x4_first(grade == FINE ? fine_weights(depths) : rough_weights(depths));
            /* With room to spare for the rounding of a block's sum, and of other temperatures. */
            CHECK(weight >= guess * low_multiple((sieve_grade)grade) * (1 + 8e-6) - 1);
            CHECK(weight <= guess * high_multiple((sieve_grade)grade) * (1 - 8e-6) + 1);
        }
    }
}

static void check_holds(const sieve_bracket *bracket, sieve_sums truth) {
    CHECK(bracket->low.mass <= truth.mass && truth.mass <= bracket->high.mass);
    CHECK(bracket->low.terms <= truth.terms && truth.terms <= bracket->high.terms);
}

static void brackets_hold_the_exact_totals(void) {
    enum { LENGTH = 5000 };
    static float logits[LENGTH];
    sieve_candidates c;
    sieve_arena arena = {NULL, 0};
    sieve_candidates_layout(&c, &arena, LENGTH);
    arena = (sieve_arena){allocate(arena.used), 0};
    sieve_candidates_layout(&c, &arena, LENGTH);

    for (int trial = 0; trial < 300; trial++) {
        /* From equal logits, where the bounds are tightest, to a few that stand alone. */
        const double spread = trial % 3 ? 60 * uniform() * uniform() : 0;
        const double masked = trial % 4 ? 0 : 0.98;
        for (int i = 0; i < LENGTH; i++) {
            logits[i] = uniform() < masked ? -FLT_MAX : (float)(spread * (uniform() + uniform()));
        }
        logits[trial] = (float)(2 * spread + 30 * uniform());
        for (int i = 0; trial % 10 == 0 && i < LENGTH; i++) logits[i] += 4000;
        CHECK(sieve_load(&c, logits, NULL, NAN_IS_ERROR) == SIEVE_OK);
        sieve_divide(&c, 0.3 + 2 * uniform());
        if (trial % 5 == 0) { /* a top that no float equals */
            sieve_begin_edits(&c);
            edit_logit(&c, sieve_slot_to_edit(&c, (uint32_t)trial), c.top, -uniform());
            sieve_settle(&c);
        }

        const sieve_sums truth = sieve_totals(&c, true);
        sieve_bracket bracket = sieve_bracket_totals(&c, true);
        for (check_holds(&bracket, truth); width_of(&bracket) > 0; check_holds(&bracket, truth)) {
            const uint64_t width = width_of(&bracket) / 3;
            sieve_tighten(&c, &bracket, width);
            CHECK(width_of(&bracket) <= width);
        }
        sieve_open_all(&c);
        const sieve_sums listed = sieve_totals(&c, true);
        CHECK(listed.mass == truth.mass && listed.terms == truth.terms);
    }
    free(arena.base);
}

static double half_value(uint32_t bits, int mantissa_bits) {
    const int bias = (1 << (14 - mantissa_bits)) - 1;
    const int exponent = (int)(bits & 0x7fff) >> mantissa_bits;
    const double fraction = ldexp(bits & ((1u << mantissa_bits) - 1), -mantissa_bits);
    double size = exponent ? ldexp(1 + fraction, exponent - bias) : ldexp(fraction, 1 - bias);
    if (exponent == 2 * bias + 1) size = fraction > 0 ? NAN : INFINITY;
    return bits >> 15 ? -size : size;
}

static uint32_t narrowed(float value, sieve_dtype dtype) {
    uint16_t bits;
    sieve_narrow(&bits, &value, 1, dtype);
    return bits;
}

static void every_half_converts_both_ways(sieve_dtype dtype, int mantissa_bits) {
    enum { COUNT = 65536 + 3 };
    static float values[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        memcpy((char *)values + (size_t)2 * (COUNT + i), &(uint16_t){(uint16_t)i}, 2);
    }
    sieve_widen(values, (char *)values + (size_t)2 * COUNT, COUNT, dtype);
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t bits = i & 0xffff;
        const double truth = half_value(bits, mantissa_bits);
        if (isnan(truth)) {
            CHECK(isnan(values[i]) && isnan(half_value(narrowed(values[i], dtype), mantissa_bits)));
            continue;
        }
        CHECK(values[i] == truth && narrowed(values[i], dtype) == bits);
        const float midway = (float)((truth + half_value(bits + 1, mantissa_bits)) / 2);
        if (!isfinite(midway)) continue;
        CHECK(narrowed(midway, dtype) == bits + (bits & 1));
        CHECK(narrowed(nextafterf(midway, 0), dtype) == bits);
    }
    CHECK(half_value(narrowed(FLT_MAX, dtype), mantissa_bits) == INFINITY);
}

/* Blocks of either sign or both, with one value of any kind put in. */
static void halves_scan_as_their_floats_do(sieve_dtype dtype) {
    for (uint32_t bits = 0; bits < 65536; bits += 3) {
        uint16_t halves[2 * BLOCK];
        const double negative_share = bits % 5 / 4.0;
        for (uint32_t i = 0; i < 2 * BLOCK; i++) {
            halves[i] = (uint16_t)(uniform() * 0x7000 + (uniform() < negative_share ? 0x8000 : 0));
        }
        halves[(int)(uniform() * 2 * BLOCK)] = (uint16_t)bits;

        float floats[2 * BLOCK];
        float expected[2];
        float maxima[2];
        sieve_widen(floats, halves, (size_t)2 * BLOCK, dtype);
        sieve_scan(floats, 2, expected);
        const bool has_nan = isnan(sieve_widen_one((uint16_t)bits, dtype));
        CHECK(sieve_scan_halves(halves, 2, dtype, maxima) == has_nan);
        CHECK(has_nan || (maxima[0] == expected[0] && maxima[1] == expected[1]));
    }
}

int main(void) {
    exp_and_log_match_libm();
    weights_match_libm_and_their_estimates();
    brackets_hold_the_exact_totals();
    every_half_converts_both_ways(SIEVE_F16, 10);
    every_half_converts_both_ways(SIEVE_BF16, 7);
    halves_scan_as_their_floats_do(SIEVE_F16);
    halves_scan_as_their_floats_do(SIEVE_BF16);
    float copy;
    sieve_narrow(&copy, &(float){1.5f}, 1, SIEVE_F32);
    CHECK(copy == 1.5f);
    puts("ok");
    return 0;
}
