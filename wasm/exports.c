/* All that the wasm module adds to the C API, which it exports as it is. */
#include "../src/api/chain.h"

extern char __heap_base; /* NOLINT(bugprone-reserved-identifier): the linker's name */

__attribute__((import_module("env"), import_name("readEmbedding"))) const void *
read_embedding(void *user, uint32_t token);

__attribute__((import_module("env"), import_name("applyCustom"))) bool
apply_custom(void *user, const sieve_custom_step *step);

/* Where the memory that JS may lay out begins. */
__attribute__((export_name("sieve_heap"))) void *sieve_heap(void) { return &__heap_base; }

/* The imports as function pointers. */
__attribute__((export_name("sieve_js_reader"))) sieve_row_reader sieve_js_reader(void) {
    return read_embedding;
}

__attribute__((export_name("sieve_js_callback"))) sieve_callback sieve_js_callback(void) {
    return apply_custom;
}

/* Lists the tokens of a mask, so that JS can copy just their logits, and returns how many there
 * are. It gives up at `room` + 1. The mask must be readable up to a multiple of 32 bytes. */
__attribute__((export_name("sieve_list_allowed"))) uint32_t sieve_list_allowed(const uint64_t *mask,
                                                                               uint32_t length,
                                                                               uint32_t *tokens,
                                                                               uint32_t room) {
    uint32_t count = 0;
    for (uint32_t first = 0; first < length; first += 4 * 64, mask += 4) {
        if (!(mask[0] | mask[1] | mask[2] | mask[3])) continue;
        for (uint32_t word = 0; word < 4; word++) {
            for (uint64_t bits = mask[word]; bits; bits &= bits - 1) {
                const uint32_t token = first + 64 * word + lowest_bit(bits);
                if (token >= length) return count;
                if (count == room) return room + 1;
                tokens[count++] = token;
            }
        }
    }
    return count;
}
