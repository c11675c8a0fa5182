/* Prints the back end's name, and then results that the golden vectors leave out: log-probabilities
 * of long rows, which rest on estimates, from floats and halves with masks, NaNs and both zeros. */
#include "check.h"
#include "kernels/simd/wide.h"

#include <sieve.h>

enum { LENGTH = 20011, WORDS = (LENGTH + 31) / 32 };

static uint32_t roll(void) {
    static uint64_t dice = 1;
    dice = dice * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(dice >> 32);
}

static const char *back_end(void) {
#if defined(SIEVE_SIMD_NEON_H)
    return "NEON";
#elif defined(SIEVE_SIMD_SSE2_H)
    return WIDE_LANES == 8 ? "SSE2 and AVX2" : "SSE2";
#else
    return "plain";
#endif
}

static void fill_row(float *row, uint32_t trial) {
    static const uint32_t odd_bits[] = {0,          0x80000000, 0x7fc00000,
                                        0xffffffff, 0x7f800001, 0xff800000};
    const float spread = (float)(1 + trial % 7 * 9);
    const float offset = trial % 2 ? 0 : 11;
    for (uint32_t i = 0; i < LENGTH; i++)
        row[i] = offset - spread * sqrtf((float)roll() * 0x1p-32f);
    for (uint32_t i = 0; i < trial % 3 * 200; i++)
        row[roll() % LENGTH] = float_from_bits(odd_bits[roll() % 6]);
}

int main(void) {
    static float row[LENGTH];
    static uint16_t halves[LENGTH];
    static uint32_t mask[WORDS];
    const size_t chain_size = sieve_chain_size(0);
    const size_t state_size = sieve_state_size(0);
    sieve_chain *chain = sieve_chain_init(allocate(chain_size), chain_size);
    sieve_state *state = sieve_state_init(allocate(state_size), state_size, 0, 1);
    const size_t work_size = sieve_workspace_size(LENGTH, chain, state, NULL);
    sieve_workspace *work = sieve_workspace_init(allocate(work_size), work_size, LENGTH, NULL);
    sieve_mask_nan(work, true);

    puts(back_end());
    for (uint32_t trial = 0; trial < 210; trial++) {
        fill_row(row, trial);
        for (uint32_t i = 0; i < WORDS; i++) mask[i] = roll() | 0x11111111;
        const sieve_dtype dtype = trial % 5 == 0 ? SIEVE_F16 : SIEVE_BF16;
        sieve_narrow(halves, row, LENGTH, dtype);
        sieve_read_halves(work, trial % 5 < 2 ? halves : NULL, dtype);

        uint32_t token;
        double drawn;
        double model;
        sieve_survivors top;
        CHECK(sieve_sample(work, chain, state, row, trial % 4 < 2 ? mask : NULL, &token) ==
              SIEVE_OK);
        sieve_drawn_logprobs(work, token, &drawn, 0, &top);
        sieve_model_logprobs(work, token, &model, 3, &top);
        printf("%u %a %a %u %a\n", token, drawn, model, top.ids[2], top.values[2]);
    }
    return 0;
}
