#include "sort.h"

/* Merges two sorted neighbours, the first of which has been moved to the spare arrays. */
static void merge(double *values, uint32_t *ids, uint32_t half, uint32_t count,
                  const sieve_cell *spare_values, const uint32_t *spare_ids) {
    uint32_t left = 0;
    uint32_t right = half;
    uint32_t out = 0;
    for (; left < half && right < count; out++) {
        const double left_value = spare_values[left].real;
        const bool take_right =
            ranks_before(values[right], ids[right], left_value, spare_ids[left]);
        values[out] = take_right ? values[right] : left_value;
        ids[out] = take_right ? ids[right] : spare_ids[left];
        right += take_right;
        left += !take_right;
    }
    for (; left < half; left++, out++) {
        values[out] = spare_values[left].real;
        ids[out] = spare_ids[left];
    }
}

void sieve_sort(double *values, uint32_t *ids, uint32_t count, sieve_cell *spare_values,
                uint32_t *spare_ids) {
    for (uint32_t half = 1; half < count; half *= 2) {
        for (uint32_t start = 0; start + half < count; start += 2 * half) {
            for (uint32_t i = 0; i < half; i++) {
                spare_values[i].real = values[start + i];
                spare_ids[i] = ids[start + i];
            }
            const uint32_t length = count - start < 2 * half ? count - start : 2 * half;
            merge(values + start, ids + start, half, length, spare_values, spare_ids);
        }
    }
}

void sieve_sort_survivors(sieve_candidates *c) {
    sieve_open_all(c);
    sieve_sort(c->values, c->ids, c->count, c->weights, c->slots);
    c->weighed = 0;
}
