#include "maths.h"

/* ln 2 in two parts, the first short enough that its multiples are exact. */
#define LN2_HIGH 0x1.62e42feep-1
#define LN2_LOW 0x1.a39ef35793c76p-33

double sieve_exp(double x) {
    if (!(x < 709)) return x + INFINITY;
    if (x < -707) return 0;

    const double rounder = 0x1.8p52;
    const double shifted = x * SIEVE_LOG2E + rounder;
    const double octaves = shifted - rounder;
    const double rest = (x - octaves * LN2_HIGH) - octaves * LN2_LOW;

    /* Taylor's series, with 13! taken out so that every coefficient is a whole number. */
    double series = 1;
    double coefficient = 1;
    for (int n = 13; n > 0; n--) {
        coefficient *= n;
        series = series * rest + coefficient;
    }
    return double_from_bits(double_bits(series / coefficient) + (double_bits(shifted) << 52));
}

double sieve_log(double x) {
    if (x <= 0) return -INFINITY;
    if (!(x < INFINITY)) return x;

    int octaves = -1023;
    if (x < DBL_MIN) {
        x *= 0x1p54;
        octaves -= 54;
    }
    octaves += (int)(double_bits(x) >> 52);
    double mantissa = double_from_bits(double_bits(x) << 12 >> 12 | double_bits(1));
    if (mantissa > 1.4142135623730951) {
        mantissa /= 2;
        octaves++;
    }

    /* ln m = 2 atanh s = 2 (s + s^3/3 + s^5/5 + ...) */
    const double s = (mantissa - 1) / (mantissa + 1);
    double series = 0;
    for (int n = 21; n > 0; n -= 2) series = series * (s * s) + 1.0 / n;
    return octaves * LN2_HIGH + (octaves * LN2_LOW + 2 * s * series);
}

double sieve_pow(double base, double exponent) {
    return exponent == 0 ? 1 : sieve_exp(exponent * sieve_log(base));
}
