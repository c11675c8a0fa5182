#include "philox.h"

uint64_t sieve_philox(uint64_t seed, uint64_t step, uint32_t stream, uint32_t purpose) {
    uint32_t key[2] = {(uint32_t)seed, (uint32_t)(seed >> 32)};
    uint32_t word[4] = {(uint32_t)step, (uint32_t)(step >> 32), stream, purpose};

    for (int round = 0; round < 10; round++) {
        const uint64_t left = UINT64_C(0xD2511F53) * word[0];
        const uint64_t right = UINT64_C(0xCD9E8D57) * word[2];
        word[0] = (uint32_t)(right >> 32) ^ word[1] ^ key[0];
        word[1] = (uint32_t)right;
        word[2] = (uint32_t)(left >> 32) ^ word[3] ^ key[1];
        word[3] = (uint32_t)left;
        key[0] += 0x9E3779B9u;
        key[1] += 0xBB67AE85u;
    }
    return (uint64_t)word[0] << 32 | word[1];
}
