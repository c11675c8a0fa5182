/* Scalar arithmetic that gives the same bits everywhere, which no libm promises. */
#ifndef SIEVE_MATHS_H
#define SIEVE_MATHS_H

#include <float.h>
#include <math.h> /* for its constants, and for fabs and sqrt, which IEEE 754 defines exactly */
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2 || defined(__FAST_MATH__)
#error "logit-sieve needs each operation rounded once, to its own type"
#endif
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF /* gcc takes -ffp-contract=off, which -std=c11 implies */
#endif

#define SIEVE_LN2 0.6931471805599453
#define SIEVE_LOG2E 1.4426950408889634

/* Within a few ulps. Results below 1e-307 become 0; the logarithm of x <= 0 is -INFINITY. */
double sieve_exp(double x);
double sieve_log(double x);

/* For base >= 0. 0 to the power 0 is 1. */
double sieve_pow(double base, double exponent);

static inline double lesser(double a, double b) { return b < a ? b : a; }
static inline double greater(double a, double b) { return b > a ? b : a; }
static inline double clamp(double x, double low, double high) {
    return lesser(greater(x, low), high);
}

static inline uint64_t double_bits(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline double double_from_bits(uint64_t bits) {
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static inline uint32_t float_bits(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline float float_from_bits(uint32_t bits) {
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* Numbers the floats in order: -INFINITY lowest, and neighbours one apart. */
static inline uint32_t float_ordinal(float x) {
    const uint32_t bits = float_bits(x);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}

static inline float float_from_ordinal(uint32_t ordinal) {
    return float_from_bits(ordinal >> 31 ? ordinal & 0x7fffffffu : ~ordinal);
}

/* The least float that is at least x, which must be within float range. */
static inline float float_at_least(double x) {
    const float nearest = (float)x;
    return nearest >= x ? nearest : float_from_ordinal(float_ordinal(nearest) + 1);
}

static inline uint32_t count_bits(uint64_t bits) { return (uint32_t)__builtin_popcountll(bits); }
static inline uint32_t lowest_bit(uint64_t bits) { return (uint32_t)__builtin_ctzll(bits); }

#endif
