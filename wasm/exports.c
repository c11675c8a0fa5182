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
