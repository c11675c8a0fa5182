/* The fuzz target on a fixed series of random inputs, for builds without libFuzzer. */
#include "fuzz.c" /* NOLINT(bugprone-suspicious-include) */

int main(void) {
    uint64_t noise = 1;
    for (int run = 0; run < 10000; run++) {
        uint8_t data[200];
        for (size_t i = 0; i < sizeof data; i++) {
            noise = noise * 6364136223846793005u + 1442695040888963407u;
            data[i] = (uint8_t)(noise >> 56);
        }
        LLVMFuzzerTestOneInput(data, sizeof data);
    }
    puts("ok");
    return 0;
}
